import pytest

from redraft.session.filter import SuggestionFilter
from redraft.session.ignored import Ignored
from redraft.text.edits import Edit, apply_edits
from redraft.text.results import Candidate, Finding


def offered(unwanted, sentence, *edits):
    candidate = Candidate(apply_edits(sentence, edits), 1, 0.0, edits)
    return unwanted.candidates(sentence, [candidate], [])[0].text


def test_only_the_reversing_edit_of_a_candidate_is_withheld_even_after_later_edits():
    unwanted = SuggestionFilter(Ignored(pytest.fail))
    unwanted.note_accepted("a cat sat on mat", [Edit(6, 9, "sits")])
    unwanted.note_accepted("a cat sits on mat", [Edit(0, 1, "The")])
    assert (
        offered(unwanted, "The cat sits on mat", Edit(8, 12, "sat"), Edit(16, 16, "a "))
        == "The cat sits on a mat"
    )


def test_a_circle_of_three_candidates_is_broken_but_undo_offers_them_again():
    unwanted = SuggestionFilter(Ignored(pytest.fail))
    unwanted.note_accepted("in it", [Edit(0, 2, "on")])
    unwanted.note_accepted("on it", [Edit(0, 2, "at")])
    assert offered(unwanted, "at it", Edit(0, 2, "in")) == "at it"
    assert offered(unwanted, "in it", Edit(0, 2, "on")) == "on it"


def test_a_dismissal_survives_a_correction_on_one_side_only():
    def hidden(sentence):
        start = sentence.index("whom")
        return ignored.hides(sentence, Finding(start, start + 4, "whom", "UNK", 1, "", ()))

    ignored = Ignored(pytest.fail)
    ignored.dismiss("It is the man whom live there.", Finding(14, 18, "whom", "UNK", 1, "", ()))
    assert hidden("It is the man whom lives there.")
    assert hidden("It is a man whom live there.")
    assert not hidden("She is a girl whom likes cats.")


def test_a_word_in_the_list_is_kept_for_next_time_and_the_change_is_announced():
    changes = []
    Ignored(pytest.fail, lambda: changes.append(True)).change_words(add=["oulu "])
    misspelt = Finding(3, 7, "Oulu", "R:SPELL", 1, "", ("Owl",), kind="spelling")
    assert changes and not SuggestionFilter(Ignored(pytest.fail)).findings("In Oulu.", [misspelt])

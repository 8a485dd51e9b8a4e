import pytest

from redraft.pipeline.guards import harmless, lost_words
from redraft.pipeline.respelling import respelt
from redraft.text.alignment import align
from redraft.text.edits import apply_edits
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def guarded(source, output):
    reading = reading_of(Sentence(0, source))
    return apply_edits(source, harmless(reading, align(reading, output)))


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("My aunt Nomvula cook well.", "My aunt Nora cooks well.", "My aunt Nomvula cooks well."),
        ("We flies to Paris.", "We fly to London.", "We fly to Paris."),
        ("The colour are nice.", "The color is nice.", "The colour is nice."),
        ("She is not my freind.", "She is my friend.", "She is not my friend."),
        (
            "I do not like tea and he does not like milk.",
            "I do not like tea and he does like milk.",
            "I do not like tea and he does not like milk.",
        ),
        ("He like tea.", "He never likes tea.", "He likes tea."),
        ("It is a beutiful day.", "It is a beautifull day.", "It is a beutiful day."),
        ("We left because the hall was cold.", "We left.", "We left because the hall was cold."),
        ("Her nonverbal signs is clear.", "Her verbal signs are clear.", "Her nonverbal signs are clear."),
        ("It help (Okafor 2011).", "It helps (Okafor, 2011).", "It helps (Okafor 2011)."),
        (
            "It helps (Li, 2009; Ito et al 2011).",
            "It helps (Li, 2009; Ito et al, 2011).",
            "It helps (Li, 2009; Ito et al 2011).",
        ),
        ("He is honest with me.", "He is dishonest with me.", "He is honest with me."),
        ("We had a beutiful gardan.", "We had a picnic.", "We had a beutiful gardan."),
    ],
)
def test_a_harmful_edit_is_dropped_and_the_rest_stay(source, output, expected):
    assert guarded(source, output) == expected


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("I like Spain food.", "I like Spanish food."),
        ("This is Nomvula book.", "This is Nomvula's book."),
        ("I speak english.", "I speak English."),
        ("I nerver swim.", "I never swim."),
        ("We met on May 4 2011.", "We met on May 4, 2011."),
        ("That was unpolite.", "That was impolite."),
        ("I dont know.", "I don't know."),
        ("I don't know nothing.", "I don't know anything."),
        ("He no like it.", "He does not like it."),
    ],
)
def test_a_real_correction_passes(source, output):
    assert guarded(source, output) == output


@pytest.mark.parametrize(
    ("output", "lost"),
    [
        ("Young people is driving.", ["Adult"]),
        ("Adult people is.", ["driving"]),
        ("Adult peoples are drivers.", []),
    ],
)
def test_a_word_is_lost_unless_it_is_short_or_one_like_it_takes_its_place(output, lost):
    reading = reading_of(Sentence(0, "Adult people is driving."))
    words = [reading.words[word] for edit in align(reading, output) for word in lost_words(reading, edit)]
    assert [word.of(reading.text) for word in words] == lost


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("It was an exelent film.", "It was an amazing film.", "It was an excellent film."),
        ("They sell vegetabels.", "They sell vehicles.", "They sell vegetables."),
        ("She has many freind.", "She has many friends.", "She has many friends."),
        ("It is infact true.", "It is in fact true.", "It is in fact true."),
        ("But noone came.", "But no one came.", "But no one came."),
        ("He goed home.", "He went home.", "He went home."),
        ("We need equipments.", "We need machinery.", "We need equipment."),
        ("He teached us.", "He taught us.", "He taught us."),
    ],
)
def test_a_misspelling_keeps_its_meaning(source, output, expected):
    reading = reading_of(Sentence(0, source))
    assert apply_edits(source, [respelt(reading, edit) for edit in align(reading, output)]) == expected

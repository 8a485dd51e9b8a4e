import pytest

from redraft.protocol import Checked, Skipped
from redraft.session.filter import SuggestionFilter
from redraft.session.findings import FindingIndex
from redraft.session.ignored import Ignored
from redraft.session.revisions import Change, EssayText
from redraft.session.sentences import SentenceIndex
from redraft.text.results import Finding


class FrontEnd:
    def __init__(self, text):
        self.essay = EssayText()
        self.essay.set_text(text)
        self.sentences = SentenceIndex(self.essay)
        self.findings = FindingIndex(self.essay, self.sentences, SuggestionFilter(Ignored(pytest.fail)))
        self.pause()

    def insert(self, offset, text):
        change = Change(offset, offset, text)
        self.essay.splice(change)
        self.findings.follow(change, self.sentences.follow(change))

    def pause(self):
        self.sentences.update()
        self.findings.prune()

    def answer(self, key, *words):
        found = (Finding(at := key.text.index(w), at + len(w), w, "UNK", 1, "", ()) for w in words)
        self.findings.record(key, Checked(id=0, revision=0, findings=tuple(found)))

    @property
    def underlined(self):
        return [finding.of(self.essay.text) for finding in self.findings.all()]


def test_a_late_answer_is_not_shown_on_a_sentence_that_has_changed():
    front = FrontEnd("He go home.")
    [asked] = front.findings.unanswered()
    front.insert(5, "es")
    front.pause()
    front.answer(asked, "go")
    assert not front.underlined
    assert [key.text for key in front.findings.unanswered()] == ["He goes home."]


def test_an_underline_is_carried_but_not_current_until_its_sentence_is_checked_again():
    front = FrontEnd("He go home.")
    front.answer(front.sentences.keys[0], "go")
    front.insert(2, " often")
    front.pause()
    assert front.underlined == ["go"] and not front.findings.is_current(front.findings.all()[0])
    front.answer(front.sentences.keys[0])
    assert not front.underlined


def test_a_new_context_keeps_the_underline_but_not_its_suggestion_or_a_late_answer():
    front = FrontEnd("It is hot. He go home. It is late. She go too.")
    for key in front.sentences.keys:
        front.answer(key, *["go"] * ("go" in key.text))
    old, (near, far) = front.sentences.keys[1], front.findings.all()
    front.insert(5, " so")
    for step in (lambda: None, front.pause, lambda: front.answer(old, "home")):
        step()
        assert front.findings.all() == [near.shifted(3), far.shifted(3)]
        assert [front.findings.is_current(each) for each in front.findings.all()] == [False, True]
    assert [key.text for key in front.findings.unanswered()] == [
        "It is so hot.",
        "He go home.",
        "It is late.",
    ]
    front.answer(front.sentences.keys[1])
    assert front.findings.all() == [far.shifted(3)]


def test_equal_sentences_in_different_contexts_are_different_questions():
    front = FrontEnd("Yesterday was hot. We swim. Today is hot. We swim.")
    front.answer(front.sentences.keys[1], "swim")
    assert front.underlined == ["swim"] and len(list(front.findings.unanswered())) == 3


def test_the_word_being_typed_is_held_back():
    front = FrontEnd("It is beut now.")
    front.insert(10, "i")
    front.pause()
    front.answer(front.sentences.keys[0], "beuti")
    assert front.findings.holding_back and not front.underlined
    front.findings.typing_at = None
    assert front.underlined == ["beuti"]


def test_a_skipped_sentence_is_unchecked_until_it_is_forgotten():
    front = FrontEnd("It is cold. Hola amigo.")
    english, spanish = front.sentences.keys
    front.answer(english)
    front.findings.record(spanish, Skipped(id=0, revision=0, reason="Not English."))
    assert [span.of(front.essay.text) for span in front.findings.unchecked()] == ["Hola amigo."]
    front.findings.forget(Skipped)
    assert list(front.findings.unanswered()) == [spanish]


def test_an_early_underline_is_drawn_follows_the_typing_and_yields_to_the_answer():
    front = FrontEnd("It is hot. He go home")
    early = [Finding(3, 5, "go", "UNK", 0.9, "", ()), Finding(6, 10, "home", "UNK", 0.9, "", ())]
    for _ in range(2):
        front.findings.record_early(front.sentences.numbered(1), early)
    assert front.underlined == ["go", "home"]
    assert not any(map(front.findings.is_current, front.findings.all()))
    change = Change(13, 13, " often")
    front.essay.splice(change)
    assert front.findings.follow(change, front.sentences.follow(change)) == []  # No mistake to have mended.
    front.pause()
    assert front.underlined == ["go", "home"]
    front.answer(front.sentences.keys[1], "go")
    assert front.underlined == ["go"] and not front.findings.carried

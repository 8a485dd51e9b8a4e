"""Points through the real engine."""

import polib
import pytest

from redraft import RedraftError
from redraft.explain.languages import language_roots
from redraft.text.edits import Edit
from redraft.text.spans import Sentence, Span

ESSAY = "Hello. My **sister** work in a bank."


def test_a_finding_and_an_edit_have_the_point_and_its_causes(checker):
    markup = [Span(10, 12), Span(18, 20)]
    (finding,), (edit,) = (
        checker.check(ESSAY, markup=markup).findings,
        checker.correct(ESSAY, markup=markup).edits,
    )
    assert finding.point == edit.point
    assert (finding.point.id, [span.of(ESSAY) for span in finding.point.causes]) == (
        "third-person-s",
        ["sister"],
    )
    assert "“sister” is singular" in edit.message
    assert finding.message == edit.message


def test_checking_explains_in_the_language_asked_for(checker):
    (folder := language_roots()[1] / "de").mkdir(parents=True)
    entries = polib.POFile()
    entries.append(polib.POEntry(msgid="Try {new} instead of {old}.", msgstr="Statt {old}: {new}."))
    entries.save(str(folder / "explanations.po"))
    assert checker.check("She go home.", explain_in="de").findings[0].message.startswith("Statt “go”")
    with pytest.raises(RedraftError, match="cannot explain in 'xx'"):
        checker.check("", explain_in="xx")


def test_a_persons_edits_are_described_in_their_order(checker):
    text = "😀 We’re  in 2 room, and he don’t\nmind."
    edits = [Edit(100 + text.index(old), 100 + text.index(old) + len(old), new) for old, new in (
        ("don’t", "doesn’t"), ("room", "rooms"), ("2", "3"),
    )]  # fmt: skip
    verb, noun, number = checker._sentences.describe(Sentence(100, text), edits)
    assert [(one.start, one.end, one.replacement) for one in (verb, noun, number)] == [
        (one.start, one.end, one.replacement) for one in edits
    ]
    assert [span.shifted(-100).of(text) for one in (verb, noun) for span in one.point.causes] == ["he", "2"]
    assert (noun.type, number.point, number.message) == ("R:NOUN:NUM", None, "Try “3” instead of “2”.")


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([Edit(9, 11, "x")], "inside its sentence"),
        ([Edit(14, 30, "x")], "inside its sentence"),
        ([Edit(16, 14, "x")], "end before it starts"),
        ([Edit(14, 16, "goes"), Edit(15, 18, "x")], "overlap"),
        ([Edit(14, 14, "a "), Edit(14, 14, "b ")], "overlap"),
        ([Edit(14, 16, "go " * 1000)], "at most 2,000 characters"),
    ],
)
def test_bad_edits_are_refused_with_the_cause(checker, edits, cause):
    with pytest.raises(RedraftError, match=cause):
        checker._sentences.describe(Sentence(10, "She go home."), edits)

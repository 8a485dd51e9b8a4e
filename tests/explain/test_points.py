"""Each point's examples are its tests."""

from random import Random

import pytest
import regex

from redraft.explain.point import PLACEHOLDER, read_example
from redraft.explain.points import POINTS
from redraft.explain.wording import edit_wording, lesson
from redraft.models.parser import load_spacy
from redraft.pipeline.error_types import EditTyper


@pytest.fixture(scope="module")
def described(models):
    typer = EditTyper(load_spacy(models))

    def describe(example):
        wrong, edits = read_example(example)
        return wrong, typer.described(wrong, edits)

    return describe


def test_every_example_is_recognised_and_no_near_miss_is(described):
    def ids(example):
        return {edit.point and edit.point.id for edit in described(example)[1]}

    points = POINTS.values()
    unknown = [(one, ids(one)) for point in points for one in point.examples if ids(one) != {point.id}]
    mistaken = [(one, point.id) for point in points for one in point.misses if point.id in ids(one)]
    assert not unknown + mistaken, "\n".join(map(str, unknown + mistaken))


def test_every_hint_keeps_the_answer_back(described):
    for point in POINTS.values():
        assert "{new}" not in point.hint
        wrong, edits = described(point.examples[0])
        for edit in edits:
            wording = edit_wording(edit, edit.of(wrong))
            answer = set(regex.findall(r"\w+", edit.replacement)) - set(regex.findall(r"\w+", wrong))
            quoted = regex.findall(r"\w+", " ".join(regex.findall("“.*?”", wording.hint)))
            long_words = regex.findall(r"\w{5,}", wording.hint)
            assert answer.isdisjoint(quoted + long_words), point.id
            assert wording.example, point.id
            assert "“”" not in wording.message + wording.hint, point.id


def test_every_point_has_a_whole_lesson():
    lessons = [lesson(id) for id in POINTS]
    assert len({one.title for one in lessons}) == len(POINTS)
    for one in lessons:
        assert one.rule and one.exceptions and one.wrong != one.right
        assert not PLACEHOLDER.search(one.title + one.rule + one.exceptions)
    assert lesson("from-a-later-version") is None


@pytest.mark.parametrize(
    ("example", "causes"),
    [
        ("[Yesturday>Yesterday] my [freinds>friends] [was>were] here.", ["freinds"]),
        ("[>Well, ]she [really >][like>likes] tea.", ["she"]),
        ("I have two cat[>s].", ["two"]),
    ],
)
def test_causes_are_the_writers_own_words(described, example, causes):
    wrong, edits = described(example)
    assert [span.of(wrong) for span in edits[-1].point.causes] == causes


def test_a_moved_word_is_not_explained_as_missing_or_unneeded(described):
    edits = described("Can you tell me where [is >]the station[> is]?")[1]
    assert [edit.point.id for edit in edits] == ["indirect-question"] * 2


def test_any_edits_to_any_sentence_give_causes_inside_it(described):
    random, words = (
        Random(0),
        "the a to is was not , . ? - 's ' it of have more I 20 ² going don't that".split(),
    )
    for point in list(POINTS.values())[::2]:
        tokens = read_example(point.examples[0])[0].split()
        for place in random.sample(range(len(tokens)), min(2, len(tokens))):
            old, new = tokens[place], random.choice(words)
            tokens[place] = random.choice(
                [f"[{old}>{new}]", f"[{old}>]", f"[>{new} ]{old}", f"{old}[>{new}]"]
            )
        wrong, edits = described(" ".join(tokens))
        for edit in edits:
            assert edit_wording(edit, edit.of(wrong)).message
            assert all(
                0 <= one.start < one.end <= len(wrong) for one in (edit.point.causes if edit.point else ())
            )

from random import Random

import pytest

from redraft.lab.training import habits
from redraft.lab.training.noise import Noise
from redraft.lab.training.pairs import words_of
from redraft.models.labels import Label


def spoilt(habit, text):
    words = words_of(text)
    found = [(at, mistake) for at in range(len(words)) if (mistake := habit(words, at))]
    return [" ".join([*words[:at], *wrong, *words[at + length :]]) for at, (length, wrong) in found]


@pytest.mark.parametrize(
    ("habit", "text", "expected"),
    [
        (habits.other_article, "It took an hour", ["It took a hour"]),
        (habits.counted, "We need more equipment", ["We need more equipments"]),
        (habits.counted, "She gave us much advice", ["She gave us many advices"]),
        (habits.question_order, "Where can I park?", ["Where I can park ?"]),
        (habits.question_order, "I know where it is now", ["I know where is it now"]),
        (habits.question_order, "That is where it is now", []),
        (habits.adverb_order, "We often eat fish", ["We eat often fish"]),
        (habits.adverb_order, "It really is cold", []),
        (habits.run_together, "We met each other", ["We met eachother"]),
        (habits.run_together, "Any one will do", []),
        (habits.split, "I ate everything", ["I ate every thing"]),
    ],
)
def test_a_habit_spoils_only_where_the_result_is_wrong(habit, text, expected):
    assert spoilt(habit, text) == expected


def test_a_drawn_habit_is_made_and_labelled():
    drawn = habits.draw_habits(["We all sat.", "We met each other."], 60, Random(1))
    assert len(drawn) == habits.MOST_DRAWS
    text, habit = drawn[0]
    pair = Noise([]).corrupt(text, Random(1), habit)
    assert pair.target == "We met each other."
    assert pair.labels[words_of(pair.source).index("eachother")] == Label.WRONG

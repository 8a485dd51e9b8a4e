import pytest

from redraft.pipeline.groups import grouped
from redraft.pipeline.guards import does_harm, is_needless, lost_words
from redraft.text.alignment import align
from redraft.text.edits import apply_edits
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def guarded(source, output, degree=2):
    reading = reading_of(Sentence(0, source))
    edits = [edit for edit in align(reading, output) if not is_needless(reading, edit)]
    groups = [group for group in grouped(reading, edits) if not does_harm(reading, group, edits, degree)]
    return apply_edits(source, [edit for group in groups for edit in group])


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
        ("He like tea at all.", "He likes no tea at all.", "He like tea at all."),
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
        ("She want to do an MBA.", "She wants to do a MBA.", "She wants to do an MBA."),
        ("We ate injera and talk.", "We ate chicken and talked.", "We ate injera and talked."),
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
        ("Yesterday came Nomvula home.", "Yesterday Nomvula came home."),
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


def test_only_the_fluent_stop_may_drop_a_long_phrase():
    source, output = "In my own personal point of view it is wrong.", "It is wrong."
    assert [guarded(source, output, degree) for degree in (2, 4)] == [source, output]


def test_no_stop_may_add_a_negation():
    assert guarded("I can swim.", "I cannot swim.", 4) == "I can swim."

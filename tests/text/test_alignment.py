import json
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redraft.text.alignment import align
from redraft.text.edits import apply_edits
from redraft.text.reading import reading_of
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence

CASES = Path(__file__).parents[1] / "end_to_end" / "cases.jsonl"
PROTECTING = [
    case for line in CASES.read_text("utf-8").splitlines() if "protect" in (case := json.loads(line))
]
WORDS = "a the The he is go goes going to home It it every day everyday don't do not , . ? - ;".split()
prose = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", " ", " ", ""])), min_size=1, max_size=9
).map(lambda parts: "".join(word + gap for word, gap in parts).strip())


def changes(source, output):
    return [(edit.of(source), edit.replacement) for edit in align(reading_of(Sentence(0, source)), output)]


def corrected(source, output, **edges):
    reading = reading_of(Sentence(0, source, **edges))
    return apply_edits(source, map(reading.source_edit, align(reading, output)))


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("he go school", "he goes to school", [("go", "goes"), ("", "to ")]),
        ("Whose coat he is wearing?", "Whose coat is he wearing?", [("he is", "is he")]),
        ("She go always home", "She always goes home", [("go always", "always goes")]),
        ("It rains, however we go", "It rains. However, we go", [(", however", ". However"), ("", ",")]),
        ("Dog is here", "The dog is here", [("Dog", "The dog")]),
        ("So dog barks", "So, the dog barks", [("", ","), ("", "the ")]),
        ("I went home.It rained", "I went home. It rained", [(".", ". ")]),
        ("I went home .It rained", "I went home. It rained", [(" .", ". ")]),
        (
            "many informations",
            "a lot of information",
            [("many", "a lot of"), ("informations", "information")],
        ),
        ("I do not eat alot", "I don't eat a lot", [("do not", "don't"), ("alot", "a lot")]),
        ("a well known man", "a well-known man", [("well known", "well-known")]),
        ("It is more big", "It is bigger", [("more big", "bigger")]),
        ("We talk in a bus", "We talk on the bus", [("in", "on"), ("a", "the")]),
        ("We discussed about it", "We discussed it", [("about ", "")]),
        ("I was born 1990.", "I was born in 1990.", [("", "in ")]),
    ],
)
def test_edits_are_small_and_sensible(source, output, expected):
    assert changes(source, output) == expected


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("I have {two} cats", "I have two (two) cats"),
        ("I have {two} cats", "I have (two) cats"),
        ("It costs 5 €.", "It costs €5."),
        ("It costs $5.", "It costs 5 dollars."),
        ("I have three cats", "I have 3 cats"),
        ("On 20 June", "On June 20"),
        ("In Łódź now", "In Lodz now"),
        ("Say dziękuję now", "Say dzi\ufffdkuj\ufffd now"),
        ("He said 'go' twice", 'He said "go" twice'),
        ('He said "go".', 'He said "go."'),
        ("Yes – no…", "Yes - no..."),
        ("Open a.pdf now", "Open Java and Java now"),
        ("Keep all of this", ""),
    ],
)
def test_restyling_is_no_correction(source, output):
    assert corrected(source, output) == source


def test_a_correction_beside_a_forbidden_change_is_kept():
    assert corrected("I buyed {two} 饺子", "I bought two (two) Java") == "I bought {two} 饺子"


def test_a_deletion_spares_the_line_break():
    assert corrected("We discussed about\nthe plan", "We discussed the plan") == "We discussed\nthe plan"
    assert corrected("We discussed\nabout the plan", "We discussed the plan") == "We discussed\nthe plan"


def test_no_capital_or_stop_is_added_where_none_is_due():
    assert corrected("warm coats", "Warm coats.", opens=False, closes=False) == "warm coats"
    assert corrected("warm coat,", "A warm coat.", opens=False, closes=False) == "a warm coat,"
    assert corrected("i agree", "I agree.", opens=False) == "I agree."


@settings(max_examples=400)
@given(prose, prose)
def test_all_the_edits_give_the_output(source, output):
    edits = align(reading_of(Sentence(0, source)), output)
    assert all(a.end <= b.start and (a.start, a.end) != (b.start, b.end) for a, b in pairwise(edits))
    if "--" not in source + output:
        assert apply_edits(source, edits) == output


@settings(max_examples=200)
@given(*[st.lists(st.sampled_from(WORDS[:-5]), min_size=1, max_size=7).map(" ".join)] * 2)
def test_any_subset_of_the_edits_leaves_whole_words_and_single_spaces(source, output):
    edits = align(reading_of(Sentence(0, source)), output)
    for size in range(len(edits) + 1):
        for subset in combinations(edits, size):
            assert set(apply_edits(source, subset).split(" ")) <= set(WORDS)


@pytest.mark.parametrize("case", PROTECTING, ids=lambda case: case["name"])
@given(data=st.data())
def test_protected_spans_survive_any_output(case, data):
    [sentence] = find_sentences(case["text"])
    reading = reading_of(sentence)
    words = st.sampled_from([*(word.of(reading.text) for word in reading.words), *WORDS]) | st.text(
        max_size=3
    )
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(reading.text))] * 2)))
    middle = data.draw(st.sampled_from([" ", ""])).join(data.draw(st.lists(words, max_size=12)))
    edits = [
        reading.source_edit(edit)
        for edit in align(reading, reading.text[:start] + middle + reading.text[end:])
    ]
    for span in case["protect"]:
        place = sentence.text.index(span)
        assert not any(edit.start < place + len(span) and place < edit.end for edit in edits)
        assert span in apply_edits(sentence.text, edits)

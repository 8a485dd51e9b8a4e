"""The public API, with the real models."""

import itertools
from dataclasses import replace

import pytest

from redraft import Checker, RedraftError
from redraft.errors import Cancelled
from redraft.interruption import interruptible
from redraft.pipeline.calibration import CALIBRATION
from redraft.sentence_checker import SentenceChecker
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import Detection
from redraft.text.spans import Sentence, Span

MANY_ERRORS = "Last week I go to museum with my freind and we was very interesting in the old picture."
TANGLED = (
    "If I would have more time I will learn to playing piano, it is instrument what I like since I am child."
)


def suggested(text, finding):
    return text[: finding.start] + finding.suggestions[0] + text[finding.end :]


@pytest.mark.parametrize(
    ("text", "underlined", "operation", "type", "mended"),
    [
        ("My parents lives in a village.", "lives", "wrong", "R:VERB:SVA", "My parents live in a village."),
        ("He is a old man.", "a", "wrong", "R:DET", "He is an old man."),
        ("It was a beutiful day.", "beutiful", "wrong", "R:SPELL", "It was a beautiful day."),
        ("I like to listen music.", "music", "missing", "M:PREP", "I like to listen to music."),
        ("You must to wear a hat.", "to ", "unnecessary", "U:VERB:FORM", "You must wear a hat."),
        (
            "However I think that it is a good idea.",
            " I",
            "missing",
            "M:PUNCT",
            "However, I think that it is a good idea.",
        ),
    ],
)
def test_a_finding_has_its_place_its_type_and_a_suggestion_that_fits(
    checker, text, underlined, operation, type, mended
):
    (finding,) = checker.check(text).findings
    assert (finding.text, finding.operation, finding.type) == (underlined, operation, type)
    assert (finding.of(text), suggested(text, finding)) == (underlined, mended)
    assert finding.gap == (finding.start if operation == "missing" else None)
    assert checker.correct(text).corrected == mended


def test_a_gap_before_a_number_is_marked_on_the_word_before(checker):
    (finding,) = checker.check("I have lived here 2015.").findings
    assert (finding.text.strip(), finding.suggestions[0].strip(), finding.gap) == (
        "here",
        "here since",
        finding.end,
    )


def test_neighbouring_suggestions_do_not_add_the_same_word_twice(checker):
    text = "Nowadays many people prefer use car for go to work, but it make lot of pollution in city."
    edits = [
        Edit(one.start, one.end, one.suggestions[0])
        for one in checker.check(text).findings
        if one.suggestions
    ]
    assert len(edits) > 3
    assert " a a " not in apply_edits(text, edits)


def test_correct_english_is_left_alone(checker):
    text = "My sister lives in Mbabane. Her favourite colour is grey, and she works at the local library."
    assert checker.check(text).findings == ()
    assert [sentence.candidates[0].edits for sentence in checker.correct(text).sentences] == [(), ()]


def test_a_and_an_go_by_sound_and_not_by_letter(checker):
    assert checker.check("It takes an hour to reach a university in a European city.").findings == ()


def test_a_word_needs_no_accent(checker):
    assert checker.check("I met her fiance in a small cafe.").findings == ()


def test_no_candidate_keeps_wrong_spacing(checker):
    (sentence,) = checker.correct("It was late ,so we left.It was cold.", n=5).sentences
    assert [one.text for one in sentence.candidates] == ["It was late, so we left. It was cold."]


def test_sensitivity_only_picks_among_the_same_scores(checker):
    everything = checker.check(MANY_ERRORS, sensitivity="more").findings
    assert len(everything) >= 4
    for name, least in CALIBRATION.underline.items():
        assert checker.check(MANY_ERRORS, sensitivity=name).findings == tuple(
            f for f in everything if f.score >= least
        )


def test_the_dictionary_detector_underlines_less_as_tau_rises(checker):
    counts = [
        len(checker.check(MANY_ERRORS, detector="dictionary", tau=tau).findings) for tau in (0, 20, 1e12)
    ]
    assert counts[0] > counts[1] > counts[2]


@pytest.mark.parametrize("degree", [1, 4, "auto"])
@pytest.mark.parametrize("search", ["local", "plain", "global"])
def test_candidates_are_distinct_and_ranked_and_the_first_is_the_same_for_every_n(checker, degree, search):
    (sentence,) = checker.correct(TANGLED, degree, 5, search=search, unfiltered=True).sentences
    first, *others = sentence.candidates
    assert first == checker.correct(TANGLED, degree).sentences[0].candidates[0]
    assert 1 < len({one.text for one in sentence.candidates}) == len(sentence.candidates) <= 5
    assert others == sorted(others, key=lambda one: -one.score)
    assert all(apply_edits(TANGLED, one.edits) == one.text for one in sentence.candidates)


def test_a_higher_degree_changes_more(checker):
    low, high = (len(checker.correct(TANGLED, degree).edits) for degree in (1, 4))
    assert 0 < low < high


def test_a_low_degree_says_what_it_leaves_unfixed(checker):
    (candidate,) = checker.correct(TANGLED, 1).sentences[0].candidates
    underlined = {Span(finding.start, finding.end) for finding in checker.check(TANGLED).findings}
    assert candidate.unfixed
    assert set(candidate.unfixed) & underlined


def test_not_listing_what_is_unfixed_changes_nothing_else(checker):
    listed, bare = (checker.correct(TANGLED, 1, 3, unfixed=flag).sentences[0] for flag in (True, False))
    assert listed.candidates[0].unfixed
    assert bare.candidates == tuple(replace(one, unfixed=()) for one in listed.candidates)


def test_sentences_side_by_side_get_the_answers_that_they_get_in_turn():
    essay = "\n".join([MANY_ERRORS, TANGLED, *(f"She have {count} cat." for count in range(2, 8))])
    side_by_side, in_turn = Checker("cpu"), Checker("cpu")
    in_turn.check("Hello.")
    assert side_by_side.correct(essay, n=3, lines=True) == in_turn.correct(essay, n=3, lines=True)
    assert side_by_side._sentences.runtime.threads == 1
    assert in_turn._sentences.runtime.at_once == 1


def test_implausible_candidates_are_left_out(checker):
    text = "My parents lives in a village."
    shown, raw = (
        checker.correct(text, n=8, unfiltered=flag).sentences[0].candidates for flag in (False, True)
    )
    assert len(shown) < len(raw)
    assert not any("parents lives" in candidate.text for candidate in shown)


def test_a_line_gets_the_same_answer_anywhere(checker):
    before = "It was raining 🌧 all day.\r\n\r\n"
    fresh = Checker(device="cpu")
    alone = fresh.correct(MANY_ERRORS, n=4).sentences[0].candidates
    among = checker.correct(before + MANY_ERRORS, n=4, lines=True).sentences[1].candidates
    assert among == tuple(candidate.shifted(len(before)) for candidate in alone)
    findings = tuple(finding.shifted(len(before)) for finding in fresh.check(MANY_ERRORS).findings)
    assert checker.check(before + MANY_ERRORS, lines=True).findings == findings


def test_only_the_two_sentences_before_count(checker):
    tail = f"It was raining. We stayed in. {MANY_ERRORS}"
    one, other = (checker.correct(f"{first} {tail}", n=3).sentences[-1] for first in ("I sing.", "He ran."))
    assert one == other


def test_the_sentence_before_decides_a_tense(checker):
    last = "Then we cook dinner and watch a film."
    past, habit = (
        f"{before} {last}" for before in ("Last night we came home late.", "We always come home at six.")
    )
    assert checker.correct(past).corrected.endswith("we cooked dinner and watched a film.")
    assert checker.check(past).findings
    assert not checker.check(habit).findings
    assert not checker.correct(past.replace(". ", ".\n"), lines=True).edits


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [("either", "colour center"), ("british", "colour centre"), ("american", "color center")],
)
def test_the_chosen_spelling_is_underlined_and_corrected(checker, spelling, expected):
    text = "The {} in the {} of the picture is red."
    source, mended = text.format("colour", "center"), text.format(*expected.split())
    assert checker.correct(source, spelling=spelling).corrected == mended
    findings = checker.check(source, spelling=spelling).findings
    assert [suggested(source, one) for one in findings] == [mended] * (mended != source)


def test_another_language_is_listed_as_unchecked(checker):
    spanish = "Mañana vamos a visitar a mis abuelos en el pueblo."
    text = f"My parents lives in a village. {spanish}"
    check, correction = checker.check(text), checker.correct(text)
    assert [span.of(text) for span in check.unchecked] == [spanish]
    assert correction.unchecked == check.unchecked
    assert correction.corrected == f"My parents live in a village. {spanish}"


def test_a_sentence_in_capitals_is_listed_as_unchecked(checker):
    text = "It was late. WE WAS VERY TIRED AFTER THE TRIP."
    assert [span.of(text) for span in checker.check(text).unchecked] == [text[13:]]


def test_a_long_line_is_one_sentence_and_is_corrected_to_its_end(checker):
    line = "We woke up early" + ", and then we walked along the beach for an hour" * 9 + ", and we was happy."
    correction = checker.correct(f"\n{line}\n\n42\n", lines=True, n=2)
    assert [sentence.of(correction.text) for sentence in correction.sentences] == [line, "42"]
    assert correction.corrected.endswith("we were happy.\n\n42\n")


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda checker: checker.correct("Hi.", degree=5), "degree"),
        (lambda checker: checker.correct("Hi.", n=0), "n must"),
        (lambda checker: checker.check("Hi.", tau=float("nan")), "tau"),
        (lambda checker: checker.check("Hi.", detector="magic"), "detector"),
        (lambda checker: checker.check("a " * 2_000_000), "too large"),
    ],
)
def test_a_bad_argument_is_named(checker, call, named):
    with pytest.raises(RedraftError, match=named):
        call(checker)


def test_an_interrupted_correction_can_be_asked_for_again(checker, toolkit):
    sentences, sentence = SentenceChecker(toolkit), Sentence(0, MANY_ERRORS)
    passes = itertools.count()
    with pytest.raises(Cancelled), interruptible(lambda: next(passes) == 3):
        sentences.correct(sentence, 2, 3)
    assert sentences.correct(sentence, 2, 3) == checker.correct(MANY_ERRORS, 2, 3).sentences[0].candidates
    slip = next(finding for finding in sentences.check(sentence, Detection()) if finding.text == "freind")
    evidence = sentences.evidence(sentence, slip)
    assert evidence.context > 0.5
    assert evidence.subword.lstrip("#") in "freind"

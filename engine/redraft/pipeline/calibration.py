"""Every threshold of the pipeline, with the text that it was chosen on. A window may import this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from redraft.text.options import Sensitivity

T = TypeVar("T")

DETECTION_SETS = "FCE dev, held-out W&I and held-out native text"
CORRECTION_SETS = "FCE dev, held-out W&I, CoNLL-13 and the written tuning set"
BY_READING = "the written tuning set, by reading its outputs"
KEPT_FOR_A_TEST = "an estimate. A lower value did as well on the tuning sets, and worse on a test set"
UNTUNED = "nothing: an estimate that has not been compared with other values"


def chosen(value: T, on: str) -> T:
    return field(default_factory=lambda: value, metadata={"chosen_on": on})


@dataclass(frozen=True, slots=True)
class Calibration:
    # read
    judge_share: float = chosen(0.7, on=CORRECTION_SETS)
    """Of a word's suspicion. The rest is the tagger's."""
    quiet: float = chosen(0.2, on=CORRECTION_SETS)
    """Where no word is as suspect as this, nor the whole twice as much, the corrector is not asked."""
    plausible: float = chosen(0.2, on=UNTUNED)
    """How suspect a word must be for a later candidate to change it."""

    # respell, in log probability
    least_spelling_prior: float = chosen(-7.0, on=UNTUNED)
    sentence_weight: float = chosen(0.6, on=UNTUNED)
    """Of a spelling's fit in the sentence, beside its likeness to what was written."""
    corrector_vote: float = chosen(2.0, on=CORRECTION_SETS)
    """For the spelling that the corrector writes unaided."""
    misheard: float = chosen(0.3, on=CORRECTION_SETS)
    """How sure the judge must be that a real word is the wrong one, for its sound-alikes to be tried."""
    sound_alike_margin: float = chosen(5.0, on=UNTUNED)
    """How much better than a real word another of the same sound must fit."""

    # propose
    copy_cost: Mapping[int, float] = chosen(
        {2: 0.0, 3: 0.5, 4: 1.0}, on=f"{CORRECTION_SETS}, at degree 2 only"
    )
    """By degree: what it costs in log probability to copy a word that is surely wrong."""
    push: float = chosen(3.0, on=CORRECTION_SETS)
    """The same for the word that the judge doubts most, in one more proposal and in the second pass."""
    local_strength: float = chosen(0.5, on="JFLEG dev")
    """The local search's λ."""
    width: int = chosen(4, on=KEPT_FOR_A_TEST)
    reach: float = chosen(2.5, on=KEPT_FOR_A_TEST)
    """An output whose log probability is this far below the best is given up."""
    wide_reach: float = chosen(4.0, on=UNTUNED)
    """The same when more than one candidate is asked for."""
    rejoin: int = chosen(5, on=KEPT_FOR_A_TEST)
    """A branch that ends as another does, in this many subwords, is taken to go on as that one does."""
    respelt_doubt: float = chosen(0.9, on=UNTUNED)
    """Stands for the corrector's doubt of a word that it is shown already respelt."""
    dependent_doubt: float = chosen(0.25, on=CORRECTION_SETS)
    """An edit follows from an earlier one if, without that one, it is less than this times as likely."""
    cure_score: float = chosen(0.94, on="held-out W&I")
    """For what a rule is sure of. It is the share of wrong spacing that the annotators marked."""

    # judge
    even_trust: float = chosen(0.45, on=CORRECTION_SETS)
    """A group with this trust does as much good as harm."""
    change_cost: float = chosen(0.3, on="held-out native text and the written tuning set")
    """The merit that a correction needs to be better than none. It is waived as far as it finishes."""
    rivals: int = chosen(3, on=CORRECTION_SETS)
    """The most proposals that are judged besides the corrector's best."""
    promise: float = chosen(1.0, on=KEPT_FOR_A_TEST)
    """One is passed over if its likely merit is this far below the highest,"""
    needs_cure: float = chosen(0.5, on=DETECTION_SETS)
    """unless it is the first to change a word that is this suspect,"""
    second_cure: float = chosen(0.25, on=DETECTION_SETS)
    """or has another cure for such words, with this much trust."""
    unfinished: float = chosen(0.45, on=CORRECTION_SETS)
    """If the judge doubts a correction this much, there is a second pass,"""
    worth_pushing: float = chosen(0.3, on=CORRECTION_SETS)
    """provided that it doubts some word this much."""
    new_error: float = chosen(0.5, on=UNTUNED)
    """An edit is bad English if the judge doubts its words this much."""

    # tie
    tie_reach: int = chosen(6, on=UNTUNED)
    """How many words away an edit may be from the one that makes it due,"""
    tie_rise: float = chosen(0.25, on=BY_READING)
    """and how much more the judge must doubt a word between them when it is left out."""

    # detect
    underline: Mapping[Sensitivity, float] = chosen(
        {"fewer": 0.75, "normal": 0.55, "more": 0.4}, on=DETECTION_SETS
    )
    """The least `score` of a fused finding. So a check at "more" can be narrowed without the engine."""
    early_margin: float = chosen(0.2, on=DETECTION_SETS)
    """What an early underline needs beyond that, since it rests on the first stage alone."""
    undecided: tuple[float, float] = chosen((0.54, 0.61), on=DETECTION_SETS)
    """Masking costs a pass of BERT for each subword, so only words with a score in this range are masked."""
    misspelt_score: float = chosen(0.6, on=DETECTION_SETS)
    """The least score of a non-word, since the models see no letters."""
    at_ease: float = chosen(0.15, on=DETECTION_SETS)
    """A non-word that the models score below this keeps their score."""
    least_spelling_share: float = chosen(0.02, on=UNTUNED)
    """The probability that a spelling needs to be a later suggestion."""

    # select
    safe_trust: float = chosen(0.53, on=CORRECTION_SETS)
    """What a group needs at stop 1,"""
    least_trust: float = chosen(0.1, on=UNTUNED)
    """and in a later candidate or suggestion."""
    rewrites: int = chosen(2, on=UNTUNED)
    """How many outputs stops 3 and 4 try, before they settle for the lower stop's candidate."""
    longest_phrase: int = chosen(4, on=UNTUNED)
    """A group that changes more words than this restructures, which stop 3 does not."""
    slack: float = chosen(0.12, on=BY_READING)
    """How much likelier to be wrong than the least change any other candidate may be."""
    auto_quantile: float = chosen(0.7, on="FCE dev, held-out W&I and CoNLL-13")
    """Of the estimated degree, for an unfiltered list."""
    still_seen: float = chosen(0.2, on=UNTUNED)
    """A finding that a candidate does not touch is `unfixed` if the judge still doubts it this much,"""
    unfixed_after_change: float = chosen(0.4, on=CORRECTION_SETS)
    """and so is any word of a changed sentence that it doubts this much,"""
    unfixed: float = chosen(0.8, on=UNTUNED)
    """or this much in an unchanged one."""


CALIBRATION = Calibration()

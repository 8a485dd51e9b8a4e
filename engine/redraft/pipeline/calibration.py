"""Every threshold of the pipeline, with the text that it was chosen on. A window may import this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from redraft.text.options import Sensitivity

T = TypeVar("T")

DETECTION_SETS = "FCE dev, held-out W&I and held-out native text"
CORRECTION_SETS = "FCE dev, held-out W&I and CoNLL-13"
TUNING_SETS = "all the tuning sets"


def chosen(value: T, on: str) -> T:
    return field(default_factory=lambda: value, metadata={"chosen_on": on})


@dataclass(frozen=True, slots=True)
class Calibration:
    # read
    quiet: float = chosen(0.12, on=DETECTION_SETS)
    """Where no word is as suspect as this, the other models are not asked."""
    auto_quantile: float = chosen(0.7, on=CORRECTION_SETS)
    """Of the estimated degree. Above the median, since `least_trust` takes out what too high a one adds."""

    # propose
    copy_cost: Mapping[int, float] = chosen({4: 1.0}, on=TUNING_SETS)
    """By degree: what it costs in log probability to copy a word that is surely wrong."""
    local_strength: float = chosen(0.5, on="JFLEG dev")
    """The local search's λ."""
    far_below: float = chosen(3.0, on=TUNING_SETS)
    """An output whose log probability is this far below the best of its degree is left out."""

    # judge
    least_trust: Mapping[int, float] = chosen({1: 0.53, 2: 0.46, 3: 0.44, 4: 0.0}, on=CORRECTION_SETS)
    """What an edit needs to be in a degree's first candidate."""
    dependent_doubt: float = chosen(0.2, on=CORRECTION_SETS)
    """An edit where the corrector has less doubt of the writer's words follows from an earlier one."""

    # detect
    underline: Mapping[Sensitivity, float] = chosen(
        {"fewer": 0.75, "normal": 0.55, "more": 0.4}, on=DETECTION_SETS
    )
    """The least `score` of a fused finding. So a check at "more" can be narrowed without the engine."""
    undecided: tuple[float, float] = chosen((0.54, 0.61), on=DETECTION_SETS)
    """Masking costs a pass of BERT for each subword, so only words with a score in this range are masked."""
    misspelt_score: float = chosen(0.6, on=DETECTION_SETS)
    """The least score of a non-word, since the models see no letters."""
    at_ease: float = chosen(0.15, on=DETECTION_SETS)
    """A non-word that the models score below this keeps their score."""
    misspaced_score: float = chosen(0.94, on="held-out W&I")
    """The share of wrong spacing that the annotators marked."""
    second_choice_doubt: float = chosen(0.25, on=TUNING_SETS)
    """Where the corrector would copy a flagged word, its second choice is offered if it has this doubt."""

    # select
    plausible: float = chosen(0.2, on=TUNING_SETS)
    """How suspect a word must be for a later candidate to edit it."""
    dispensable: float = chosen(0.5, on=TUNING_SETS)
    """How suspect a long word must be for a later candidate to do without it."""
    new_error: float = chosen(0.5, on=TUNING_SETS)
    """A candidate adds an error where the context detector gives one of its new words this much."""
    unfixed_score: float = chosen(0.7, on=TUNING_SETS)
    """A candidate should not leave in silence a finding with this score,"""
    unfixed_suspicion: float = chosen(0.3, on=TUNING_SETS)
    """on a word that is this suspect."""


CALIBRATION = Calibration()

"""What a model sees in each pass over the data."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING, TypeVar

from redraft.errors import RedraftError
from redraft.lab.training.habits import draw_habits
from redraft.lab.training.noise import Noise
from redraft.lab.training.pairs import Pair, clean_pair, degree_bounds

if TYPE_CHECKING:
    from redraft.lab.corpora import Corpora

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Mix:
    """The share of each kind of data that one pass draws."""

    wi: float = 0
    fce: float = 0
    chat: float = 0
    clean_native: float = 0
    clean_learner: float = 0
    """The annotators' corrections, as sentences that must stay unchanged."""
    noisy_native: float = 0
    noisy_learner: float = 0
    habits: float = 0
    """Correct sentences of either kind, each given one of the mistakes in `habits`."""


_REAL = Mix(
    wi=1, fce=1, clean_native=0.4, clean_learner=0.03, noisy_native=0.2, noisy_learner=0.03, habits=0.08
)
MIXES = {
    "synthetic": Mix(noisy_native=1, noisy_learner=1),
    "mixed": replace(
        _REAL, chat=0.5, clean_native=0.3, clean_learner=0.05, noisy_native=0.7, noisy_learner=0.3
    ),
    "real": _REAL,
    "wi": replace(_REAL, fce=0.15, clean_native=0.3, clean_learner=0.02),
}


def parse_passes(plan: str) -> list[Mix]:
    """Read a plan such as "synthetic:2,mixed:4,wi"."""
    mixes = []
    for part in plan.split(","):
        name, _, times = part.strip().partition(":")
        if name not in MIXES or not (times or "1").isdigit():
            raise RedraftError(
                f"Cannot read the pass {part!r}: write NAME or NAME:COUNT, from {', '.join(MIXES)}"
            )
        mixes += [MIXES[name]] * int(times or 1)
    return mixes


class Material:
    """The corpora, with what is learnt from them before training: the noise and the degrees' bounds."""

    def __init__(self, corpora: "Corpora") -> None:
        self.corpora = corpora
        real = [pair for pair in corpora.wi + corpora.fce if pair.complete]
        self.corrections = [pair.target for pair in real]
        self.noise = Noise(real)
        self.bounds = degree_bounds(real)

    def draw(self, mix: Mix, share: float, random: Random) -> list[Pair]:
        def some(items: Sequence[T], part: float) -> list[T]:
            return random.sample(items, round(len(items) * part * share))

        corpora = self.corpora
        real = some(corpora.wi, mix.wi) + some(corpora.fce, mix.fce) + some(corpora.chat, mix.chat)
        clean = some(corpora.native, mix.clean_native) + some(self.corrections, mix.clean_learner)
        noisy = some(corpora.native, mix.noisy_native) + some(self.corrections, mix.noisy_learner)
        # Learners forget the space after a full stop, and then two sentences reach the models as one.
        noisy += [f"{one} {two}" for one, two in pairwise(noisy[-len(noisy) // 50 :]) if one.endswith(".")]
        correct = corpora.native + self.corrections
        habits = draw_habits(correct, round(len(correct) * mix.habits * share), random) if mix.habits else []
        return [
            *real,
            *map(clean_pair, clean),
            *(self.noise.corrupt(text, random) for text in noisy),
            *(self.noise.corrupt(text, random, habit) for text, habit in habits),
        ]


def draw_passes(
    material: Material, plan: str, share: float, seed: int, encode: Callable[[list[Pair], Random], list[T]]
) -> list[T]:
    """Every pass's batches, in order. Each pass has a seed of its own, so they are made side by side."""
    mixes = parse_passes(plan)
    # Given to each worker once, and for free where processes fork: the material is slow to pickle.
    with ProcessPoolExecutor(initializer=_shared.update, initargs=({"material": material},)) as pool:
        seeds = [f"{seed}/{number}" for number in range(len(mixes))]
        passes = pool.map(partial(_one_pass, share, encode), mixes, seeds)
        return [batch for batches in passes for batch in batches]


_shared: dict[str, Material] = {}


def _one_pass(share: float, encode: Callable[[list[Pair], Random], list[T]], mix: Mix, seed: str) -> list[T]:
    random = Random(seed)
    return encode(_shared["material"].draw(mix, share, random), random)

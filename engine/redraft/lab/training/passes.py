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
from redraft.lab.training.pairs import Pair, aligned_pair, clean_pair, degree_bounds, half_corrected
from redraft.lab.written import Written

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
    clean_varied: float = 0
    noisy_varied: float = 0
    written: float = 0
    """The written sentences, with their minimal corrections."""
    clean_written: float = 0
    restyled: float = 0
    """The written sentences, with their natural corrections and with their fluent ones."""
    rewrites: float = 0
    half_corrected: float = 0
    """Of the learners' wrong sentences, real and written."""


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
    "essays": Mix(
        wi=1, fce=1, clean_native=0.1, clean_learner=0.04, noisy_native=0.04, habits=0.03,
        clean_varied=0.08, noisy_varied=0.05, half_corrected=0.05,
    ),
    "judged": Mix(
        wi=0.2, fce=0.12, clean_native=0.04, clean_learner=0.015, habits=0.01, clean_varied=0.04,
        noisy_varied=0.02, written=1, clean_written=0.7, half_corrected=0.5,
    ),
    "blended": Mix(
        wi=0.6, fce=0.5, clean_native=0.06, clean_learner=0.025, noisy_native=0.01, habits=0.02,
        clean_varied=0.05, noisy_varied=0.02, written=0.4, clean_written=0.25, half_corrected=0.15,
    ),
    "styled": Mix(
        wi=0.3, fce=0.1, chat=0.2, clean_native=0.04, habits=0.01, clean_varied=0.04, noisy_varied=0.06,
        written=1, clean_written=0.15, restyled=0.65, rewrites=0.25,
    ),
}  # fmt: skip
RUN = 3
"""Learners' sentences are drawn in runs of this many, so that each can be another's context."""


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

        def runs(pairs: list[Pair], part: float) -> list[Pair]:
            return [pair for at in some(range(0, len(pairs), RUN), part) for pair in pairs[at : at + RUN]]

        corpora = self.corpora
        real = runs(corpora.wi, mix.wi) + runs(corpora.fce, mix.fce)
        real += [_written_pair(one, one.minimal, 2) for one in some(corpora.written, mix.written)]
        wrong = [pair for pair in real if pair.complete and pair.source != pair.target]
        real += [
            half_corrected(pair, random)
            for pair in random.sample(wrong, round(len(wrong) * mix.half_corrected))
        ]
        real += [_written_pair(one, one.natural, 3) for one in some(corpora.written, mix.restyled)]
        real += [_written_pair(one, one.fluent, 4) for one in some(corpora.written, mix.restyled)]
        real += some(corpora.chat, mix.chat) + some(corpora.rewrites, mix.rewrites)
        for one in some([one for one in corpora.written if one.source != one.minimal], mix.clean_written):
            right = random.choice((one.minimal, one.minimal, one.natural, one.fluent))
            real.append(_written_pair(replace(one, source=right), right, None))
        clean = some(corpora.native, mix.clean_native) + some(self.corrections, mix.clean_learner)
        noisy = some(corpora.native, mix.noisy_native) + some(self.corrections, mix.noisy_learner)
        clean += some(corpora.varied, mix.clean_varied)
        noisy += some(corpora.varied, mix.noisy_varied)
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


def _written_pair(written: Written, target: str, degree: int | None) -> Pair:
    pair = aligned_pair(written.source, target)
    return replace(pair, context=written.context, needs_context=bool(written.context), degree=degree)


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

"""Diverse local beam search (Hotate 2021), and the searches that it is compared with."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from redraft.models.subwords import BART_END
from redraft.pipeline.tree import Node, Tree

BETA = 1.0
GLOBAL_STRENGTH = 0.6
GREEDY_DRAFT, BEAM_DRAFT = 16, 8

Copying = Callable[[Tree, Node], float]
"""The thesis's `s`, from 0 to 1: how surely the likeliest subword after this node is not a correction."""


@dataclass(frozen=True, slots=True)
class Beam:
    node: Node
    score: float = 0.0
    """The log probability of the output."""
    penalised: float = 0.0
    """What the search ranks by."""
    is_finished: bool = False

    def then(self, tree: Tree, subword: int, score: float, penalised: float) -> "Beam":
        node = self.node if subword == BART_END else tree.child(self.node, subword)
        return Beam(node, self.score + score, self.penalised + penalised, subword == BART_END)


def is_copying(tree: Tree, node: Node) -> float:
    """`s` by exact alignment."""
    return float(tree.child(node, node.choices.subwords[0]).is_copy)


def local_search(
    tree: Tree, width: int, strength: float, copying: Copying = is_copying, reach: float = math.inf
) -> list[Beam]:
    """Each log probability is multiplied by λ·s + β, so a beam that is copying pays more to branch.

    `strength` is λ, and 0 gives plain beam search. A beam that falls `reach` behind the best is given up.
    """
    beams, finished = [Beam(tree.root)], list[Beam]()
    for _ in range(_longest(tree)):
        tree.score([beam.node for beam in beams], BEAM_DRAFT)
        floor = max(beam.score + beam.node.choices.scores[0] for beam in beams)
        floor, options = max([floor, *(beam.score for beam in finished)]) - reach, []
        for beam in beams:
            factor = strength * copying(tree, beam.node) + BETA if strength else BETA
            choices = beam.node.choices
            for subword, score in zip(choices.subwords[:width], choices.scores, strict=False):
                if beam.score + score >= floor:
                    options.append((beam.penalised + factor * score, beam, subword, score, factor * score))
        kept = heapq.nlargest(width, options, lambda option: option[0])
        best = [beam.then(tree, subword, score, paid) for _, beam, subword, score, paid in kept]
        finished = heapq.nlargest(width, finished + [b for b in best if b.is_finished], lambda b: b.penalised)
        worst = finished[-1].penalised if len(finished) == width else -math.inf
        beams = [beam for beam in best if not beam.is_finished and beam.penalised > worst]
        if not beams:
            break
    return _ranked(finished)


def global_search(tree: Tree, width: int, strength: float = GLOBAL_STRENGTH) -> list[Beam]:
    """Vijayakumar et al., with one beam in each group: a subword that earlier groups just took costs more."""
    beams = [Beam(tree.root)] * width
    for _ in range(_longest(tree)):
        tree.score([beam.node for beam in beams if not beam.is_finished], BEAM_DRAFT)
        taken = Counter[int]()
        for group, beam in enumerate(beams):
            if not beam.is_finished:
                choices = zip(beam.node.choices.subwords, beam.node.choices.scores, strict=True)
                subword, score = max(choices, key=lambda choice: choice[1] - strength * taken[choice[0]])
                beams[group] = beam.then(tree, subword, score, score - strength * taken[subword])
                taken[subword] += 1
        if not taken:
            break
    return _ranked(list({beam.node: beam for beam in beams if beam.is_finished}.values()))


def greedy_search(tree: Tree, beam: Beam | None = None, costs: Mapping[int, float] = {}) -> Beam | None:
    """The likeliest subword at every step. None if the output never ends.

    `costs` are taken from the log probability of going on copying, by the place in the source.
    """
    beam = beam or Beam(tree.root)
    for _ in range(_longest(tree)):
        if beam.is_finished:
            return beam
        tree.score([beam.node], GREEDY_DRAFT)
        choices = beam.node.choices
        is_copying = beam.node.is_copy and choices.subwords[0] == tree.copy_after(beam.node)
        rank = int(is_copying and choices.scores[0] - costs.get(beam.node.cursor, 0) < choices.scores[1])
        beam = beam.then(tree, choices.subwords[rank], choices.scores[rank], choices.scores[rank])
    return None


def _ranked(beams: list[Beam]) -> list[Beam]:
    return sorted(beams, key=lambda beam: -beam.score)


def _longest(tree: Tree) -> int:
    return len(tree.source) * 3 // 2 + 12

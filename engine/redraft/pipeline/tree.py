"""The outputs that a search has looked at, each aligned to the source as it grows.

A correction mostly copies its source, and where it does not, all its branches make much the same edits. So
whenever the model must score a node, it also scores a draft of what follows, in the same pass. A search finds
most of its steps already done, and its result is the same as with one pass for each step.

A tree may also let its branches *rejoin*. Their outputs are then estimates, so the best one is found first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from redraft.models.corrector import Choices, Extend, Step
from redraft.models.subwords import BART_END, DECODER_START
from redraft.pipeline.rejoining import Rejoining

# Edit distances in hundredths. A run of deleted subwords is one correction, and ties go to a replacement.
REPLACE, INSERT, DELETE, EACH_DELETED = 99, 100, 100, 5
FORKS = 4
"""The most that are drafted from one node."""


@dataclass(eq=False, slots=True)
class Node:
    """An output so far."""

    output: tuple[int, ...]
    distances: NDArray[np.int64]
    """One row of the edit-distance table: from this output to each prefix of the source."""
    cursor: int
    """How much of the source it has used up."""
    is_copy: bool
    """False if its last subword was inserted, is a replacement, or follows a deletion."""
    before: "Node | None" = None
    number: int | None = None
    choices: Choices = field(init=False)
    """Set once the model has scored it, and so once `number` is not None."""
    children: dict[int, "Node"] = field(default_factory=dict)

    def ending(self, subwords: int = 1) -> tuple[int, ...]:
        return self.cursor, *self.output[-subwords:]


class Tree:
    def __init__(self, source: Sequence[int], extend: Extend, drafts: bool = True) -> None:
        """With `drafts` off it is the plain decoding loop."""
        self.source = (*source, BART_END)
        self._extend, self._drafts = extend, drafts
        self._subwords = np.array(self.source)
        self._ramp = np.arange(len(self.source) + 1) * EACH_DELETED
        self.root = Node((), np.where(self._ramp, self._ramp + DELETE, 0), 0, True)
        self._scored: list[Node] = []
        self._habits: dict[tuple[int, ...], int] = {}
        """The likeliest next subword on whichever branch last had the same `ending`."""
        self._rejoining: Rejoining | None = None
        self._by_ending: dict[tuple[int, ...], list[Node]] = {}
        self._forks: list[Node] = []

    def let_rejoin(self, rejoining: Rejoining, along: Sequence[int], reach: float) -> None:
        """From now on, a node that ends as a scored one does takes that one's scores, if `rejoining` allows.

        So a fork costs a few nodes, and not the rest of the sentence. Those that leave the output `along`
        by a step within `reach` of the likeliest are drafted in every later pass, and so grow side by side.
        """
        path = self.path(along)
        self._rejoining = rejoining
        for node in dict.fromkeys((*path, *self._scored)):
            self._by_ending.setdefault(node.ending(rejoining.subwords), []).append(node)
        forks = (
            self.child(node, subword)
            for node in path
            for subword, score in zip(node.choices.subwords[:FORKS], node.choices.scores, strict=False)
            if score >= node.choices.scores[0] - reach and subword != BART_END
        )
        self._forks = [node for node in forks if node not in path]

    def child(self, node: Node, subword: int) -> Node:
        if subword not in node.children:
            row = node.distances + INSERT
            row[1:] = np.minimum(row[1:], node.distances[:-1] + REPLACE * (self._subwords != subword))
            row = np.minimum(row, np.minimum.accumulate(row - self._ramp) + self._ramp + DELETE)
            cursor = int(row.argmin())
            # Within half an edit of the best alignment so far, the subword has cost nothing.
            is_copy = bool(row[cursor] - node.distances[node.cursor] < REPLACE // 2)
            node.children[subword] = Node((*node.output, subword), row, cursor, is_copy, node)
        return node.children[subword]

    def copy_after(self, node: Node) -> int:
        """The subword that comes next if the output goes on copying."""
        return self.source[min(node.cursor, len(self.source) - 1)]

    def path(self, output: Sequence[int]) -> list[Node]:
        """The root and the node after each subword, all scored."""
        nodes = [self.root]
        for subword in output:
            nodes.append(self.child(nodes[-1], subword))
        self._score(nodes)
        return nodes

    def score(self, nodes: Sequence[Node], ahead: int) -> None:
        """Make sure that each node has its choices. If that takes a pass, draft `ahead` steps from each."""
        self._score([node for node in nodes if node.number is None and self._twin(node)])
        if all(node.number is not None for node in nodes):
            return
        wanted = []
        for node in (*nodes, *self._forks):
            wanted.append(node)
            for _ in range(ahead if self._drafts else 0):
                if (subword := self._guess(node)) == BART_END:
                    break
                wanted.append(node := self.child(node, subword))
        self._score(wanted)

    def _guess(self, node: Node) -> int:
        if node.number is not None:
            return node.choices.subwords[0]
        return self._habits.get(node.ending(), self.copy_after(node))

    def _twin(self, node: Node) -> Node | None:
        if rule := self._rejoining:
            for other in self._by_ending.get(node.ending(rule.subwords), ()):
                if rule.allows(node.output, other.output, self.source, node.cursor):
                    return other
        return None

    def _score(self, nodes: Sequence[Node]) -> None:
        opening, first = DECODER_START
        steps = [] if self._scored else [Step(None, opening, BART_END)]
        new, rejoined = [], []
        for node in (node for node in nodes if node.number is None):
            if twin := self._twin(node):
                node.number = twin.number
                rejoined.append((node, twin))
                continue
            if self._rejoining:
                self._by_ending.setdefault(node.ending(self._rejoining.subwords), []).append(node)
            self._scored.append(node)
            new.append(node)
            node.number = len(self._scored)
            parent, subword = (node.before.number, node.output[-1]) if node.before else (0, first)
            steps.append(Step(parent, subword, self.copy_after(node)))
        if new:
            for node, choices in zip(new, self._extend(steps)[-len(new) :], strict=True):
                node.choices, self._habits[node.ending()] = choices, choices.subwords[0]
        for node, twin in rejoined:
            node.choices = twin.choices

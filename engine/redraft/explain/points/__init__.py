"""The grammar points, a module for each topic. An edit gets the first point that recognises it."""

from redraft.explain.point import GrammarPoint
from redraft.explain.points import (
    agreement,
    articles,
    nouns,
)

_TOPICS = (agreement, nouns, articles)
POINTS = {one.id: one for topic in _TOPICS for one in vars(topic).values() if isinstance(one, GrammarPoint)}

"""The grammar points, a module for each topic. An edit gets the first point that recognises it."""

from redraft.explain.point import GrammarPoint
from redraft.explain.points import (
    agreement,
    articles,
    commas,
    conditionals,
    determiners,
    helping_verbs,
    linking,
    marks,
    modals,
    near_meanings,
    nouns,
    prepositions,
    pronouns,
    sentence_ends,
    tenses,
    verb_forms,
    word_choice,
    word_forms,
    word_order,
    writing,
)

_TOPICS = (
    word_choice,
    writing,
    commas,
    sentence_ends,
    word_order,
    agreement,
    nouns,
    articles,
    pronouns,
    word_forms,
    verb_forms,
    helping_verbs,
    conditionals,
    tenses,
    modals,
    prepositions,
    determiners,
    linking,
    marks,
    near_meanings,
)
POINTS = {one.id: one for topic in _TOPICS for one in vars(topic).values() if isinstance(one, GrammarPoint)}

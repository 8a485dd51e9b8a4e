"""What the corrector would write in one place, once a person has said that the place is wrong."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from redraft.errors import NotChecked
from redraft.lexicon.spelling import is_word
from redraft.lexicon.varieties import in_variety
from redraft.models.corrector import Extend, Step
from redraft.models.subwords import BART_END, DECODER_START, MAX_SUBWORDS
from redraft.pipeline.toolkit import Toolkit
from redraft.text.options import Spelling
from redraft.text.reading import Reading, plain, reading_of
from redraft.text.spans import Sentence, Span

WIDTHS = (22, 22, 12, 6, 4)
"""How many replacements of each length, in subwords, are tried."""
_WORD = regex.compile(r"\p{L}+(?:'\p{L}+)?")
_PLAIN = regex.compile(r"""[a-zA-Z ,.;:!?'"()-]+""")


@dataclass(frozen=True, slots=True)
class _Branch:
    subwords: tuple[int, ...]
    score: float
    parent: int


def suggest(
    toolkit: Toolkit, sentence: Sentence, span: Span, begun: str, spelling: Spelling
) -> tuple[str, ...]:
    """The likeliest first, with no spaces around them. An empty span is a gap. None of them is judged.

    Each starts with the words that the person has `begun` with.
    """
    reading, model = reading_of(sentence), toolkit.models.corrector
    source, words = model.vocabulary.encode(reading.text), _words(reading, span)
    if words is None or len(source.ids) + len(model.vocabulary.encode(begun).ids) > MAX_SUBWORDS:
        raise NotChecked("Redraft has no suggestion for this place.")
    ends = Span(len(reading.text), len(reading.text))
    starts = [positions.start for positions in source.of_words([*reading.words, ends])]
    first, last = starts[words.start], starts[words.stop]
    context = model.vocabulary.encode(" ".join(sentence.context)).ids if sentence.context else ()
    ids = (*source.ids, BART_END)
    before, old = model.vocabulary.decode(ids[:first]), model.vocabulary.decode(ids[first:last]).strip()
    opening = ids[:first]
    if begun:
        before = f"{before}{' ' * begun[0].isalnum()}{plain(begun)}".lstrip()
        opening = model.vocabulary.encode(before).ids
    scores = _replacements(model.start(source.ids, None, context), opening, ids[last:])
    found = []
    for subwords in sorted(scores, key=scores.__getitem__, reverse=True):
        written = model.vocabulary.decode(opening + subwords).removeprefix(before)
        joins_a_word = before[-1:].isalnum() and written[:1].isalnum()
        if not joins_a_word and _is_english(written, old):
            found.append((begun + in_variety(written, spelling)).strip())
    return tuple(one for one in dict.fromkeys(found) if one not in ("", old))


def _words(reading: Reading, span: Span) -> range | None:
    """The reading's words that make up the span. None if it parts a word, or takes a protected one."""
    places = [reading.source_span(word) for word in reading.words]
    words = range(
        sum(place.end <= span.start for place in places), sum(place.start < span.end for place in places)
    )
    is_whole = all(span.start <= places[word].start and places[word].end <= span.end for word in words)
    return (
        words if is_whole and not any(reading.is_protected(reading.words[word]) for word in words) else None
    )


def _is_english(written: str, old: str) -> bool:
    new = set(_WORD.findall(written.replace("'s", ""))) - set(_WORD.findall(old))
    return bool(_PLAIN.fullmatch(written)) and all(is_word(word) for word in new)


def _replacements(
    extend: Extend, before: Sequence[int], after: Sequence[int]
) -> dict[tuple[int, ...], float]:
    """A beam search between two fixed parts. A score takes in the next two subwords, so that the end fits."""
    opening = [*DECODER_START, *before]
    steps = [
        Step(number - 1 if number else None, subword, after[0]) for number, subword in enumerate(opening)
    ]
    count, scores = len(steps), dict[tuple[int, ...], float]()
    ends = [(tuple[int, ...](), 0.0, count - 1, extend(steps)[-1])]
    for width in WIDTHS:
        options = (
            _Branch((*subwords, subword), score + more, number)
            for subwords, score, number, choices in ends
            for subword, more in zip(choices.subwords, choices.scores, strict=True)
            # Past the first subword, to write what follows is to have finished.
            if subword != BART_END and not (subwords and subword == after[0])
        )
        branches = heapq.nlargest(width, options, key=lambda branch: branch.score)
        steps = [Step(branch.parent, branch.subwords[-1], after[0]) for branch in branches]
        steps += [Step(count + place, after[0], after[1]) for place in range(len(branches)) if after[1:]]
        answers = extend(steps)
        for place, branch in enumerate(branches):
            scores[branch.subwords] = branch.score + math.fsum(
                one.watched for one in answers[place :: len(branches)]
            )
        ends = [
            (one.subwords, one.score, count + place, answers[place]) for place, one in enumerate(branches)
        ]
        count += len(steps)
    return scores

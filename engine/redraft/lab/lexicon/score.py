"""Scores spelling on text that no table was built from: `python -m redraft.lab.lexicon.score CORPORA`."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from redraft.lab.corpora import native_sentences
from redraft.lab.lexicon.sources import Change, toefl_changes
from redraft.lab.scoring.m2 import read_lines
from redraft.lexicon.spelling import is_misspelt, is_word, near_words
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence, Span

_SPELLING_CODES = ("S", "SA", "SX")


def fce_misspellings(corpora: Path) -> Iterator[tuple[Change, bool]]:
    """Each non-word that FCE dev marks as misspelt, and whether `is_misspelt` finds it."""
    for block in "\n".join(read_lines(corpora / "fce" / "fce.dev.rebuilt.m2")).strip().split("\n\n"):
        source, *annotations = (line[2:] for line in block.split("\n"))
        tokens = source.split(" ")
        for place, code, meant, *_ in (annotation.split("|||") for annotation in annotations):
            start, end = map(int, place.split())
            word = " ".join(tokens[start:end])
            if code.rpartition("_")[2] in _SPELLING_CODES and word.isalpha() and not is_word(word):
                offset = sum(len(token) + 1 for token in tokens[:start])
                span = Span(offset, offset + len(word))
                yield (word, meant), is_misspelt(reading_of(Sentence(0, source)), span)


def ranking(changes: Sequence[Change]) -> str:
    started = time.process_time()
    lists = [([near.lower() for near in near_words(old)], new.lower()) for old, new in changes]
    each = (time.process_time() - started) / len({old for old, _ in changes})
    shares = [f"top {n} {sum(new in near[:n] for near, new in lists) / len(lists):.1%}" for n in (1, 3, 5)]
    return f"{len(lists)} non-words: {', '.join(shares)}; {each * 1000:.1f} ms a word"


def main(corpora: Path) -> None:
    near_words("wrod")
    toefl = [change for change in toefl_changes(corpora, held_out=True) if not is_word(change[0])]
    print("TOEFL-Spell, held out:", ranking(toefl))
    passed = [old for old, _ in toefl if not is_misspelt(reading_of(Sentence(0, old)), Span(0, len(old)))]
    print(f"TOEFL-Spell, found: {len(toefl) - len(passed)} of {len(toefl)}; missed:", sorted(set(passed)))
    fce = list(fce_misspellings(corpora))
    print("FCE dev:", ranking([change for change, _ in fce]).partition(";")[0])
    print(f"FCE dev, found: {sum(is_found for _, is_found in fce)} of {len(fce)}")
    print("FCE dev, missed:", [old for (old, _), is_found in fce if not is_found])
    readings = [reading_of(sentence) for sentence in native_sentences(corpora, held_out=True)]
    words = [(one, word) for one in readings for word in one.words if word.of(one.text)[0].isalpha()]
    alarms = [word.of(one.text) for one, word in words if is_misspelt(one, word)]
    print(f"Native, held out: {len(alarms)} of {len(words):,} words called misspelt:", sorted(set(alarms)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

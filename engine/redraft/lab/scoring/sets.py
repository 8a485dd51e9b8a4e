"""The tuning and test sets."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from redraft.errors import RedraftError
from redraft.lab.scoring.m2 import Annotated, Annotation, Tokens, read_lines, read_m2, read_tokenised
from redraft.lab.scoring.tokens import Convention, detokenise, tokenise_edited
from redraft.text.edits import Edit
from redraft.text.spans import Span

NAMES = ("conll13", "conll14", "conll14-0", "conll14-1", "jfleg-dev", "fce-dev", "fce-test", "wi-dev")
"""`conll14-0` and `conll14-1` have the text of `conll14` and one annotator each, for scoring detection."""

_CONLL14 = [f"BN{number}" for number in range(1, 11)] + [
    f"{who}_{how}{which}" for who in ("expert", "turker") for how in ("minimal", "fluency") for which in "AB"
]
# The M2 files were made from essays whose quotes and dashes had been straightened.
_STRAIGHTENED = str.maketrans("’´‘′`“”˝¨„『』–—―¬、，：；？！", '\'\'\'\'\'"""""""----,,:;?!')


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    """The natural sentence, which is what the models read."""
    tokens: Tokens
    spans: tuple[Span, ...]
    """Each token's place in `text`."""
    convention: Convention
    annotations: tuple[Annotation, ...] = ()
    """Each annotator's edits. JFLEG has none."""
    references: tuple[Tokens, ...] = ()
    """Whole corrected sentences: four for JFLEG, 18 for CoNLL-14. An empty one dropped the sentence."""
    level: str = ""
    """The writer's level in W&I: A, B or C."""


def load(corpora: Path, name: str) -> list[Example]:
    match name:
        case "conll13":
            return [_example(one) for one in read_m2(corpora / "conll13/revised.official-preprocessed.m2")]
        case "conll14":
            examples = [_example(one) for one in read_m2(corpora / "conll14/official-2014.combined.m2")]
            return _with_references(examples, [corpora / f"conll14/references/{n}.txt" for n in _CONLL14])
        case "conll14-0" | "conll14-1":
            return [_example(one) for one in read_m2(corpora / f"conll14/official-2014.{name[-1]}.m2")]
        case "jfleg-dev":
            sources = read_tokenised(corpora / "jfleg/dev.src")
            examples = [_example(Annotated(tokens, ()), "jfleg") for tokens in sources]
            return _with_references(examples, [corpora / f"jfleg/dev.ref{number}" for number in range(4)])
        case "fce-dev" | "fce-test":
            stem = name.replace("-", ".")
            return list(_as_typed(corpora / f"fce/{stem}.rebuilt.m2", corpora / f"fce/{stem}.json"))
        case "wi-dev":
            folder = corpora / "wi"
            return [
                replace(example, level=level)
                for level in "ABC"
                for example in _as_typed(folder / f"{level}.dev.gold.bea19.m2", folder / f"{level}.dev.json")
            ]
    raise RedraftError(f"There is no set named {name}. Choose from {', '.join(NAMES)}.")


def retokenise(example: Example, edits: Sequence[Edit]) -> list[str]:
    """The hypothesis that edits to `example.text` make, in the set's own tokens."""
    if not edits:
        return list(example.tokens)
    return tokenise_edited(example.text, example.spans, edits, example.convention)


def _example(
    sentence: Annotated, convention: Convention = "treebank", typed: Sequence[bool] | None = None
) -> Example:
    text, spans = detokenise(sentence.tokens, convention, typed)
    return Example(text, sentence.tokens, spans, convention, sentence.annotations)


def _with_references(examples: Sequence[Example], paths: Sequence[Path]) -> list[Example]:
    files = [read_tokenised(path) for path in paths]
    for path, lines in zip(paths, files, strict=True):
        if len(lines) != len(examples):
            raise RedraftError(f"{path} has {len(lines)} lines for {len(examples)} sentences.")
    return [
        replace(example, references=tuple(lines[index] for lines in files))
        for index, example in enumerate(examples)
    ]


def _as_typed(m2: Path, essays: Path) -> Iterator[Example]:
    """An M2 file's sentences, spaced as in the essays that they came from."""
    words = [
        word
        for line in read_lines(essays)
        for word in json.loads(line)["text"].translate(_STRAIGHTENED).split()
    ]
    unspaced, word_starts = "".join(words), set(accumulate(map(len, words)))
    position = 0
    for sentence in read_m2(m2):
        wanted = "".join(sentence.tokens)
        start = unspaced.find(wanted, position)
        if start < 0:
            start = unspaced.find(wanted)
        if start < 0:
            yield _example(sentence, "spacy")
            continue
        *starts, position = accumulate(map(len, sentence.tokens), initial=start)
        yield _example(sentence, "spacy", [place in word_starts for place in starts])

"""Examples made from raw essays, so that a held-out slice of a training corpus can be tuned on."""

from collections.abc import Sequence
from dataclasses import replace

from redraft.lab.scoring.errant_score import ErrantScorer
from redraft.lab.scoring.sets import Example, retokenise
from redraft.lab.scoring.tokens import tokenise
from redraft.text.edits import Edit


def examples_from_texts(
    sentences: Sequence[tuple[str, Sequence[Edit]]], scorer: ErrantScorer
) -> list[Example]:
    """Each sentence comes with its annotator's character edits, which ERRANT cuts and types afresh.

    A hypothesis's edits are cut the same way, so scores run higher than against an M2's edits as given.
    """
    examples = []
    for text, gold_edits in sentences:
        spans = tokenise(text, "spacy")
        example = Example(text, tuple(span.of(text) for span in spans), spans, "spacy")
        examples.append(replace(example, references=(tuple(retokenise(example, gold_edits)),)))
    annotations = scorer.edits(examples, [example.references[0] for example in examples])
    return [replace(one, annotations=(edits,)) for one, edits in zip(examples, annotations, strict=True)]

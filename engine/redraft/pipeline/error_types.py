"""ERRANT's error type and the grammar point of an edit, both from spaCy's parse."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from importlib.util import find_spec, module_from_spec

from errant.annotator import Annotator
from errant.en import merger
from spacy.language import Language
from spacy.tokens import Doc

from redraft.explain.recognise import find_points
from redraft.lexicon.spelling import is_word
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.kinds import TYPES
from redraft.text.spans import Span


def load_errant(nlp: Language) -> Annotator:
    """As `errant.load`, which reads its UTF-8 word list in the locale's encoding, and fails in many."""
    spec = find_spec("errant.en.classifier")
    assert spec and spec.loader, "ERRANT is installed"
    classifier = module_from_spec(spec)
    vars(classifier)["open"] = partial(open, encoding="utf-8")
    spec.loader.exec_module(classifier)
    vars(classifier)["nlp"] = nlp
    return Annotator("en", nlp, merger, classifier)


class EditTyper:
    """Guards a small cache of parses: a sentence is typed once for each of its candidates."""

    def __init__(self, nlp: Language) -> None:
        self._annotator = load_errant(nlp)
        self._nlp, self._parsing = nlp, threading.Lock()
        self._parse = lru_cache(maxsize=64)(self._parsed)

    def types(self, source: str, edits: Sequence[Edit]) -> list[str]:
        """One of `kinds.TYPES` for each edit, judged in the sentence with all of them applied."""
        if not edits:
            return []
        before, after = self._parse(source), self._parse(apply_edits(source, edits))
        spans = new_spans(edits)
        return [self._type(before, after, edit, spans[edit]) for edit in edits]

    def described(self, source: str, edits: Sequence[Edit]) -> list[Edit]:
        """The same edits with their types and points."""
        if not edits:
            return []
        typed = [
            replace(edit, type=type) for edit, type in zip(edits, self.types(source, edits), strict=True)
        ]
        points = find_points(self._parse(source), self._parse(apply_edits(source, edits)), typed)
        return [replace(edit, point=point) for edit, point in zip(typed, points, strict=True)]

    def tags(self, source: str, spans: Sequence[Span]) -> list[str]:
        """The coarse part of speech at the start of each span, such as `NOUN`."""
        tokens = list(self._parse(source))
        return [
            next((token.pos_ for token in tokens if token.idx + len(token) > span.start), "X")
            for span in spans
        ]

    def _parsed(self, text: str) -> Doc:
        with self._parsing:  # Parsing adds to the pipeline's vocabulary.
            return self._nlp(text)

    def _type(self, before: Doc, after: Doc, old: Span, new: Span) -> str:
        old_text, new_text = old.of(before.text), new.of(after.text)
        if old_text.lower().replace(" ", "") == new_text.lower().replace(" ", ""):
            return "R:ORTH"
        # spaCy parts "dont" into "do" and "nt", and ERRANT then sees a choice between short forms.
        if (
            old_text.isalpha()
            and not is_word(old_text)
            and old_text.lower() == new_text.lower().replace("'", "")
        ):
            return "R:SPELL"
        places = [*_tokens(before, old), *_tokens(after, new)]
        found: str = self._annotator.import_edit(before, after, places).type
        # In "not enough for pay the rent" the parser may take both words for auxiliary verbs.
        if found == "R:VERB:TENSE" and {old_text.lower(), new_text.lower()} == {"for", "to"}:
            return "R:PART"
        return found if found in TYPES else f"{found[0]}:OTHER" if found != "UNK" else "R:OTHER"


def _tokens(parse: Doc, span: Span) -> tuple[int, int]:
    """The range of tokens that the span touches. It is empty for a gap between tokens."""
    start = sum(token.idx + len(token) <= span.start for token in parse)
    return start, max(start, sum(token.idx < span.end for token in parse))

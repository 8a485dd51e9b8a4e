"""Findings as LanguageTool's matches. Offsets count UTF-16 units of the editor's text, markup included."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import groupby
from typing import Any

from redraft.explain.wording import finding_wording, lesson
from redraft.protocol import Checked, Skipped
from redraft.serve.languagetool.annotated import Annotated
from redraft.serve.languagetool.question import ENGLISHES, Question
from redraft.session.filter import SuggestionFilter, ways_to_mend
from redraft.session.ignored import Ignored
from redraft.session.offsets import Offsets
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import in_groups
from redraft.text.kinds import label_of
from redraft.text.results import Finding, Kind
from redraft.text.spans import Sentence, Span, hull

Json = dict[str, Any]
Outcome = tuple[Sentence, Checked | Skipped]
"""The reply counts from the sentence's own start."""

LONGEST_HEADING = 12
"""In words."""
_WORD = re.compile(r"\S{1,20}")
_STAND_IN = re.compile("[\u200b\ufffc\ufffd]")
"""Writer sends a zero-width space for a footnote or a field. A replacement would delete them."""


@dataclass(frozen=True, slots=True)
class _Category:
    id: str
    name: str
    issue_type: str


_CATEGORIES: dict[Kind, _Category] = {
    "spelling": _Category("TYPOS", "Spelling", "misspelling"),
    "grammar": _Category("GRAMMAR", "Grammar", "grammar"),
    "punctuation": _Category("PUNCTUATION", "Punctuation", "typographical"),
    "word choice": _Category("WORD_CHOICE", "Word choice", "grammar"),
}
_NOT_CHECKED = _Category("NOT_CHECKED", "Not checked", "style")


@dataclass(frozen=True, slots=True)
class _Match:
    span: Span
    sentence: Span
    """Both in the source."""
    rule: str
    category: _Category
    title: str
    message: str
    replacements: tuple[str, ...] = ()


def answer(question: Question, outcomes: Sequence[Outcome], ignored: Ignored) -> Json:
    text, offsets = question.text, Offsets(question.text.source)
    notes = list(_notes_of_unchecked(text, outcomes))
    matches = notes.copy() if question.wants(_NOT_CHECKED.id) else []
    for sentence, reply in outcomes:
        if isinstance(reply, Checked):
            findings = SuggestionFilter(ignored).findings(sentence.text, reply.findings)
            groups = in_groups(finding.shifted(sentence.start) for finding in findings)
            matches += (_match(question, sentence, group) for group in groups if _is_wanted(question, group))
    matches.sort(key=lambda match: match.span.start)
    language = {"name": ENGLISHES[question.english], "code": question.english}
    return {
        "software": _software(),
        "warnings": {"incompleteResults": bool(notes)},
        "language": language | {"detectedLanguage": language | {"confidence": 1.0}},
        "matches": [_encoded(match, text.source, offsets) for match in matches],
        "unchecked": [
            _place(text.source_span(_span(sentence)), offsets) | {"reason": reply.reason}
            for sentence, reply in outcomes
            if isinstance(reply, Skipped)
        ],
    }


def _rule(finding: Finding) -> str:
    return finding.point.id if finding.point else finding.type


def _is_wanted(question: Question, group: Sequence[Finding]) -> bool:
    names = (name for finding in group for name in (_rule(finding), _CATEGORIES[finding.kind].id))
    return question.wants(*names) and any(map(question.text.has_text, group))


def _match(question: Question, sentence: Sentence, group: Sequence[Finding]) -> _Match:
    text, language = question.text, question.explain_in
    span = text.source_span(hull(group))
    leader = next((finding for finding in group if finding.point), group[0])
    taught = lesson(leader.point.id, language) if leader.point else None
    messages = dict.fromkeys(finding_wording(finding, language).message for finding in group)
    replacements = [_replacement(text, span, edits) for edits in ways_to_mend(group)]
    if replacements[:1] == [None]:  # The message explains the first, so no other may take its place.
        replacements = []
    return _Match(
        span,
        text.source_span(_span(sentence)),
        _rule(leader),
        _CATEGORIES[leader.kind],
        taught.title if taught else label_of(leader.type),
        " ".join(messages),
        tuple(each for each in replacements if each is not None),
    )


def _replacement(text: Annotated, span: Span, edits: Sequence[Edit]) -> str | None:
    """The source's `span` with every edit made, and all that lies between them kept."""
    if _STAND_IN.search(span.of(text.source)):
        return None
    made = [each for each in map(text.source_edit, edits) if each is not None]
    return apply_edits(span.of(text.source), made, span.start) if len(made) == len(edits) else None


def _notes_of_unchecked(text: Annotated, outcomes: Sequence[Outcome]) -> Iterator[_Match]:
    """Editors show nothing but matches. So each run of unchecked sentences gets one, on its first word."""
    for reason, run in groupby(
        outcomes, lambda each: each[1].reason if isinstance(each[1], Skipped) else None
    ):
        sentences = [sentence for sentence, _ in run if not _is_heading(sentence)]
        if reason is None or not sentences:
            continue
        first, title = _span(sentences[0]), _NOT_CHECKED.name
        words = (Span(*word.span()) for word in _WORD.finditer(text.prose, first.start, sentences[-1].end))
        if word := next(filter(text.has_text, words), None):
            what = "this sentence" if len(sentences) == 1 else f"the {len(sentences)} sentences from here"
            span, around = text.source_span(word), text.source_span(hull([first, word]))
            message = f"Redraft did not check {what}. {reason}"
            yield _Match(span, around, _NOT_CHECKED.id, _NOT_CHECKED, title, message)


def _is_heading(sentence: Sentence) -> bool:
    """Or a name, a date or an entry in a list: nobody takes silence about these for praise."""
    is_short = len(sentence.text.split()) <= LONGEST_HEADING and not sentence.text.endswith(
        tuple(".!?。！？")
    )
    return is_short and not sentence.closes


def _span(sentence: Sentence) -> Span:
    return Span(sentence.start, sentence.end)


def _place(span: Span, offsets: Offsets, origin: int = 0) -> Json:
    start = offsets.to_utf16(span.start)
    return {"offset": start - offsets.to_utf16(origin), "length": offsets.to_utf16(span.end) - start}


def _encoded(match: _Match, source: str, offsets: Offsets) -> Json:
    sentence, category = match.sentence.of(source), match.category
    return _place(match.span, offsets) | {
        "message": match.message,
        "shortMessage": match.title,
        "replacements": [{"value": value} for value in match.replacements],
        "context": _place(match.span, offsets, match.sentence.start) | {"text": sentence},
        "sentence": sentence,
        "rule": {
            "id": match.rule,
            "description": match.title,
            "issueType": category.issue_type,
            "category": {"id": category.id, "name": category.name},
        },
    }


@cache
def _software() -> Json:
    return {"name": "Redraft", "version": version("redraft"), "buildDate": "", "apiVersion": 1}

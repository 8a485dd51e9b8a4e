"""Findings as LanguageTool's matches. Offsets count UTF-16 units of the editor's text, markup included."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import groupby
from typing import Any

from redraft.errors import FAILED, RedraftError
from redraft.explain.languages import language_name, languages
from redraft.protocol import Checked, Skipped
from redraft.serve.languagetool.annotated import Annotated
from redraft.serve.languagetool.question import ENGLISHES, Question
from redraft.serve.languagetool.words import directed, message_of, title_of, unchecked_message
from redraft.session.filter import SuggestionFilter, ways_to_mend
from redraft.session.ignored import Ignored
from redraft.session.offsets import Offsets
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import in_groups
from redraft.text.results import Finding, Kind
from redraft.text.spans import Sentence, Span, hull

Json = dict[str, Any]
Outcome = tuple[Sentence, Checked | Skipped]
"""The reply counts from the sentence's own start."""

LONGEST_HEADING = 12
"""In words."""
_WORD = re.compile(r"\S{1,20}")
_NEIGHBOUR = re.compile(r"\w+(?:[-'’]\w+)*")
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


def languages_answer() -> list[Json]:
    """language_tool_python takes a mother tongue only if it is some entry's `code`.

    LibreOffice sends us the text of every `longCode`, so that is always an English.
    """
    checked = [{"name": name, "code": "en", "longCode": code} for code, name in ENGLISHES.items()]
    return checked + [
        {"name": f"English (mother tongue: {language_name(code)})", "code": code, "longCode": "en"}
        for code in languages()[1:]
    ]


def answer(question: Question, outcomes: Sequence[Outcome], ignored: Ignored) -> Json:
    text, offsets = question.text, Offsets(question.text.source)
    reasons = [reply.reason for _, reply in outcomes if isinstance(reply, Skipped)]
    if len(reasons) == len(outcomes) and (failure := next(filter(_is_failure, reasons), None)):
        raise RedraftError(f"The text was not checked. {failure}")
    matches = list(_notes_of_unchecked(question, outcomes))
    for sentence, reply in outcomes:
        if isinstance(reply, Checked):
            findings = SuggestionFilter(ignored).findings(sentence.text, reply.findings)
            groups = in_groups(finding.shifted(sentence.start) for finding in findings)
            groups = [group for group in groups if _is_wanted(question, group)]
            for group, span in zip(groups, _underlines(text, sentence, groups), strict=True):
                matches.append(_match(question, sentence, group, span))
    matches.sort(key=lambda match: match.span.start)
    language = {"name": ENGLISHES[question.english], "code": question.english}
    return {
        "software": _software(),
        "warnings": {"incompleteResults": bool(reasons)},
        "language": language | {"detectedLanguage": language | {"confidence": 1.0}},
        "matches": [_encoded(match, question, offsets) for match in matches],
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


def _underlines(text: Annotated, sentence: Sentence, groups: Sequence[Sequence[Finding]]) -> list[Span]:
    """In the prose. A menu shows a deletion as an empty line, so it takes in a word that no other has."""

    def is_plain(span: Span) -> bool:
        return text.source_span(span).of(text.source) == span.of(text.prose)

    spans = list(map(hull, groups))
    words = [Span(*word.span()) for word in _NEIGHBOUR.finditer(text.prose, sentence.start, sentence.end)]
    for number, group in enumerate(groups):
        if len(group) == 1 and any(not suggestion.strip() for suggestion in group[0].suggestions):
            own = spans[number]
            free = (word for word in words if word.touches(own) and not any(map(word.overlaps, spans)))
            spans[number] = next(filter(is_plain, (hull([own, word]) for word in free)), own)
    return spans


def _match(question: Question, sentence: Sentence, group: Sequence[Finding], underline: Span) -> _Match:
    text, language = question.text, question.explain_in
    span = text.source_span(underline)
    leader = next((finding for finding in group if finding.point), group[0])
    replacements = [_replacement(text, span, edits) for edits in ways_to_mend(group)]
    if replacements[:1] == [None]:  # The message explains the first, so no other may take its place.
        replacements = []
    return _Match(
        span,
        text.source_span(_span(sentence)),
        _rule(leader),
        _CATEGORIES[leader.kind],
        title_of(leader, language),
        message_of(group, language),
        tuple(each for each in replacements if each is not None),
    )


def _replacement(text: Annotated, span: Span, edits: Sequence[Edit]) -> str | None:
    """The source's `span` with every edit made, and all that lies between them kept."""
    if _STAND_IN.search(span.of(text.source)):
        return None
    made = [each for each in map(text.source_edit, edits) if each is not None]
    return apply_edits(span.of(text.source), made, span.start) if len(made) == len(edits) else None


def _notes_of_unchecked(question: Question, outcomes: Sequence[Outcome]) -> Iterator[_Match]:
    """Editors show nothing but matches. So each run of unchecked sentences gets one, on its first word."""
    text, is_wanted = question.text, question.wants(_NOT_CHECKED.id)
    runs = groupby(outcomes, lambda each: each[1].reason if isinstance(each[1], Skipped) else "")
    for reason, run in runs:
        sentences = [each for each, _ in run if _is_failure(reason) or (is_wanted and not _is_heading(each))]
        if not (reason and sentences):
            continue
        first = _span(sentences[0])
        words = (Span(*word.span()) for word in _WORD.finditer(text.prose, first.start, sentences[-1].end))
        if word := next(filter(text.has_text, words), None):
            span, around = text.source_span(word), text.source_span(hull([first, word]))
            message = unchecked_message(len(sentences), reason, question.explain_in)
            yield _Match(span, around, _NOT_CHECKED.id, _NOT_CHECKED, message, message)


def _is_failure(reason: str) -> bool:
    return reason.startswith(FAILED)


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


def _encoded(match: _Match, question: Question, offsets: Offsets) -> Json:
    sentence, category = match.sentence.of(question.text.source), match.category
    message, title = (directed(words, question.explain_in) for words in (match.message, match.title))
    return _place(match.span, offsets) | {
        "message": message,
        "shortMessage": title,
        "replacements": [{"value": value} for value in match.replacements],
        "context": _place(match.span, offsets, match.sentence.start) | {"text": sentence},
        "sentence": sentence,
        "rule": {
            "id": match.rule,
            "description": title,
            "issueType": category.issue_type,
            "category": {"id": category.id, "name": category.name},
        },
    }


@cache
def _software() -> Json:
    return {"name": "Redraft", "version": version("redraft"), "buildDate": "", "apiVersion": 1}

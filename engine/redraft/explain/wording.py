"""Puts an explanation into words. The texts are data, in `redraft_assets/explanations`."""

from dataclasses import dataclass
from functools import cache

import msgspec

from redraft.explain.explanation import Explanation, explain
from redraft.explain.languages import ENGLISH
from redraft.text.edits import Edit
from redraft.text.results import Finding
from redraft_assets import ASSETS


@dataclass(frozen=True, slots=True)
class Wording:
    message: str
    hint: str
    """Says what to look at, and never holds the answer."""
    example: str
    """The same kind of mistake in another sentence. Empty when there is no suggestion to give it a kind."""


@dataclass(frozen=True, slots=True)
class _TypeTexts:
    why: str
    hint: str
    example: tuple[str, str]


@dataclass(frozen=True, slots=True)
class _Texts:
    quoted: str
    example: str
    changes: dict[str, str]
    no_suggestion: dict[str, str]
    no_suggestion_hints: dict[str, str]
    marks: dict[str, tuple[str, str]]
    types: dict[str, _TypeTexts]


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a grammar point teaches, apart from any sentence."""

    title: str
    rule: str
    wrong: str
    right: str
    exceptions: str


def finding_wording(finding: Finding, language: str = ENGLISH) -> Wording:
    suggestion = finding.suggestions[0] if finding.suggestions else None
    type = "R:SPELL" if suggestion is None and finding.kind == "spelling" else finding.type
    return in_english(explain(type, finding.text, suggestion, finding.operation))


def edit_wording(edit: Edit, original: str, language: str = ENGLISH) -> Wording:
    """`original` is the text that the edit replaces."""
    return in_english(explain(edit.type, original, edit.replacement, "wrong"))


def lesson(point: str, language: str = ENGLISH) -> Lesson | None:
    """None for an id that this version does not know. Until the points are written, an ERRANT type's."""
    entry = _texts().types.get(point)
    return Lesson(point, entry.why, *entry.example, "") if entry else None


def in_english(explanation: Explanation) -> Wording:
    texts, change, old = _texts(), explanation.change, _named(explanation.old)
    entry = texts.types.get(explanation.type, texts.types["UNK"])
    if explanation.new is None:
        hint = entry.hint if change == "spelling" else texts.no_suggestion_hints[change]
        return Wording(texts.no_suggestion[change].format(old=old), hint, "")
    message = texts.changes[change].format(old=old, new=_named(explanation.new, is_new=True))
    if explanation.capital:
        message += " " + texts.changes["capital"].format(new=_named(explanation.capital))
    wrong, right = entry.example
    example = texts.example.format(wrong=wrong, right=right)
    return Wording(f"{message} {entry.why}".strip(), entry.hint, example)


def _named(words: str, is_new: bool = False) -> str:
    """A lone mark is hard to see between quotation marks, so it goes by its name."""
    texts, words = _texts(), " ".join(words.replace("\xad", "").split())
    if words in texts.marks:
        return texts.marks[words][0 if is_new else 1]
    return texts.quoted.format(words=words)


@cache
def _texts() -> _Texts:
    return msgspec.toml.decode((ASSETS / "explanations" / "en.toml").read_bytes(), type=_Texts)

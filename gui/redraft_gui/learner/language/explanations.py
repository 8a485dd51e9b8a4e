"""Explanations in the learner's language. They are made from the finding alone, so they need no new check."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication

from redraft.explain.wording import Lesson, edit_wording, finding_wording, lesson
from redraft.text.edits import Edit
from redraft.text.kinds import label_of
from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui.learner.language.translator import current, directed
from redraft_gui.shared.kinds import kind_name


def message_of(finding: Finding) -> str:
    return directed(finding_wording(finding, current()).message)


def hint_of(group: Iterable[Finding]) -> str:
    return _joined(finding_wording(finding, current()).hint for finding in group)


def message_of_edits(text: str, edits: Iterable[Edit]) -> str:
    return _joined(edit_wording(edit, edit.of(text), current()).message for edit in edits)


def hint_of_edits(text: str, edits: Iterable[Edit]) -> str:
    return _joined(edit_wording(edit, edit.of(text), current()).hint for edit in edits)


def lesson_of(members: Iterable[Finding | Edit]) -> Lesson | None:
    """That of the first member that has one."""
    return next(filter(None, (lesson(each.point.id, current()) for each in members if each.point)), None)


def causes_of(members: Iterable[Finding | Edit]) -> list[Span]:
    return list(dict.fromkeys(span for each in members if each.point for span in each.point.causes))


def topic_name(point: str, errant_type: str) -> str:
    """The grammar point's title, or without one the plain name of the type."""
    known = lesson(point, current()) if point else None
    return directed(known.title) if known else QCoreApplication.translate("Topic", label_of(errant_type))


def title_of(finding: Finding, names_point: bool = True) -> str:
    """The type is only a guess, so it is never named. A point's title may give the answer away."""
    known = lesson_of([finding]) if names_point else None
    return " · ".join(dict.fromkeys([kind_name(finding.kind), *([directed(known.title)] if known else [])]))


def _joined(sentences: Iterable[str]) -> str:
    return directed(" ".join(dict.fromkeys(sentences)))

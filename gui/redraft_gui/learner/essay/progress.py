"""What is remembered of each essay: its first draft, and a count of its mistakes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from uuid import uuid4

from msgspec import Meta, Struct, structs
from PySide6.QtCore import QObject

from redraft.session import stored
from redraft.storage import data_dir
from redraft.text.results import Finding
from redraft.text.words import count_words
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.file import EssayFile, stamp_of
from redraft_gui.learner.settings import Preferences


class Record(Struct, frozen=True):
    version: int = 2
    first_draft: str | None = None
    words: int = 0
    mistakes: dict[str, int] = {}
    """How often each mistake was made, by its type and a digest of its words."""
    points: dict[str, str] | None = None
    """The grammar point of each mistake that has one. None if they were counted without points."""
    begun: Annotated[datetime, Meta(tz=True)] | None = None

    def tally(self) -> Counter[tuple[str, str]]:
        """By point, which may be empty, and ERRANT type."""
        tally: Counter[tuple[str, str]] = Counter()
        for mistake, times in self.mistakes.items():
            tally[(self.points or {}).get(mistake, ""), mistake.partition(" ")[0]] += times
        return tally


def _key(finding: Finding) -> str:
    return f"{finding.type} {stored.digest(finding.text.strip())}"


def _tally(findings: Iterable[Finding]) -> Counter[str]:
    return Counter(map(_key, findings))


class Progress(QObject):
    """A mistake counts as often as it has stood in the essay at one time.

    So correcting it does not take it off the chart, and neither undo nor reopening counts it again.
    """

    def __init__(self, essay: Essay, file: EssayFile, settings: Preferences, report: stored.Report) -> None:
        super().__init__()
        self._essay, self._file, self._settings, self._report = essay, file, settings, report
        self._folder = data_dir() / "progress"
        self._path: Path
        self._mistakes: Counter[str]
        self._points: dict[str, str] | None
        self.first_draft: str
        self.begin()
        file.opened.connect(self.begin)

    @property
    def is_kept(self) -> bool:
        return self.recording and self._settings.value.keep_progress

    def count(self, findings: Sequence[Finding]) -> None:
        self._add(findings)
        self._counted = True

    def discount(self, findings: Iterable[Finding]) -> None:
        self._mistakes -= _tally(findings)

    def retype(self, old: Finding, new: Finding) -> None:
        """It is still one mistake, if a new context makes Redraft call it something else."""
        if self._mistakes & _tally([old]):
            self.discount([old])
            self._add([new])

    def mark_first_draft(self, again: bool = False) -> None:
        if again or not self.first_draft:
            self.first_draft = self._essay.text

    def keep(self) -> None:
        if not self.is_kept or not self._essay.text.strip():
            return
        path = self._path_for(self._file.path) if self._file.path else self._path
        record = Record(
            # An essay that was never saved cannot be opened again, so its text is of no use.
            first_draft=self.first_draft if self._file.path else None,
            words=count_words(self._essay.text) if self._counted else self._words,
            mistakes=dict(self._mistakes),
            points=self._points and {key: self._points[key] for key in self._mistakes if key in self._points},
            begun=self._begun,
        )
        if stored.write(path, record, self._report) and path != self._path:
            stored.erase(self._path, self._report)
            self._path = path

    def history(self) -> list[Record]:
        """The essays that have been counted, the oldest first."""
        records = filter(None, map(self._read, self._folder.glob("*.json")))
        counted = (record for record in records if record.words)
        return sorted(counted, key=lambda record: record.begun or datetime.now(UTC))

    def erase(self) -> None:
        for path in self._folder.glob("*.json*"):
            stored.erase(path, self._report)
        # Or closing the open essay would bring part of it back.
        self.recording = False

    def _add(self, findings: Sequence[Finding]) -> None:
        self._mistakes |= _tally(findings)
        if self._points is not None:
            self._points |= {_key(finding): finding.point.id for finding in findings if finding.point}

    def _read(self, path: Path) -> Record | None:
        """Version 1 has no date, so its file's stands in."""
        record = stored.read(path, Record, self._report)
        if record and not record.begun and (stamp := stamp_of(path)):
            return structs.replace(record, begun=datetime.fromtimestamp(stamp[0] // 10**9, UTC))
        return record

    def _path_for(self, essay: Path) -> Path:
        return self._folder / f"{stored.digest(str(essay.resolve()))}.json"

    def begin(self) -> None:
        """Turn to the essay that is now on the page."""
        essay = self._file.path
        self._path = self._path_for(essay) if essay else self._folder / f"{uuid4().hex}.json"
        record = self._read(self._path) or Record(points={}, begun=datetime.now(UTC))
        self._points, self._begun = record.points, record.begun
        self.first_draft = record.first_draft or self._essay.text
        self._mistakes, self._words, self._counted = Counter(record.mistakes), record.words, False
        self.recording = True

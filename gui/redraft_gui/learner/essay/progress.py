"""What is remembered of each essay: its first draft, and a count of its mistakes."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from msgspec import Struct
from PySide6.QtCore import QObject

from redraft.session import stored
from redraft.storage import data_dir
from redraft.text.results import Finding
from redraft.text.words import count_words
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.file import EssayFile
from redraft_gui.learner.settings import Preferences


class Record(Struct, frozen=True):
    version: int = 1
    first_draft: str | None = None
    words: int = 0
    mistakes: dict[str, int] = {}
    """How often each mistake was made, by its type and a digest of its words."""


def _tally(findings: Iterable[Finding]) -> Counter[str]:
    return Counter(f"{finding.type} {stored.digest(finding.text.strip())}" for finding in findings)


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
        self.first_draft: str
        self.begin()
        file.opened.connect(self.begin)

    def count(self, findings: Iterable[Finding]) -> None:
        self._mistakes |= _tally(findings)
        self._counted = True

    def discount(self, findings: Iterable[Finding]) -> None:
        self._mistakes -= _tally(findings)

    def retype(self, old: Finding, new: Finding) -> None:
        """It is still one mistake, if a new context makes Redraft call it something else."""
        if self._mistakes & _tally([old]):
            self.discount([old])
            self._mistakes |= _tally([new])

    def mark_first_draft(self, again: bool = False) -> None:
        if again or not self.first_draft:
            self.first_draft = self._essay.text

    def keep(self) -> None:
        if not self.recording or not self._settings.value.keep_progress or not self._essay.text.strip():
            return
        path = self._path_for(self._file.path) if self._file.path else self._path
        record = Record(
            # An essay that was never saved cannot be opened again, so its text is of no use.
            first_draft=self.first_draft if self._file.path else None,
            words=count_words(self._essay.text) if self._counted else self._words,
            mistakes=dict(self._mistakes),
        )
        if stored.write(path, record, self._report) and path != self._path:
            stored.erase(self._path, self._report)
            self._path = path

    def totals(self) -> tuple[int, int, Counter[str]]:
        """The number of essays, their words, and their mistakes by ERRANT type."""
        records = (stored.read(path, Record, self._report) for path in self._folder.glob("*.json"))
        counted = [record for record in records if record and record.words]
        types: Counter[str] = Counter()
        for record in counted:
            for mistake, times in record.mistakes.items():
                types[mistake.partition(" ")[0]] += times
        return len(counted), sum(record.words for record in counted), types

    def erase(self) -> None:
        for path in self._folder.glob("*.json*"):
            stored.erase(path, self._report)
        # Or closing the open essay would bring part of it back.
        self.recording = False

    def _path_for(self, essay: Path) -> Path:
        return self._folder / f"{stored.digest(str(essay.resolve()))}.json"

    def begin(self) -> None:
        """Turn to the essay that is now on the page."""
        essay = self._file.path
        self._path = self._path_for(essay) if essay else self._folder / f"{uuid4().hex}.json"
        record = stored.read(self._path, Record, self._report) or Record()
        self.first_draft = record.first_draft or self._essay.text
        self._mistakes, self._words, self._counted = Counter(record.mistakes), record.words, False
        self.recording = True

"""The learner's session: everything that their window shows, and what can be done to it. No widgets."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QObject, Signal

from redraft.practice.deck import Deck
from redraft.practice.fixes import accepted_fixes
from redraft.session.filter import SuggestionFilter
from redraft.session.ignored import Ignored
from redraft.session.revisions import Change
from redraft.text.edits import Edit
from redraft.text.results import Finding
from redraft_gui.learner.editors import OtherEditors
from redraft_gui.learner.essay.comments import Comments
from redraft_gui.learner.essay.drafts import Drafts
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.file import EssayFile
from redraft_gui.learner.essay.progress import Progress
from redraft_gui.learner.essay.sentences import Sentences
from redraft_gui.learner.results.candidates import Candidates
from redraft_gui.learner.results.collector import Collector
from redraft_gui.learner.results.findings import Findings
from redraft_gui.learner.results.preview import Preview
from redraft_gui.learner.results.repairs import RepairWatcher
from redraft_gui.learner.settings import Preferences, Settings
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.notices import Notices


class WritingSession(QObject):
    ignored_changed = Signal()

    def __init__(self, engine: EngineClient) -> None:
        super().__init__()
        self.engine = engine
        self.notices = Notices()
        report = self.notices.report
        self.preferences = Preferences(report)
        self.editors = OtherEditors(engine, self.preferences, self.notices)
        self.essay = essay = Essay()
        self.file = file = EssayFile(essay)
        self.drafts = Drafts(essay, file, report)
        self.comments = Comments(essay, file)
        self.progress = Progress(essay, file, self.preferences, report)
        self.sentences = sentences = Sentences(essay, file)
        self.ignored = Ignored(report, self.ignored_changed.emit)
        self._filter = SuggestionFilter(self.ignored)
        self.findings = findings = Findings(
            essay, sentences, engine, self._filter, self.settings.detection, self.settings.spelling
        )
        self.candidates = Candidates(essay, sentences, findings, engine, self.settings.degree)
        self.preview = Preview(essay, sentences, findings, engine, self.accept)
        self.repairs = RepairWatcher(essay, sentences, findings)
        self.deck = Deck(report)
        self._collector = Collector(essay, sentences, findings, self.progress, self.deck)
        self._counted_on_arrival = self._accepting = False

        self.preferences.changed.connect(self._apply_settings)
        self.ignored_changed.connect(findings.filter_again)
        self.repairs.fixed.connect(self._count_fixed)
        self.repairs.agreed.connect(self._collector.note_own)
        findings.changed.connect(self._count_on_arrival)
        findings.retyped.connect(self.progress.retype)
        essay.changed.connect(self._notice_fresh_start)
        file.opened.connect(self._begin)
        file.saved.connect(self.progress.mark_first_draft)
        file.saved.connect(self.keep_progress)
        file.leaving.connect(self.keep_progress)

    @property
    def settings(self) -> Settings:
        return self.preferences.value

    def start_engine(self) -> None:
        self.engine.start(self.settings.device, self.settings.models)

    def move_caret(self, caret: int) -> None:
        self.findings.move_caret(caret)
        self.candidates.move_caret(caret)

    def accept(self, edits: Sequence[Edit], revision: int) -> bool:
        """Apply edits that Redraft suggested, as one undo step, if the essay is still at that revision."""
        if revision != self.essay.revision or not edits:
            return False
        if not self.sentences.complete:
            self.sentences.find()
        self.progress.mark_first_draft()
        unconfirmed = set(self.findings.carried)
        findings = [finding for finding in self.findings.all() if finding not in unconfirmed]
        self.progress.count(findings)
        fixes = accepted_fixes(self.essay.text, edits, findings)
        in_order = sorted(edits, key=lambda edit: edit.start)
        for sentence, its_edits in groupby(in_order, lambda edit: self.sentences.at(edit.start)):
            if sentence:
                self._filter.note_accepted(
                    sentence.text, [edit.shifted(-sentence.start) for edit in its_edits]
                )
        self.findings.filter_again()
        self._accepting = True
        self.essay.apply(edits, revision)
        self._accepting = False
        self.repairs.forget()
        self._collector.note(fixes)
        return True

    def dismiss(self, finding: Finding) -> None:
        if sentence := self.sentences.at(finding.start):
            group = self.findings.group_of(finding) or [finding]
            self.ignored.dismiss(sentence.text, *(member.shifted(-sentence.start) for member in group))
            self.progress.discount(group)
            self._collector.withdraw(finding)

    def add_word(self, finding: Finding) -> None:
        self.progress.discount(self.findings.group_of(finding) or [finding])
        self.ignored.change_words(add=[finding.text])
        self._collector.withdraw(finding)

    def keep_progress(self) -> None:
        if self.findings.settled:
            self.progress.count(self.findings.all())
        self.progress.keep()
        self._collector.keep()

    def erase_history(self) -> None:
        self.progress.erase()
        self._collector.erase()

    def close(self) -> None:
        self.file.close()
        self.preview.stop()
        for part in (self.drafts, self.sentences, self.findings, self.candidates, self.editors):
            part.close()

    def _begin(self) -> None:
        self._filter.forget()
        self._counted_on_arrival = False

    def _notice_fresh_start(self, change: Change) -> None:
        """Pasting over a whole unsaved essay, such as the sample, begins another."""
        kept = len(self.essay.text) - len(change.inserted)
        if kept * 20 < change.end - change.start - 100 and not self.file.path and not self._accepting:
            self.progress.begin()
            self.notices.withdraw("welcome")

    def _count_on_arrival(self) -> None:
        """Count the mistakes that an opened essay came with, before the learner corrects them."""
        if not self._counted_on_arrival and self.findings.settled:
            self._counted_on_arrival = True
            if self.essay.text and not self.file.modified:
                self.progress.count(self.findings.all())

    def _count_fixed(self, finding: Finding) -> None:
        self.progress.count([finding])

    def _apply_settings(self, old: Settings, new: Settings) -> None:
        if (new.detection, new.spelling) != (old.detection, old.spelling):
            self.findings.configure(new.detection, new.spelling)
        if new.spelling != old.spelling:
            self.candidates.ask_afresh()
        if new.degree != old.degree:
            self.candidates.set_degree(new.degree)
        if self.preview.active and (new.degree, new.spelling) != (old.degree, old.spelling):
            self.preview.start(new.degree)
        if (new.device, new.models) != (old.device, old.models):
            self.start_engine()

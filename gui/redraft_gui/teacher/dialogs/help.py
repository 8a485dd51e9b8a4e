"""A page of help for the teacher."""

from collections.abc import Iterable
from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import named


class HelpDialog(Dialog):
    """The keys come from the menus, so the page cannot disagree with them."""

    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent)
        sections = {
            self.tr("Get the essays"): self.tr(
                "Download the assignment from Moodle, Canvas, Teams, Classroom, Blackboard or Forms, and "
                "drop the file on this window. A folder of essays works too. For late work, download it "
                "again: your marking stays."
            ),
            self.tr("Mark"): self.tr(
                "Confirm or dismiss each finding, and add your own. Each decision is saved at once. "
                "Redraft misses about half of all errors and is sometimes wrong, so read the essay too."
            ),
            self.tr("Correct something yourself"): self.tr(
                "Click a word or a gap, or select some words, and type. A number takes that guess, Enter "
                "keeps what you typed, Delete leaves the words out, and Esc goes back. Redraft proposes "
                "the code: Shift and a letter gives another. A faint mark counts only if you confirm it."
            ),
            self.tr("Give it back to Moodle"): self.tr(
                "In the assignment's settings, turn on Feedback files and Offline grading worksheet. "
                "Upload feedback.zip with “Upload multiple feedback files in a zip”, and "
                "grades-for-moodle.csv with “Upload grading worksheet”."
            ),
            self.tr("Give it back to Canvas"): self.tr(
                "On the assignment's page, choose “Re-Upload Submissions” and pick feedback.zip. "
                "The other systems take back one student's file at a time."
            ),
            self.tr("Next drafts"): self.tr(
                "Drop a student's new file on this window. If Redraft does not ask whose next draft it is, "
                "choose Essay > This is a new draft of."
            ),
            self.tr("On the projector"): self.tr(
                "Class > Hide the names calls each student by a number. An essay may still give its "
                "writer away."
            ),
        }
        keys = "".join(
            f"<tr><td><b>{escape(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))}</b>"
            f"&nbsp;&nbsp;</td><td>{escape(action.iconText().rstrip('…'))}</td></tr>"
            for action in actions
            if action.text() and not action.shortcut().isEmpty()
        )
        parts = (f"<h3>{escape(title)}</h3><p>{escape(words)}</p>" for title, words in sections.items())
        self.page = named(QTextBrowser(), self.tr("Help"))
        self.page.document().setDocumentMargin(12)
        self.page.setHtml(f"{''.join(parts)}<h3>{escape(self.tr('Keys'))}</h3><table>{keys}</table>")
        self.lay_out(self.tr("How to mark a class"), self.page)
        self.resize(680, 560)

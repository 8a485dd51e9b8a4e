"""The About box, and a page of help."""

from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QTextBrowser, QWidget

from redraft_gui.learner.icons import app_icon
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.kinds import KINDS, Swatch, kind_name
from redraft_gui.shared.widgets import label, named, row


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        from importlib.metadata import version  # Too slow to import before the window shows.

        super().__init__(parent, translated=True)
        picture = QLabel()
        picture.setPixmap(app_icon().pixmap(48))
        self.credits = named(QTextBrowser(openLinks=False), self.tr("Licences and credits"))
        self.credits.setMarkdown((files("redraft_assets") / "credits.md").read_text("utf-8"))
        self.credits.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.credits.setMinimumHeight(300)
        self.lay_out(
            self.tr("About Redraft"),
            row(picture, label(f"Redraft {version('redraft')}", "heading", wrap=False), None, spacing=12),
            label(self.tr("A writing assistant for learners of English. No essay leaves your computer.")),
            self.credits,
        )


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, translated=True)
        legend = QGridLayout()
        for number, kind in enumerate(KINDS):
            legend.addLayout(row(Swatch(kind), label(kind_name(kind)), None), *divmod(number, 2))
        sections = {
            self.tr("Underlines"): self.tr(
                "An underline shows a likely mistake. Click it to see why. "
                "The mark ^ means that something is missing. "
                "Words on bright yellow are the reason for a change."
            ),
            self.tr("Correcting a sentence"): self.tr(
                "The panel shows ways to correct the sentence that you are in. The slider sets "
                "how much they change. Click one to use it. You can always undo."
            ),
            self.tr("Learning mode"): self.tr(
                "You try first. Help comes in steps: where, then what kind, then the answer."
            ),
            self.tr("Redraft can be wrong"): self.tr(
                "It misses about half of all mistakes, and sometimes it underlines good English. "
                "It reads each sentence with the two before it, not your whole essay. "
                "If you are not sure, ask your teacher."
            ),
        }
        parts = [
            part for title, words in sections.items() for part in (label(title, "heading"), label(words))
        ]
        self.lay_out(self.tr("How Redraft works"), *parts[:2], legend, *parts[2:])
        self.fit_height()

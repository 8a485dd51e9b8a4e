"""What became, in a new draft, of the errors that were marked before."""

from collections import Counter
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QTextBrowser, QWidget

from redraft.classroom.decisions import edit_of
from redraft.classroom.review import Earlier, Outcome, Review
from redraft.classroom.settings import Settings
from redraft_gui.shared import theme
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.tracked import tracked_html
from redraft_gui.shared.widgets import label, named


def _names() -> dict[Outcome, str]:
    return {
        "fixed": QCoreApplication.translate("Earlier", "Fixed"),
        "rewritten": QCoreApplication.translate("Earlier", "Rewritten"),
        "removed": QCoreApplication.translate("Earlier", "Gone"),
        "unchanged": QCoreApplication.translate("Earlier", "Not changed"),
    }


def outcomes(review: Review) -> str:
    counts = Counter(e.outcome for e in review.earlier if e.draft == review.draft - 1 and not e.mark.remark)
    parts = [f"{counts[outcome]} {name.lower()}" for outcome, name in _names().items() if counts[outcome]]
    summary = QCoreApplication.translate("Earlier", "In the changed sentences: {0}.")
    return summary.format(", ".join(parts)) if parts else ""


class EarlierDialog(Dialog):
    def __init__(
        self, parent: QWidget, review: Review, settings: Settings, disguised: Callable[[str], str]
    ) -> None:
        super().__init__(parent)
        self._settings, self._disguised = settings, disguised
        parts = []
        for draft in sorted({each.draft for each in review.earlier}, reverse=True):
            parts.append(f"<h3>{self.tr('Marked in draft {0}').format(draft)}</h3>")
            parts += [self._entry(each) for each in review.earlier if each.draft == draft]
        self.page = named(QTextBrowser(), self.tr("Earlier marks"))
        self.page.document().setDocumentMargin(12)
        self.page.setHtml("".join(parts) or self.tr("No sentence that you marked has changed."))
        note = self.tr(
            "“Fixed” means that the correction is now there. “Rewritten” means that the words changed in "
            "another way, which may be right or wrong. Marks in unchanged sentences are still in the essay."
        )
        self.lay_out(self.tr("What was fixed"), label(note, "muted"), self.page, action=self.tr("Close"))
        self.cancel.hide()
        self.resize(680, 500)

    def _entry(self, earlier: Earlier) -> str:
        mark, text, colours = earlier.mark, self._disguised(earlier.sentence), theme.current()
        if edit := edit_of(text, mark):
            before = tracked_html(text, [edit])
        else:
            before = f"{escape(text[: mark.start])}<u>{escape(mark.of(text))}</u>{escape(text[mark.end :])}"
        colour = {"fixed": colours.inserted, "unchanged": colours.removed}.get(earlier.outcome, colours.text)
        what = [] if mark.remark else [self._settings.code_of(mark).meaning]
        about = escape(" · ".join(filter(None, [*what, self._disguised(mark.comment)])))
        now = f"<br>{self.tr('Now:')} {escape(self._disguised(earlier.now))}" if earlier.now else ""
        return f'<p><b style="color:{colour}">{_names()[earlier.outcome]}</b> · {about}<br>{before}{now}</p>'

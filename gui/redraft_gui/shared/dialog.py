"""What every dialog has in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from redraft_gui.shared.translation import TRANSLATED, translator_of
from redraft_gui.shared.widgets import Button, column, fill, row


class Dialog(QDialog):
    """Shown with `open`, so checking goes on behind it. It deletes itself when it closes."""

    def __init__(self, parent: QWidget, translated: bool = False) -> None:
        """A teacher's dialog is in English even when it opens over the learner's window."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty(TRANSLATED, translated)
        if translated:
            self.setLayoutDirection(parent.window().layoutDirection())
        translate = translator_of(self)
        self.ok = Button(translate("Buttons", "Close"), self.accept, "primary")

    def lay_out(
        self, title: str, *items: QWidget | QLayout, action: str = "", aside: QWidget | None = None
    ) -> None:
        """`action` names what Enter does. With none, changes take effect at once, and there is only Close."""
        self.setWindowTitle(title)
        buttons = row(aside, None)
        column(self, *items, buttons, margin=18, spacing=10)
        if action:
            translate = translator_of(self)
            self.cancel = Button(translate("Buttons", "Cancel"), self.reject)
            fill(buttons, self.cancel, self.ok)
            self.ok.setText(action)
            self.ok.setDefault(True)
        else:
            fill(buttons, self.ok)
            self.ok.setFocus()
            self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 72)

    def fit_height(self) -> None:
        """Left to itself, Qt stops at two thirds of the screen and lets wrapped words overlap."""
        width = max(self.minimumWidth(), self.sizeHint().width())
        self.resize(width, self.heightForWidth(width))

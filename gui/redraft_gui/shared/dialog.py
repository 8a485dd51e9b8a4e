"""What every dialog has in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from redraft_gui.shared.widgets import Button, column, fill, row


class Dialog(QDialog):
    """Shown with `open`, so checking goes on behind it. It deletes itself when it closes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ok = Button(self.tr("Close"), self.accept, "primary")

    def lay_out(
        self, title: str, *items: QWidget | QLayout, action: str = "", aside: QWidget | None = None
    ) -> None:
        """`action` names what Enter does. With none, changes take effect at once, and there is only Close."""
        self.setWindowTitle(title)
        buttons = row(aside, None)
        column(self, *items, buttons, margin=18, spacing=10)
        if action:
            self.cancel = Button(self.tr("Cancel"), self.reject)
            fill(buttons, self.cancel, self.ok)
            self.ok.setText(action)
            self.ok.setDefault(True)
        else:
            fill(buttons, self.ok)
            self.ok.setFocus()
            self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 72)

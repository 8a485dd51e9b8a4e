"""What every dialog has in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from redraft_gui.shared.widgets import Button, column, row


class Dialog(QDialog):
    """Shown with `open`, so checking goes on behind it. It deletes itself when it closes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ok = Button(self.tr("Close"), self.accept, "primary")
        self.cancel = Button(self.tr("Cancel"), self.reject)

    def lay_out(
        self, title: str, *items: QWidget | QLayout, action: str = "", aside: QWidget | None = None
    ) -> None:
        """`action` names what Enter does. With none, changes take effect at once, and there is only Close."""
        self.setWindowTitle(title)
        buttons = (self.cancel, self.ok) if action else (self.ok,)
        column(self, *items, row(aside, None, *buttons), margin=18, spacing=10)
        if action:
            self.ok.setText(action)
            self.ok.setDefault(True)
        else:
            self.ok.setFocus()
            self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 72)

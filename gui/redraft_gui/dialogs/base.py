"""What the dialogs have in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from redraft_gui.widgets import Button, column, row


class Dialog(QDialog):
    """Its changes take effect at once, so it has only a Close button."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, title: str, *items: QWidget | QLayout, beside_close: QWidget | None = None) -> None:
        self.setWindowTitle(title)
        close = Button(self.tr("Close"), self.accept, "primary")
        column(self, *items, row(beside_close, None, close), margin=18, spacing=10)
        close.setFocus()
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 72)

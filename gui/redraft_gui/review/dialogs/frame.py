"""What every one of these dialogs has."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QVBoxLayout, QWidget

from redraft_gui.widgets import Button, fill, row


class Dialog(QDialog):
    """Shown with `open`, so checking goes on behind it. It deletes itself when it closes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ok = Button("", self.accept, "primary")
        self.cancel = Button(self.tr("Cancel"), self.reject)

    def arrange(
        self, title: str, action: str, *items: QWidget | QLayout, aside: QWidget | None = None
    ) -> None:
        self.setWindowTitle(title)
        self.ok.setText(action)
        layout = QVBoxLayout(self)
        layout.setSpacing(8)
        fill(layout, *items, row(aside, None, self.cancel, self.ok))
        self.ok.setDefault(True)

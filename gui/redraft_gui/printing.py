"""The essay on paper, without underlines, and spaced so that a teacher can write between the lines."""

from PySide6.QtGui import QFont, QTextCursor, QTextDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from redraft_gui.editor.page import FAMILIES
from redraft_gui.essay.essay import line_spacing, wrap_to_suit


def print_essay(parent: QWidget, text: str, name: str) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(name)
    dialog = QPrintDialog(printer, parent)
    if dialog.exec():
        print_on(printer, text)
    dialog.deleteLater()


def print_on(printer: QPrinter, text: str) -> None:
    document = QTextDocument()
    document.setDefaultFont(QFont(FAMILIES, 12))
    wrap_to_suit(document, text)
    cursor = QTextCursor(document)
    cursor.setBlockFormat(line_spacing())
    cursor.insertText(text)
    document.print_(printer)

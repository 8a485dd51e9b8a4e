"""The essay on paper, without underlines, and spaced so that a teacher can write between the lines."""

from PySide6.QtGui import QFont, QTextCharFormat, QTextDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from redraft_gui.learner.editor.text_column import FAMILIES
from redraft_gui.shared.text_layout import fill_document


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
    fill_document(document, [(text, QTextCharFormat())])
    document.print_(printer)

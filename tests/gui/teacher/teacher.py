"""A teacher's hands and eyes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from redraft.text.spans import Span

PETS = "🎉 My pets\r\n\r\nI [has>have R:VERB:SVA 0.95] two [cat>cats R:NOUN:NUM 0.65]. They sleeps alot."


def press(*keys):
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(QApplication.focusWindow(), combination.key(), combination.keyboardModifiers())


def write(text):
    for character in text:
        QTest.keyClick(QApplication.focusWindow(), character)


def under_cursor(window):
    return window.mark_cursor.mark and window.mark_cursor.mark.of(window.mark_cursor.review.text).strip()


def select(window, words):
    start = window.mark_cursor.review.text.index(words)
    window.page.view.select(Span(start, start + len(words)))


def click_row(view, row):
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualItemRect(view.item(row)).center()
    )


def read_again(qtbot, window):
    press("F5")
    qtbot.waitUntil(lambda: not window.marking.reading)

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


def position_of(window, offset):
    view = window.page.view
    cursor = view.textCursor()
    cursor.setPosition(offset)
    return view.cursorRect(cursor).center()


def click_at(window, offset):
    QTest.mouseClick(window.page.view.viewport(), Qt.MouseButton.LeftButton, pos=position_of(window, offset))


def settle(qtbot, window):
    qtbot.waitUntil(lambda: not window.page.fix.waiting and not window.page.describer.busy, timeout=60_000)


def replay(qtbot, window, actions):
    """Make the simulated teacher's actions with the mouse and the keyboard, one gesture for each."""
    view, left = window.page.view, Qt.MouseButton.LeftButton
    for action in actions:
        what = action.what
        if action.kind == "press":
            press(what)
        elif action.kind == "type":
            write(what)
        elif action.kind == "point":
            QTest.mousePress(view.viewport(), left, pos=position_of(window, what.start))
            QTest.mouseMove(view.viewport(), position_of(window, what.end))
            QTest.mouseRelease(view.viewport(), left, pos=position_of(window, what.end))
        else:
            view.viewport().repaint()
            tag = view._tags[what].center().toPoint()
            QTest.mouseMove(view.viewport(), tag)
            target = (
                tag if action.kind == "click" else view.buttons()[action.kind == "tick"].center().toPoint()
            )
            QTest.mouseClick(view.viewport(), left, pos=target)
        settle(qtbot, window)

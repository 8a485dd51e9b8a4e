"""The marking page's menus and keys. A bare letter is a key anywhere on the page but in a text field."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from redraft.classroom import keys as marking_keys
from redraft_gui.shared.keys import Keys, sequences
from redraft_gui.teacher.cursor import MarkCursor
from redraft_gui.teacher.marking_page import MarkingPage


class _KeepsLetters(QObject):
    """An open menu or list takes the letters typed in it, which Qt would give to the page behind."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = not event.modifiers() & (
                Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            )
            event.setAccepted(plain or event.isAccepted())
        return False


def add_action(
    owner: QWidget,
    menu: QMenu | None,
    text: str,
    act: Callable[[], object],
    *keys: Keys,
    repeat: bool = False,
) -> QAction:
    """Its keys work while the focus is within `owner`."""
    action = QAction(text, owner)
    action.setShortcuts(sequences(*keys))
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    # A key that is held down a moment too long must not decide the next finding too.
    action.setAutoRepeat(repeat)
    action.triggered.connect(lambda: act())
    owner.addAction(action)
    if menu:
        menu.addAction(action)
    return action


def add_page_menus(window: QMainWindow, page: MarkingPage, cursor: MarkCursor) -> None:
    bar = window.menuBar()
    translate = QCoreApplication.translate

    add = partial(add_action, page, bar.addMenu(translate("Menus", "E&ssay")))
    add(
        translate("Menus", "&Next essay"),
        partial(cursor.turn, 1),
        "Ctrl+PgDown",
        marking_keys.NEXT_ESSAY,
        repeat=True,
    )
    add(translate("Menus", "&Previous essay"), partial(cursor.turn, -1), "Ctrl+PgUp", "[", repeat=True)
    add(translate("Menus", "Closing &remark"), page.closing.setFocus, "R")
    add(translate("Menus", "&Grade"), page.grading.edit_grade, "G")
    add(translate("Menus", "R&ubric…"), page.grading.open_rubric, "Ctrl+G")
    add(translate("Menus", "&What was fixed…"), page.show_earlier)
    add(translate("Menus", "This is a new &draft of…"), page.link_draft)
    add(translate("Menus", "&Check it again"), page.check_again)

    add = partial(add_action, page, bar.addMenu(translate("Menus", "&Mark")))
    add(translate("Menus", "&Confirm"), cursor.confirm, marking_keys.CONFIRM)
    add(translate("Menus", "&Dismiss"), cursor.dismiss, marking_keys.DISMISS)
    add(
        translate("Menus", "Confirm the &rest of this essay"),
        cursor.confirm_rest,
        marking_keys.CONFIRM_REST,
        "Shift+Enter",
    )
    add(translate("Menus", "Decide for the whole cl&ass…"), page.inspector.decide_alike, "A")
    add(translate("Menus", "&Next finding"), partial(cursor.step, 1), "N", repeat=True)
    add(translate("Menus", "&Previous finding"), partial(cursor.step, -1), "P", repeat=True)
    add(translate("Menus", "Chang&e the correction"), page.edit_correction, "E")
    add(translate("Menus", "Change the c&ode"), page.edit_code, "K")
    on_words = [
        add(translate("Menus", "&Mark these words"), page.mark_error, marking_keys.START_TYPING, "M"),
        add(translate("Menus", "Commen&t"), page.edit_comment, "Ctrl+T", "T"),
    ]
    page.view.menu.addActions(on_words)

    for number in range(1, 8):
        add_action(page, None, "", partial(page.inspector.pick, number), str(number))
    for letter in ascii_uppercase:
        add_action(page, None, "", partial(page.inspector.code.pick, letter), marking_keys.code_key(letter))
    add_action(page, None, "", page.escape, "Escape")
    keeper = _KeepsLetters(window)
    for widget in (bar, *window.findChildren(QMenu)):
        widget.installEventFilter(keeper)
    # Elsewhere these keys press buttons and choose from lists.
    add_action(page.view, None, "", page.go_on, marking_keys.FINISH, "Enter")
    add_action(page.view, None, "", page.delete, marking_keys.DELETE, "Backspace")
    add_action(page.view, None, "", partial(cursor.step, 1), "Space", repeat=True)
    add_action(page.view, None, "", partial(cursor.step, -1), "Shift+Space", repeat=True)

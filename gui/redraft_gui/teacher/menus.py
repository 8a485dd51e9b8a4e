"""The marking page's menus and keys. A bare letter is a key anywhere on the page but in a text field."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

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
    add(translate("Menus", "&Next essay"), partial(cursor.turn, 1), "Ctrl+PgDown", "]", repeat=True)
    add(translate("Menus", "&Previous essay"), partial(cursor.turn, -1), "Ctrl+PgUp", "[", repeat=True)
    add(translate("Menus", "Closing &remark"), page.closing.setFocus, "R")
    add(translate("Menus", "&What was fixed…"), page.show_earlier)
    add(translate("Menus", "This is a new &draft of…"), page.link_draft)
    add(translate("Menus", "&Check it again"), page.check_again)

    add = partial(add_action, page, bar.addMenu(translate("Menus", "&Mark")))
    add(translate("Menus", "&Confirm"), cursor.confirm, "C")
    add(translate("Menus", "&Dismiss"), cursor.dismiss, "D")
    add(translate("Menus", "&Next finding"), partial(cursor.step, 1), "N", repeat=True)
    add(translate("Menus", "&Previous finding"), partial(cursor.step, -1), "P", repeat=True)
    add(translate("Menus", "Chang&e the correction"), page.edit_correction, "E")
    add(translate("Menus", "Change the c&ode"), page.edit_code, "K")
    on_words = [
        add(translate("Menus", "&Mark the selected words as an error"), page.mark_error, "M"),
        add(translate("Menus", "Commen&t"), page.edit_comment, "T"),
    ]
    page.view.menu.addActions(on_words)

    for number in range(1, 8):
        add_action(page, None, "", partial(page.inspector.pick, number), str(number))
    add_action(page, None, "", page.inspector.abandon, "Escape")
    keeper, code = _KeepsLetters(window), page.inspector.code
    for widget in (bar, *window.findChildren(QMenu), code.view()):
        widget.installEventFilter(keeper)
    # Elsewhere these keys press buttons and choose from lists.
    add_action(page.view, None, "", page.go_on, "Return", "Enter")
    add_action(page.view, None, "", cursor.dismiss, "Delete", "Backspace")
    add_action(page.view, None, "", partial(cursor.step, 1), "Space", repeat=True)
    add_action(page.view, None, "", partial(cursor.step, -1), "Shift+Space", repeat=True)

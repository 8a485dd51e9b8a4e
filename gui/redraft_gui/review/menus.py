"""The review window's menus and keys. A bare letter is a key anywhere on the page but in a text field."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from redraft_gui.keys import Key, Keys, sequences

if TYPE_CHECKING:
    from redraft_gui.review.window import ReviewWindow


class _KeepsLetters(QObject):
    """An open menu or list takes the letters typed in it, which Qt would give to the page behind."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = not event.modifiers() & (
                Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            )
            event.setAccepted(plain or event.isAccepted())
        return False


def _action(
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


def add_menus(window: "ReviewWindow") -> None:
    page, pen, bar = window.page, window.pen, window.menuBar()
    translate = QCoreApplication.translate

    add = partial(_action, window, bar.addMenu(translate("Menus", "C&lass")))
    add(translate("Menus", "&Give back…"), window.give_back, "Ctrl+E")
    add(translate("Menus", "&Look for new essays and drafts"), window.marking.read, "F5")
    add(translate("Menus", "&Mark the essays"), partial(window.tabs.setCurrentIndex, 0), "Ctrl+1")
    add(translate("Menus", "&See the class"), partial(window.tabs.setCurrentIndex, 1), "Ctrl+2")
    add(translate("Menus", "&Close"), window.close, "Ctrl+W")

    add = partial(_action, window, bar.addMenu(translate("Menus", "&Edit")))
    add(translate("Menus", "&Undo"), pen.undo, Key.Undo, repeat=True)
    add(translate("Menus", "&Redo"), pen.redo, Key.Redo, repeat=True)
    add(translate("Menus", "Confirm the con&fident findings…"), window.confirm_confident, "Ctrl+Shift+C")
    add(translate("Menus", "F&ocus on a few kinds…"), window.choose_focus, "Ctrl+F")
    add(translate("Menus", "Marking &codes…"), window.edit_codes)

    add = partial(_action, page, bar.addMenu(translate("Menus", "E&ssay")))
    add(translate("Menus", "&Next essay"), partial(pen.turn, 1), "Ctrl+PgDown", "]", repeat=True)
    add(translate("Menus", "&Previous essay"), partial(pen.turn, -1), "Ctrl+PgUp", "[", repeat=True)
    add(translate("Menus", "Closing &remark"), page.closing.setFocus, "R")
    add(translate("Menus", "&What was fixed…"), page.show_earlier)
    add(translate("Menus", "This is a new &draft of…"), window.link_draft)
    add(translate("Menus", "&Check it again"), window.check_again)

    add = partial(_action, page, bar.addMenu(translate("Menus", "&Mark")))
    add(translate("Menus", "&Confirm"), pen.confirm, "C")
    add(translate("Menus", "&Dismiss"), pen.dismiss, "D")
    add(translate("Menus", "&Next finding"), partial(pen.step, 1), "N", repeat=True)
    add(translate("Menus", "&Previous finding"), partial(pen.step, -1), "P", repeat=True)
    add(translate("Menus", "Chang&e the correction"), page.edit_correction, "E")
    add(translate("Menus", "Change the c&ode"), page.edit_code, "K")
    on_words = [
        add(translate("Menus", "&Mark the selected words as an error"), page.mark_error, "M"),
        add(translate("Menus", "Commen&t"), page.edit_comment, "T"),
    ]
    page.view.menu.addActions(on_words)

    for number in range(1, 8):
        _action(page, None, "", partial(page.inspector.pick, number), str(number))
    _action(page, None, "", page.inspector.abandon, "Escape")
    keeper, code = _KeepsLetters(window), page.inspector.code
    for widget in (bar, *window.findChildren(QMenu), code.view()):
        widget.installEventFilter(keeper)
    # Elsewhere these keys press buttons and choose from lists.
    _action(page.view, None, "", page.go_on, "Return", "Enter")
    _action(page.view, None, "", pen.dismiss, "Delete", "Backspace")
    _action(page.view, None, "", partial(pen.step, 1), "Space", repeat=True)
    _action(page.view, None, "", partial(pen.step, -1), "Shift+Space", repeat=True)

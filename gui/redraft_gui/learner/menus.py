"""The menus, their shortcuts and the tool bar. Everything that the window can do is here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QWidget

from redraft_gui.learner.dialogs.about import AboutDialog, HelpDialog
from redraft_gui.learner.dialogs.editors import EditorsDialog
from redraft_gui.learner.dialogs.progress import ProgressDialog
from redraft_gui.learner.dialogs.settings import SettingsDialog
from redraft_gui.learner.dialogs.words import WordsDialog
from redraft_gui.learner.file_commands import FileCommands
from redraft_gui.learner.icons import SIZE, IconButton, without_mnemonic
from redraft_gui.learner.results.candidates import HOW_MANY
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.writing_area import WritingArea
from redraft_gui.shared.classes import ClassChooser
from redraft_gui.shared.keys import Key, Keys, candidate_keys, sequences


class LearnerMenus(QObject):
    sample_wanted = Signal()

    def __init__(
        self, window: QMainWindow, session: WritingSession, area: WritingArea, files: FileCommands
    ) -> None:
        super().__init__(window.menuBar())
        self._window, self._area, self._files = window, area, files
        self._session, self._preferences, self._tool_bar = session, session.preferences, area.tool_bar
        self._tool_bar.setIconSize(SIZE)
        bar = window.menuBar()
        self._file_menu(bar.addMenu(self.tr("&File")))
        self._edit_menu(bar.addMenu(self.tr("&Edit")))
        self._revise_menu(bar.addMenu(self.tr("&Revise")))
        self._view_menu(bar.addMenu(self.tr("&View")))
        self._help_menu(bar.addMenu(self.tr("&Help")))
        self._preferences.changed.connect(self._tick)
        self._tick()

    def _add(self, menu: QMenu, text: str, act: Callable[[], object], *keys: Keys, icon: str = "") -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(sequences(*keys))
        action.triggered.connect(lambda: act())
        if icon:
            action.setIconText(self.tr("Whole essay") if icon == "preview" else without_mnemonic(text))
            button = IconButton.for_action(icon, action)
            if icon in ("preview", "learning"):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            self._tool_bar.addWidget(button)
        return action

    def _file_menu(self, menu: QMenu) -> None:
        files, add = self._files, partial(self._add, menu)
        add(self.tr("&New"), files.new, Key.New)
        add(self.tr("&Open…"), files.choose_and_open, Key.Open, icon="open")
        self._recent = menu.addMenu(self.tr("Open &recent"))
        self._encodings = menu.addMenu(self.tr("Open again with &encoding"))
        for name, encoding in (
            (self.tr("Unicode (UTF-8)"), "utf-8"),
            (self.tr("Unicode (UTF-16)"), "utf-16"),
            (self.tr("Western European"), "cp1252"),
            (self.tr("Central European"), "cp1250"),
            (self.tr("Cyrillic"), "cp1251"),
            (self.tr("Greek"), "cp1253"),
            (self.tr("Turkish"), "cp1254"),
            (self.tr("Hebrew"), "cp1255"),
            (self.tr("Arabic"), "cp1256"),
            (self.tr("Baltic"), "cp1257"),
            (self.tr("Vietnamese"), "cp1258"),
            (self.tr("Thai"), "cp874"),
            (self.tr("Japanese"), "cp932"),
            (self.tr("Korean"), "cp949"),
            (self.tr("Chinese, simplified"), "gb18030"),
            (self.tr("Chinese, traditional"), "cp950"),
            (self.tr("Old Mac"), "mac-roman"),
        ):
            self._add(self._encodings, name, partial(self._open_again, encoding))
        menu.aboutToShow.connect(self._update_file_menu)
        menu.addSeparator()
        add(self.tr("&Save"), files.save, Key.Save, icon="save")
        add(self.tr("Save &as…"), files.save_as, Key.SaveAs, "Ctrl+Shift+S")
        add(self.tr("&Print…"), files.print, Key.Print)
        menu.addSeparator()
        self.classes = ClassChooser(self._window, self._session.notices.report)
        self.classes.add_to(menu)
        menu.addSeparator()
        add(self.tr("&Quit"), self._window.close, Key.Quit, Key.Close).setMenuRole(QAction.MenuRole.QuitRole)
        self._tool_bar.addSeparator()

    def _edit_menu(self, menu: QMenu) -> None:
        window, area, editor, add = self._window, self._area, self._area.editor, partial(self._add, menu)
        undo = add(self.tr("&Undo"), editor.undo, Key.Undo, icon="undo")
        redo = add(self.tr("&Redo"), editor.redo, Key.Redo, icon="redo")
        undo.setEnabled(editor.document().isUndoAvailable())
        redo.setEnabled(editor.document().isRedoAvailable())
        editor.undoAvailable.connect(undo.setEnabled)
        editor.redoAvailable.connect(redo.setEnabled)
        self._tool_bar.addSeparator()
        menu.addSeparator()
        writing = area.while_writing
        add(self.tr("Cu&t"), writing(editor.cut), Key.Cut)
        add(self.tr("&Copy"), lambda: area.text_in_view.copy(), Key.Copy)
        add(self.tr("&Paste"), writing(editor.paste), Key.Paste)
        add(self.tr("Select &all"), lambda: area.text_in_view.selectAll(), Key.SelectAll)
        menu.addSeparator()
        add(self.tr("&Find…"), writing(area.find_bar.enter), Key.Find, icon="find")
        add(self.tr("Find &next"), writing(area.find_bar.find_next), Key.FindNext)
        add(self.tr("Find pre&vious"), writing(area.find_bar.find_previous), Key.FindPrevious)
        # Only where there is no usual key: on Windows, Ctrl+Alt is AltGr, and AltGr+F may type "[".
        replace = sequences(Key.Replace) or sequences("Ctrl+Alt+F")
        add(self.tr("Rep&lace…"), writing(partial(area.find_bar.enter, True)), *replace)
        menu.addSeparator()
        add(self.tr("My &words…"), lambda: WordsDialog(window, self._session).open())
        add(self.tr("&Other editors…"), lambda: EditorsDialog(window, self._session).open())
        settings = add(self.tr("&Settings…"), lambda: SettingsDialog(window, self._session).open(), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _revise_menu(self, menu: QMenu) -> None:
        area, sentence, add = self._area, self._area.panel.sentence, partial(self._add, menu)
        add(self.tr("&Next finding"), partial(area.step, 1), "F8")
        add(self.tr("&Previous finding"), partial(area.step, -1), "Shift+F8")
        add(self.tr("&Help with this finding"), area.help_at_caret, "Ctrl+.")
        menu.addSeparator()
        candidates = menu.addMenu(self.tr("&Use a candidate"))
        for number in range(1, HOW_MANY + 1):
            name = self.tr("Number &{number}").format(number=number)
            use = self._add(candidates, name, partial(area.choose, number), candidate_keys(number))
            use.setAutoRepeat(False)
        add(self.tr("&Fewer changes"), partial(sentence.chooser.nudge, -1), "Ctrl+[", "Shift+F7")
        add(self.tr("&More changes"), partial(sentence.chooser.nudge, 1), "Ctrl+]", "F7")
        self._auto = add(self.tr("&Auto"), sentence.chooser.auto.click, "Ctrl+Shift+M")
        menu.addSeparator()
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._tool_bar.addWidget(gap)
        self._learning = add(self.tr("&Learning mode"), self._toggle_learning, "Ctrl+L", icon="learning")
        add(self.tr("Preview the &whole essay"), area.toggle_preview, "Ctrl+Shift+P", icon="preview")
        add(self.tr("&Compare with the first draft"), area.compare, "Ctrl+Shift+D")
        add(self.tr("My common mis&takes…"), lambda: ProgressDialog(self._window, self._session).open())

    def _view_menu(self, menu: QMenu) -> None:
        add = partial(self._add, menu)
        add(self.tr("&Bigger text"), partial(self._preferences.zoom, 1), Key.ZoomIn, "Ctrl+=")
        add(self.tr("&Smaller text"), partial(self._preferences.zoom, -1), Key.ZoomOut)
        add(self.tr("&Normal size"), partial(self._preferences.change, zoom=100), "Ctrl+0")
        menu.addSeparator()
        marked_up = self._area.panel.sentence.marked_up
        self._marked_up = add(self.tr("Show what &changes"), marked_up.click, "Ctrl+Shift+K")
        add(self.tr("&Go to the panel, or back"), self._area.switch_focus, "F6")

    def _help_menu(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add(self.tr("&How Redraft works"), lambda: HelpDialog(window).open(), Key.HelpContents)
        add(self.tr("Open the &sample essay"), self.sample_wanted.emit)
        about = add(self.tr("&About Redraft"), lambda: AboutDialog(window).open())
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _toggle_learning(self) -> None:
        self._preferences.change(learning=not self._session.settings.learning)

    def _tick(self) -> None:
        settings = self._session.settings
        for action, on in (
            (self._learning, settings.learning),
            (self._auto, settings.degree == "auto"),
            (self._marked_up, settings.show_changes),
        ):
            action.setCheckable(True)
            action.setChecked(on)

    def _open_again(self, encoding: str) -> None:
        if path := self._session.file.path:
            self._files.open(path, encoding)

    def _update_file_menu(self) -> None:
        file, recent = self._session.file, self._session.settings.recent
        self._encodings.setEnabled(bool(file.path and file.document.encoding))
        self._recent.setEnabled(bool(recent))
        self._recent.clear()
        for path in map(Path, recent):
            name = f"{path.name}  ({path.parent.name})".replace("&", "&&")
            self._add(self._recent, name, partial(self._files.open, path))
        self._recent.addSeparator()
        self._add(self._recent, self.tr("Clear this list"), partial(self._preferences.change, recent=()))

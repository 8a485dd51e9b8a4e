"""The learner's window: it lays out the parts, and passes the learner's intentions between them."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QSplitter, QStackedWidget, QWidget

from redraft.errors import RedraftError
from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui import theme
from redraft_gui.desk import Desk
from redraft_gui.editor.comparison import ComparisonPage
from redraft_gui.editor.editor import Editor, dropped_file
from redraft_gui.editor.find_bar import FindBar
from redraft_gui.editor.page import Page
from redraft_gui.editor.toast import Toast
from redraft_gui.file_commands import FileCommands
from redraft_gui.menus import Menus
from redraft_gui.messages import Messenger
from redraft_gui.notice_bar import NoticeBar
from redraft_gui.settings import MAX_ZOOM, MIN_ZOOM, Settings
from redraft_gui.status import StatusLine
from redraft_gui.suggestions.panel import Panel
from redraft_gui.suggestions.popup import FindingPopup
from redraft_gui.suggestions.preview_page import PreviewPage
from redraft_gui.widgets import column, tell

if TYPE_CHECKING:
    from redraft_gui.review.window import ReviewWindow

ZOOM_STEP = 10
SIZE = QSize(1140, 740)


class Window(QMainWindow):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        theme.apply(desk.settings.theme)
        self.desk = desk
        self.reviews: list[ReviewWindow] = []
        self.editor = Editor(desk)
        self._page: Editor | PreviewPage | ComparisonPage = self.editor
        self.popup = FindingPopup(desk, self.editor)
        self.toast = Toast(self.editor)
        self.find_bar = FindBar(desk.essay, self.editor)
        self.preview, self.comparison = PreviewPage(desk), ComparisonPage(desk)
        self.panel = Panel(desk)
        self.status = StatusLine(desk)
        self.files = FileCommands(desk, self)
        self._messenger = Messenger(desk, self)
        self._lay_out(Menus(self))
        self._connect()
        self._set_zoom()
        self._show_title()
        self.editor.setFocus()

    @property
    def text_in_view(self) -> Page:
        return self._page if isinstance(self._page, Editor) else self._page.view

    def begin(self, path: Path | None = None) -> None:
        """Show what the learner should see first."""
        if path:
            self.open(path)
        elif not self.desk.settings.welcomed:
            self.show_sample()
        self.desk.preferences.change(welcomed=True)
        self.files.offer_drafts()

    def open(self, path: Path) -> None:
        if path.is_dir():
            self.review(path)
        else:
            self.files.open(path)

    def show_sample(self) -> None:
        if self.files.may_leave():
            self.desk.file.new((files("redraft_assets") / "sample-essay.txt").read_text("utf-8"))
            # Its mistakes are not the learner's.
            self.desk.progress.recording = False
            self._messenger.welcome()
            below_title = self.desk.essay.text.index("\n\n") + 2
            self.editor.select(Span(below_title, below_title))

    def choose_class(self) -> None:
        title = self.tr("Choose the folder with your class's essays")
        if folder := QFileDialog.getExistingDirectory(self, title, str(self.files.folder())):
            self.review(Path(folder))

    def review(self, folder: Path) -> None:
        from redraft_gui.review.window import ReviewWindow

        try:
            review = ReviewWindow(self.desk.engine, folder)
        except RedraftError as error:
            tell(self, self.tr("Redraft cannot review this folder."), str(error))
            return
        self.reviews.append(review)
        review.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        review.destroyed.connect(lambda: self.reviews.remove(review))
        review.show()

    def step(self, by: int) -> None:
        """Go to the next finding, or the previous, wrapping round."""
        if self._page is self.preview:
            self.preview.step(by)
        elif findings := self.panel.findings.wanted():
            if self.popup.finding in findings:
                number = findings.index(self.popup.finding) + by
            else:
                number = sum(finding.start < self.editor.caret for finding in findings) - (by < 0)
            self.go_to(findings[number % len(findings)], take_focus=True)

    def help_at_caret(self) -> None:
        caret = self.editor.caret
        if findings := self.desk.findings.within(Span(caret, caret)):
            self.go_to(findings[-1], take_focus=True)
        else:
            self.step(1)

    def go_to(self, span: Span, take_focus: bool = False) -> None:
        self.write()
        if isinstance(span, Finding):
            self.editor.select(Span(span.start, span.start))
            self._offer(span, take_focus)
        else:
            self.editor.select(span)

    def choose(self, number: int) -> None:
        """A candidate is never applied unseen: if another tab hides it, the key only shows it."""
        if self.panel.tabs.currentWidget() is self.panel.sentence:
            self.panel.sentence.choose(number)
        self.panel.tabs.setCurrentWidget(self.panel.sentence)

    def write(self) -> None:
        """Come back to the editor."""
        if self._page is not self.editor:
            self.desk.preview.stop()
            self._turn_to(self.editor, "")
        self.editor.setFocus()

    def while_writing(self, act: Callable[[], object]) -> Callable[[], None]:
        def in_the_editor() -> None:
            self.write()
            act()

        return in_the_editor

    def toggle_preview(self) -> None:
        if self.desk.preview.active:
            self.write()
            return
        QGuiApplication.inputMethod().commit()
        self.desk.preview.start(self.desk.settings.degree)
        self.preview.current = None
        self.panel.tabs.setCurrentWidget(self.panel.sentence)
        words = self.tr(
            "The slider sets how much the preview changes. Your essay changes only when you accept."
        )
        self._turn_to(self.preview, words)
        self.preview.refresh()

    def compare(self) -> None:
        self.write()
        self._turn_to(self.comparison, self.tr("Words that you removed are crossed out. New words are bold."))
        self.comparison.refresh()

    def zoom(self, steps: int) -> None:
        self.desk.preferences.change(
            zoom=min(max(self.desk.settings.zoom + steps * ZOOM_STEP, MIN_ZOOM), MAX_ZOOM)
        )

    def switch_focus(self) -> None:
        focused = self.focusWidget()
        in_panel = focused is not None and self.panel.isAncestorOf(focused)
        (self._page if in_panel else self.panel.tabs).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.find_bar.leave()
            self.popup.leave()
            self.write()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        # Network drives do not report changes, so look again whenever the learner comes back.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.desk.file.look()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_file(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._open_dropped(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave():
            event.ignore()
            return
        self.desk.preferences.change(
            geometry=bytes(self.saveGeometry().data()), splitter=bytes(self._splitter.saveState().data())
        )
        self.desk.close()

    def _lay_out(self, menus: Menus) -> None:
        self.pages = QStackedWidget()
        for page in (self.editor, self.preview, self.comparison):
            self.pages.addWidget(page)
        left = QWidget()
        layout = column(left, menus.tool_bar, NoticeBar(self.desk.notices), self.find_bar)
        layout.addWidget(self.pages, 1)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(left)
        self._splitter.addWidget(self.panel)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([760, 360])
        self._splitter.restoreState(self.desk.settings.splitter)
        self.setCentralWidget(self._splitter)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(self.desk.settings.geometry):
            room = self.screen().availableSize()
            self.resize(SIZE.boundedTo(room * 0.9))
            if self.size() != SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _connect(self) -> None:
        desk = self.desk
        self.editor.finding_clicked.connect(self._offer)
        self.editor.file_dropped.connect(self._open_dropped)
        self.editor.refused.connect(self._refuse)
        self.panel.findings.picked.connect(self.go_to)
        self.panel.findings.step_wanted.connect(self.step)
        self.panel.comment_picked.connect(self.go_to)
        for page in (self.editor, self.preview.view, self.comparison.view):
            page.zoom_wanted.connect(self.zoom)
        for signal in (self.preview.finished, self.comparison.finished, desk.essay.loaded):
            signal.connect(self.write)
        for signal in (desk.essay.changed, desk.file.opened, desk.file.saved, desk.file.changed_elsewhere):
            signal.connect(self._show_title)
        desk.essay.changed.connect(self._follow_change)
        desk.preferences.changed.connect(self._obey)
        desk.coach.fixed.connect(self._praise)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._dress)

    def _turn_to(self, page: Editor | PreviewPage | ComparisonPage, panel_says: str) -> None:
        self.popup.leave()
        if page is not self.editor:
            self.find_bar.leave()
        self._page = page
        self.pages.setCurrentWidget(page)
        self.panel.sentence.stand_aside(panel_says)
        page.setFocus()

    def _offer(self, finding: Finding, take_focus: bool = False) -> None:
        self.popup.offer(finding, take_focus)
        self.panel.findings.point_at(finding)

    def _open_dropped(self, path: Path) -> None:
        # Not inside the drop: the other program waits until that returns, and opening may ask a question.
        QTimer.singleShot(0, self, lambda: self.open(path))

    def _refuse(self, reason: str) -> None:
        tell(self, self.tr("Redraft cannot take this text."), reason)

    def _follow_change(self) -> None:
        focused = self.focusWidget()
        if self._page is self.comparison:
            self.comparison.refresh()
        elif focused and self.panel.isAncestorOf(focused):
            self._page.setFocus()

    def _praise(self, finding: Finding, agrees: bool) -> None:
        if self.desk.settings.learning:
            sure, unsure = self.tr("Well done! You fixed it."), self.tr("Redraft finds nothing there now.")
            self.toast.say(sure if agrees else unsure)

    def _obey(self, old: Settings, new: Settings) -> None:
        if new.zoom != old.zoom:
            self._set_zoom()
        if new.theme != old.theme:
            self._dress()

    def _dress(self) -> None:
        theme.apply(self.desk.settings.theme)
        if not isinstance(self._page, Editor):
            self._page.refresh()

    def _set_zoom(self) -> None:
        for page in (self.editor, self.preview.view, self.comparison.view):
            page.set_zoom(self.desk.settings.zoom)

    def _show_title(self) -> None:
        # Qt reads "[*]" as the place for its mark of unsaved work.
        self.setWindowTitle(self.desk.file.name.replace("[*]", "[*][*]") + "[*] – Redraft")
        self.setWindowModified(self.desk.file.modified)

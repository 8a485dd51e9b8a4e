"""The editor, the pages that may cover it and the side panel, and the learner's moves between them."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSplitter, QStackedWidget, QToolBar, QWidget

from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui.learner.editor.comparison import ComparisonPage
from redraft_gui.learner.editor.editor import Editor
from redraft_gui.learner.editor.find_bar import FindBar
from redraft_gui.learner.editor.text_column import TextColumn
from redraft_gui.learner.editor.toast import Toast
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.settings import Settings
from redraft_gui.learner.suggestions.panel import Panel
from redraft_gui.learner.suggestions.popup import FindingPopup
from redraft_gui.learner.suggestions.preview_page import PreviewPage
from redraft_gui.shared import theme
from redraft_gui.shared.notices import NoticeBar
from redraft_gui.shared.widgets import column, has_focus_within, named


class WritingArea(QSplitter):
    def __init__(self, session: WritingSession) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._session = session
        self.tool_bar = named(QToolBar(), self.tr("Tools"))
        self.editor = Editor(session)
        self._page: Editor | PreviewPage | ComparisonPage = self.editor
        self.popup = FindingPopup(session, self.editor)
        self.toast = Toast(self.editor)
        self.find_bar = FindBar(session.essay, self.editor)
        self.preview, self.comparison = PreviewPage(session), ComparisonPage(session)
        self.panel = Panel(session)
        self._lay_out()
        self._connect()

    @property
    def text_in_view(self) -> TextColumn:
        return self._page if isinstance(self._page, Editor) else self._page.view

    def step(self, by: int) -> None:
        """Go to the next finding or group, or the previous, wrapping round."""
        if self._page is self.preview:
            self.preview.step(by)
        elif groups := self.panel.findings.wanted():
            if shown := [number for number, group in enumerate(groups) if self.popup.finding in group]:
                number = shown[0] + by
            else:
                number = sum(group[0].start < self.editor.caret for group in groups) - (by < 0)
            self.go_to(groups[number % len(groups)][0], take_focus=True)

    def help_at_caret(self) -> None:
        caret = self.editor.caret
        if findings := self._session.findings.within(Span(caret, caret)):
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
            self._session.preview.stop()
            self._turn_to(self.editor, "")
        self.editor.setFocus()

    def while_writing(self, act: Callable[[], object]) -> Callable[[], None]:
        def in_the_editor() -> None:
            self.write()
            act()

        return in_the_editor

    def toggle_preview(self) -> None:
        if self._session.preview.active:
            self.write()
            return
        QGuiApplication.inputMethod().commit()
        self._session.preview.start(self._session.settings.degree)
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

    def switch_focus(self) -> None:
        in_panel = has_focus_within(self.panel)
        (self._page if in_panel else self.panel.tabs).setFocus(Qt.FocusReason.TabFocusReason)

    def _lay_out(self) -> None:
        self._pages = QStackedWidget()
        for page in (self.editor, self.preview, self.comparison):
            self._pages.addWidget(page)
        left, notices = QWidget(), NoticeBar(self._session.notices, translate=QCoreApplication.translate)
        column(left, self.tool_bar, notices, self.find_bar).addWidget(self._pages, 1)
        self.addWidget(left)
        self.addWidget(self.panel)
        self.setStretchFactor(0, 1)
        self.setSizes([760, 360])
        self.restoreState(self._session.settings.splitter)
        self._set_zoom()

    def _connect(self) -> None:
        session = self._session
        self.editor.finding_clicked.connect(self._offer)
        self.panel.findings.picked.connect(self.go_to)
        self.panel.findings.step_wanted.connect(self.step)
        self.panel.comment_picked.connect(self.go_to)
        for page in (self.editor, self.preview.view, self.comparison.view):
            page.zoom_wanted.connect(session.preferences.zoom)
        for signal in (self.preview.finished, self.comparison.finished, session.essay.loaded):
            signal.connect(self.write)
        session.essay.changed.connect(self._follow_change)
        session.preferences.changed.connect(self._apply_settings)
        session.repairs.fixed.connect(self._praise)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _turn_to(self, page: Editor | PreviewPage | ComparisonPage, panel_says: str) -> None:
        self.popup.leave()
        if page is not self.editor:
            self.find_bar.leave()
        self._page = page
        self._pages.setCurrentWidget(page)
        self.panel.sentence.stand_aside(panel_says)
        page.setFocus()

    def _offer(self, finding: Finding, take_focus: bool = False) -> None:
        self.popup.offer(finding, take_focus)
        self.panel.findings.point_at(finding)

    def _follow_change(self) -> None:
        if self._page is self.comparison:
            self.comparison.refresh()
        elif has_focus_within(self.panel):
            self._page.setFocus()

    def _praise(self, finding: Finding, agrees: bool) -> None:
        if self._session.settings.learning:
            sure, unsure = self.tr("Well done! You fixed it."), self.tr("Redraft finds nothing there now.")
            self.toast.say(sure if agrees else unsure)

    def _apply_settings(self, old: Settings, new: Settings) -> None:
        if new.zoom != old.zoom:
            self._set_zoom()
        if new.theme != old.theme:
            self._apply_theme()

    def _apply_theme(self) -> None:
        theme.apply(self._session.settings.theme)
        if not isinstance(self._page, Editor):
            self._page.refresh()

    def _set_zoom(self) -> None:
        for page in (self.editor, self.preview.view, self.comparison.view):
            page.set_zoom(self._session.settings.zoom)

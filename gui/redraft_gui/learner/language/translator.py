"""The language in use. Like Qt's translators, it is the whole application's."""

import re
from functools import cache
from gettext import NullTranslations
from unicodedata import bidirectional

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication, QWidget

from redraft.errors import RedraftError
from redraft.explain.languages import ENGLISH, is_right_to_left, isolated, language_folders
from redraft.explain.wording import check_language
from redraft.session.stored import Report
from redraft_gui.learner.language.catalogue import FILE_NAME, read_catalogue
from redraft_gui.shared.translation import is_translated

_BEGIN_LEFTWARD, _END = "\u202b\u200f", "\u202c"
_QUOTED = re.compile(r"“\{\w+\}”")


class _Translator(QTranslator):
    """Answers Qt from the catalogue itself, so that a school needs no tool to compile its own."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self.code, self.words, self.qts = ENGLISH, NullTranslations(), QTranslator(self)
        self._learner_has_focus = True
        application.focusChanged.connect(self._follow_focus)

    def translate(self, context: str, source: str, disambiguation: str | None = None, n: int = -1) -> str:
        if (ours := self.words.pgettext(context, source)) != source:
            # English quotation marks are not mirrored, so they run the same way as the words in them.
            ours = _QUOTED.sub(lambda quoted: english(quoted[0]), ours)
            # Qt reads the patterns at the end of a file dialog's filter.
            return ours if "(*" in source or "({patterns})" in source else directed(ours)
        # Qt makes its own buttons and menus when they are asked for. Keys keep the names printed on them.
        if self._learner_has_focus and context not in ("QShortcut", "QGuiApplication"):
            return self.qts.translate(context, source, disambiguation, n) or source
        return source

    def isEmpty(self) -> bool:
        return False

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused:
            self._learner_has_focus = is_translated(focused)


@cache
def _translator() -> _Translator:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return _Translator(application)


def use(language: str, report: Report) -> None:
    """Widgets made from now on are in this language, or in English if it cannot be read."""
    translator = _translator()
    QCoreApplication.removeTranslator(translator)
    translator.code, translator.words = ENGLISH, NullTranslations()
    if language == ENGLISH:
        return
    try:
        translator.words = _read(language, report)
    except RedraftError as error:
        report(str(error))
        return
    translator.code = language
    qts_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    translator.qts = QTranslator()
    translator.qts.load(QLocale(language), "qtbase", "_", qts_folder)
    QCoreApplication.installTranslator(translator)


def _read(language: str, report: Report) -> NullTranslations:
    folder = language_folders().get(language)
    if folder is None:
        raise RedraftError(f"The language “{language}” is not on this computer, so Redraft uses English.")
    # Or a damaged catalogue of explanations would show itself only at a click on an underline.
    check_language(language)
    path = folder / FILE_NAME
    misfits: list[str] = []
    words = read_catalogue(path, misfits.append)
    if misfits:
        report(f"In {path}, a translation does not keep the words in {{ }}, so it is not used: {misfits[0]}")
    return words


def current() -> str:
    return _translator().code


def direction() -> Qt.LayoutDirection:
    return Qt.LayoutDirection.RightToLeft if is_right_to_left(current()) else Qt.LayoutDirection.LeftToRight


def counted(context: str, one: str, many: str, count: int) -> str:
    """In the plural form that the language has for this number."""
    words = _translator().words.npgettext(context, one, many, count)
    return directed(words).format(count=QLocale().toString(count))


def english(words: str) -> str:
    """Words that keep their own direction, such as English ones in an Arabic sentence."""
    return isolated(words, current())


def directed(text: str) -> str:
    """Marks a text that has right-to-left letters, which Qt would otherwise often set from the left.

    A label goes by its first letter, which may be that of "Redraft". A button goes by the application.
    """
    is_leftward = is_right_to_left(current()) and any(bidirectional(each) in ("R", "AL") for each in text)
    return f"{_BEGIN_LEFTWARD}{text}{_END}" if is_leftward else text


def undirected(text: str) -> str:
    """For a file's name."""
    return text.replace(_BEGIN_LEFTWARD, "").replace(_END, "")

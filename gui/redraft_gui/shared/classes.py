"""The ways to a class that both windows offer: a folder, a school's download, and the recent ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from redraft.session import stored
from redraft.storage import config_dir
from redraft_gui.shared.translation import translator_of

DOWNLOAD_SUFFIXES = (".zip", ".csv", ".xlsx")
MOST_RECENT = 8


@dataclass(frozen=True, slots=True)
class RecentClass:
    folder: str
    assignment: str
    """The subfolder that was open last. Empty for a folder of essays that is in no class."""

    @property
    def path(self) -> Path:
        return Path(self.folder, self.assignment)


class _Recent(Struct, frozen=True):
    version: int = 1
    classes: tuple[RecentClass, ...] = ()
    """The latest first."""


def recent_classes(report: stored.Report) -> tuple[RecentClass, ...]:
    return (stored.read(_path(), _Recent, report) or _Recent()).classes


def remember_class(home: Path, assignment: Path, report: stored.Report) -> None:
    latest = RecentClass(str(home), assignment.name if assignment != home else "")
    others = (each for each in recent_classes(report) if each.folder not in (str(home), str(assignment)))
    stored.write(_path(), _Recent(classes=(latest, *others)[:MOST_RECENT]), report)


def _path() -> Path:
    return config_dir() / "classes.json"


def usual_folder(place: QStandardPaths.StandardLocation) -> Path:
    folder = Path(QStandardPaths.writableLocation(place))
    return folder if folder.is_dir() else Path.home()


class ClassChooser(QObject):
    chosen = Signal(Path)

    def __init__(self, window: QWidget, report: stored.Report) -> None:
        super().__init__(window)
        self._window, self._report = window, report
        self.translate = translator_of(window)

    def add_to(self, menu: QMenu) -> None:
        _add(menu, self.translate("Classes", "Review a &class…"), self.choose_folder)
        _add(menu, self.translate("Classes", "Review a school's &download…"), self.choose_download)
        self.recent = menu.addMenu(self.translate("Classes", "Recen&t classes"))
        menu.aboutToShow.connect(self.list_recent)

    def choose_folder(self) -> None:
        title = self.translate("Classes", "Choose the folder with your class's essays")
        start = usual_folder(QStandardPaths.StandardLocation.DocumentsLocation)
        start = next((Path(each.folder).parent for each in recent_classes(self._report)), start)
        if folder := QFileDialog.getExistingDirectory(self._window, title, str(start)):
            self.chosen.emit(Path(folder))

    def choose_download(self) -> None:
        title = self.translate(
            "Classes", "Choose the file from Moodle, Canvas, Teams, Classroom, Blackboard or Forms"
        )
        kinds = self.translate("Classes", "Downloads ({patterns})").format(
            patterns=" ".join(f"*{suffix}" for suffix in DOWNLOAD_SUFFIXES)
        )
        start = usual_folder(QStandardPaths.StandardLocation.DownloadLocation)
        if name := QFileDialog.getOpenFileName(self._window, title, str(start), kinds)[0]:
            self.chosen.emit(Path(name))

    def list_recent(self) -> None:
        recent = recent_classes(self._report)
        self.recent.clear()
        self.recent.setEnabled(bool(recent))
        for each in recent:
            name = " – ".join(filter(None, (Path(each.folder).name, each.assignment)))
            _add(self.recent, name.replace("&", "&&"), partial(self.chosen.emit, each.path))
        self.recent.addSeparator()
        _add(
            self.recent,
            self.translate("Classes", "Clear this list"),
            partial(stored.erase, _path(), self._report),
        )


def _add(menu: QMenu, text: str, act: Callable[[], object]) -> None:
    menu.addAction(text).triggered.connect(lambda: act())

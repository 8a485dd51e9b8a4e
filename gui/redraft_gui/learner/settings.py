"""What the learner has chosen, remembered between runs."""

from typing import Annotated, Any

from msgspec import Meta, Struct, structs
from PySide6.QtCore import QObject, Signal

from redraft.protocol import MAX_PORT, USUAL_PORT
from redraft.session import stored
from redraft.storage import config_dir
from redraft.text.options import Degree, Detection, Device, Spelling
from redraft_gui.shared.theme import ThemeChoice

MIN_ZOOM, MAX_ZOOM, ZOOM_STEP = 60, 300, 10
MIN_PORT = 1024
"""The lower ones need an administrator."""


class Settings(Struct, frozen=True):
    version: int = 2
    degree: Degree = "auto"
    detection: Detection = Detection()
    spelling: Spelling = "either"
    language: str = "en"
    learning: bool = False
    show_changes: bool = True
    """Whether candidates are marked up, or read as clean sentences."""
    keep_progress: bool = True
    theme: ThemeChoice = "system"
    zoom: Annotated[int, Meta(ge=MIN_ZOOM, le=MAX_ZOOM)] = 100
    device: Device = "auto"
    models: str = ""
    """A folder of models, or "" for Redraft's own."""
    editors: bool = False
    """Whether other editors may use the engine."""
    editors_port: Annotated[int, Meta(ge=MIN_PORT, le=MAX_PORT)] = USUAL_PORT
    recent: tuple[str, ...] = ()
    welcomed: bool = False
    geometry: bytes = b""
    splitter: bytes = b""


class Preferences(QObject):
    changed = Signal(Settings, Settings)
    """The old settings, and the new."""

    def __init__(self, report: stored.Report = lambda _: None) -> None:
        super().__init__()
        self._path = config_dir() / "settings.json"
        self._report = report
        self.value = stored.read(self._path, Settings, report) or Settings()

    def change(self, **changes: Any) -> None:
        old, self.value = self.value, structs.replace(self.value, **changes)
        if self.value == old:
            return
        # Another copy of Redraft may have changed other settings meanwhile.
        on_disk = stored.read(self._path, Settings, self._report) or old
        stored.write(self._path, structs.replace(on_disk, **changes), self._report)
        self.changed.emit(old, self.value)

    def zoom(self, steps: int) -> None:
        self.change(zoom=min(max(self.value.zoom + steps * ZOOM_STEP, MIN_ZOOM), MAX_ZOOM))

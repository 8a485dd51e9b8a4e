import pytest

from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.teacher.window import ReviewWindow

from ...classroom.essays import HOLIDAY, checked, hand_in
from .teacher import PETS


@pytest.fixture
def open_folder(qtbot):
    """Without an engine it gets one that is not started, which is all that saved reviews need."""

    def open_folder(folder, engine=None):
        window = ReviewWindow(engine or EngineClient(), folder)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
        qtbot.waitUntil(lambda: not window.marking.reading)
        return window

    return open_folder


@pytest.fixture
def folder(tmp_path):
    hand_in(tmp_path, "ana.txt", checked(HOLIDAY))
    hand_in(tmp_path, "ben.txt", checked(PETS))
    return tmp_path


@pytest.fixture
def window(open_folder, folder):
    return open_folder(folder)

import pytest

from redraft_gui.engine_client import EngineClient
from redraft_gui.review.window import ReviewWindow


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

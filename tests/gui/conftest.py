import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEventLoop

from redraft_gui.shared.engine_client import EngineClient


def ready_engine(command=None):
    client, loop = EngineClient(command=command), QEventLoop()
    client.state_changed.connect(loop.quit)
    client.start("cpu")
    while client.state.phase == "loading":
        loop.exec()
    client.state_changed.disconnect(loop.quit)
    try:
        assert client.state.phase == "ready", client.state.message
        yield client
    finally:
        client.stop()


@pytest.fixture(scope="session")
def engine(qapp):
    """An `EngineClient` that is answered from the table in `scripted_engine.py`."""
    yield from ready_engine([sys.executable, str(Path(__file__).with_name("scripted_engine.py"))])


@pytest.fixture(scope="session")
def real_engine(qapp, models):
    """Only for errors so plain that any good model mends them."""
    yield from ready_engine()


@pytest.fixture
def faulty_command(tmp_path_factory):
    """Starts `faulty_engine.py`, whose way of starting depends on the name."""
    script, folder = Path(__file__).with_name("faulty_engine.py"), tmp_path_factory.mktemp("engine")
    return lambda name="lives": [sys.executable, str(script), str(folder / name)]

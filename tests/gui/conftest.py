import sys
from pathlib import Path

import pytest


@pytest.fixture
def faulty_command(tmp_path_factory):
    """Starts `faulty_engine.py`, whose way of starting depends on the name."""
    script, folder = Path(__file__).with_name("faulty_engine.py"), tmp_path_factory.mktemp("engine")
    return lambda name="lives": [sys.executable, str(script), str(folder / name)]

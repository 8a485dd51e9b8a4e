"""What build.spec asks of PyInstaller on the systems where no test builds it."""

import runpy
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from redraft.models.install import spacy_model

ROOT = Path(__file__).parents[2]


@pytest.fixture
def asked_on(tmp_path, monkeypatch):
    def run(platform):
        targets = {name: MagicMock() for name in ("Analysis", "PYZ", "EXE", "COLLECT", "BUNDLE")}
        places = {"SPECPATH": ROOT, "workpath": tmp_path, "DISTPATH": tmp_path}
        with monkeypatch.context() as patch:
            for module in "PyInstaller.depend.bindepend", "PyInstaller.utils.hooks":
                patch.setitem(sys.modules, module, MagicMock())
            patch.setattr(spacy_model, "fetch_spacy", MagicMock())
            patch.setattr(sys, "platform", platform)
            runpy.run_path(str(ROOT / "build.spec"), targets | places)
        return targets

    return run


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_the_icon_is_a_picture_that_pyinstaller_can_convert(asked_on, platform):
    [icon] = {call.kwargs["icon"] for call in asked_on(platform)["EXE"].call_args_list}
    assert Path(icon).read_bytes().startswith(b"\x89PNG")


def test_a_mac_opens_the_window_and_not_the_command_line(asked_on):
    plist = asked_on("darwin")["BUNDLE"].call_args.kwargs["info_plist"]
    assert (plist["CFBundleExecutable"], plist["LSBackgroundOnly"]) == ("redraft-gui", False)

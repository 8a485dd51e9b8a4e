"""What goes into the Windows installer. `dev.py wine` runs one."""

import shutil
from importlib import import_module
from pathlib import Path, PureWindowsPath

import pytest

from redraft.errors import RedraftError


@pytest.fixture
def installer(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    return import_module("redraft_windows.installer")


@pytest.fixture
def program(tmp_path):
    folder = tmp_path / "Программы и redraft"
    (folder / "_internal" / "deep").mkdir(parents=True)
    for name in "redraft.exe", "_internal/deep/cost$1.txt":
        (folder / name).write_bytes(b"x")
    return folder


def test_the_uninstaller_removes_files_by_name_and_folders_only_when_empty(installer, program):
    assert list(installer.removing(installer.files_in(program, PureWindowsPath()))) == [
        r'!insertmacro RemoveFile "$INSTDIR\redraft.exe"',
        r'!insertmacro RemoveFile "$INSTDIR\_internal\deep\cost$$1.txt"',
        r'RMDir "$INSTDIR\_internal\deep"',
        r'RMDir "$INSTDIR\_internal"',
    ]


def test_a_stand_in_for_a_library_of_windows_is_never_shipped(installer, program, tmp_path):
    (program / "_internal" / "BCryptPrimitives.dll").touch()
    with pytest.raises(RedraftError, match=r"bcryptprimitives\.dll"):
        installer.pack(program, None, tmp_path / "Redraft-setup.exe", tmp_path / "nsis")


@pytest.mark.skipif(not shutil.which("makensis"), reason="needs NSIS")
@pytest.mark.any_script
def test_the_installer_compiles_and_asks_for_no_administrator(installer, program, tmp_path):
    made = installer.pack(program, None, tmp_path / "Redraft-setup.exe", tmp_path / "nsis")
    assert b'requestedExecutionLevel level="asInvoker"' in made.read_bytes()

import os
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pytest

from redraft import storage
from redraft.errors import RedraftError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


class Settings(msgspec.Struct):
    zoom: int = 100
    version: int = 2


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "essay.txt"
    path.write_bytes(b"old")
    return path


@posix_only
def test_saving_keeps_permissions_and_links(path):
    path.chmod(0o640)
    link = path.with_name("link.txt")
    link.symlink_to(path)
    storage.write_atomically(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o640)


@posix_only
def test_a_private_file_is_for_its_owner_alone(path):
    storage.write_atomically(path, b"new", private=True)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(RedraftError, match=r"essay\.txt.*read-only"):
        storage.write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


@posix_only
def test_a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else(path):
    code = (
        "import pathlib, resource, sys; from redraft.storage import write_atomically\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        "write_atomically(pathlib.Path(sys.argv[1]), bytes(100_000))"
    )
    result = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert f"RedraftError: Cannot save {path}: there is no room" in result.stderr
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_missing_folder_and_a_folder_in_the_way_are_named(tmp_path):
    with pytest.raises(RedraftError, match="folder does not exist"):
        storage.write_atomically(tmp_path / "gone" / "essay.txt", b"")
    with pytest.raises(RedraftError, match="it is a folder"):
        storage.write_atomically(tmp_path, b"")


def held_open(monkeypatch, tries):
    """As on Windows, while a scanner reads the file."""
    refusals, replace = [PermissionError(13, "Access is denied")] * tries, Path.replace

    def refusing(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_a_file_that_is_held_for_a_moment_is_saved(path, monkeypatch):
    held_open(monkeypatch, 3)
    storage.write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_held_is_named_and_left_whole(path, monkeypatch):
    held_open(monkeypatch, 99)
    with pytest.raises(RedraftError, match="another program has it open"):
        storage.write_atomically(path, b"new")
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_disk_that_loses_what_was_written_keeps_the_old_file(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: os.ftruncate(file, 1))
    with pytest.raises(RedraftError, match="did not keep"):
        storage.write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


def test_what_a_killed_save_left_is_removed_once_it_is_old(path):
    names = ".redraft-0123456789ab.tmp", ".redraft-my-notes.tmp", ".redraft-ba9876543210.tmp"
    old, foreign, in_use = files = [path.with_name(name) for name in names]
    for file in files:
        file.touch()
    for file in old, foreign:
        os.utime(file, (0, 0))
    storage.write_atomically(path, b"new")
    assert set(path.parent.iterdir()) == {path, foreign, in_use}


LONG = "\\".join(["Class 9B"] * 30)


@pytest.mark.parametrize(
    ("given", "opened"),
    [
        (r"C:\essay.txt", r"C:\essay.txt"),
        (rf"C:\old\..\{LONG}/a.txt", rf"\\?\C:\{LONG}\a.txt"),
        (rf"\\school\share\{LONG}", rf"\\?\UNC\school\share\{LONG}"),
        (rf"\\?\C:\{LONG}", rf"\\?\C:\{LONG}"),
    ],
    ids=["short", "drive", "share", "extended"],
)
def test_a_long_windows_path_gets_the_prefix_that_lifts_the_limit(given, opened):
    assert storage.extended(given) == opened


@pytest.mark.skipif(os.name == "nt" and "WINEPREFIX" in os.environ, reason="Wine 8 resolves no such path")
def test_a_file_can_be_stored_deeper_than_260_characters(tmp_path):
    path = tmp_path.joinpath(*["Class 9B"] * 30, "settings.json")
    storage.store(path, Settings(zoom=120))
    assert storage.load(path, Settings) == Settings(zoom=120)


def test_a_stored_value_comes_back(redraft_home):
    path = storage.config_dir() / "settings.json"
    assert path.is_relative_to(redraft_home)
    assert storage.load(path, Settings) is None
    storage.store(path, Settings(zoom=120))
    assert storage.load(path, Settings) == Settings(zoom=120)


def test_half_a_character_does_not_stop_the_rest_being_stored(tmp_path):
    class Draft(msgspec.Struct):
        path: str
        text: str
        version: int = 1

    storage.store(tmp_path / "draft.json", Draft("caf\udce9.txt", "Łódź \ud83c is 🎉"))
    assert storage.load(tmp_path / "draft.json", Draft) == Draft("caf?.txt", "Łódź ? is 🎉")


def test_each_damaged_file_is_kept_aside(path):
    damage = [b"", b'{"version": 2, "zoom": "big"}', b'{"version": 2, "zo', b'{"zoom\xff": 1}', b"[" * 9999]
    heard = []
    for data in damage:
        path.write_bytes(data)
        assert storage.load(path, Settings, heard.append) is None
    assert [aside.read_bytes() for aside in heard] == damage


def test_storing_keeps_a_damaged_file_aside(path):
    storage.store(path, Settings())
    assert path.with_name("essay.txt.damaged-1").read_bytes() == b"old"


def test_a_newer_file_is_neither_read_nor_overwritten(path):
    path.write_bytes(newer := b'{"version": 3, "zoom": "big"}')
    with pytest.raises(storage.NewerVersion):
        storage.load(path, Settings)
    with pytest.raises(storage.NewerVersion):
        storage.store(path, Settings())
    assert path.read_bytes() == newer

"""Where the prepared models are kept, and making them when they are not there.

A store is a folder with one subfolder for each fingerprint. A subfolder is built under another name and
renamed when it is whole, and its manifest holds a checksum of every file.
"""

import hashlib
import json
import os
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from redraft.errors import RedraftError
from redraft.models.install.worker import cannot_write, prepare_in_worker
from redraft.models.spec import BASES, FORMAT, MODELS, NETWORKS
from redraft.progress import Progress
from redraft.storage import cache_dir, rename_patiently

MANIFEST = "manifest.json"
MANIFEST_VERSION = 1
KEEP_UNUSED_SECONDS = 24 * 60 * 60
"""Another version of Redraft may still be running on its own models."""


class _Manifest(msgspec.Struct):
    version: int
    crc32: dict[str, int]


def ready_models(progress: Progress | None = None) -> Path:
    """The folder of prepared models. Those in the cache are fetched, prepared or mended if need be."""
    folder = models_folder()
    if folder.parent == _cache():
        return _ready_in_cache(folder, progress or _silent)
    if not is_whole(folder):
        state = "damaged models" if folder.exists() else "no models for this version of Redraft"
        raise RedraftError(
            f"{folder.parent} holds {state}. Make them with: redraft models fetch --to {folder.parent}"
        )
    return folder


def models_folder() -> Path:
    """Where this version's models belong: under REDRAFT_MODELS, in the frozen build, or in the cache."""
    name = _fingerprint()
    if chosen := os.environ.get("REDRAFT_MODELS"):
        return Path(chosen).expanduser().absolute() / name
    bundled = Path(sys.executable).parent / "models" / name
    if getattr(sys, "frozen", False) and bundled.exists():
        return bundled
    return _cache() / name


def copy_models(store: Path, progress: Progress | None = None) -> Path:
    """Put the models in `store`, a folder for REDRAFT_MODELS. Nothing else in it is touched."""
    progress = progress or _silent
    current = models_folder()
    target = store.expanduser().absolute() / current.name
    if is_whole(target):
        return target
    source = current if is_whole(current) else _ready_in_cache(_cache() / current.name, progress)

    def copy(staging: Path) -> None:
        files = _files(source)
        for done, name in enumerate(files):
            progress("Copying the models", done, len(files))
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, staging / name)

    if source != target:
        _install(target, copy)
    return target


def is_whole(folder: Path) -> bool:
    """Whether every file is as it was made. Loading reads them all anyway, so this costs little more."""
    try:
        checksums = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Manifest).crc32
        return bool(checksums) and all(_checksum(folder / name) == crc for name, crc in checksums.items())
    except (OSError, ValueError, msgspec.DecodeError):
        return False


def _cache() -> Path:
    return cache_dir().absolute() / "models"


def _silent(step: str, done: int, total: int) -> None:
    pass


def _fingerprint() -> str:
    """Changes with anything that the prepared files are made from."""
    adapters = [network.adapter for network in NETWORKS if network.adapter]
    graphs = [f"{graph}.onnx" for network in NETWORKS for graph in network.graphs]
    shipped = hashlib.sha256(str(FORMAT).encode())
    for name in adapters + graphs:
        shipped.update((MODELS / name).read_bytes())
    downloaded = [sha256 for base in BASES.values() for sha256 in base.files.values()]
    digest = hashlib.sha256(json.dumps([MANIFEST_VERSION, shipped.hexdigest(), downloaded]).encode())
    return f"prepared-{digest.hexdigest()[:16]}"


def _ready_in_cache(folder: Path, progress: Progress) -> Path:
    if not is_whole(folder):
        lock = FileLock(folder.parent / "lock")
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                try:
                    lock.acquire(timeout=1)
                except Timeout:
                    progress("Waiting for another copy of Redraft to get the models", 0, 0)
        except OSError as error:
            raise cannot_write(folder, error) from error
        try:
            if not is_whole(folder):
                for unfinished in folder.parent.glob("unfinished-*"):
                    shutil.rmtree(unfinished, ignore_errors=True)
                _install(folder, lambda staging: prepare_in_worker(staging, progress))
        finally:
            lock.release()
    with suppress(OSError):
        os.utime(folder)
        for other in folder.parent.glob("prepared-*"):
            if time.time() - other.stat().st_mtime > KEEP_UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder


def _install(folder: Path, fill: Callable[[Path], None]) -> None:
    staging = folder.with_name(f"unfinished-{uuid.uuid4().hex[:8]}")
    try:
        staging.mkdir(parents=True)
        fill(staging)
        checksums = {name: _checksum(staging / name) for name in _files(staging) if name != MANIFEST}
        (staging / MANIFEST).write_bytes(msgspec.json.encode(_Manifest(MANIFEST_VERSION, checksums)))
        shutil.rmtree(folder, ignore_errors=True)
        rename_patiently(staging, folder)
    except OSError as error:
        raise cannot_write(folder, error) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum

"""Packs the frozen program into an installer. NSIS is told each file by name, to add it and to remove it."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import groupby
from pathlib import Path, PureWindowsPath

from PIL import Image

from redraft.documents import SUFFIXES
from redraft.errors import RedraftError
from redraft.models.install.store import ready_models
from redraft.terminal import progress_shown
from redraft_windows import ROOT, require

WORK = ROOT / "build" / "windows"
WINDOWS_OWN = {"bcryptprimitives.dll", "icuuc.dll", "mscms.dll", "ucrtbase.dll"}
"""Under Wine these are stand-ins, which on Windows would take the place of the real ones."""
TERMS = """\
Redraft's trained models are for non-commercial research and education only. \
Its code is under the licence below. The libraries that it uses have licences of their own."""

Files = dict[PureWindowsPath, Path]
"""Where each file goes in the installed folder, and where it is now."""


def build_installer(python: Callable[..., None], with_models: bool) -> Path:
    """`python` runs a Windows Python with the arguments that it is given."""
    makensis()  # Before the long part.
    places = "--distpath", WORK, "--workpath", WORK / "work"
    python("-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR", *places, "build.spec")
    with progress_shown() as progress:
        models = ready_models(progress) if with_models else None
    name = f"Redraft-{version('redraft')}{'-with-models' if with_models else ''}-setup.exe"
    return pack(WORK / "redraft", models, ROOT / "dist" / name, WORK / "nsis")


def pack(program: Path, models: Path | None, installer: Path, scratch: Path) -> Path:
    program_files = files_in(program, PureWindowsPath())
    model_files = files_in(models, PureWindowsPath("models", models.name)) if models else {}
    if stand_ins := sorted(WINDOWS_OWN & {place.name.lower() for place in program_files}):
        raise RedraftError(f"{program} holds {', '.join(stand_ins)}, which must come from Windows itself.")
    everything = program_files | model_files
    macros = {
        "AddProgram": adding(program_files),
        "AddModels": adding(model_files),
        "RemoveFiles": removing(everything),
        "EachSuffix action": (f'!insertmacro ${{action}} "{suffix}"' for suffix in SUFFIXES),
    }
    values = {
        "VERSION": version("redraft"),
        "KILOBYTES": sum(source.stat().st_size for source in everything.values()) // 1024,
        "OUTPUT": installer.absolute(),
    }
    lines = [f'!define {name} "{value}"' for name, value in values.items()]
    for name, body in macros.items():
        lines += [f"!macro {name}", *body, "!macroend"]

    for folder in scratch, installer.parent:
        folder.mkdir(parents=True, exist_ok=True)
    (scratch / "contents.nsh").write_text("\n".join(lines) + "\n", "utf-8-sig")
    (scratch / "terms.txt").write_text(_terms(), "utf-8-sig", newline="\r\n")
    with Image.open(ROOT / "packaging" / "redraft.png") as icon:
        icon.save(scratch / "redraft.ico")
    script = shutil.copy(Path(__file__).with_name("redraft.nsi"), scratch)
    # On Linux, makensis reads file names in the locale's encoding.
    subprocess.run([makensis(), "-V2", "-WX", script], env=os.environ | {"LC_ALL": "C.UTF-8"}, check=True)
    return installer


def makensis() -> str:
    """NSIS's own setup for Windows does not put it on PATH."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    if os.name == "nt" and usual.exists():
        return str(usual)
    require("makensis")
    return "makensis"


def files_in(folder: Path, place: PureWindowsPath) -> Files:
    sources = sorted(
        (path for path in folder.rglob("*") if path.is_file()), key=lambda path: (path.parent, path)
    )
    return {place / source.relative_to(folder): source.absolute() for source in sources}


def adding(files: Files) -> Iterator[str]:
    for folder, places in groupby(files, lambda place: place.parent):
        yield f"SetOutPath {_installed(folder)}"
        yield from (f'File "{files[place]}"' for place in places)


def removing(files: Files) -> Iterator[str]:
    """A folder goes only if it is empty, so the deepest go first."""
    yield from (f"!insertmacro RemoveFile {_installed(place)}" for place in files)
    folders = {folder for place in files for folder in place.parents if folder.parts}
    yield from (f"RMDir {_installed(folder)}" for folder in sorted(folders, reverse=True))


def _installed(place: PureWindowsPath) -> str:
    return '"' + "\\".join(["$INSTDIR", *(part.replace("$", "$$") for part in place.parts)]) + '"'


def _terms() -> str:
    """A paragraph is one line, since the page wraps it."""
    paragraphs = [TERMS, *(ROOT / "LICENSE").read_text("utf-8").split("\n\n")]
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

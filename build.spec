"""A one-folder build with two programs, `redraft` and `redraft-gui`. Run `python3 dev.py build`."""

import os
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

from redraft.documents import SUFFIXES
from redraft.models.install.spacy_model import fetch_spacy
from redraft.models.spec import SPACY_MODEL
from redraft.storage import cache_dir

ROOT, WORK = Path(SPECPATH), Path(workpath)
# PyInstaller makes the .ico or .icns, and reads no SVG: this is redraft.svg drawn at 512 pixels.
ICON = None if sys.platform == "linux" else str(ROOT / "packaging/redraft.png")

Entry = tuple[str, str, str]
"""A file's name in the build, its source, and its kind."""

# Present in a developer's environment, and imported on paths that Redraft never takes.
UNUSED_MODULES = """
    redraft.lab torch transformers peft accelerate ctranslate2 matplotlib sympy onnxscript scipy pandas
    pytest _pytest hypothesis mypy tkinter spacy.tests thinc.tests rattler hf_xet PIL
    PySide6.QtNetwork lxml.objectify lxml.html lxml.isoschematron
""".split()
UNUSED_FILES = [
    # ONNX Runtime's Python module has the whole runtime inside it.
    "*libonnxruntime.so*",
    "*libonnxruntime.*dylib",
    "onnxruntime/capi/onnxruntime.dll",
    "spacy/tests/*",
    "thinc/tests/*",
    *(f"*.{suffix}" for suffix in ("c", "cpp", "h", "hh", "pxd", "pyx", "pyi")),
    # Of Qt's translations only qtbase is used. All its languages stay, since a school may add any.
    "PySide6*/translations/qt[!b]*",
    # Qt's plug-ins for GTK, networks, embedded screens and photographs.
    *(f"*/plugins/{folder}/*" for folder in ("egldeviceintegrations", "generic", "networkinformation", "tls")),
    *(f"*/libq{name}.so" for name in ("gtk3", "eglfs", "linuxfb", "minimalegl", "vnc", "jpeg", "tiff", "webp")),
    *(f"*/q{name}.dll" for name in ("direct2d", "jpeg", "tiff", "webp", "pdf", "tvirtualkeyboardplugin")),
    "*libQt6EglF*",
    "*Qt6Network*",
    "*opengl32sw.dll",
    # Windows 10 always takes its own.
    "api-ms-win-*",
    "ucrtbase.dll",
    # RapidFuzz has a second copy of itself for newer processors.
    "rapidfuzz/*_x86_64_v3.*",
]
# These ship with debugging symbols. Stripping is not for all: it breaks the libraries that NumPy bundles.
STRIPPED = "blis/* thinc/* spacy/* srsly/* preshed/* fontTools/* regex/* yaml/* libpython* python3*/lib-dynload/*".split()
# A new Windows has none of these, and ONNX Runtime brings none.
VISUAL_CPP = """
    msvcp140.dll msvcp140_1.dll msvcp140_2.dll msvcp140_atomic_wait.dll vcruntime140.dll vcruntime140_1.dll
""".split()


def analyse(script: str, excludes: list[str], **options: object) -> Analysis:
    analysis = Analysis(
        [str(ROOT / script)],
        pathex=[str(ROOT / folder) for folder in ("engine", "gui", "assets")],
        excludes=UNUSED_MODULES + excludes,
        **options,
    )
    analysis.datas = wanted(analysis.datas)
    analysis.binaries = [stripped(*entry) for entry in needed(wanted(analysis.binaries))]
    return analysis


def wanted(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not any(fnmatch(entry[0], pattern) for pattern in UNUSED_FILES)]


def needed(binaries: list[Entry]) -> list[Entry]:
    """Leaves out the system's libraries that only an unused plug-in brought along."""
    if sys.platform != "linux":
        return binaries
    own = [entry for entry in binaries if "/" in entry[0] or entry[0].startswith("libpython")]
    linked = {name for _, source, kind in own if kind != "SYMLINK" for name, _ in get_imports(source)}
    return [entry for entry in binaries if entry in own or entry[0] in linked]


def stripped(name: str, source: str, kind: str) -> Entry:
    if sys.platform != "linux" or kind == "SYMLINK" or not any(fnmatch(name, each) for each in STRIPPED):
        return name, source, kind
    target = WORK / "stripped" / name
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "--strip-unneeded", "-o", target, source], check=True)
    return name, str(target), kind


def visual_cpp() -> list[Entry]:
    """The newest copy of each. PyInstaller takes the first on PATH, and an old one crashes ONNX Runtime."""

    def linker_version(library: Path) -> bytes:
        image = library.read_bytes()
        header = int.from_bytes(image[60:64], "little")
        return image[header + 26 : header + 28]

    qt = Path(find_spec("shiboken6").origin).parent
    folders = qt, Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")
    copies = {name: [folder / name for folder in folders if (folder / name).exists()] for name in VISUAL_CPP}
    if not all(copies.values()):
        sys.exit("Install Microsoft's Visual C++ Redistributable (x64), so that the build can carry it.")
    return [(name, str(max(found, key=linker_version)), "BINARY") for name, found in copies.items()]


def program(analysis: Analysis, name: str, console: bool) -> EXE:
    # fpdf2 warns that it cannot place pictures without Pillow, and our PDFs have none.
    options = [("W ignore:Pillow could not be imported", None, "OPTION")]
    return EXE(
        PYZ(analysis.pure), analysis.scripts, options, exclude_binaries=True, name=name, console=console, icon=ICON
    )


shutil.rmtree(WORK / "spacy", ignore_errors=True)
fetch_spacy(WORK, cache_dir() / "models")

# spaCy finds its parts through package metadata, which also carries each library's licence.
shared = collect_data_files("redraft_assets") + copy_metadata("redraft", recursive=True)
command_line = analyse(
    "engine/redraft/__main__.py",
    excludes=["PySide6"],
    datas=[*shared, *collect_data_files("errant"), (str(WORK / "spacy"), SPACY_MODEL)],
    binaries=collect_dynamic_libs("onnxruntime_ep_webgpu"),
    hiddenimports=[
        "redraft_assets",
        *collect_submodules("redraft", lambda name: not name.startswith("redraft.lab")),
        *(name for each in ("errant.en", "spacy_legacy", "spacy_loggers") for name in collect_submodules(each)),
        # Imported only from compiled code.
        *("blis.cy", "blis.py", "cymem.cymem", "murmurhash.mrmr", "srsly.msgpack.util"),
        *("preshed.bloom", "preshed.counter", "preshed.maps"),
    ],
)
window = analyse(
    "packaging/redraft_window.py",
    excludes=["redraft.checker"],
    datas=shared,
    hiddenimports=["redraft_assets", "PySide6.QtSvg", *collect_submodules("redraft.documents")],
)
if os.name == "nt":
    for each in command_line, window:
        others = [entry for entry in each.binaries if Path(entry[0]).name.lower() not in VISUAL_CPP]
        each.binaries = others + visual_cpp()
folder = COLLECT(
    program(window, "redraft-gui", console=False),
    program(command_line, "redraft", console=True),
    *(command_line.binaries, command_line.datas, window.binaries, window.datas),
    name="redraft",
)

extras = ["LICENSE"]
if sys.platform == "linux":
    extras += ["packaging/add-to-menu", "packaging/redraft.desktop", "assets/redraft_assets/icons/redraft.svg"]
for extra in extras:
    shutil.copy(ROOT / extra, Path(DISTPATH) / "redraft")
if sys.platform == "darwin":
    # PyInstaller would describe the command line's program, whose name sorts first.
    plist = {"CFBundleExecutable": "redraft-gui", "LSBackgroundOnly": False, "NSHighResolutionCapable": True}
    # "Alternate" puts Redraft under Open With, and leaves double clicks to Word.
    essays = {"CFBundleTypeName": "Essay", "CFBundleTypeRole": "Editor", "LSHandlerRank": "Alternate"}
    plist["CFBundleDocumentTypes"] = [essays | {"CFBundleTypeExtensions": [suffix[1:] for suffix in SUFFIXES]}]
    BUNDLE(folder, name="Redraft.app", icon=ICON, version=version("redraft"), info_plist=plist)

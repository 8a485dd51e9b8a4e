"""A Windows Python with Redraft's libraries, under Wine, in build/wine. Nothing of Wine's is shipped."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from redraft.storage import cache_dir
from redraft_windows import ROOT, require

RIG = ROOT / "build" / "wine"
PYTHON, ICU, UV, PREFIX = (RIG / name for name in ("python", "icu", "uv", "prefix"))
LIBRARIES = PYTHON / "Lib" / "site-packages"
DRIVE = PREFIX / "drive_c"
SYSTEM = DRIVE / "windows" / "system32"
USER = "Зоя 王"
"""No Western code page holds this name, and it has a space."""
PROFILE = DRIVE / "users" / USER
LINKER, OBJDUMP = (f"x86_64-w64-mingw32-{tool}" for tool in ("ld", "objdump"))
TOOLS = ("wine", "wineserver", LINKER, OBJDUMP, "Xvfb", "openbox", "fc-match", "micromamba")


@dataclass(frozen=True)
class Wine:
    environment: dict[str, str]

    def start(self, *command: object, output: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        words = [windows_path(word) if isinstance(word, Path) else str(word) for word in command]
        return subprocess.Popen(
            ["wine", *words],
            cwd=ROOT,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
        )

    def run(self, *command: object) -> None:
        # Windows's Python cannot take a terminal or a file of Linux's as its streams, but it can take a pipe.
        with self.start(*command, output=subprocess.PIPE) as child:
            for line in child.stdout or ():
                print(line.decode(errors="replace").rstrip(), flush=True)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, child.args)

    def python(self, *arguments: object) -> None:
        """Python gets conda's libraries and this computer's models, and the installed program neither."""
        home = RIG / "redraft"
        home.mkdir(exist_ok=True)
        cache_dir().mkdir(parents=True, exist_ok=True)
        (home / "cache").unlink(missing_ok=True)
        (home / "cache").symlink_to(cache_dir().absolute())
        more = {"WINEPATH": windows_path(PYTHON / "Library" / "bin"), "REDRAFT_HOME": windows_path(home)}
        Wine(self.environment | more).run(PYTHON / "python.exe", "-u", *arguments)


def windows_path(path: Path) -> str:
    drive, inside = ("C:", DRIVE) if path.is_relative_to(DRIVE) else ("Z:", Path("/"))
    return str(PureWindowsPath(drive, "/", path.absolute().relative_to(inside)))


@contextmanager
def started() -> Iterator[Wine]:
    """Wine on a screen of its own. What is missing from build/wine is made first."""
    require(*TOOLS)
    _install_from_conda("python=3.11", PYTHON, "--platform=win-64")  # 3.12 crashes under Wine 8.
    _install_from_conda("icu", ICU, "--platform=win-64")
    _install_from_conda("uv", UV)
    _install_libraries()
    for folder in PREFIX, RIG / "home":
        folder.mkdir(exist_ok=True)
    with _screen() as display:
        wine = Wine(_environment(display))
        # Wine's own services start here and stay, so that none of them holds a later command's pipe open.
        subprocess.run(["wineserver", "--persistent"], env=wine.environment, check=True)
        try:
            subprocess.run(["wine", "wineboot"], env=wine.environment, check=True, stderr=subprocess.DEVNULL)
            if not (filled := PREFIX / "filled").exists():  # Once: replacing what is loaded crashes Wine.
                _fill_gaps(wine)
                filled.touch()
            yield wine
        finally:
            for order in "--kill", "--wait":
                subprocess.run(["wineserver", order], env=wine.environment)


def _environment(display: str) -> dict[str, str]:
    return {
        "PATH": os.environ["PATH"],
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "USER": USER,
        "HOME": str(RIG / "home"),  # Wine links Documents and Desktop to this.
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        "HF_HUB_DISABLE_SYMLINKS": "1",  # Wine says that it has made a link, and makes none.
        "WINEDLLOVERRIDES": ";".join(
            [
                "ucrtbase,mscms=n,b",  # Those of `_fill_gaps`, before Wine's own.
                # Never Wine's own Visual C++ runtime, since a new Windows has none.
                "msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait,vcruntime140,vcruntime140_1=n",
                "winedbg.exe=",  # A crash must end the program, and not wait for a click.
                "mscoree,mshtml,winemenubuilder.exe=",  # No .NET, no browser, and nothing in Linux's menu.
            ]
        ),
    }


@contextmanager
def _screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            quiet = subprocess.DEVNULL
            with subprocess.Popen(
                ["openbox"], env=_environment(display), stdout=quiet, stderr=quiet
            ) as frames:
                try:
                    yield display
                finally:
                    frames.kill()
        finally:
            server.terminate()


def _install_from_conda(package: str, folder: Path, *options: str) -> None:
    done = folder / "installed"
    if not done.exists():
        source = ["--channel", "conda-forge", *options]
        subprocess.run(["micromamba", "create", "-qy", "--prefix", folder, *source, package], check=True)
        done.touch()


def _install_libraries() -> None:
    """uv, since pip would choose the dependencies that are marked for Linux."""
    place = ["--target", str(LIBRARIES), "--python-platform", "windows", "--python-version", "3.11"]
    command = [str(UV / "bin" / "uv"), "pip", "install", "--quiet", "--python", sys.executable, *place]
    # uv calls the processor x86_64 and Windows calls it AMD64, so the marker of the GPU's plug-in fails.
    subprocess.run([*command, "--editable", ".[build,dev]", "onnxruntime-ep-webgpu"], cwd=ROOT, check=True)
    folders = [windows_path(ROOT / name) for name in ("engine", "gui", "assets")]
    [editable] = LIBRARIES.glob("*redraft.pth")
    editable.unlink()  # It is a hard link into uv's cache.
    editable.write_text(f"import sys; sys.path += {folders!a}\n", "ascii")  # Whatever the code page.


def _fill_gaps(wine: Wine) -> None:
    """Gives the prefix what every Windows 10 has, and Wine 8 lacks."""
    wine.run("winecfg", "-v", "win10")
    shutil.copy(PYTHON / "ucrtbase.dll", SYSTEM)  # NumPy needs more than Wine's has.
    hebrew_and_arabic = subprocess.check_output(["fc-match", "--format=%{file}", "DejaVu Sans"], text=True)
    shutil.copy(hebrew_and_arabic, SYSTEM.with_name("Fonts"))
    _forward("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Qt asks for the screen's colour profile, and does without one. Each of these answers with 0.
    colours = "OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile"
    _forward("mscms", dict.fromkeys(colours, "kernel32.IsDebuggerPresent"))
    # Windows's ICU is conda-forge's without the version on each name.
    [icu] = (ICU / "Library" / "bin").glob("icuuc??.dll")
    version = icu.stem.removeprefix("icuuc")
    for library in icu, icu.with_stem(f"icudt{version}"):
        shutil.copy(library, SYSTEM)
    headers = subprocess.check_output([OBJDUMP, "--private-headers", icu], text=True)
    converters = re.findall(rf"\b(?:ucnv|UCNV|u)_\w+_{version}$", headers, re.MULTILINE)
    _forward("icuuc", {name.removesuffix(f"_{version}"): f"{icu.stem}.{name}" for name in converters})


def _forward(library: str, targets: dict[str, str]) -> None:
    """A library with no code, whose functions are other libraries'."""
    definition = RIG / f"{library}.def"
    definition.write_text("EXPORTS\n" + "".join(f"{name} = {target}\n" for name, target in targets.items()))
    subprocess.run([LINKER, "--shared", "--entry=0", "-o", SYSTEM / f"{library}.dll", definition], check=True)

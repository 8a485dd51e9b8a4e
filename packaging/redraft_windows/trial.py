"""Uses the installer under Wine as a learner and a teacher would, and checks each result."""

import json
import shutil
import subprocess
from pathlib import Path

import pypdfium2

from redraft.documents import SUFFIXES, new_document, open_document
from redraft_windows import require
from redraft_windows.screen import Screen, check, eventually
from redraft_windows.wine import DRIVE, PROFILE, RIG, Wine, windows_path

PICTURES = RIG / "screenshots"
USUAL = PROFILE / "AppData/Local/Programs/Redraft"
CHOSEN = DRIVE / "Programas de São João"
"""Within the code page, since Wine cannot follow a shortcut to any other name."""
STORED = PROFILE / "AppData/Local/redraft"
SHORTCUT = PROFILE / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Redraft.lnk"
ESSAYS = PROFILE / "Сочинения 作文"
CLASS = ESSAYS / "Класс 7Б"
UNINSTALLER = "uninstall-redraft.exe"
IS_OPEN, FOLDER_TAKEN = 3, 4
WRONG, RIGHT = "I have three cat.", "I have three cats."
OTHERS_OFFER = r"HKCU\Software\Classes\.docx\OpenWithProgids", "/v", "Another.Editor"


def run(wine: Wine, installer: Path) -> None:
    require("xdotool")
    for folder in PICTURES, USUAL, CHOSEN, STORED, ESSAYS:
        shutil.rmtree(folder, ignore_errors=True)
    for folder in PICTURES, CLASS, CHOSEN:
        folder.mkdir(parents=True)
    wine.start("reg", "add", *OTHERS_OFFER, "/f").wait()
    screen = Screen(wine.environment, PICTURES)
    try:
        install_by_hand(wine, screen, installer)
        write_an_essay(wine, screen, installer)
        open_with(wine, screen)
        mark_a_class(wine, screen)
        move_silently(wine, screen, installer)
        uninstall(wine, screen)
    except Exception:
        screen.photograph("failure")
        raise
    finally:
        print(f"The screenshots are in {PICTURES}")


def install_by_hand(wine: Wine, screen: Screen, installer: Path) -> None:
    setup = wine.start(installer)
    for page in "1-licence", "2-folder":
        screen.focus("Redraft Setup")
        screen.photograph(page)
        screen.press("Return")
    check(eventually(SHORTCUT.exists), "it makes a Start menu entry")
    screen.photograph("3-installed")
    screen.press("Return")  # With "Run Redraft".
    check(
        setup.wait(60) == 0 and (USUAL / "redraft-gui.exe").exists(), "it installs in the user's own folder"
    )
    check("redraft" not in registry(wine, r"HKLM\Software").lower(), "it registers nothing for other users")


def write_an_essay(wine: Wine, screen: Screen, installer: Path) -> None:
    screen.focus("– Redraft$")
    screen.photograph("4-first-run")
    screen.press("ctrl+n")
    screen.type(WRONG)
    screen.press("ctrl+s")
    screen.focus("Save the essay")
    screen.photograph("5-save")
    essay = PROFILE / "Documents" / "Pets.txt"
    essay.unlink(missing_ok=True)
    screen.press("Home", "shift+End")
    screen.type("Pets")
    screen.press("Return")
    check(
        eventually(essay.exists) and essay.read_text("utf-8") == WRONG, "a typed essay is saved in Documents"
    )
    accept_a_correction(screen, essay, "6-corrected")
    check(len(screen.titles()) == 1, "the engine has no console window")
    check(not (STORED / "Cache/models").exists(), "the models inside are used, and none is fetched")
    check(wine.start(installer, "/S").wait() == IS_OPEN, "an install leaves an open Redraft alone")
    close(wine, screen, "Pets")


def move_silently(wine: Wine, screen: Screen, installer: Path) -> None:
    (CHOSEN / "LICENSE").write_text("Another program's", "utf-8")
    check(install_in_chosen(wine, installer) == FOLDER_TAKEN, "it refuses to replace another program's file")
    check((USUAL / "redraft-gui.exe").exists(), "the earlier install is then still there")
    (CHOSEN / "LICENSE").unlink()
    check(install_in_chosen(wine, installer) == 0, "it installs silently, in a folder outside ASCII")
    check(not USUAL.exists(), "that removes the earlier install")
    wine.start("start", SHORTCUT)
    check(eventually(lambda: screen.shown("– Redraft$")), "the Start menu entry opens the window")
    close(wine, screen, "– Redraft$")


def install_in_chosen(wine: Wine, installer: Path) -> int:
    # NSIS takes the rest of the line as the folder, and Wine would put quotes around a word with a space.
    return wine.start(installer, "/S", *f"/D={windows_path(CHOSEN)}".split(" ")).wait()


def open_with(wine: Wine, screen: Screen) -> None:
    offers = registry(wine, r"HKCU\Software\Classes").count('"Redraft.Essay"=""')
    check(offers == len(SUFFIXES), "every kind of essay has Redraft under Open with")
    essay = ESSAYS / "Эссе 一.docx"
    new_document().save(WRONG, essay)
    # Wine's shell does not read a user's own associations, so we run the command as Explorer would.
    export = registry(wine, r"HKCU\Software\Classes\Redraft.Essay\shell\open\command")
    words = json.loads(export.partition("@=")[2]).split('"')[1::2]
    wine.start(*(essay if word == "%1" else word for word in words))
    accept_a_correction(screen, essay, "7-open-with")
    close(wine, screen, essay.name)


def accept_a_correction(screen: Screen, essay: Path, picture: str) -> None:
    def corrected() -> bool:
        screen.press("ctrl+1", "ctrl+s")  # These change nothing until the engine has answered.
        return eventually(lambda: open_document(essay).text != WRONG, 3)

    screen.focus(essay.name)
    eventually(corrected)
    screen.photograph(picture)
    check(open_document(essay).text == RIGHT, f"a correction is accepted, and saved in {essay.name}")


def mark_a_class(wine: Wine, screen: Screen) -> None:
    essays = {"Zoë Łąka.docx": f"My name is Zoë. {WRONG}", "王芳.txt": "He go to school every day."}
    for name, text in essays.items():
        new_document().save(text, CLASS / name)

    def verdicts() -> list[list[str]]:
        reviews = (json.loads(path.read_bytes()) for path in CLASS.glob("redraft-review/*.review.json"))
        return [[mark["verdict"] for mark in review["marks"]] for review in reviews if review.get("marks")]

    wine.start(USUAL / "redraft-gui.exe", CLASS)
    screen.focus("– Review –")
    check(eventually(lambda: len(verdicts()) == len(essays)), "each essay of a class is checked")
    screen.photograph("8-class")
    screen.press("shift+Return", "bracketright", "shift+Return")
    check(eventually(lambda: all("confirmed" in each for each in verdicts()), 30), "its marks are confirmed")
    screen.press("ctrl+e")
    screen.focus("Give back")
    screen.photograph("9-give-back")
    screen.press("Return")
    eventually(lambda: not screen.shown("Give back"), 90)
    screen.photograph("10-given-back")
    sheets = [pypdfium2.PdfDocument(path.read_bytes()) for path in CLASS.glob("marked/**/*.pdf")]
    printed = "".join(page.get_textpage().get_text_range() for sheet in sheets for page in sheet)
    check(all(Path(name).stem in printed for name in essays), "each student gets a PDF with their name")
    check(len(list(CLASS.glob("marked/**/*.docx"))) == len(essays), "each student gets a Word file")
    screen.press("Escape")
    close(wine, screen, "– Review –")
    wine.run(USUAL / "redraft.exe", "review", CLASS, "--output", ESSAYS / "marked")
    written = {path.suffix for path in (ESSAYS / "marked").iterdir()}
    check(written >= {".docx", ".pdf", ".html", ".csv"}, "the command line marks the class too")


def close(wine: Wine, screen: Screen, title: str) -> None:
    def running() -> bool:
        return b"redraft" in wine.start("tasklist", output=subprocess.PIPE).communicate()[0]

    screen.focus(title)
    screen.press("alt+F4")
    if eventually(lambda: not screen.shown(title), 30) and screen.shown("– Redraft$"):
        screen.focus("– Redraft$")
        screen.press("alt+F4")
    check(eventually(lambda: not running(), 60), "closing the window ends the engine")


def uninstall(wine: Wine, screen: Screen) -> None:
    strays = {CHOSEN / "Моё эссе.txt", CHOSEN / "_internal" / "notes.txt", CHOSEN / "models" / "notes.txt"}
    for stray in strays:
        stray.write_text(RIGHT, "utf-8")
    before = contents(ESSAYS) | contents(STORED)
    wine.start(CHOSEN / UNINSTALLER)
    screen.focus("Redraft Uninstall")
    screen.photograph("11-uninstall")
    screen.press("Return")
    check(eventually(lambda: not (CHOSEN / UNINSTALLER).exists()), "it uninstalls")
    screen.settle()
    screen.press("Return")
    left = set(CHOSEN.rglob("*"))
    check(left == strays | {stray.parent for stray in strays} - {CHOSEN}, "only files of others are left")
    check(contents(ESSAYS) | contents(STORED) == before, "essays, marking and settings are as they were")
    registered = registry(wine, r"HKCU\Software\Classes") + registry(wine, r"HKCU\Software\Microsoft\Windows")
    check("Redraft" not in registered and not SHORTCUT.exists(), "Start menu and Open with no longer have it")
    check(OTHERS_OFFER[-1] in registered, "another program is still under Open with")


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def registry(wine: Wine, key: str) -> str:
    export = RIG / "registry.reg"
    export.unlink(missing_ok=True)
    wine.start("reg", "export", key, export).wait()
    return export.read_text("utf-16")

"""The languages that Redraft can explain in. Each is a folder of gettext catalogues, named by its code."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polib

from redraft.errors import RedraftError
from redraft.storage import config_dir
from redraft_assets import ASSETS

ENGLISH = "en"


def language_folders() -> dict[str, Path]:
    """By code. A school's own folder takes the place of ours."""
    roots = ASSETS / "languages", config_dir() / "languages"
    return {path.parent.name: path.parent for root in roots for path in sorted(root.glob("*/*.po"))}


def languages() -> list[str]:
    return [ENGLISH, *sorted(language_folders().keys() - {ENGLISH})]


def catalogue(language: str, domain: str) -> Mapping[tuple[str | None, str], str]:
    """The finished translations of `domain`.po, by context and English text."""
    if language not in languages():
        raise RedraftError(f"Redraft cannot explain in {language!r}. Choose from {', '.join(languages())}.")
    folder = language_folders().get(language)
    return _read(folder / f"{domain}.po") if folder and (folder / f"{domain}.po").exists() else {}


@cache
def _read(path: Path) -> Mapping[tuple[str | None, str], str]:
    try:
        entries = polib.pofile(str(path)).translated_entries()
    except (OSError, ValueError) as error:
        raise RedraftError(f"Cannot read the translation {path}: {error}") from error
    return {(entry.msgctxt, entry.msgid): entry.msgstr for entry in entries}

"""The languages that Redraft can explain in. Each is a folder of gettext catalogues, named by its code."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polib

from redraft.errors import RedraftError
from redraft.storage import config_dir
from redraft_assets import ASSETS

ENGLISH = "en"
NAME_HEADER = "X-Language-Name"
_NAMES = {"en": "English", "es": "Español", "pt": "Português", "zh": "中文", "ja": "日本語", "ar": "العربية"}
_RIGHT_TO_LEFT = frozenset("ar ckb dv fa he ks prs ps sd syr ug ur yi".split())


def language_roots() -> tuple[Path, Path]:
    """Where our languages are, and where a school puts its own."""
    return ASSETS / "languages", config_dir() / "languages"


def language_folders() -> dict[str, Path]:
    """By code. A school's own folder takes the place of ours."""
    paths = (path for root in language_roots() for path in sorted(root.glob("*/*.po")))
    return {path.parent.name: path.parent for path in paths}


def languages() -> list[str]:
    return [ENGLISH, *sorted(language_folders().keys() - {ENGLISH})]


def language_name(language: str) -> str:
    """In the language itself. A school's catalogue gives it in a header, or else it is the code."""
    if language in _NAMES or not (folder := language_folders().get(language)):
        return _NAMES.get(language, language)
    try:
        names = [_opened(path).metadata.get(NAME_HEADER) for path in sorted(folder.glob("*.po"))]
    except RedraftError:  # A list of languages must still show. Choosing this one tells the cause.
        return language
    return next(filter(None, names), language)


def is_right_to_left(language: str) -> bool:
    return language.replace("-", "_").partition("_")[0].lower() in _RIGHT_TO_LEFT


def isolated(english: str, language: str) -> str:
    """English words, ready to stand in a sentence of `language` without disturbing its order."""
    return f"\u2068{english}\u2069" if english and is_right_to_left(language) else english


def catalogue(language: str, domain: str) -> Mapping[tuple[str | None, str], str]:
    """The finished translations of `domain`.po, by context and English text."""
    if language not in languages():
        raise RedraftError(f"Redraft cannot explain in {language!r}. Choose from {', '.join(languages())}.")
    folder = language_folders().get(language)
    return _read(folder / f"{domain}.po") if folder and (folder / f"{domain}.po").exists() else {}


@cache
def _read(path: Path) -> Mapping[tuple[str | None, str], str]:
    return {(entry.msgctxt, entry.msgid): entry.msgstr for entry in _opened(path).translated_entries()}


def _opened(path: Path) -> polib.POFile:
    try:
        return polib.pofile(str(path))
    except (OSError, ValueError) as error:
        raise RedraftError(f"Cannot read the translation {path}: {error}") from error

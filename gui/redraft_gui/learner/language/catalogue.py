"""Reads a language's `window.po`: a gettext catalogue whose contexts are Qt's."""

import re
from collections.abc import Callable
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

from redraft.errors import RedraftError

FILE_NAME = "window.po"
PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


def keeps_placeholders(entry: polib.POEntry) -> bool:
    """A plural form may leave its number out, as Arabic does for one and for two."""
    wanted = set(PLACEHOLDER.findall(entry.msgid))
    if entry.msgid_plural:
        return all(set(PLACEHOLDER.findall(form)) <= wanted for form in entry.msgstr_plural.values())
    return set(PLACEHOLDER.findall(entry.msgstr)) == wanted


def read_catalogue(path: Path, on_misfit: Callable[[str], None]) -> NullTranslations:
    """A translation that changes its placeholders is left out, and `on_misfit` gets its English."""
    if not path.exists():
        return NullTranslations()
    try:
        entries = polib.pofile(str(path))
        for entry in entries.translated_entries():
            if not keeps_placeholders(entry):
                entries.remove(entry)
                on_misfit(entry.msgid)
        entries.encoding, entries.metadata["Content-Type"] = "utf-8", "text/plain; charset=utf-8"
        return GNUTranslations(BytesIO(entries.to_binary()))
    except (OSError, ValueError, LookupError) as error:
        raise RedraftError(f"Cannot read the translation {path}: {error}") from error

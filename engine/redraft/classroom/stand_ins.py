"""The same draft with its pictures, equations and symbols shown, where version 1 read a hole for each."""

import regex

from redraft.text.protected import LABEL

_STAND_IN = rf"(?:{LABEL}|[[\p{{Sm}}\p{{So}}\p{{No}}\p{{Greek}}•§¶†‡]--\p{{ASCII}}])"
_STAND_INS = regex.compile(rf"(?:\s*+{_STAND_IN})++\s*+", regex.V1)
_PIECE = regex.compile(rf"{LABEL}|.", regex.DOTALL)


def places_in(new: str, old: str) -> list[int] | None:
    """Where each character of `old` is, if `new` only adds stand-ins and the white space around them."""
    added = {place for run in _STAND_INS.finditer(new) for place in range(*run.span())}
    places: list[int] = []
    skipped = ""
    for piece in _PIECE.finditer(new) if added else ():
        if old.startswith(piece[0], len(places)):
            places += range(*piece.span())
        elif piece.start() in added:
            skipped += piece[0]
        else:
            return None
    return places if len(places) == len(old) and skipped.strip() else None

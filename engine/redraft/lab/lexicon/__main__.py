"""Builds the lexicon's tables: `python -m redraft.lab.lexicon SCOWL ISO_CODES CORPORA OUTPUT`.

SCOWL and ISO_CODES are the data folders of Debian's `scowl` and `iso-codes` packages.
"""

import lzma
import sys
from pathlib import Path

from rapidfuzz.distance import OSA

from redraft.lab.lexicon.forms import irregular_table, variety_tables
from redraft.lab.lexicon.places import place_tables
from redraft.lab.lexicon.rare_words import abbreviation_table, rare_table
from redraft.lab.lexicon.sounds import article_table, sound_alike_table
from redraft.lab.lexicon.sources import fce_confusions, is_listed, training_changes
from redraft.lab.lexicon.speller import speller_tables


def main(scowl: Path, iso_codes: Path, corpora: Path, output: Path) -> None:
    changes = training_changes(corpora)
    misspelt = {
        old.lower()
        for old, new in changes
        if not is_listed(old) and OSA.distance(old.lower(), new.lower()) <= 1 + len(old) // 3
    }
    tables = place_tables(scowl, iso_codes, misspelt) | variety_tables(scowl)
    tables |= speller_tables(changes, tables["places"])
    tables["irregular"] = irregular_table()
    tables["rare"] = rare_table(scowl, misspelt, tables)
    tables["abbreviations"] = abbreviation_table(scowl, misspelt)
    tables["sound_alikes"] = sound_alike_table(changes, fce_confusions(corpora))
    tables["articles"] = article_table()
    output.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        text = "".join(f"{key}\t{value}\n" for key, value in rows.items())
        (output / f"{name}.txt.xz").write_bytes(lzma.compress(text.encode("utf-8")))
        print(f"{name}: {len(rows):,} rows")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Builds the word list from SCOWL: `python -m redraft.lab.word_list SCOWL CORPORA OUTPUT`.

SCOWL is the folder of word lists in Debian's `scowl` package. It says what is a word, and the corrected
training text says how common each word is.
"""

import lzma
import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from redraft.errors import RedraftError
from redraft.lab.corpora import read_corpora
from redraft.lexicon.word_list import COMMONEST

SIZES = {"words": 70, "upper": 70, "proper-names": 70, "contractions": 60, "abbreviations": 50}
"""The largest SCOWL size of each category."""
TRUSTED_SIZE = 55
"""A rarer word that is one slip from a common one is left out: from a learner, it is likelier the slip."""
_COMMON_COUNT = 20
_BRITISH = ("british", "british_z", "british_variant_1")
_AMERICAN = ("american", "variant_1")
_TO_AMERICAN = [
    (re.compile(british), american)
    for rule in (
        "our>or (?<=[iy])s(?=[aei])>z (?<=[^aeiou])re(?=s?$|[pg])>er (?<=[^aeiou])r(?=ed$|ing$)>er "
        "ll(?=[eio])>l l(?=ment|ful|s?$)>ll [ao]e>e enc(?=[ei])>ens ogue>og mme(?=s?$)>m (?<=[lmnp])t$>ed "
        "lt$>lled (?<=pract)is>ic (?<=che)que>ck e(?=ment|ing|able)> (?<=shi)pp>p "
        # Stems that differ in ways of their own.
        "^aero>air inium>inum artef>artif ^cos>coz draught>draft grey>gray ^enq>inq ^mum>mom moul>mol "
        "moust>must plough>plow pyj>paj scept>skept sulph>sulf yogh>yog elery>elry storey>story kerb>curb "
        "^tyre>tire ^maths>math amongst>among eciality>ecialty"
    ).split()
    for british, american in [rule.split(">")]
]


def build_word_list(scowl: Path, sentences: Iterable[str]) -> bytes:
    shared, british, american = (_read(scowl, names) for names in (["english"], _BRITISH, _AMERICAN))
    sizes = {**american, **british, **shared}
    sizes = {_unaccented(word): size for word, size in sizes.items()} | sizes
    if not shared:
        raise RedraftError(f"There are no SCOWL word lists in {scowl}")
    variants = dict(_variants(set(british), set(american), set(shared)))
    counts = Counter(
        word for sentence in sentences for word in re.findall(r"[A-Za-z]+(?:'[a-z]+)?", sentence)
    )
    common = [word for word, count in counts.items() if count >= _COMMON_COUNT and word in sizes]
    lines = []
    for word in sorted(sizes, key=lambda word: (word.lower(), word)):
        is_doubtful = sizes[word] > TRUSTED_SIZE and word.islower() and counts[word] < 3
        if is_doubtful and process.extractOne(word, common, scorer=OSA.distance, score_cutoff=1):
            continue
        # Counts are small beside the language, so SCOWL's size gives each word a head start.
        count = counts[word] + {10: 10, 20: 3, 35: 1}.get(sizes[word], 0) * word.islower()
        commonness = min(COMMONEST, 1 + int(math.log(count, 3) + 1e-9)) if count else 0
        lines.append(f"{word}{commonness} {variants.get(word, '')}".rstrip())
    return lzma.compress("\n".join(lines).encode("utf-8"), preset=9 | lzma.PRESET_EXTREME)


def _read(scowl: Path, spellings: Iterable[str]) -> dict[str, int]:
    """Each word of these spellings, with the smallest size that holds it."""
    sizes: dict[str, int] = {}
    for spelling in spellings:
        for category, largest in SIZES.items():
            for path in scowl.glob(f"{spelling}-{category}.*"):
                size = int(path.suffix[1:])
                for word in path.read_text(encoding="utf-8").split() if size <= largest else ():
                    if category == "contractions" or not word.endswith("'s"):
                        sizes[word] = min(size, sizes.get(word, size))
    return sizes


def _unaccented(word: str) -> str:
    """SCOWL has only "café", and "cafe" is as right."""
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def _variants(british: set[str], american: set[str], shared: set[str]) -> Iterator[tuple[str, str]]:
    """Each British spelling with the American one.

    The patterns only propose. SCOWL must mark one of the two as regional, so "four" is no variant of "for".
    """
    british, american = british - shared, american - shared
    for word in british | shared:
        forms = [word]
        for pattern, replacement in _TO_AMERICAN:
            forms += [new for form in forms if (new := pattern.sub(replacement, form)) != form]
        found = [form for form in forms[1:] if form in american or (word in british and form in shared)]
        if found:
            yield word, max(found, key=american.__contains__)


def main(scowl: Path, corpora: Path, output: Path) -> None:
    texts = read_corpora(corpora)
    output.write_bytes(
        build_word_list(scowl, [*(pair.target for pair in texts.wi + texts.fce), *texts.native])
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

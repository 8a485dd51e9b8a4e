"""The lexicon's tables, which `redraft.lab.lexicon` builds."""

import lzma
from functools import cache
from importlib import resources

Table = dict[str, str]


@cache
def table(name: str) -> Table:
    """Each line is a key, a tab and a value. A table is read when it is first needed."""
    packed = (resources.files("redraft_assets") / "lexicon" / f"{name}.txt.xz").read_bytes()
    return dict(line.split("\t") for line in lzma.decompress(packed).decode("utf-8").splitlines())

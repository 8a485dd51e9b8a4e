import json
import lzma

import pytest

from redraft.lab.corpora import NATIVE_VARIED

ESSAY = "My dog like bones. He is verry big and he eat a lot.\n\nWe walk in park every day. I love him."
EDITS = [("like", "likes"), ("verry", "very"), ("eat", "eats"), ("park", "the park")]


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """A few sentences of our own, laid out as the real corpora are."""
    folder = tmp_path_factory.mktemp("corpora")
    edits = [[ESSAY.index(old), ESSAY.index(old) + len(old), new] for old, new in EDITS]
    essays = (json.dumps({"text": ESSAY, "edits": [[0, edits]]}) + "\n") * 3
    native = "The river runs past the old mill. Nobody has worked there for years.\n" * 10
    files = {
        **dict.fromkeys(
            ["wi/A.train.json", "wi/B.train.json", "wi/C.train.json", "fce/fce.train.json"], essays
        ),
        **dict.fromkeys(["native/onestop_advanced.txt", "native/openstax_psychology.txt"], native),
        **{f"native/{name}.txt.xz": native for name in NATIVE_VARIED},
        "tetra/pairs.jsonl.xz": json.dumps({"source": "We make use of it.", "target": "We always use it."}),
        "eracond/all.m2": (
            "S i like   tea\nA 0 1|||R:ORTH|||I|||1|||-NONE-|||0\nA 1 2|||R:VERB|||love|||1|||-NONE-|||1\n"
        ),
        "conll13/revised.official-preprocessed.m2": (
            "S My parents lives in a village .\nA 2 3|||SVA|||live|||REQUIRED|||-NONE-|||0\n\n"
            "S I love my dog .\nA 3 4|||Wci|||cat|||REQUIRED|||-NONE-|||0\n"
        ),
        "jfleg/dev.src": "It was a beutiful day today . \n",
        **{f"jfleg/dev.ref{number}": "It was a beautiful day today . \n" for number in range(4)},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(lzma.compress(text.encode()) if name.endswith(".xz") else text.encode())
    return folder

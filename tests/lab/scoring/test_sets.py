import json

import pytest

from redraft.errors import RedraftError
from redraft.lab.scoring.m2 import TokenEdit, corrections, read_m2
from redraft.lab.scoring.sets import load

M2 = """\
S Owls hunts by nite .
A 1 2|||R:VERB:SVA|||hunt|||REQUIRED|||-NONE-|||0
A 3 4|||UNK|||nite|||REQUIRED|||-NONE-|||0
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1

S Owls sleep .

S Owls do do fly .
A 1 2|||U:VERB||||||REQUIRED|||-NONE-|||1
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_sentences_annotators_are_those_with_a_line_for_it(tmp_path):
    hunts, sleep, fly = read_m2(write(tmp_path / "owls.m2", M2))
    assert hunts.tokens == ("Owls", "hunts", "by", "nite", ".")
    assert [len(annotation) for annotation in hunts.annotations] == [2, 0]
    assert sleep.annotations == ((),)
    assert fly.annotations == ((TokenEdit(1, 2, "", "U:VERB"),),)


def test_an_uncorrected_error_is_no_correction(tmp_path):
    annotation = read_m2(write(tmp_path / "owls.m2", M2))[0].annotations[0]
    assert [edit.key for edit in corrections(annotation)] == [(1, 2, "hunt")]


def test_a_damaged_line_is_named(tmp_path):
    with pytest.raises(RedraftError, match=r"Line 2 of .*owls\.m2"):
        read_m2(write(tmp_path / "owls.m2", "S Owls sleep .\nA 1|||Vt\n"))


@pytest.mark.parametrize(("name", "cause"), [("conll13", "Cannot read"), ("conll15", "no set named conll15")])
def test_a_set_that_is_not_there_is_refused(tmp_path, name, cause):
    with pytest.raises(RedraftError, match=cause):
        load(tmp_path, name)


def test_the_essay_settles_hyphens_but_not_the_spacing_of_commas(tmp_path):
    for level in "ABC":
        write(
            tmp_path / f"wi/{level}.dev.json",
            json.dumps({"text": "Hi.\nA barn-owl - it’s shy ,I can not lie."}),
        )
        write(
            tmp_path / f"wi/{level}.dev.gold.bea19.m2",
            "S A barn - owl - it 's shy , I can not lie .\n\nS It is n't in the essay .\n",
        )
    examples = load(tmp_path, "wi-dev")
    assert [example.level for example in examples] == list("AABBCC")
    assert examples[0].text == "A barn-owl - it's shy, I can not lie."
    assert examples[1].text == "It isn't in the essay."


def test_jfleg_has_four_references_of_the_same_length_as_its_source(tmp_path):
    write(tmp_path / "jfleg/dev.src", "Owls hunts . \n")
    for number in range(4):
        write(tmp_path / f"jfleg/dev.ref{number}", f"{number} owls hunt . \n")
    (example,) = load(tmp_path, "jfleg-dev")
    assert example.text == "Owls hunts."
    assert [reference[0] for reference in example.references] == list("0123")

    write(tmp_path / "jfleg/dev.ref2", "")
    with pytest.raises(RedraftError, match="ref2 has 0 lines for 1"):
        load(tmp_path, "jfleg-dev")

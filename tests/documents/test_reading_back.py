"""A file that would not say what was meant never replaces one that does."""

import pytest

from redraft.documents import EncodingTooNarrow, open_document, rewriting
from redraft.documents.marked_word import Mark, write_marked
from redraft.errors import RedraftError
from redraft.text.spans import Span

from .samples import ESSAY, RICH, essay


@pytest.mark.parametrize("kind", RICH)
@pytest.mark.parametrize(("old", "new"), [("went", "gone"), ("sea. We", "sea.\n\nWe"), (".  I", ". I")])
def test_a_fault_in_saving_keeps_the_original(kind, old, new, tmp_path, monkeypatch):
    document = essay(kind).save(ESSAY, tmp_path / f"essay.{kind}")
    rewrite = rewriting.rewrite
    monkeypatch.setattr(rewriting, "rewrite", lambda body, text: rewrite(body, text.replace(old, new)))
    with pytest.raises(RedraftError, match="nothing was written"):
        document.save(ESSAY.replace("goed", "went"), document.path)
    assert document.path.read_bytes() == document.source


def test_an_encoding_that_swaps_a_letter_is_too_narrow(tmp_path):
    path = tmp_path / "essay.txt"
    path.write_bytes(b"It costs 5.")
    with pytest.raises(EncodingTooNarrow, match="shift_jis"):
        open_document(path, "shift_jis").save("It costs ¥5.", path)
    assert path.read_bytes() == b"It costs 5."


def test_a_fault_in_marking_writes_no_copy(tmp_path, monkeypatch):
    monkeypatch.setattr("redraft.documents.marked_word.spelled", lambda text: [])
    with pytest.raises(RedraftError, match="student's words"):
        write_marked(essay("docx"), [Mark(Span(0, 2), "", "Our")], tmp_path / "marked.docx", author="T")
    assert list(tmp_path.iterdir()) == []

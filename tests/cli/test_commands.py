"""The command line's contract, run in this process so that the real models are loaded once."""

import io
import json
import sys
from types import SimpleNamespace

import pytest

import redraft
from redraft import cli
from redraft.documents import ASIDES, INSERTED_FILES, open_document

from ..documents.pdfs import pdf_file
from ..documents.samples import word_file

WRONG, RIGHT = "I have three cat.", "I have three cats."


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = cli.run(list(arguments))
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(status=status, out=out.decode(), err=err.decode())

    return run


@pytest.fixture
def loaded(run, checker, monkeypatch):
    monkeypatch.setattr(redraft, "Checker", lambda device, progress: checker)
    return run


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["check", "absent.txt"], "absent.txt"),
        (["check", "two\nlines\x1b[2J.txt"], "two lines�[2J.txt"),
        (["check", "."], "."),
        (["check", "picture.txt"], "picture.txt"),
        (["check", "essay.txt", "--encoding", "klingon"], "klingon"),
        (["check", "essay.txt", "--tau", "nan"], "--tau"),
        (["check", "essay.txt", "--colour"], "--colour"),
        (["check"], "FILE"),
        (["correct", "essay.txt", "--degree", "5"], "--degree"),
        (["correct", "essay.txt", "-n", "0"], "-n"),
        (["correct", "essay.txt", "-o", "absent/out.txt"], "out.txt"),
        (["correct", "essay.txt", "-o", "out.pdf"], "out.pdf"),
        (["review", "absent", "--output", "marked"], "absent"),
        (["review", "."], "--output"),
        (["models", "fetch", "--to", "essay.txt"], "essay.txt"),
        (["dance"], "dance"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(run, tmp_path, monkeypatch, arguments, named):
    # None of them should wait for the models.
    monkeypatch.delattr("redraft.checker.Checker._sentences")
    (tmp_path / "essay.txt").write_text(WRONG)
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 9)
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    [line] = result.err.splitlines()
    assert line.startswith("redraft: ") and named in line and "Unexpected" not in line


def test_endless_input_is_refused(run):
    result = run("check", "-", stdin=b"word " * 3_000_000)
    assert result.status == 2 and "standard input is too large" in result.err


def test_the_lab_says_what_it_lacks(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "redraft.lab.cli", None)
    result = run("lab", "train")
    assert result.status == 2 and "[lab]" in result.err


def test_the_lab_gets_its_own_options(run):
    result = run("lab", "--help")
    assert result.status == 0 and "train" in result.out and "evaluate" in result.out


def test_status_downloads_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODELS", str(tmp_path / "stick"))
    assert "not yet in" in run("models", "status").out
    assert not (tmp_path / "stick").exists()


def test_check_gives_offsets_in_code_points_after_the_byte_order_mark(loaded):
    text = f"We won 🎉.\r\n\r\n{WRONG}\r\n"
    result = loaded("check", "-", "--format", "json", stdin=text.encode("utf-8-sig"))
    answer = json.loads(result.out)
    [finding] = answer["findings"]
    assert (result.status, answer["text"], answer["unchecked"]) == (1, text, [])
    assert text[finding["start"] : finding["end"]] == finding["text"] == "cat"
    assert (finding["type"], finding["suggestions"][0]) == ("R:NOUN:NUM", "cats")
    assert finding["score"] > 0 and finding["message"]


@pytest.mark.parametrize("text", [RIGHT, "", " \n"])
def test_a_clean_essay_says_nothing_found(loaded, text):
    result = loaded("check", "-", stdin=text.encode())
    assert (result.status, result.out) == (0, "Nothing found.\n")


def test_the_dictionary_s_threshold_is_passed_on(loaded):
    def status(tau):
        return loaded("check", "-", "--detector", "dictionary", "--tau", tau, stdin=WRONG.encode()).status

    assert (status("1"), status("1e30")) == (1, 0)


def test_plain_correct_changes_the_errors_and_no_other_byte(loaded):
    text = "My “Pets”\r\n\r\n\t{}  It’s\u00a0fun. \r\n\r\n"
    result = loaded("correct", "-", "--degree", "1", stdin=text.format(WRONG).encode())
    assert (result.status, result.out, result.err) == (0, text.format(RIGHT), "")


def test_with_lines_every_line_that_is_not_blank_is_a_sentence(loaded):
    lines = [f"{WRONG} {RIGHT}", "", "饺子", "and so on"]
    options = "--lines", "--format", "json", "-n", "3", "--degree", "2"
    answer = json.loads(loaded("correct", "-", *options, stdin="\n".join(lines).encode()).out)
    found = [answer["text"][each["start"] : each["end"]] for each in answer["sentences"]]
    assert found == list(filter(None, lines))
    assert all(1 <= len(each["candidates"]) <= 3 for each in answer["sentences"])
    candidate = answer["sentences"][0]["candidates"][0]
    assert candidate.keys() >= {"text", "degree", "score", "edits"} and candidate["degree"] == 2
    assert candidate["edits"][0].keys() >= {"start", "end", "replacement", "type"}


def test_output_keeps_the_file_s_encoding_and_line_ends(loaded, tmp_path):
    text = "The café is closed.\r\n\r\n{}\r\n"
    (tmp_path / "essay.txt").write_bytes(text.format(WRONG).encode("cp1252"))
    result = loaded("correct", "essay.txt", "--encoding", "cp1252", "--degree", "1", "-o", "essay.txt")
    assert (result.status, result.out, result.err) == (0, "", "")
    assert (tmp_path / "essay.txt").read_bytes() == text.format(RIGHT).encode("cp1252")


def test_output_can_be_a_word_file(loaded, tmp_path):
    assert loaded("correct", "-", "-o", "essay.docx", stdin=WRONG.encode()).status == 0
    assert open_document(tmp_path / "essay.docx").text == RIGHT


def test_review_marks_a_folder_and_names_what_it_skips(loaded, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "Mina.txt").write_text(WRONG)
    (tmp_path / "class" / "broken.docx").write_text("not a Word file")
    result = loaded("review", "class", "--output", "marked")
    assert result.status == 0 and "broken.docx" in result.err
    assert {path.suffix for path in (tmp_path / "marked").iterdir()} >= {".docx", ".pdf", ".html", ".csv"}


@pytest.mark.parametrize("command", ["check", "correct"])
def test_words_in_a_text_box_are_said_to_be_unchecked(run, tmp_path, command):
    box = f"<w:txbxContent><w:p><w:r><w:t>{WRONG}</w:t></w:r></w:p></w:txbxContent>"
    word_file(tmp_path / "poster.docx", f"<w:p><w:r><w:pict>{box}</w:pict></w:r></w:p>")
    result = run(command, "poster.docx")
    assert (result.status, result.err) == (0, f"redraft: poster.docx: {ASIDES}\n")
    assert json.loads(run(command, "poster.docx", "--format", "json").out)["unchecked"][0]["reason"] == ASIDES


def test_text_from_an_inserted_file_is_said_to_be_unchecked(run, tmp_path):
    word_file(tmp_path / "export.docx", "<w:altChunk/>")
    assert INSERTED_FILES in run("check", "export.docx").out
    for command in ("check", "correct"):
        result = json.loads(run(command, "export.docx", "--format", "json").out)
        assert {"start": 0, "end": 0, "reason": INSERTED_FILES} in result["unchecked"]


def test_a_pdf_is_checked_and_its_scanned_page_is_listed_once(loaded, tmp_path):
    pdf_file(tmp_path / "essay.pdf", WRONG, None)
    result = json.loads(loaded("check", "essay.pdf", "--format", "json").out)
    assert [finding["text"] for finding in result["findings"]] == ["cat"]
    assert [span["reason"][:19] for span in result["unchecked"]] == ["Page 2 is a picture"]


def test_a_picture_beside_a_sentence_does_not_stop_its_correction(loaded):
    result = loaded("correct", "-", stdin=f"⟦picture-12⟧ {WRONG}⟦picture-7⟧".encode())
    assert (result.out, result.err) == (f"⟦picture-12⟧ {RIGHT}⟦picture-7⟧", "")


def test_a_sentence_with_a_picture_for_a_word_is_not_corrected(loaded, tmp_path):
    (tmp_path / "essay.html").write_text(f"<p>I pressed the <img src=a.png> for start. {WRONG}")
    assert "picture" in loaded("correct", "essay.html", "-o", "out.txt").err
    assert (tmp_path / "out.txt").read_text("utf-8") == f"I pressed the ⟦picture⟧ for start. {RIGHT}"


def test_a_page_that_is_printed_or_saved_as_a_page_keeps_its_tags(loaded, tmp_path):
    page = '<!doctype html>\n\n<p class="first">{}</p>\n'
    (tmp_path / "essay.html").write_bytes(page.format(WRONG).encode())
    loaded("correct", "essay.html", "-o", "out.html")
    assert (tmp_path / "out.html").read_bytes().decode() == page.format(RIGHT)
    assert loaded("correct", "essay.html").out == page.format(RIGHT)

import csv
import io
import zipfile
from dataclasses import replace
from pathlib import Path

import lxml.html
import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from redraft.classroom import decisions, export_folder, export_names
from redraft.classroom.exports import m2, pages, spreadsheet
from redraft.classroom.exports.feedback import feedback
from redraft.classroom.exports.pieces import excerpt, pieces
from redraft.classroom.folder import list_essays
from redraft.classroom.review import Mark, with_marks
from redraft.classroom.settings import Settings
from redraft.documents import open_document
from redraft.errors import Cancelled, RedraftError
from redraft.text.edits import apply_edits

from ..documents.samples import office
from .essays import HOLIDAY, checked, confirmed, decided, essay, hand_in, on_disk, unchecked

ATTACK = '=SUM(A1) is [no>not a] formula. <script>alert("x")</script> [is>was] no tag & more.'


def half_marked():
    review = decided(checked(HOLIDAY), "go", verdict="confirmed", comment="When was this?")
    review = decided(decided(review, "about", verdict="confirmed"), "seeing", verdict="dismissed")
    return structs.replace(review, closing="A lively story.")


def told(review, level="corrections", confirmed_only=False):
    return feedback(review, Settings(), level, confirmed_only)


def pdf_text(data):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages).split())


def rows(*essays):
    data = spreadsheet.findings_csv(essays, Settings())
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def already_checked(text, **options):
    pytest.fail("The saved check should have been used.")


def everything_in(path):
    if path.suffix == ".pdf":
        return pdf_text(path.read_bytes())
    if path.suffix == ".html":
        return lxml.html.parse(path).getroot().body.text_content()
    with zipfile.ZipFile(path) as archive:
        return (archive.read("word/document.xml") + archive.read("word/comments.xml")).decode()


@pytest.mark.parametrize("level", ["codes", "hints", "corrections"])
def test_each_level_gives_away_only_what_it_should(tmp_path, level):
    hand_in(tmp_path, "ana.txt", half_marked())
    export_folder(tmp_path, tmp_path / "out", already_checked, level=level)
    for suffix in (".docx", ".pdf", ".html"):
        content = everything_in(tmp_path / "out" / f"ana.marked{suffix}")
        for always in ("T: Verb tense", "When was this?", "A lively story.", "SP: Spelling (unreviewed)"):
            assert always in content
        assert "Verb tense (unreviewed)" not in content
        assert ("Read this part aloud." in content) == (level == "hints")
        assert ("went" in content) == (level == "corrections")
        assert "to seeing" not in content


def test_confirmed_only_leaves_out_what_the_teacher_has_not_seen():
    assert [note.words for note in told(half_marked(), confirmed_only=True).notes] == ["go", "about "]


@pytest.mark.parametrize("change", [{"correction": "drove"}, {"code": "word"}])
def test_our_explanation_is_dropped_when_the_teacher_disagrees_with_it(change):
    assert told(half_marked()).notes[0].advice
    assert not told(decided(half_marked(), "go", **change)).notes[0].advice


def test_an_unchecked_essay_never_looks_clean():
    review = unchecked("He go home.")
    assert b"did not check" in pages.essay_page("Ana", told(review))
    assert b"not checked" in pages.class_page("4B", [essay(review)], Settings(), [])
    assert [row["status"] for row in rows(essay(review))] == ["unchecked"]


MARKS = st.lists(
    st.builds(
        lambda start, length, verdict, correction: Mark(start, start + length, verdict, correction),
        st.integers(0, 28),
        st.integers(1, 9),
        st.sampled_from(["confirmed", "unreviewed"]),
        st.sampled_from([None, "", "x", "a b ", ",", " so", "|"]),
    ),
    max_size=6,
)
TEXT = "We don't go, 🎉 today.\r\nIt is so big. Yes."


@given(MARKS)
def test_the_pieces_add_up_to_the_original_and_to_the_corrected_text(marks):
    result = told(with_marks(unchecked(TEXT), marks))
    parts = list(pieces(result))
    assert "".join(part.text for part in parts if part.role not in ("inserted", "tag", "caret")) == TEXT
    accepted = "".join(part.text for part in parts if part.role not in ("deleted", "tag", "caret"))
    assert accepted == apply_edits(TEXT, [note.edit for note in result.notes if note.edit])
    assert sorted(part.note.number for part in parts if part.role == "tag") == [
        n.number for n in result.notes
    ]
    for note in result.notes:
        own = "".join(part.text for part in excerpt(result, note) if part.role not in ("inserted", "caret"))
        assert own.strip("… ") in TEXT


def test_text_and_names_stay_text_in_a_page():
    name = '<img src=x onerror="a">.txt'
    review = decided(confirmed(ATTACK), "no", comment="</div><iframe>")
    one = pages.essay_page(name, told(review))
    for page in (one, pages.class_page(name, [essay(review, name)], Settings(), [name])):
        root = lxml.html.fromstring(page.decode())
        assert not root.xpath("//script | //img | //iframe | //link | //*[@src]")
        assert '<script>alert("x")</script>' in root.text_content()
        assert name in root.text_content()


def test_text_and_names_stay_text_in_a_spreadsheet():
    review = decided(confirmed(ATTACK), "no", comment=' +1, "yes"\nreally', correction="-ing")
    first, second = rows(essay(review, "@ana.txt"))
    assert (first["essay"], first["sentence"][:9], first["correction"]) == ("'@ana.txt", "'=SUM(A1)", "'-ing")
    assert first["comment"] == '\' +1, "yes"\nreally'
    assert second["text"] == "is"


def test_the_spreadsheet_lists_every_finding_with_its_status():
    found = [
        (row["text"], row["status"], row["code"], row["correction"]) for row in rows(essay(half_marked()))
    ]
    assert found == [
        ("go", "confirmed", "T", "went"),
        ("recieved", "unreviewed", "SP", "received"),
        ("about ", "confirmed", "Prep", "(delete)"),
        ("seeing", "dismissed", "Prep", "to seeing"),
    ]


def test_m2_holds_the_settled_sentences_only():
    blocks = m2.confirmed_m2([essay(half_marked()), essay(checked("Not opened."))], Settings()).decode()
    assert (
        "S Last summer we go to the sea .\nA 3 4|||R:VERB:TENSE|||went|||REQUIRED|||-NONE-|||0\n\n"
        "S We discussed about the weather .\nA 2 3|||U:PREP||||||REQUIRED|||-NONE-|||0\n\n"
        "S I am looking forward seeing it again .\nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0\n\n"
    ) in blocks
    assert "Not opened" not in blocks
    assert "recieved" not in blocks
    assert "Everyone" not in blocks
    assert b"S Everyone was happy .\nA -1 -1" in m2.confirmed_m2([essay(confirmed(HOLIDAY))], Settings())


def test_m2_splits_contractions_and_follows_the_teachers_code():
    review = decided(confirmed("He [don't>doesn't] want [go>to go M:PREP] [there]."), "go", code="verb-form")
    lines = m2.confirmed_m2([essay(review)], Settings()).decode().strip().split("\n")
    assert [line.split("|||REQ")[0] for line in lines] == [
        "S He do n't want go there .",
        "A 1 2|||R:OTHER|||does",
        "A 4 4|||M:VERB:FORM|||to",
        "A 5 6|||UNK|||there",
    ]


@given(MARKS)
def test_applying_the_m2_edits_gives_the_corrected_text(marks):
    review = checked(TEXT)
    review = decisions.confirm(review, [*marks, Mark(39, 40, correction="e!")]).applied(review)
    words = []
    for block in m2.confirmed_m2([essay(review)], Settings()).decode().strip().split("\n\n"):
        tokens = block.split("\n")[0].split()[1:]
        for line in reversed(block.split("\n")[1:]):
            span, name, correction, *rest = line.split("|||")
            assert rest == ["REQUIRED", "-NONE-", "0"]
            if name not in ("noop", "UNK"):
                tokens[slice(*map(int, span.split()[1:]))] = correction.split()
        words += tokens
    expected = apply_edits(TEXT, [note.edit for note in told(review, confirmed_only=True).notes if note.edit])
    assert "".join(words) == "".join(expected.split())


def test_essays_with_like_names_get_different_exports():
    files = [Path(name) for name in ("ana.txt", "ana.docx", "Ana.txt", "ana.txt.md", "ben.txt")]
    stems = export_names.stems(files)
    assert len({stem.casefold() for stem in stems.values()}) == len(set(files))  # Windows has one Ana.
    assert stems[Path("ben.txt")] == "ben.marked"


def test_exporting_into_the_folder_changes_no_original_and_adds_no_essay(tmp_path):
    hand_in(tmp_path, "ana.txt", confirmed(HOLIDAY))
    for name, data in {"broken.docx": b"PK\x03\x04 cut", "empty.txt": b" \n", "marks.xlsx": b"1"}.items():
        (tmp_path / name).write_bytes(data)
    before = {path: path.read_bytes() for path in list_essays(tmp_path)}
    report = export_folder(tmp_path, tmp_path, already_checked)
    assert {path: path.read_bytes() for path in list_essays(tmp_path)} == before
    assert (report.essays, len(report.written)) == (1, 11)
    assert [line.split()[1] for line in report.warnings] == ["broken.docx", "empty.txt", "marks.xlsx"]


def test_a_folder_with_no_essay_is_an_error(tmp_path):
    with pytest.raises(RedraftError, match="no essay"):
        export_folder(tmp_path, tmp_path / "out", already_checked)
    assert not list(tmp_path.iterdir())


def test_an_export_can_be_cancelled_between_essays(tmp_path):
    for name in ("ana.txt", "ben.txt"):
        hand_in(tmp_path, name, confirmed(HOLIDAY))

    def stop(step, done, total):
        if step.startswith("Writing") and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        export_folder(tmp_path, tmp_path / "out", already_checked, stop)
    assert {path.name.split(".")[0] for path in (tmp_path / "out").iterdir()} == {"ana"}


def test_a_returned_word_file_opens_with_the_teachers_comments(tmp_path):
    hand_in(tmp_path, "ana.txt", half_marked())
    export_folder(tmp_path, tmp_path / "out", already_checked, level="codes", confirmed_only=True)
    returned = open_document(tmp_path / "out" / "ana.marked.docx")
    assert returned.text == half_marked().text
    first = returned.comments[1]
    assert (first.span.of(returned.text), first.text) == ("go", "T: Verb tense\nWhen was this?")


def test_a_new_essay_is_checked_by_the_models_once(tmp_path, checker):
    (tmp_path / "ana.md").write_text("# My day\n\nYesterday I **recieved** a letter from my friend.\n")
    export_folder(tmp_path, tmp_path / "out", checker.check)
    review = on_disk(tmp_path, "ana.md")
    assert ("recieved", "received") in [(mark.of(review.text), mark.correction) for mark in review.marks]
    export_folder(tmp_path, tmp_path / "out", already_checked)
    assert "recieved" in (tmp_path / "out" / export_names.FINDINGS).read_text(encoding="utf-8")


@pytest.mark.slow
def test_libreoffice_reads_no_formula_in_the_spreadsheet(tmp_path):
    review = confirmed(ATTACK)
    review = with_marks(review, [replace(review.marks[0], comment="Привет, “да”")])
    (tmp_path / "class.csv").write_bytes(spreadsheet.findings_csv([essay(review, "=1+1")], Settings()))
    (tmp_path / "control.csv").write_text("=1+1")
    files = tmp_path / "class.csv", tmp_path / "control.csv"
    office(tmp_path, "--infilter=CSV:44,34,76", "--convert-to", "fods", "--outdir", tmp_path, *files)
    assert "table:formula=" in (tmp_path / "control.fods").read_text(encoding="utf-8")
    sheet = (tmp_path / "class.fods").read_text(encoding="utf-8")
    assert "table:formula=" not in sheet
    assert "=SUM(A1) is no formula." in sheet
    assert "<text:p>Привет, “да”</text:p>" in sheet

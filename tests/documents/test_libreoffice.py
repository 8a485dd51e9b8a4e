"""LibreOffice writes the files that we read, and judges the files that we write."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest

from redraft.documents import decode_text, new_document, open_document
from redraft.documents.marked_word import Mark, write_marked
from redraft.errors import RedraftError
from redraft.text.sentences import find_sentences
from redraft.text.spans import Span

from .samples import ESSAY, FILES, RICH, essay, long_essay, office, retyped, word_file
from .word_xml import BOUND, control, field, paragraph, run

pytestmark = pytest.mark.slow

# The command line can neither accept nor reject changes, so a macro does.
MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Sub Settle(address, command, target)
  document = StarDesktop.loadComponentFromURL(address, "_blank", 0, Array())
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  dispatcher.executeDispatch(document.CurrentController.Frame, ".uno:" + command, "", 0, Array())
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "FilterName" : options(0).Value = "writer8"
  document.storeToURL(target, options())
  document.close(True)
End Sub
Sub Protect(address, filter, target)
  document = StarDesktop.loadComponentFromURL(address, "_blank", 0, Array())
  Dim options(1) As New com.sun.star.beans.PropertyValue
  options(0).Name = "FilterName" : options(0).Value = filter
  options(1).Name = "Password" : options(1).Value = "secret"
  If filter &lt;&gt; "writer8" Then
    Dim key(1) As New com.sun.star.beans.NamedValue
    key(0).Name = "OOXPassword" : key(0).Value = "secret"
    key(1).Name = "CryptoType" : key(1).Value = "Standard"
    options(1).Name = "EncryptionData" : options(1).Value = key()
  End If
  document.storeToURL(target, options())
  document.close(True)
End Sub
</script:module>"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("libreoffice")
    office(home, "--terminate_after_init")
    (home / "profile/user/basic/Standard/Module1.xba").write_text(MACRO)
    return home


def macro(home, name, source, argument, target):
    office(home, f'macro:///Standard.Module1.{name}("{source.as_uri()}","{argument}","{target.as_uri()}")')
    return target


def converted(home, paths, kind, folder):
    office(home, "--convert-to", kind, "--outdir", folder, *paths)
    return [folder / f"{path.stem}.{kind.partition(':')[0]}" for path in paths]


@pytest.mark.parametrize("kind", RICH)
def test_the_same_essay_reads_the_same_in_each_format(kind, home, tmp_path):
    (path,) = converted(home, [FILES / "essay.fodt"], kind, tmp_path)
    document = open_document(path)
    assert (document.text, document.comments) == (ESSAY, essay(kind).comments)


def test_an_old_word_file_gets_advice(home, tmp_path):
    (path,) = converted(home, [FILES / "essay.odt"], "doc", tmp_path)
    with pytest.raises(RedraftError, match=r"save it as \.docx"):
        open_document(path)


@pytest.mark.parametrize("kind", ["pdf", "rtf", "html"])
def test_an_export_has_the_sentences_of_its_essay(kind, home, tmp_path):
    essay = new_document().save(long_essay(Random(0), 30), tmp_path / "long.docx")
    (path,) = converted(home, [essay.path], kind, tmp_path)
    exported, written = (find_sentences(one.text) for one in (open_document(path), essay))
    assert [one.text for one in exported] == [one.text for one in written]


@pytest.mark.parametrize(("kind", "filter_name"), [("docx", "MS Word 2007 XML"), ("odt", "writer8")])
def test_a_password_is_named(kind, filter_name, home, tmp_path):
    source = Path(shutil.copy(FILES / "essay.odt", tmp_path))
    with pytest.raises(RedraftError, match="has a password"):
        open_document(macro(home, "Protect", source, filter_name, tmp_path / f"locked.{kind}"))


@pytest.mark.parametrize("kind", RICH)
def test_libreoffice_reads_what_was_typed(kind, home, tmp_path):
    saved = []
    for seed in range(12):
        document = essay(kind) if seed else new_document()
        # The field is left alone, since LibreOffice fills it in again.
        before, field, after = ESSAY.partition("page 1.")
        text = retyped(before, Random(seed), 4) + field + retyped(after, Random(seed), 4)
        saved.append(document.save(text, tmp_path / f"{seed}.{kind}"))
    copies = converted(home, [document.path for document in saved], "odt", tmp_path / "again")
    for document, path in zip(saved, copies, strict=True):
        copy = open_document(path)
        # LibreOffice adds an empty paragraph after a table that ends the file.
        assert copy.text.rstrip("\n") == document.text.rstrip("\n")
        assert len(copy.comments) == len(document.comments)


@pytest.mark.parametrize("kind", ["txt", *RICH])
def test_rejecting_gives_the_original_and_accepting_the_correction(kind, home, tmp_path):
    document = decode_text(ESSAY.encode(), "essay.txt") if kind == "txt" else essay(kind)
    changes = {
        "goed": "went",
        "a old": "an old",
        "long beach": "beach,",
        "We was": "We were",
        "cream": "cream.",
    }
    marks, corrected = [], ESSAY
    for old, new in changes.items():
        marks.append(Mark(Span(ESSAY.index(old), ESSAY.index(old) + len(old)), f"Not {old}.", new))
        corrected = corrected.replace(old, new)
    path = tmp_path / "marked.docx"
    write_marked(document, marks, path, author="Ms Lee", closing="Well done.")

    accepted = open_document(macro(home, "Settle", path, "AcceptAllTrackedChanges", tmp_path / "yes.odt"))
    assert accepted.text == corrected
    assert ("went", "Not goed.") in [(one.span.of(corrected), one.text) for one in accepted.comments]
    rejected = open_document(macro(home, "Settle", path, "RejectAllTrackedChanges", tmp_path / "no.odt"))
    # The Word original has tracked changes of its own, which are rejected with ours.
    original = ESSAY.replace("weather was very", "dreadful weather was") if kind == "docx" else ESSAY
    assert re.sub(r"page \d", "page 1", rejected.text) == original  # LibreOffice fills the field in again.


def test_libreoffice_keeps_the_words_and_comments_of_marked_controls(home, tmp_path):
    kinds = ["", "<w:text/>", BOUND, "<w:comboBox/>"]
    body = "".join(
        paragraph(run("So ") + control(run("he go home"), kind) + run("."))
        + control(paragraph(run("Then he go out.")), kind)
        for kind in kinds
    )
    body += paragraph(run("And ") + control(field("CITATION a", "he go on"), "<w:citation/>") + run("."))
    document, path = open_document(word_file(tmp_path / "form.docx", body)), tmp_path / "marked.docx"
    marks = [Mark(Span(*found.span()), "Agr", "goes") for found in re.finditer("go", document.text)]
    write_marked(document, marks, path, author="Ms Lee")
    copy = open_document(converted(home, [path], "odt", tmp_path)[0])
    assert (copy.text, len(copy.comments)) == (open_document(path).text, len(marks))

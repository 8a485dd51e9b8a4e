"""Files that cannot be read get a plain message, and never a traceback."""

import subprocess
import sys
import tracemalloc
import zipfile
from contextlib import suppress
from random import Random

import pytest
from lxml import etree

from redraft import limits
from redraft.documents import decode_text, new_document, open_document
from redraft.documents.marked_word import Mark, write_marked
from redraft.errors import RedraftError
from redraft.text.spans import Span

from .samples import FILES, RICH, main_member, members, retyped, word_file, write_zip, writer_file

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def refusal(path):
    """The message, having checked that it names the file and cost little memory."""
    tracemalloc.start()
    try:
        with pytest.raises(RedraftError) as error:
            open_document(path)
        assert tracemalloc.get_traced_memory()[1] < 30 * limits.MEGABYTE
    finally:
        tracemalloc.stop()
    assert path.name in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("old.doc", OLD_OFFICE, "save it as .docx"),
        ("renamed.docx", OLD_OFFICE, "save it as .docx"),
        ("secret.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("essay.pdf", b"%PDF-1.7\n", "damaged"),
        ("empty.pdf", b"", "is empty"),
        ("text.pdf", b"Just text.", "not really a .pdf"),
        ("text.rtf", b"Just text.", "not really a .rtf"),
        ("photo.pdf", b"\xff\xd8\xff\xe0" + bytes(50), "picture"),
        ("essay.url", b"[InternetShortcut]\r\nURL=https://example.org", "is a link"),
        ("essay.gdoc", b'{"doc_id": "1"}', "is a link"),
        ("essay.webloc", b"bplist00", "is a link"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
        ("photo.md", b"\xff\xd8\xff\xe0" + bytes(50), "picture"),
        ("noise.txt", Random(0).randbytes(2000), "does not look like text"),
        ("zeros.txt", bytes(2000), "does not look like text"),
        ("text.docx", b"Just text.", ".txt"),
        ("word.txt", (FILES / "essay.docx").read_bytes(), "really a .docx"),
        ("writer.docx", (FILES / "essay.odt").read_bytes(), "really a .odt"),
        ("cut.docx", (FILES / "essay.docx").read_bytes()[:4000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_says_what_to_do(name, data, advice, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert advice in refusal(tmp_path / name)


def test_a_missing_file_and_a_folder(tmp_path):
    assert "Cannot find" in refusal(tmp_path / "gone.txt")
    assert "is a folder" in refusal(tmp_path)


def test_text_is_not_saved_under_the_name_of_a_format_that_we_do_not_write(tmp_path):
    with pytest.raises(RedraftError, match=r"essay\.pdf"):
        new_document().save("Hello.", tmp_path / "essay.pdf")
    assert list(tmp_path.iterdir()) == []


def test_a_huge_text_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(100 * limits.MEGABYTE)
    assert "too large" in refusal(tmp_path / "huge.txt")


def test_too_many_characters_are_refused():
    with pytest.raises(RedraftError, match="standard input is too large"):
        decode_text(b"a " * (limits.MAX_CHARACTERS // 2 + 1), "standard input")


@pytest.mark.parametrize("honest", [True, False])
def test_a_file_that_unpacks_to_far_more_is_refused(honest, tmp_path):
    path = tmp_path / "bomb.docx"
    write_zip(
        path,
        {name: data for name, data in members(FILES / "essay.docx").items() if name != main_member(path)},
    )
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        with file.open(main_member(path), "w") as member:
            for _ in range(200):
                member.write(b" " * limits.MEGABYTE)
        if not honest:
            file.getinfo(main_member(path)).file_size = 1000
    assert ("too large" if honest else "damaged") in refusal(path)


def test_small_xml_that_means_a_great_deal_is_refused(tmp_path):
    spaces = writer_file(tmp_path / "spaces.odt", '<text:p><text:s text:c="999999999999"/></text:p>')
    assert "too large" in refusal(spaces)
    assert "too large" in refusal(word_file(tmp_path / "tags.docx", "<w:p/>" * limits.MAX_XML_TAGS))
    assert "too large" in refusal(word_file(tmp_path / "lines.docx", "<w:p/>" * (limits.MAX_PARAGRAPHS + 1)))


def test_entities_are_not_expanded(tmp_path):
    path = word_file(tmp_path / "entity.docx", "<w:p><w:r><w:t>&a;</w:t></w:r></w:p>")
    xml = b'<!DOCTYPE x [<!ENTITY a "text">]>' + members(path)[main_member(path)]
    assert "damaged" in refusal(write_zip(path, members(path) | {main_member(path): xml}))


def test_a_file_that_a_document_names_is_not_read(tmp_path):
    (other := tmp_path / "other.txt").write_text("A parser that reads this fails on it.")
    path = word_file(tmp_path / "essay.docx", "<w:p/>")
    xml = f'<!DOCTYPE x SYSTEM "{other.as_uri()}">'.encode() + members(path)[main_member(path)]
    with pytest.raises(RedraftError, match="damaged") as error:
        open_document(write_zip(path, members(path) | {main_member(path): xml}))
    assert error.value.__cause__ is None


@pytest.mark.parametrize("kind", RICH)
def test_a_thesis_can_be_saved_opened_and_changed(kind, tmp_path):
    random, path = Random(0), tmp_path / f"thesis.{kind}"
    text = "\n\n".join(" ".join(f"word{random.randrange(5000)}" for _ in range(100)) for _ in range(1000))
    changed = text.replace("word42", "other")
    assert new_document().save(text, path).save(changed, path).text == changed


@pytest.mark.parametrize("kind", ["txt", "md", *RICH])
@pytest.mark.parametrize("unit", ["a", "and so on "], ids=["no space", "no stop"])
def test_a_megabyte_in_one_piece_can_be_saved_opened_and_changed(kind, unit, tmp_path):
    """A quadratic step would never finish."""
    half, path = unit * (limits.MEGABYTE // 2 // len(unit)), tmp_path / f"endless.{kind}"
    changed = f"So{half}*b*{half}c"
    document = new_document().save(half + half, path).save(changed, path)
    assert document.text == changed
    assert len(document.markup(changed)) == (2 if kind == "md" else 0)


@pytest.mark.parametrize("kind", RICH)
def test_damaged_bytes_open_or_are_refused(kind, tmp_path):
    random, path, refused = Random(0), tmp_path / f"fuzzed.{kind}", 0
    for _ in range(150):
        data = bytearray((FILES / f"essay.{kind}").read_bytes())
        for _ in range(random.choice([1, 5])):
            data[random.choice([random.randrange(len(data)), -random.randint(1, 900)])] = random.randrange(
                256
            )
        path.write_bytes(data)
        try:
            assert open_document(path).save("Changed.", path).text.split() == ["Changed."]
        except RedraftError as error:
            assert path.name in str(error)
            refused += 1
    assert 0 < refused < 150


@pytest.mark.parametrize("kind", RICH)
@pytest.mark.parametrize("seed", range(30))
def test_scrambled_xml_loses_no_word(kind, seed, tmp_path):
    random, path = Random(seed), tmp_path / f"fuzzed.{kind}"
    parts = members(FILES / f"essay.{kind}")
    root = etree.fromstring(parts[main_member(path)])
    for _ in range(8):
        one, other = random.sample(list(root[-1].iterdescendants())[1:], 2)
        if random.random() < 0.3:
            one.attrib.clear()
        else:
            with suppress(ValueError):  # An element cannot go inside itself.
                random.choice([other.append, other.addnext])(one)
    document = open_document(write_zip(path, parts | {main_member(path): etree.tostring(root)}))
    marks = [Mark(Span(0, len(document.text) // 2), "Look.")]
    write_marked(document, marks, tmp_path / "marked.docx", author="T")
    text = retyped(document.text, random, 4)
    try:
        assert document.save(text, path).text.split() == text.split()
    except RedraftError as error:
        assert "as .txt" in str(error)
        assert open_document(path).text == document.text


def test_importing_loads_no_document_library():
    heavy = "{'lxml', 'markdown_it', 'charset_normalizer', 'rapidfuzz', 'pypdfium2'}"
    code = f"import sys, redraft.documents; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"

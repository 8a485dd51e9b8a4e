import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.documents import EncodingTooNarrow, decode_text, new_document, open_document
from redraft.documents.plain import with_line_ends
from redraft.errors import RedraftError

TEXT = "My friend’s café is nice – “very nice”.\nIt cost £5.\n"
ENCODINGS = [
    ("utf-8", ""),
    ("utf-8", "\ufeff"),
    ("utf-16-le", "\ufeff"),
    ("utf-16-be", "\ufeff"),
    ("utf-32-le", "\ufeff"),
    ("cp1252", ""),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.txt"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_a_file_keeps_its_encoding_mark_and_line_ends(path, encoding, mark, end):
    path.write_bytes((mark + TEXT.replace("\n", end)).encode(encoding))
    document = open_document(path)
    assert (document.text, document.encoding) == (TEXT.replace("\n", end), encoding)
    document.save(f"{TEXT}More.\n", path)
    assert path.read_bytes() == f"{mark}{TEXT}More.\n".replace("\n", end).encode(encoding)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a",
        "£5",
        "It cost 15€/day.",
        "neigh\xadbour",
        "charset=cp1252 é",
        "I ❤️ 北京 😀😀😀!!!",
        "?!?!?!*** %%% ###",
        "Привет, my friend",
    ],
)
def test_odd_utf8_is_still_utf8(text):
    document = decode_text(text.encode(), "standard input")
    assert (document.text, document.encoding) == (text, "utf-8")


def test_a_stray_control_character_does_not_stop_a_text_opening():
    assert decode_text(f"{TEXT}\0".encode(), "standard input").text == f"{TEXT}\0"


def test_odd_cp1252_is_still_read():
    assert decode_text("¡I don´t¡".encode("cp1252"), "standard input").text == "¡I don´t¡"


def test_mixed_line_ends_stay_with_their_lines():
    original = "one\r\ntwo\nthree\r\nfour\rfive"
    assert (
        with_line_ends("new\n1\ntwo\nthree!\nfour\nfive", original) == "new\r\n1\r\ntwo\nthree!\r\nfour\rfive"
    )


def test_text_that_has_its_own_line_ends_is_saved_as_it_is():
    assert with_line_ends("a\r\nB\nc", "a\r\nb\nc") == "a\r\nB\nc"


@given(st.text("ab \r\n"), st.text("ab \n"))
def test_restoring_line_ends_changes_no_line(original, text):
    assert with_line_ends(text, original).replace("\r\n", "\n").replace("\r", "\n") == text


@given(st.text("ab \r\n"))
def test_an_editors_unchanged_text_gives_the_original(original):
    assert with_line_ends(original.replace("\r\n", "\n").replace("\r", "\n"), original) == original


def test_text_that_does_not_fit_leaves_the_file_alone_until_utf8_is_chosen(path):
    path.write_bytes(TEXT.encode("cp1252"))
    document = open_document(path)
    with pytest.raises(EncodingTooNarrow, match=r"essay\.txt.*'ż'.*UTF-8"):
        document.save("żółw", path)
    assert path.read_bytes() == TEXT.encode("cp1252")
    assert document.save("żółw", path, "utf-8").encoding == "utf-8"
    assert path.read_bytes() == "żółw".encode()


def test_the_user_can_name_the_encoding(path):
    path.write_bytes("My name is Жанна.".encode("cp1251"))
    document = open_document(path, "Windows-1251")
    assert document.text == "My name is Жанна."
    assert document.save("Я", path).source == "Я".encode("cp1251")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("klingon", "no text encoding"), ("hex", "no text encoding"), ("utf-8", "not in the encoding")],
)
def test_a_wrong_encoding_is_named(path, encoding, cause):
    path.write_bytes(TEXT.encode("cp1252"))
    with pytest.raises(RedraftError, match=cause):
        open_document(path, encoding)


def test_characters_that_no_text_file_should_hold_are_announced_and_left_out(path):
    assert "control characters" in new_document().losses("a\0b\ud83d", path)[0]
    assert new_document().save("a\0b\ud83d", path).text == open_document(path).text == "ab"

"""Rich Text, in the ways that Word, WordPad and TextEdit spell it."""

from contextlib import suppress
from random import Random

import pytest

from redraft.documents import decode_text
from redraft.errors import RedraftError

HEAD = (
    r"{\rtf1\ansi\ansicpg1250\deff0{\fonttbl{\f0 Arial;}{\f1\fcharset204{\*\panose 02}Arial Cyr;}"
    r"{\f2\fcharset128 Mincho;}{\f3\fcharset2{\*\panose 05}Symbol;}\f4\fcharset0 Times;}"
    r"{\colortbl;\red0;}{\stylesheet{\s1\outlinelevel0 heading 1;}}{\info{\title Mine}}{\*\generator Pad}"
)
TEXTS = [
    ("One\r\n two\\par Three\\line four\\tab five\\\nSix", "One two\n\nThree\nfour\tfive\n\nSix"),
    (r"\'a3\'f3d\'9f {\f1\'cf\'f0}\'9f \f4\'a3", "Łódź Прź £"),
    (r"{\f2\'93\'8c\'8b\'9e \'95\\}", "東京 表"),
    (r"Pawe\u322? {\uc2\u26481\'93\'8c}\u8217\'92s {\uc0\u233 t}\u233\'e9", "Paweł 東’s été"),
    (r"\u-10179?\u-8694? \u-10179?", "😊"),
    (r"café Pawe\u322? café", "café Paweł café"),
    (r"\ldblquote a\rdblquote \emdash \{b\}\\ to\-gether", "“a”—{b}\\ together"),
    (r"I {\v secret\par }\v too\v0 {\deleted goed}{\revised went} \v a\plain home", "I went home"),
    (r"A{\*\shppict{\pict\pngblip 89504e}}{\nonshppict{\pict 00}}\par {\pict\bin3 }{\}B", "A\n\nB"),
    (r"Press {\pict 0a0b} to start.", "Press ⟦picture⟧ to start."),
    (r"So {\mmath{\*\moMath{\mr x}}{\mmathPict{\pict 00}}} holds.", "So ⟦equation⟧ holds."),
    (r'See {\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul my page}}}.', "See my page."),
    (r'An {\field{\*\fldinst SYMBOL 97 \\f "Symbol"}{\fldrslt}} or {\f3 b} ray', "An α or β ray"),
    (r"I go{\*\atnid T}{\*\annotation Wrong}{\*\bkmkstart a}{\*\unknown{b}}.", "I go."),
]


def read(body):
    return decode_text(f"{HEAD}{body}}}\r\n\0".encode(), "essay.rtf")


@pytest.mark.parametrize(("body", "text"), TEXTS)
def test_the_text_is_what_word_shows(body, text):
    document = read(body)
    assert (document.text, document.has_asides) == (text, False)


def test_headings_items_and_cells_are_known():
    document = read(
        r"\pard\outlinelevel0 we go\par\pard{\listtext\f3\'b7\tab}\ls1 one\par"
        r"\trowd\pard\intbl two\cell\row\pard End."
    )
    assert document.text == "we go\n\none\n\ntwo\n\nEnd."
    assert [span.start for span in document.markup(document.text)] == [5, 7, 12]


@pytest.mark.parametrize(
    "aside",
    [r"{\header Ana\par}", r"{\*\footnote\chftn Note.}", r"{\shp{\*\shpinst{\sp a}{\shptxt Box\par}}}"],
)
def test_words_outside_the_essay_are_left_out_and_noted(aside):
    document = read(f"We {aside}go.")
    assert (document.text, document.has_asides) == ("We go.", True)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("{Cut", "damaged"),
        (r"One} Two\par", "damaged"),
        ("{" * 2000, "damaged"),
        (r"{\pict 00}", "only pictures"),
    ],
    ids=["cut", "closed early", "deep", "photo"],
)
def test_a_file_is_not_read_in_part(body, reason):
    with pytest.raises(RedraftError, match=reason):
        read(body)


def test_damaged_bytes_open_or_are_refused():
    random = Random(0)
    for _ in range(300):
        body = list("".join(body for body, _ in random.sample(TEXTS, 5)))
        for _ in range(4):
            body[random.randrange(len(body))] = random.choice("\\{}-9'u*é ")
        with suppress(RedraftError):
            read("".join(body)).text.encode()

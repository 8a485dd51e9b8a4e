import pytest

from redraft.lexicon.varieties import in_variety, variety_edits
from redraft.text.edits import Edit
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence

MIXED = "Colour fades on my neighbor's grey theater seats."


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("british", "Colour fades on my neighbour's grey theatre seats."),
        ("american", "Color fades on my neighbor's gray theater seats."),
        ("either", MIXED),
    ],
)
def test_text_takes_the_chosen_spelling(spelling, expected):
    assert in_variety(MIXED, spelling) == expected


def test_each_word_is_one_edit():
    reading = reading_of(Sentence(0, "What a flavor!"))
    assert variety_edits(reading, "british") == [Edit(7, 13, "flavour")]
    assert variety_edits(reading, "american") == variety_edits(reading, "either") == []


def test_the_rest_of_the_text_stays_byte_for_byte():
    assert in_variety(" the  center’s ", "british") == " the  centre’s "


@pytest.mark.parametrize(
    "text",
    [
        "We flew over Pearl Harbor.",
        'He wrote, "What a color!"',
        "We read The Color Purple aloud.",
        "Open https://example.org/color now.",
        "I realize that they check the program.",
    ],
)
def test_names_quotations_links_and_shared_spellings_stay(text):
    assert in_variety(text, "british") == text

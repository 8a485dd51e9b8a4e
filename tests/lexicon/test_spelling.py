import pytest

from redraft.lexicon.language import is_english
from redraft.lexicon.spelling import (
    is_foreign,
    is_misspelt,
    is_name,
    is_well_formed,
    is_word,
    near_words,
    same_word,
    stays_well_formed,
)
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def those(test, text):
    reading = reading_of(Sentence(0, text))
    return [word.of(reading.text) for word in reading.words if test(reading, word)]


def test_a_word_is_known_in_its_proper_case():
    assert all(map(is_word, "colour color Colour COLOR London LONDON teacher's aren’t I I'm".split()))
    assert not any(map(is_word, "london colur dont informations".split()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can I borow it on Wendsday?", ["borow", "Wendsday"]),
        ('In Augast we read "the nieghbours".', ["Augast", "nieghbours"]),
        ("Becouse I dont speak english.", ["Becouse", "dont", "english"]),
        ("THANK YOU FOR THE BEAUTIFULL PRESENT", ["BEAUTIFULL"]),
        ("Tuvshin met Mr Singler of the KTH in Oulu.", []),
        ("I apologise for the grey theatre programme on tv at 5 pm.", []),
        ('We say “dziękuję” and eat "tteokbokki".', []),
        ("Open teh.pdf or https://example.org/teh for the 2nd pre-test.", []),
        ("It was an unteachable, cyberlike task.", []),
        ("I misclicked and ordered pho, matcha and injera.", []),
        ("Microplastics harm agroforestry, esp. near the riverways.", []),
        ("We flew from Koria to New Yourk, and Itali was next.", ["Koria", "Yourk", "Itali"]),
        ("Indira and Marta are from Irun.", []),
        ("My aunt OLGA PETROVNA SMIRNOVA cookd for KTH.", ["cookd"]),
        ('He said, "I goed home."', ["goed"]),
    ],
)
def test_only_misspelt_words_are_misspelt(text, expected):
    assert those(is_misspelt, text) == expected


def test_a_word_with_a_doubled_ending_is_malformed():
    assert all(map(is_well_formed, "women's girls' James's guest(s) don't o'clock 'Tom's'".split()))
    assert not any(map(is_well_formed, "women's' men’s’s guests(s) don''t".split()))


@pytest.mark.parametrize(
    ("corrected", "expected"),
    [
        ("The men's coats are wet.", True),
        ("The men's' coats are wet.", False),
        ("The men's coats are are wet.", False),
        ("The men's coats,, are wet.", False),
        ("The men's coatses are wet.", False),
    ],
)
def test_a_correction_may_add_no_fault(corrected, expected):
    assert stays_well_formed("The mens' coats is wet.", corrected) is expected


def test_names_are_told_from_words_with_capitals():
    assert those(is_name, "Mark my words: Tuvshin and I saw Mark in Łódź on Wendsday.") == [
        "Tuvshin",
        "Mark",
        "Łódź",
    ]


def test_a_quoted_word_is_foreign_unless_it_is_a_slip():
    assert those(is_foreign, 'Say "arigato", not "beautifull" or żółty.') == ["arigato", "żółty"]


@pytest.mark.parametrize(
    "pair",
    "colour/color Favourite/Favorite apologised/apologized theatre/theater programme/program grey/gray "
    "learnt/learned travelling/traveling defence/defense pyjamas/pajamas".split(),
)
def test_british_and_american_spellings_are_one_word(pair):
    assert same_word(*pair.split("/"))
    assert same_word(*reversed(pair.split("/")))


@pytest.mark.parametrize(
    "pair", "four/for filled/filed prise/price advise/advice colour/colors colour/Color".split()
)
def test_other_words_are_not(pair):
    assert not same_word(*pair.split("/"))


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("recieve", "receive"),
        ("Wendsday", "Wednesday"),
        ("alot", "a lot"),
        ("dont", "don't"),
        ("FOTOGRAPH", "PHOTOGRAPH"),
    ],
)
def test_the_intended_word_is_near(word, meant):
    assert meant in near_words(word, 3)


def test_nothing_is_near_a_string_of_letters():
    assert near_words("qzxqzxqzxqzx", 3) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mi hermano vive en una casa muy grande.", False),
        ("Je ne sais pas pourquoi il est parti.", False),
        ("Wir haben gestern einen langen Film gesehen.", False),
        ("Huomenna menemme yhdessä kauppaan.", False),
        ("我今天很高兴。", False),
        ("mi famili is veri hapy becos we hav a nyu hause", True),
        ("I like 饺子 and paella.", True),
        ("Juan Carlos de la Vega", True),
        ("OK", True),
        ("🎉", True),
    ],
)
def test_bad_english_is_still_english(text, expected):
    assert is_english(reading_of(Sentence(0, text))) is expected

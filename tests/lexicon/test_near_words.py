import math

import pytest

from redraft.lexicon.near_words import spellings_for
from redraft.lexicon.sound_alikes import sound_alikes


@pytest.mark.parametrize(
    "pair",
    [
        *"becos/because bisikle/bicycle enuf/enough nolij/knowledge restorant/restaurant".split(),
        *"buyed/bought childs/children gooder/better Thinked/Thought sheeps/sheep".split(),
        *"Jappan/Japan Tailand/Thailand Moskow/Moscow portugese/Portuguese".split(),
        *"thats/that's TOMOROW/TOMORROW".split(),
        "ofcourse/of course",
    ],
)
def test_the_intended_word_comes_first(pair):
    written, meant = pair.split("/")
    assert spellings_for(written, 3)[0][0] == meant


def test_priors_are_log_probabilities_in_falling_order():
    priors = [prior for _, prior in spellings_for("wether", 4)]
    assert len(priors) == 4
    assert priors == sorted(priors, reverse=True)
    assert sum(map(math.exp, priors)) == pytest.approx(1)


def test_a_word_is_no_spelling_of_itself():
    assert "garden" not in dict(spellings_for("garden"))


@pytest.mark.parametrize("word", ["", "ab" * 40])
def test_nothing_and_very_long_strings_have_no_spellings(word):
    assert spellings_for(word) == []


@pytest.mark.parametrize("pair", "weak/week their/there its/it's loose/lose quiet/quite Piece/Peace".split())
def test_words_that_sound_alike_name_each_other(pair):
    one, other = pair.split("/")
    assert other in sound_alikes(one)
    assert one in sound_alikes(other)


@pytest.mark.parametrize("pair", "in/on walk/walked colour/color there/the".split())
def test_grammar_varieties_and_typing_slips_are_no_sound_alikes(pair):
    one, other = pair.split("/")
    assert other not in sound_alikes(one)

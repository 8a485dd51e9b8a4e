"""The window on the real models, with errors so plain that any good model mends them."""

import pytest


@pytest.fixture
def learner(arrive, real_engine):
    return arrive(real_engine)


def test_a_plain_error_is_underlined_and_mended_by_the_first_candidate(learner):
    learner.type("He go to school every day.")
    learner.settle()
    assert learner.underlined == ["go"] and "Runs on: CPU" in learner.reads()
    learner.click(learner.cards[0])
    learner.settle()
    assert (learner.text, learner.status) == ("He goes to school every day.", "Nothing found")


def test_an_underline_is_on_its_word_after_emoji_and_offers_the_spelling(learner):
    learner.write("We won 🎉🎉 and it was a beutiful day.")
    learner.click_on("beutiful")
    learner.click("beautiful")
    assert learner.text == "We won 🎉🎉 and it was a beautiful day."


def test_accepting_autos_first_candidate_again_and_again_settles(learner):
    learner.write("Yesterday he go to shop for buy three apple and he dont has no money.")
    seen = [learner.text]
    while learner.session.candidates.offer.candidates[0].edits:
        learner.press("Ctrl+1")
        learner.settle()
        assert learner.text not in seen
        seen.append(learner.text)
        assert len(seen) < 8
    assert len(seen) > 1


def test_another_language_is_not_checked(learner):
    learner.write("Hola, me llamo Ana y tengo un perro muy grande.")
    assert (learner.underlined, learner.status) == ([], "1 sentence not checked")

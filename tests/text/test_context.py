import pytest

from redraft.text.cutting import MAX_CHARACTERS, cut, with_context_trimmed
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span


def contexts(text, **options):
    return [sentence.context for sentence in find_sentences(text, **options)]


def test_the_context_is_the_two_sentences_before_even_across_paragraphs():
    assert contexts("I ran. I fell.\n\nI cried. I left.") == [
        (),
        ("I ran.",),
        ("I ran.", "I fell."),
        ("I fell.", "I cried."),
    ]


def test_lines_have_no_context():
    assert contexts("I ran.\nI fell.", lines=True) == [(), ()]


@pytest.mark.parametrize("before", ["Dear Sir,", "- a red kite"])
def test_a_greeting_or_a_list_item_is_no_context(before):
    assert contexts(f"{before}\n\nI ran home.")[-1] == ()


def test_the_context_has_no_markup():
    assert contexts("I **ran** home. I fell.", markup=[Span(2, 4), Span(7, 9)])[1] == ("I ran home.",)


def test_a_piece_of_a_long_sentence_has_the_pieces_before_it():
    first, second, third = cut(Sentence(0, "we ran, and " * 55 + "we fell.", context=("One.", "Two.")))
    assert first.context == ("One.", "Two.")
    assert (second.context, third.context) == (("Two.", first.text), (first.text, second.text))


def test_too_much_context_is_trimmed_to_the_nearest():
    trimmed = with_context_trimmed(Sentence(0, "Hi.", context=("One.", "Two.", "x" * 999 + " end.")))
    assert trimmed.context[0] == "Two." and trimmed.context[1].endswith(" end.")
    assert len(trimmed.context[1]) == MAX_CHARACTERS

"""Capitals, spaces, hyphens and the apostrophe of short forms."""

from redraft.explain import grammar
from redraft.explain.grammar import opens_sentence
from redraft.explain.parsed import NOTHING, Change, Word, as_written
from redraft.explain.point import Match, point, when

_CAPITALS = "Check the capital letters here."
_NATIONS = """english french spanish german italian chinese japanese korean arabic portuguese russian
    american british european asian african greek turkish polish swiss brazilian mexican indian dutch
    swedish thai latin catalan canadian australian irish scottish vietnamese egyptian"""
_INITIALS = "tv ok pc cd dvd usa uk vip"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _capitalised(change: Change) -> Word:
    """The first word that gains a capital, if nothing else changes."""
    pairs = zip(change.old, change.new, strict=True) if change.was == change.now else ()
    return next((new for old, new in pairs if old.text[0].islower() and new.text[0].isupper()), NOTHING)


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, words))


def _respaced(change: Change) -> bool:
    old, new = ("".join(word.text.lower() for word in side) for side in (change.old, change.new))
    return _letters(old) == _letters(new) != ""


@point(
    title="A capital I",
    message="The pronoun “I” is always a capital letter.",
    hint=_CAPITALS,
    rule="Write “I” as a capital, anywhere in a sentence.",
    exceptions="“Me” and “my” have a small letter, unless they begin a sentence.",
    examples=["My friend and [i>I] play tennis."],
)
def capital_i(change: Change) -> Match:
    return when(_capitalised(change).among("i"))


@point(
    title="A capital to begin a sentence",
    message="{word} begins a sentence, so it starts with a capital letter.",
    hint=_CAPITALS,
    rule="Begin every sentence with a capital letter.",
    exceptions="A comma does not end a sentence, but direct speech after a comma starts with a capital.",
    examples=["[we>We] met at school."],
)
def capital_first(change: Change) -> Match:
    word = _capitalised(change)
    return when(
        opens_sentence(word) or (word.previous.among('" “') and word.previous.previous.among(", :")),
        word=word,
    )


@point(
    title="Capitals for days and months",
    message="Days and months, like {word}, start with a capital letter.",
    hint=_CAPITALS,
    rule="Write days and months with a capital: “Monday”, “July”.",
    exceptions="Seasons have a small letter: “summer”.",
    examples=["See you on [monday>Monday]."],
)
def capital_day(change: Change) -> Match:
    word = _capitalised(change)
    return when(word.lower.removesuffix("s") in f"{grammar.DAYS} {grammar.MONTHS}".split(), word=word)


@point(
    title="Capitals for languages and nationalities",
    message="Languages and nationalities, like {word}, start with a capital letter.",
    hint=_CAPITALS,
    rule="Write languages and nationalities with a capital, as adjectives too: “Italian food”.",
    exceptions="Other school subjects have a small letter: “history”.",
    examples=["I am learning [english>English]."],
)
def capital_language(change: Change) -> Match:
    word = _capitalised(change)
    return when(word.among(_NATIONS), word=word)


@point(
    title="Capitals for names",
    message="{word} is a name or a title here, or part of one, so it has a capital letter.",
    hint=_CAPITALS,
    rule="Names of people, places, events and organisations start with a capital.",
    exceptions="Small words inside a name often do not: “the Tower of London”.",
    examples=["I live in [london>London]."],
)
def capital_name(change: Change) -> Match:
    word = _capitalised(change)
    is_name = word.tagged("NNP NNPS") or (word.text.istitle() and change.last.tagged("NNP NNPS"))
    return when((is_name or word.among("internet")) and not word.among(_INITIALS), word=word)


@point(
    title="Capitals for initials",
    message="{new} is made of initials, so it is written in capital letters.",
    hint=_CAPITALS,
    rule="Write initials in capitals: “TV”, “UK”, “DVD”.",
    exceptions="A few are small: “a.m.”, “e.g.”",
    examples=["I saw it on [tv>TV]."],
)
def capital_initials(change: Change) -> Match:
    return when(change.was == change.now and change.word.among(_INITIALS) and change.word.text.isupper())


@point(
    title="No capital for ordinary words",
    message="{new} is not a name here and does not begin a sentence, so it has a small letter.",
    hint=_CAPITALS,
    rule="Inside a sentence, ordinary words start with a small letter.",
    exceptions="“I”, names, days, months and languages always have a capital.",
    examples=["I love [Summer>summer] and the sea."],
)
def small_letter(change: Change) -> Match:
    pairs = zip(change.old, change.new, strict=True) if change.was == change.now else ()
    word = grammar.first(new for old, new in pairs if old.text.istitle() and new.text == old.text.lower())
    return when(not opens_sentence(word), new=word)


@point(
    title="The apostrophe in short forms",
    message="This is a short form of two words. An apostrophe stands for the missing letters.",
    hint="Check how this word is written. Is something missing?",
    rule="Short forms need an apostrophe: “don't”, “I'm”, “can't”.",
    exceptions="The possessive “its” has none.",
    examples=["I [dont>don't] know."],
)
def short_form_apostrophe(change: Change) -> Match:
    is_short = "'" in change.last.text.replace("’", "'") and change.last.tagged("RB MD VBP VBZ VBD PRP")
    return when(_respaced(change) and is_short and as_written(change.old).isalpha())


@point(
    title="Hyphens in numbers",
    message="When a number from 21 to 99 has two words, a hyphen joins them.",
    hint="How are the two parts of this number joined?",
    rule="Write “twenty-one” and “forty-five” with a hyphen.",
    exceptions="“Two hundred” has none.",
    examples=["She is [twenty one>twenty-one]."],
)
def number_hyphen(change: Change) -> Match:
    return when(change.adds("-") and change.before.among(_TENS))


@point(
    title="Hyphens before a noun",
    message="These words work together to describe {noun}, so a hyphen joins them.",
    hint="These words describe {noun} together. How do you show that?",
    rule="Join words with a hyphen when they make one adjective before a noun: “a well-known writer”.",
    exceptions="After the noun there is often none: “She is well known.”",
    examples=["He is a [well known>well-known] actor."],
)
def adjective_hyphen(change: Change) -> Match:
    noun = grammar.noun_from(change.after)
    is_tight = change.word.span.end == change.after.span.start
    return when(change.adds("-") and is_tight and noun is not change.after, noun=noun)


@point(
    title="Written as one word",
    message="In this meaning, {new} is written as one word.",
    hint="Is this one word or two?",
    rule="Some words are written together: “another”, “cannot”, “everyone”, “myself”, “weekend”.",
    exceptions="Two words can mean something else: “maybe”, but “it may be true”.",
    examples=["I did it [my self>myself]."],
)
def one_word(change: Change) -> Match:
    old, new = (as_written(side).lower().strip(" .,:;!?-") for side in (change.old, change.new))
    return when(new.isalpha() and old != new and old.replace(" ", "") == new, new=new)


@point(
    title="Written as separate words",
    message="In this meaning, {new} is written as separate words.",
    hint="Is this one word or two?",
    rule="Some phrases are written apart: “a lot”, “in fact”, “of course”, “every day”.",
    exceptions="“Everyday” is one word when it is an adjective: “everyday life”.",
    examples=["I like it [alot>a lot].", "I run [everyday>every day]."],
)
def separate_words(change: Change) -> Match:
    is_apart = len(change.new) > 1 and all(word.text.isalpha() for word in change.new)
    if change.drops("-") and change.before.span.end < change.after.span.start and not change.after.is_mark:
        was_tight = change.old_word.span.end == change.old_after.span.start
        return when(
            was_tight and change.old_word.span.start == change.old_word.previous.span.end,
            new=[change.before, change.after],
        )
    return when(_respaced(change) and change.old_word and is_apart)


@point(
    title="Words with a hyphen",
    message="In this meaning, {word} is written with a hyphen.",
    hint="How are the parts of this word joined?",
    rule="Some words are written with a hyphen: “make-up”, “part-time”, “good-looking”, “T-shirt”.",
    exceptions="Dictionaries differ on some, such as “email” and “e-mail”.",
    examples=["She never wears [make up>make-up]."],
)
def word_hyphen(change: Change) -> Match:
    word = grammar.through(change.before, change.after)
    return when(change.adds("-") and as_written(word).replace("-", "").isalpha(), word=word)


@point(
    title="Spaces and punctuation",
    message="In English, this mark has no space before it, and one space after it.",
    hint="Check the spaces here.",
    rule="Put no space before a comma, full stop or question mark, and one space after it.",
    exceptions="Numbers and web addresses have no space inside: “3.5”.",
    examples=["Do you like it[ ?>?]"],
)
def space_at_mark(change: Change) -> Match:
    old, new = as_written(change.old), as_written(change.new)
    mark = grammar.first(word for word in change.new if word.among(", . ? ! : ;"))
    is_spacing = change.type == "R:ORTH" and old.replace(" ", "") == new.replace(" ", "")
    return when(is_spacing and mark and mark.span.start == mark.previous.span.end)

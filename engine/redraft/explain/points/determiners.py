"""The words before a noun that the points on articles and on number leave."""

from redraft.explain import grammar
from redraft.explain.grammar import is_plural, noun_from
from redraft.explain.inflection import adds_s
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when

_OWNERS = "my your his her its our their"


@point(
    title="No article before an activity",
    message="{verb} is an activity in general here, so it takes no article.",
    hint="Look at {verb}. Does it need a small word before it?",
    rule="Use no article before an -ing form that names an activity: “I like travelling.”",
    exceptions="Use “the” for a particular one: “the acting in this film”.",
    examples=["Thank you for [the >]helping me."],
)
def no_article_ing(change: Change) -> Match:
    verb = change.after
    is_activity = (
        verb.tagged("VBG NN")
        and verb.lower.endswith("ing")
        and not verb.serves_as("amod compound acomp attr")
    )
    is_thing = verb.lower.endswith(("thing", "morning", "evening", "spring", "king"))
    return when(change.drops("a the") and is_activity and not is_thing, verb=verb)


@point(
    title="No the for something not yet known",
    message="{noun} does not point to something that the reader already knows, so it takes no “the”.",
    hint="Does your reader know which {noun} you mean?",
    rule="Use “the” only when the reader can tell which ones you mean.",
    exceptions="A singular countable noun still needs “a”: “I took a photo.”",
    examples=["At midnight they lit [the >]fireworks."],
)
def no_the_unknown(change: Change) -> Match:
    noun = noun_from(change.after)
    is_bare = (
        noun.tagged("NN NNS")
        and noun.lower.isalpha()
        and not noun.child("det poss")
        and not noun.serves_as("npadvmod")
    )
    is_picked = change.after.among("most next last first") or change.before.among("by via a an the")
    return when(change.drops("the") and is_bare and not is_picked, noun=noun)


@point(
    title="No a before an adjective alone",
    message="{adjective} is an adjective with no noun after it, so it takes no article.",
    hint="Is there a noun after {adjective}?",
    rule="An article belongs to a noun: “It is a big town”, but “It is big.”",
    exceptions="Superlatives keep “the”: “This one is the best.”",
    examples=["My town is [a >]very small."],
)
def no_article_adjective(change: Change) -> Match:
    word = change.after.head if change.after.tagged("RB") else change.after
    is_alone = word.tagged("JJ") and word.serves_as("acomp") and not word.next.is_noun
    return when(change.drops("a an the") and is_alone, adjective=word)


@point(
    title="A or one",
    message="The number is not important here, so use {new} before {noun}, not “one”.",
    hint="Are you counting {noun} here?",
    rule="Use “a” or “an” for any single thing, and “one” only to stress the number.",
    exceptions="Say “one day” in a story, and “one of” before a group.",
    examples=["She works in [one>a] big company."],
)
def a_not_one(change: Change) -> Match:
    return when(change.swaps("one", "a an"), noun=noun_from(change.after))


@point(
    title="A for one thing, some and any for amounts",
    message="{noun} is one countable thing here, so use {new}, not {old}.",
    hint="Is {noun} one thing, or an amount?",
    rule="Use “a” or “an” with a singular countable noun, and “some” or “any” with the others.",
    exceptions="“Any” can mean “it does not matter which”: “Take any seat.”",
    examples=["They came in without [any>a] ticket."],
)
def a_not_any(change: Change) -> Match:
    noun = noun_from(change.after)
    return when(change.swaps("some any", "a an") and grammar.is_counted(noun), noun=noun)


@point(
    title="All or every",
    message="“Every” goes with a singular noun. “All” goes with a plural or uncountable noun.",
    hint="Look at {noun}. Is it singular or plural?",
    rule="Say “every student”, but “all students” or “all the students”.",
    exceptions="“All day” means the whole of one day.",
    examples=["[All>Every] student has a locker."],
)
def all_or_every(change: Change) -> Match:
    noun = noun_from(change.after.next if change.after.among("the my our") else change.after)
    to_all = change.swaps("every each", "all all_the") and is_plural(noun)
    return when(to_all or (change.swaps("all all_the", "every each") and noun.tagged("NN")), noun=noun)


@point(
    title="What or which",
    message="Use “which” to choose from a few known things, and “what” when the choice is open.",
    hint="Are there only a few things to choose from?",
    rule="Ask “What kind of music do you like?”, but “Which of these two songs?”",
    exceptions="Before “of” or “one”, use “which”: “Which one do you want?”",
    examples=["Tell me [which>what] kind of clothes I need."],
)
def what_or_which(change: Change) -> Match:
    is_asking = change.word.serves_as("det") or change.after.is_noun or change.after.among("of one")
    return when(change.swaps("what which", "what which") and is_asking and not change.before.among(","))


@point(
    title="The possessive agrees with the owner",
    message="A possessive agrees with the owner. For the owner of {noun}, that is {new}.",
    hint="Who or what does {noun} belong to?",
    rule="Use “its” for one thing, “their” for several owners, and “our” with “we”.",
    exceptions="“Their” is also used for one person who may be a man or a woman.",
    examples=["Many people care about [his>their] health."],
)
def possessive_agreement(change: Change) -> Match:
    is_slip = {change.was, change.now} == {"our", "your"}
    return when(change.swaps(_OWNERS, _OWNERS) and not is_slip, noun=noun_from(change.after))


@point(
    title="This kind of + singular",
    message="After {cause}, the noun is usually singular.",
    hint="Look at {cause}. Which form of a noun comes after it?",
    rule="Say “this kind of book”, but “these kinds of books”.",
    exceptions="A noun with no singular stays plural: “this kind of clothes”.",
    examples=["I like this kind of [films>film]."],
)
def singular_after_kind(change: Change) -> Match:
    of = change.word.head
    is_kind = of.among("of") and of.previous.among("kind sort type")
    return when(is_kind and adds_s(change.now, change.was), cause=[of.previous, of])


@point(
    title="Two hundred, hundreds of",
    message="After a number such as {cause}, {new} takes no -s.",
    hint="Look at {cause}. Does the next word need its ending?",
    rule="Say “two hundred people” and “five million”, with no -s.",
    exceptions="With no number, say “hundreds of people”.",
    examples=["There are two [hundreds>hundred] students."],
)
def number_without_s(change: Change) -> Match:
    is_number = change.word.among("hundred thousand million billion dozen")
    fits = is_number and change.was in (change.now + "s", change.now + "s of")
    return when(
        fits and (change.before.tagged("CD") or change.before.among("few several")), cause=change.before
    )


@point(
    title="No 's on a describing noun",
    message="{word} only says which kind of {noun} you mean, so it takes no 's.",
    hint="Does {noun} belong to somebody, or is it a kind of thing?",
    rule="Use 's for an owner. To say what kind, put one noun before the other: “a science teacher”.",
    exceptions="Lengths of time take it: “a week's holiday”.",
    examples=["She is my [science's>science] teacher."],
)
def no_possessive(change: Change) -> Match:
    is_dropped = change.drops("'s '") and change.before.is_noun and change.after.is_noun
    return when(is_dropped, word=change.before, noun=noun_from(change.after))


@point(
    title="Singular nouns in fixed phrases",
    message="{phrase} is a fixed phrase, and its noun is singular.",
    hint="This is a fixed phrase. Look at the end of its noun.",
    rule="Some phrases always have a singular noun: “on holiday”, “by car”, “on foot”.",
    exceptions="Say “in the holidays” for the time when schools are closed.",
    examples=["We are on [holidays>holiday] in Greece."],
)
def phrase_with_singular(change: Change) -> Match:
    phrases = "on holiday,on vacation,on foot,by car,by bus,by train,by plane,at sea,no doubt,in detail"
    is_phrase = f"{change.before.lower} {change.now}" in phrases.split(",")
    return when(is_phrase and adds_s(change.now, change.was), phrase=[change.before, change.word])

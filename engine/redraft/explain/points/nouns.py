"""Singular and plural, amounts, and possessives."""

from redraft.explain import grammar
from redraft.explain.grammar import UNCOUNTABLE, first, is_counted, is_plural, noun_from, through
from redraft.explain.inflection import adds_s
from redraft.explain.parsed import NOTHING, Change, Word
from redraft.explain.point import Match, point, when

_SPECIAL = {"child": "children", "man": "men", "woman": "women", "person": "people", "foot": "feet"}
_SPECIAL |= {"tooth": "teeth", "mouse": "mice", "sheep": "sheep", "fish": "fish"}
_MANY = "many several few fewer these those both various numerous different"
_HOW_MANY = "Look at {cause}. Is that one, or more than one?"
_CAN_COUNT = "Can you count {noun} in English?"


def _made_plural(change: Change) -> Word:
    is_same = adds_s(change.was, change.now) or _SPECIAL.get(change.was) == change.now
    return (
        change.word
        if is_same and change.word.tagged("NNS") and not change.word.among("yours others")
        else NOTHING
    )


def _made_singular(change: Change) -> Word:
    is_same = adds_s(change.now, change.was) or _SPECIAL.get(change.now) == change.was
    return change.word if is_same and change.word.tagged("NN") else NOTHING


@point(
    title="Uncountable nouns",
    message="{new} is uncountable here: it cannot be counted, so it has no plural -s.",
    hint="Can you count this noun in English?",
    rule="“Advice”, “information”, “furniture” and “homework” are uncountable. They have no plural.",
    exceptions="To count them, say “a piece of advice” or “two pieces of information”.",
    examples=["She gave me some [advices>advice].", "We have no [evidences>evidence] of that."],
    misses=["I have one [brothers>brother]."],
)
def uncountable_plural(change: Change) -> Match:
    is_mass = change.word.among(UNCOUNTABLE) or change.word.among("work hair damage trouble fruit food")
    is_one = change.word.child("det nummod", "a an one each every another")
    is_mass = is_mass or (change.word.among(grammar.OFTEN_UNCOUNTED) and not change.word.child("det poss"))
    is_mass = is_mass and not change.word.serves_as("compound ROOT")
    return when(adds_s(change.now, change.was) and is_mass and not is_one and not change.word.is_verb)


@point(
    title="Irregular plurals",
    message="This noun has an irregular plural: {new}.",
    hint="Does this noun make its plural in the usual way?",
    rule="Some plurals are special: “children”, “men”, “women”, “people”, “feet”, “lives”, “knives”.",
    exceptions="“Sheep” stays the same in the plural, and “fish” usually does too.",
    examples=["Two [childs>children] were playing.", "It changed our [lifes>lives]."],
)
def irregular_plural(change: Change) -> Match:
    was, now = change.was, change.now
    is_special = any(now == plural and was in (one + "s", plural + "s") for one, plural in _SPECIAL.items())
    is_ves = now.endswith("ves") and was in (now[:-3] + "fes", now[:-3] + "fs")
    return when((is_special or is_ves) and not change.word.child("det nummod", "a one each every"))


@point(
    title="One of + plural",
    message="{cause} picks from a group, so the noun after it is plural.",
    hint="Look at {cause}. How many are in the group?",
    rule="After “one of”, use a plural noun.",
    exceptions="“One” is the subject, so its verb is singular: “One of my friends is here.”",
    examples=["It is one of the best [film>films] I know."],
)
def one_of_plural(change: Change) -> Match:
    of = _made_plural(change).head
    return when(of.among("of") and of.previous.among("one each none"), cause=through(of.previous, of))


@point(
    title="Plural after numbers and many",
    message="{cause} means more than one here, so the noun is plural: {new}.",
    hint=_HOW_MANY,
    rule="Use a plural noun after “two”, “many”, “several”, “a few” and “these”.",
    exceptions="Uncountable nouns stay singular: “a lot of money”.",
    examples=["She has two [brother>brothers].", "I met a lot of [student>students]."],
)
def plural_after_quantity(change: Change) -> Match:
    noun = _made_plural(change)
    number = first(word for word in noun.children("nummod") if not word.among("one 1"))
    if cause := number or noun.child("det amod", _MANY) or noun.child("det predet", "all some most"):
        return when(noun, cause=cause)
    of = noun.head
    is_amount = of.previous.among("lot lots number couple plenty hundreds thousands millions variety many")
    start = of.previous.previous if of.previous.previous.among("a") else of.previous
    return when(of.among("of") and is_amount, cause=through(start, of))


@point(
    title="Singular after a, each, every",
    message="After {cause}, the noun is singular: {new}.",
    hint="Look at {cause}. Which form of a noun comes after it?",
    rule="Use a singular noun after “a”, “one”, “each”, “every”, “another” and “this”.",
    exceptions="With a number above one, the noun is plural: “every two weeks”.",
    examples=["I swim every [days>day].", "We slept in a [tents>tent]."],
)
def singular_after_one(change: Change) -> Match:
    noun = _made_singular(change)
    return when(noun, cause=noun.child("det nummod", "a an one each every another this that"))


@point(
    title="A noun that describes a noun",
    message="{new} describes {noun} here, like an adjective, so it takes no plural -s.",
    hint="This word describes {noun}. Look at its ending.",
    rule="A noun that describes another noun is usually singular: “a shoe shop”, “a two-week holiday”.",
    exceptions="A few keep the -s: “a sports centre”, “a clothes shop”.",
    examples=["I went to the [shoes>shoe] shop."],
)
def describing_noun(change: Change) -> Match:
    word = _made_singular(change)
    if change.was.startswith(("years", "days", "weeks", "hours")) and change.now.startswith("- "):
        word = first(one for one in change.new if adds_s(one.lower, change.old[0].lower))
        return when(word, new=word, noun=noun_from(change.after))
    is_hyphenated = word.next.among("-") and word.previous.among("-")
    return when(word.serves_as("compound") or is_hyphenated, noun=noun_from(word.next))


@point(
    title="Nouns with a fixed -s",
    message="In this meaning, {new} always ends in -s.",
    hint="Look at the end of this noun.",
    rule="Some nouns always end in -s: “clothes”, “trousers”, “jeans”, “scissors”, “news”, “maths”.",
    exceptions="Count trousers and jeans in pairs: “a pair of jeans”.",
    examples=["I bought new [trouser>trousers]."],
)
def fixed_plural(change: Change) -> Match:
    nouns = """clothes trousers jeans shorts scissors pyjamas sunglasses surroundings belongings outskirts
        congratulations mathematics physics politics logistics athletics economics maths means series species
        goods thanks regards headphones"""
    return when(adds_s(change.was, change.now) and change.word.among(nouns) and change.word.is_noun)


@point(
    title="Our lives, their homes",
    message="{cause} is about several people, and there is more than one of these, so use the plural.",
    hint=_HOW_MANY,
    rule="When several people each have one, use the plural: “our lives”, “their homes”.",
    exceptions="If they share one thing, it is singular: “our school”.",
    examples=["Phones have changed our [life>lives]."],
)
def plural_owners(change: Change) -> Match:
    return when(True, cause=_made_plural(change).child("poss", "our their people"))


@point(
    title="Plural for things in general",
    message="{old} is countable here. With no “a” or “the” before it, use the plural: {new}.",
    hint="Do you mean just one, or these things in general?",
    rule="To speak about countable things in general, use the plural with no article.",
    exceptions="Uncountable nouns stay singular: “I like music.”",
    examples=["I like reading [book>books]."],
    misses=["I lost the [key>keys]."],
)
def plural_in_general(change: Change) -> Match:
    noun = _made_plural(change)
    has_article = noun.child("det poss") or (noun.serves_as("conj") and noun.head.child("det poss"))
    had_article = change.old_word.child("det poss") or noun.serves_as("compound nmod")
    return when(noun and not has_article and not had_article and not change.old_word.among(UNCOUNTABLE))


@point(
    title="This and these",
    message="{new} agrees with {noun}: “this” and “that” are singular, “these” and “those” are plural.",
    hint="Look at {noun}. Is it singular or plural?",
    rule="Use “this” and “that” with a singular noun, and “these” and “those” with a plural noun.",
    exceptions="Uncountable nouns take “this” and “that”: “this information”.",
    examples=["I like [this>these] shoes.", "Who wrote [those>that] letter?"],
)
def this_these(change: Change) -> Match:
    noun = noun_from(change.after)
    to_plural = change.swaps("this that", "these those") and is_plural(noun)
    return when(to_plural or (change.swaps("these those", "this that") and noun.tagged("NN")), noun=noun)


@point(
    title="Many and few with plurals",
    message="{noun} is plural and can be counted, so use {new}.",
    hint=_CAN_COUNT,
    rule="Use “many”, “few”, “fewer” and “number of” with plural nouns.",
    exceptions="“A lot of” goes with both countable and uncountable nouns.",
    examples=["There are too [much>many] cars.", "We need [less>fewer] rules."],
)
def many_with_plural(change: Change) -> Match:
    noun = noun_from(change.after.next if change.after.among("of") else change.after)
    fits = change.swaps("much little less amount", "many few fewer number a_few")
    return when((fits or change.swaps("much", "a_lot_of lots_of")) and is_plural(noun), noun=noun)


@point(
    title="Much and little with uncountables",
    message="{noun} is uncountable here: it cannot be counted, so use {new}.",
    hint=_CAN_COUNT,
    rule="Use “much”, “little”, “less” and “amount of” with uncountable nouns.",
    exceptions="“A lot of” goes with both countable and uncountable nouns.",
    examples=["I don't have [many>much] money."],
)
def much_with_uncountable(change: Change) -> Match:
    noun = noun_from(change.after.next if change.after.among("of") else change.after)
    fits = change.swaps("many few fewer number several a_few", "much little less amount a_lot_of some")
    return when(fits and noun.tagged("NN") and not is_plural(noun), noun=noun)


@point(
    title="Other, another, others",
    message="Before {noun}, use {new}. “Another” is for one, and “other” takes no -s before a noun.",
    hint="Look at {noun}. Is it one countable thing?",
    rule="Use “another” with a singular noun, and “other” with a plural or uncountable noun.",
    exceptions="“Others” stands alone, with no noun: “Some agree, but others do not.”",
    examples=["I want to visit [another>other] countries.", "Ask the [others>other] students."],
)
def other_another(change: Change) -> Match:
    return when(change.swaps("other others another", "other another"), noun=noun_from(change.after))


@point(
    title="Most people, most of the people",
    message="After {cause}, use “of” only before words like “the”, “my” or “these”, a pronoun or a name.",
    hint="Look at {cause} and the words after it. How do they join?",
    rule="Say “most people” for people in general, and “most of the people” for one group.",
    exceptions="“All” and “both” can drop “of”: “all the people”.",
    examples=["Most [of >]people like music.", "I know some [>of ]the students."],
)
def most_of(change: Change) -> Match:
    is_definite = change.after.among("the my your his her our their these those them us you")
    if change.adds("the") and change.before.among("of"):
        return when(change.before.previous.among("most some many all"), cause=change.before.previous)
    fits = (change.drops("of of_the") and not is_definite) or (change.adds("of") and is_definite)
    return when(fits and change.before.among("most some many few several much"), cause=change.before)


@point(
    title="The possessive apostrophe",
    message="{noun} belongs with {owner}, so use the possessive, with an apostrophe.",
    hint="Whose is {noun}? How does English show that?",
    rule="Add 's to show who has something: “my sister's bike”.",
    exceptions="After a plural -s, add only the apostrophe: “my parents' car”.",
    examples=["This is my [sister>sister's] bike.", "I use my [parent's>parents'] car."],
)
def possessive(change: Change) -> Match:
    mark = change.last if change.last.tagged("POS") else NOTHING
    owner = mark.previous
    was, now = (text.replace(" ", "").replace("'", "").rstrip("s") for text in (change.was, change.now))
    if not mark and "of" in change.was.split() and "of" not in change.now.split():
        owner = first(word for word in change.new if word.tagged("POS")).previous
        return when(owner.lower in change.was.split(), owner=owner, noun=owner.head)
    return when(was == now and owner.serves_as("poss"), owner=owner, noun=owner.head)


@point(
    title="No apostrophe in a plural",
    message="{new} is only a plural here, so it has no apostrophe.",
    hint="Does something belong to someone here?",
    rule="A plural takes -s with no apostrophe.",
    exceptions="Use an apostrophe for an owner: “the students' books”.",
    examples=["I took many [photo's>photos]."],
)
def plural_without_apostrophe(change: Change) -> Match:
    is_same = change.was.endswith(" 's") and adds_s(change.was.removesuffix(" 's"), change.now)
    return when(
        is_same
        and change.word.tagged("NNS")
        and not change.word.serves_as("compound")
        and change.now != "yours"
    )


@point(
    title="A subject that matches its verb",
    message="The subject must agree with its verb, {verb}, so it is {new}.",
    hint="Look at the verb {verb}. Is its subject one, or more than one?",
    rule="A subject and its verb must both be singular, or both be plural.",
    exceptions="“People”, “children” and “police” have no -s, but they are plural.",
    examples=["The [shop>shops] are closed today."],
)
def plural_before_verb(change: Change) -> Match:
    noun = _made_plural(change) or _made_singular(change)
    verb = grammar.tensed(noun.head)
    is_subject = noun.serves_as("nsubj nsubjpass") and not noun.child("conj")
    is_many, is_one = verb.tagged("VBP") or verb.among("were"), verb.tagged("VBZ") or verb.among("was")
    return when(is_subject and (is_many if is_plural(noun) else is_one), verb=verb)


@point(
    title="More than one",
    message="You mean more than one {old} here, so use the plural.",
    hint="Do you mean one, or more than one?",
    rule="A countable noun shows the plural, even when it is already clear that there are several.",
    exceptions="Uncountable nouns have no plural: “information”, “advice”.",
    examples=["She washed her [hand>hands] before lunch."],
)
def plural_meaning(change: Change) -> Match:
    noun = _made_plural(change)
    is_idiom = noun.among("times sports holidays arts spirits feelings studies thanks means terms ways lots")
    is_countable = is_counted(change.old_word) or change.was == "life"
    is_idiom = is_idiom or change.before.among("this that a an it")
    return when(noun and not is_idiom and not noun.serves_as("compound nmod") and is_countable)


@point(
    title="Everything and everyone",
    message="On its own, “all” does not usually mean every thing or every person. Use {new}.",
    hint="Is this the usual way to speak of the whole group?",
    rule="Use “everything” and “everyone” on their own, and “all” before a noun.",
    exceptions="“All” can stand before a clause: “That is all I know.”",
    examples=["[All>Everything] was perfect."],
)
def everything_not_all(change: Change) -> Match:
    return when(change.swaps("all all_things all_people", "everything everyone everybody"))

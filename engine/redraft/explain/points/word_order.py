"""The order of words."""

from redraft.explain import grammar
from redraft.explain.grammar import first, main_verb, subject_of
from redraft.explain.parsed import NOTHING, Change, Word, joined
from redraft.explain.point import Match, point, when

_ASKING = "what where when why how who which whether if"
_MIDDLE = """always never often usually sometimes also already still just only even really ever rarely
    seldom probably certainly definitely hardly recently normally now finally actually unfortunately clearly
    completely totally"""


def _crossed(change: Change, one: Word, other: Word) -> bool:
    """Whether `one` is now before `other`, and was after it."""
    was = change.was.split()
    if not (change.reorders and one in change.new and other in change.new and one.index < other.index):
        return False
    return one.lower in was and other.lower in was and was.index(one.lower) > was.index(other.lower)


def _tensed_verb(change: Change) -> Word:
    return first(word for word in change.new if word.tagged(grammar.FINITE))


def _asked_by(verb: Word) -> Word:
    """The question word of a question that is inside a sentence."""
    verb = main_verb(verb)
    asks = first(word for word in verb.phrase[:2] if word.among(_ASKING))
    return asks if verb.serves_as("ccomp pcomp conj") and verb.head.index < asks.index else NOTHING


@point(
    title="Indirect questions",
    message="This is an indirect question, so after {cause} the subject comes before the verb, with no “do”.",
    hint="Is the part after {cause} a real question, or a question inside a sentence?",
    rule="A question inside a sentence has the word order of a statement.",
    exceptions="A direct question keeps its order: “Where is the station?”",
    examples=["Can you tell me where [is the station>the station is]?", "I don't know what [do >]you mean."],
)
def indirect_question(change: Change) -> Match:
    if change.drops("do does did") and change.after.head.index > change.before.index:
        verb = first(word.head for word in change.sentence[change.after.index :] if word.serves_as("nsubj"))
        return when(subject_of(verb).first is change.after, cause=_asked_by(verb))
    verb = _tensed_verb(change)
    subject = subject_of(verb) or verb.previous
    return when(_crossed(change, subject, verb), cause=_asked_by(verb))


@point(
    title="Word order in questions",
    message="In a direct question, the verb {verb} comes before the subject {subject}.",
    hint="This is a question. Check the order of the words.",
    rule="In a question, put “be” or the helping verb before the subject.",
    exceptions="Not in a question inside a sentence: “Do you know where he is?”",
    examples=["Where [you are>are you] going?"],
)
def question_order(change: Change) -> Match:
    verb = _tensed_verb(change)
    subject = subject_of(verb)
    return when(_crossed(change, verb, subject) and grammar.is_question(verb), verb=verb, subject=subject)


@point(
    title="The subject comes first",
    message="In a statement, the subject {subject} normally comes before the verb {verb}.",
    hint="Find the subject. Where does it go in a statement?",
    rule="The usual word order is subject, verb, object.",
    exceptions="A verb comes first in most questions, in “there is”, and in a few phrases like “So do I.”",
    examples=["Then [arrived my friends>my friends arrived]."],
)
def subject_first(change: Change) -> Match:
    verb = _tensed_verb(change)
    subject = subject_of(verb)
    return when(_crossed(change, subject, verb) and not grammar.is_question(verb), verb=verb, subject=subject)


@point(
    title="Where always and also go",
    message="The adverb {adverb} usually goes before the main verb, but after “be” or a helping verb.",
    hint="Where does {adverb} go in a sentence?",
    rule="Put “always”, “never” and “also” before the main verb, but after “be” or a helping verb.",
    exceptions="“Sometimes” and “usually” can also begin a sentence.",
    examples=["I [go always>always go] by bus.", "She [always is>is always] late."],
)
def adverb_position(change: Change) -> Match:
    for adverb in (word for word in change.new if word.among(_MIDDLE)):
        verb, before = adverb.next, adverb.previous
        is_before = verb.is_verb and not verb.tagged("MD") and not verb.form_of("be")
        is_after = before.tagged(grammar.FINITE) and (before.form_of("be") or before.serves_as("aux"))
        is_end = adverb is change.new[0] or adverb is change.last
        had_moved = adverb.lower in (change.old[0].lower, change.old[-1].lower) if change.old else False
        if change.reorders and (is_before or is_after) and is_end and had_moved:
            return {"adverb": adverb}
    return None


@point(
    title="Adjectives go before the noun",
    message="The adjective {adjective} goes before the noun {noun}.",
    hint="Where does a describing word go in English?",
    rule="An adjective usually goes before its noun.",
    exceptions="It goes after “something” or “anyone”: “something new”.",
    examples=["I have a [car red>red car]."],
)
def adjective_first(change: Change) -> Match:
    word = first(one for one in change.new if one.serves_as("amod") and _crossed(change, one, one.head))
    return when(
        word.head.is_noun and word.tagged("JJ JJR JJS") and not word.among("more most"),
        adjective=word,
        noun=word.head,
    )


@point(
    title="Keep the verb and its object together",
    message="The object {object} comes straight after the verb {verb}. Other words follow it.",
    hint="What should come straight after {verb}?",
    rule="An adverb does not usually go between a verb and its object.",
    exceptions="A very long object can come last.",
    examples=["I like [very much football>football very much]."],
)
def object_after_verb(change: Change) -> Match:
    verb = change.before
    thing = verb.child("dobj")
    fits = (
        change.reorders
        and not verb.form_of("go")
        and not change.old[0].among("back off on up down out away in")
        and thing.first is change.new[0]
        and thing in change.new[:-1]
    )
    return when(
        fits and change.old[0].lower not in (word.lower for word in thing.phrase), object=thing, verb=verb
    )


@point(
    title="Where enough goes",
    message="“Enough” goes after an adjective, but before a noun.",
    hint="Check the order of these words.",
    rule="Say “old enough”, but “enough money”.",
    exceptions="It also goes after an adverb: “fast enough”.",
    examples=["He is not [enough old>old enough] to drive."],
)
def enough_position(change: Change) -> Match:
    return when(change.reorders and len(change.new) < 5 and "enough" in change.now.split())


@point(
    title="The main noun comes last",
    message="{word} says which kind of {noun} you mean, so it goes first.",
    hint="Which noun is the main one, and which describes it?",
    rule="When two nouns go together, the main one comes last: a “language course” is a course.",
    exceptions="Use “of” for amounts and parts: “a cup of tea”.",
    examples=["I took a [course of language>language course]."],
)
def noun_order(change: Change) -> Match:
    if len(change.new) != 2 or not all(word.is_noun for word in change.new):
        return None
    word, noun = change.new
    was = [one.lemma for one in change.old if not one.among("of for the a")]
    return when(was == [noun.lemma, word.lemma] and word.head is noun, word=word, noun=noun)


@point(
    title="Place and time come last",
    message="{phrase} says where, when or how, so it goes after the verb and its object.",
    hint="Check the order of these words.",
    rule="The usual order is subject, verb, object, and then how, where and when.",
    exceptions="A time can also begin the sentence: “Yesterday I saw her.”",
    examples=["I [every day play tennis>play tennis every day]."],
)
def adverbial_last(change: Change) -> Match:
    for word in change.new if change.reorders else ():
        phrase = word.phrase if word.serves_as("prep npadvmod") and word.head.is_verb else []
        is_last = phrase and phrase[-1] is change.last and word.head.index < word.index
        is_last = is_last and not change.before.among("of") and len(phrase) < len(change.new)
        if is_last and (change.was + " ").startswith(joined(phrase) + " "):
            return {"phrase": phrase}
    return None


@point(
    title="Explain and suggest",
    message="The listener cannot be the object of {verb}. Use “to” before that person, or a “that” clause.",
    hint="Look at {verb}. How do you say who the listener is?",
    rule="Say “explain something to me” and “suggest that I go”, not “explain me” or “suggest me to go”.",
    exceptions="“Tell” and “advise” do take a person: “tell me”, “advise me to go”.",
    examples=["She explained [me the rule>the rule to me].", "He suggested [me to>that I] take a taxi."],
)
def no_person_after_verb(change: Change) -> Match:
    verb, old = change.before, first(change.old)
    if change.drops("to") and change.old_word.previous.among("me him her us them"):
        verb, old = change.before.previous, change.old_word.previous
        verb = verb.previous if verb.among("that") else verb
    is_person = old.among("me him her us them") and not change.word.tagged("PRP$")
    is_kept = change.word.among("me him her us them it")
    return when(
        verb.form_of("explain suggest describe recommend propose") and is_person and not is_kept, verb=verb
    )


@point(
    title="Two years ago",
    message="To count back from now, put “ago” after the length of time.",
    hint="How does English count back from now?",
    rule="Say “two years ago”, not “before two years”.",
    exceptions="To count back from a time in the past, use “before” or “earlier”.",
    examples=["We met [before >]two years[> ago]."],
)
def ago(change: Change) -> Match:
    following = (word.lower for word in change.sentence[change.after.index :][:4])
    is_added = change.last.among("ago") and "ago" not in change.was.split() and change.type != "R:SPELL"
    return when(is_added or (change.drops("before since") and "ago" in following))


@point(
    title="My friend and I",
    message="When you and somebody else are the subject, use “I”. It is polite to name the other first.",
    hint="Who comes first when you name yourself and somebody else?",
    rule="As a subject, say “my friend and I”.",
    exceptions="As an object, say “my friend and me”.",
    examples=["[Me and my friend>My friend and I] went out.", "[I and Ana>Ana and I] are cousins."],
)
def others_first(change: Change) -> Match:
    return when(change.was.startswith(("i and ", "me and ")) and change.now.endswith(" and i"))

"""Subjects and objects, pronouns, and the words that begin a relative clause."""

from redraft.explain import grammar
from redraft.explain.grammar import PEOPLE, first, is_plural, main_verb, tensed
from redraft.explain.parsed import NOTHING, Change, Word
from redraft.explain.point import Match, point, when

_SUBJECTS = "i you he she it we they"
_OBJECT_FORMS = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_OWNERS = {"you": "your", "he": "his", "him": "his", "she": "her", "we": "our", "us": "our", "they": "their"}
_OWNERS |= {"them": "their", "me": "my", "i": "my", "it": "its"}
_SELVES = "myself yourself himself herself itself ourselves yourselves themselves"
_OBJECTS = "it them me you him her us " + _SELVES


def _antecedent(pronoun: Word) -> Word:
    """The noun just before a relative pronoun, if the clause is about it."""
    noun = pronoun.previous.previous if pronoun.previous.among(",") else pronoun.previous
    verbs = (pronoun.head, pronoun.head.head)
    return noun if any(verb.serves_as("relcl") and verb.head is noun for verb in verbs) else NOTHING


@point(
    title="There is for what exists",
    message="To say that something exists or is in a place, use “there” with “be”.",
    hint="How does English say that something exists?",
    rule="Use “there is” or “there are” to say that something exists.",
    exceptions="Use “it is” to describe something that you have already named.",
    examples=["[It>There] is a park near my house.", "In my town [have>there are] many shops."],
)
def there_exists(change: Change) -> Match:
    there = first(word for word in change.new if word.among("there") and word.tagged("EX"))
    is_plain = all(word.among("it they") or word.form_of("have be exist") for word in change.old)
    return when(there and is_plain and all(word is there or word.form_of("be") for word in change.new))


@point(
    title="A verb needs a subject",
    message="The verb {verb} needs a subject. English does not leave it out, so add {new}.",
    hint="Who or what is the subject of {verb}?",
    rule="A statement or a question needs a subject. If there is no other, use “it”: “It is raining.”",
    exceptions="Orders have no subject: “Sit down.”",
    examples=["I like this city because [>it ]is safe.", "[Is>It is] very cold today."],
)
def missing_subject(change: Change) -> Match:
    word = change.word
    is_subject = change.adds(_SUBJECTS) and word.serves_as("nsubj nsubjpass")
    could_share = word.previous.among("and or but") and not word.among("it")
    return when(is_subject and not could_share, verb=tensed(word.head))


@point(
    title="Only one subject",
    message="{subject} is already the subject, so do not repeat it with {old}.",
    hint="How many subjects does this verb have?",
    rule="A verb has one subject. Do not add “he”, “it” or “they” after a noun.",
    exceptions="A new clause needs its own subject: “My father cooks, and he is good at it.”",
    examples=["My father [he >]is a cook."],
)
def double_subject(change: Change) -> Match:
    verb = change.after.next if change.after.tagged("RB") else change.after
    subject = main_verb(verb).child("nsubj nsubjpass csubj")
    fits = change.drops("he she it they we") and verb.tagged(grammar.FINITE) and subject.index < verb.index
    is_named = not subject.is_verb or subject.tagged("VBG")
    return when(fits and is_named and not change.old_word.serves_as("dobj pobj"), subject=subject)


@point(
    title="A word that needs an object",
    message="{verb} needs an object here, to say who or what: {new}.",
    hint="Look at {verb}. Who or what is it about?",
    rule="Many verbs need an object, even when it is clear: “I like it”, “tell me”.",
    exceptions="Some verbs work with or without one: “I know”, “I am eating”.",
    examples=["Thank you for the book. I really like[> it]."],
)
def missing_object(change: Change) -> Match:
    word = change.word
    is_next = (word.head is change.before and not word.serves_as("nsubj")) or change.before.form_of(
        "allow enable let help"
    )
    return when(
        change.adds(_OBJECTS) and is_next and word.serves_as("dobj dative pobj nsubj"), verb=change.before
    )


@point(
    title="No extra pronoun in a relative clause",
    message="This part already describes {noun}, so do not repeat it with {old}.",
    hint="This part describes {noun}. Do you name it twice?",
    rule="After “who”, “which” or “that”, do not repeat the noun with a pronoun.",
    exceptions="A separate sentence needs the pronoun: “I bought a book. I like it.”",
    examples=["This is the book that I bought[ it>]."],
)
def repeated_object(change: Change) -> Match:
    verb = change.before
    while verb.tagged("IN RP"):
        verb = verb.previous
    verb = verb.head if verb.serves_as("xcomp") else verb
    return when(
        change.drops("it them him her")
        and verb.serves_as("relcl")
        and not verb.child("nsubj", "who which that"),
        noun=verb.head,
    )


@point(
    title="I or me, he or him",
    message="Use the pronoun {new} here: “I” and “he” are subjects, but “me” and “him” are objects.",
    hint="Is this word a subject or an object here?",
    rule="Use “I, he, she, we, they” as subjects, and “me, him, her, us, them” as objects.",
    exceptions="“And” changes nothing: “My friend and I went”, but “She called my friend and me.”",
    examples=["I saw Ana and called [she>her].", "My friend and [me>I] went out."],
)
def pronoun_case(change: Change) -> Match:
    is_pair = _OBJECT_FORMS.get(change.was) == change.now or _OBJECT_FORMS.get(change.now) == change.was
    is_misplaced = change.word.among(_SUBJECTS) and change.word.serves_as("pobj dobj")
    return when(is_pair and change.word.tagged("PRP") and not is_misplaced)


@point(
    title="My, your, their before a noun",
    message="To say whose {noun} it is, use the possessive {new}.",
    hint="How do you say whose {noun} it is?",
    rule="Before a noun, use “my”, “your”, “his”, “her”, “its”, “our” or “their”.",
    exceptions="With no noun, use “mine”, “yours” or “theirs”.",
    examples=["Thank you for [you>your] letter.", "I brush [the>my] teeth."],
)
def possessive_determiner(change: Change) -> Match:
    fits = _OWNERS.get(change.was) == change.now or change.was == change.now + "s"
    fits = fits or change.swaps("the a mine", "my your his her our their its")
    fits = fits or change.adds("my your his her our their its")
    return when(fits and change.word.tagged("PRP$"), noun=grammar.noun_from(change.after))


@point(
    title="His or her",
    message="“He”, “him” and “his” are for a man or boy; “she” and “her” are for a woman or girl.",
    hint="Who does this word point to: a man or a woman?",
    rule="“His” and “her” agree with the owner, not with the thing.",
    exceptions="If you do not know who the owner is, use “their”.",
    examples=["Maria loves [his>her] brother."],
)
def pronoun_gender(change: Change) -> Match:
    return when(change.swaps("he him his", "she her") or change.swaps("she her", "he him his"))


@point(
    title="It or they",
    message="A pronoun agrees with what it stands for: “it” is for one thing, “they” and “them” for several.",
    hint="What does this word stand for? Is that singular or plural?",
    rule="Use “it” and “its” for a singular noun, and “they”, “them” and “their” for a plural noun.",
    exceptions="Uncountable nouns, such as “money”, take “it”.",
    examples=["I bought new shoes and I love [it>them]."],
)
def pronoun_number(change: Change) -> Match:
    is_pair = change.swaps("it", "they them") or change.swaps("they them", "it")
    if change.swaps("its", "their") or change.swaps("their", "its") or is_pair:
        has_noun = any(map(is_plural, change.sentence)) or change.now.startswith("it")
        return when(has_noun and not (change.now == "it" and change.word.head.child("xcomp ccomp")))
    return None


@point(
    title="Myself, yourself",
    message="The object is the same person as the subject, so use {new}.",
    hint="Are the subject and the object the same person?",
    rule="Use “myself”, “yourself” and so on when the subject and the object are the same.",
    exceptions="“Feel”, “relax” and “concentrate” take none.",
    examples=["I hurt [me>myself] at the gym."],
)
def reflexive_needed(change: Change) -> Match:
    return when(
        change.swaps("me you him her it us them", _SELVES) and change.word.serves_as("dobj pobj dative")
    )


@point(
    title="Verbs with no myself",
    message="In English, {verb} takes no word like “myself” here.",
    hint="Does {verb} need a word after it here?",
    rule="“Feel”, “relax”, “concentrate” and “wake up” usually take no “myself” or “yourself”.",
    exceptions="“Enjoy” needs one if it has no other object: “I enjoyed myself.”",
    examples=["I feel [myself >]happy here."],
)
def no_reflexive(change: Change) -> Match:
    return when(change.drops(_SELVES) and change.before.is_verb, verb=change.before)


@point(
    title="Who for people",
    message="{noun} means a person or people, so use the relative pronoun “who”.",
    hint="Is {noun} a person or a thing?",
    rule="Use “who” for people, and “which” for things.",
    exceptions="“That” can be used for both, except in extra information between commas.",
    examples=["I have a friend [which>who] lives in Cairo."],
)
def who_for_people(change: Change) -> Match:
    noun = _antecedent(change.word)
    return when(
        change.swaps("which that what", "who")
        and (noun.form_of(PEOPLE) or (noun.is_noun and noun.text.isalpha() and not noun.head.among("of"))),
        noun=noun,
    )


@point(
    title="Which or that for things",
    message="To say more about the thing {noun}, use the relative pronoun {new}, not {old}.",
    hint="Which word can point back to {noun}?",
    rule="After a noun for a thing, use “which” or “that”, not “who” or “what”.",
    exceptions="“What” is right when there is no noun before it: “I know what you mean.”",
    examples=["This is the film [what>that] I told you about.", "I have a car [who>which] is very old."],
)
def which_for_things(change: Change) -> Match:
    noun = _antecedent(change.word)
    if change.swaps("what", "that") and change.before.among("all everything something anything nothing"):
        return {"noun": change.before}
    return when(
        change.swaps("who what", "which that") and not noun.form_of(PEOPLE) and not change.before.among(","),
        noun=noun,
    )


@point(
    title="Which after a comma",
    message="After a comma, extra information begins with “which”, not with {old}.",
    hint="Which word can begin extra information after a comma?",
    rule="Use “which” after a comma, to add information about a thing or a whole idea.",
    exceptions="When the part says which one, with no comma, “that” is right too: “the bus that I take”.",
    examples=["He passed the test, [what>which] surprised us."],
)
def which_after_comma(change: Change) -> Match:
    is_new = change.swaps("that what", "which ,_which") and change.last.previous.among(", (")
    return when(is_new)


@point(
    title="Who or which as a subject",
    message="This part describes {noun}. Its verb needs the relative pronoun {new} as a subject.",
    hint="How does this part join to {noun}?",
    rule="You cannot leave out “who”, “which” or “that” when it is the subject of the next verb.",
    exceptions="As an object, it can go: “the film I saw”.",
    examples=["There are many people [>who ]live alone."],
)
def missing_relative(change: Change) -> Match:
    word = change.word
    return when(change.adds("who which that") and word.serves_as("nsubj nsubjpass"), noun=_antecedent(word))


@point(
    title="One negative is enough",
    message="{cause} already makes this negative. Words like “any”, “ever” and “either” go with it.",
    hint="Look at {cause}. Which word goes with a negative?",
    rule="Use only one negative word. After it, use “any”, “anything”, “anybody” or “ever”.",
    exceptions="With no other negative, use “no” or “nothing”: “I know nothing.”",
    examples=["I don't know [nothing>anything] about it.", "We never have [some>any] time."],
)
def any_after_negative(change: Change) -> Match:
    if change.drops("not do_not does_not did_not") and change.before.among("nobody nothing never"):
        return {"cause": change.before}
    old = """no nothing nobody no_one nowhere never neither some something somebody someone somewhere too
        as_well also"""
    fits = change.swaps(old, "any anything anybody anyone anywhere ever either")
    earlier = reversed(change.sentence[max(0, change.before.index - 7) : change.before.index + 1])
    return when(fits, cause=first(word for word in earlier if word.among("not never without nobody hardly")))


@point(
    title="That for a whole idea",
    message="To point back to the idea that you have just given, use {new} rather than “it”.",
    hint="Does this word stand for one noun, or for a whole idea?",
    rule="“It” stands for a noun. “This” and “that” can point back to a whole idea.",
    exceptions="Once the idea is the topic, go on with “it”.",
    examples=["I lost my key. [It>That] is why I am late."],
)
def that_for_idea(change: Change) -> Match:
    is_pointing = change.word.serves_as("nsubj") and change.word.head.form_of("be mean make cause")
    noun = change.word.head.child("attr")
    is_idea = not noun.is_noun or noun.form_of("reason problem case lie idea way thing point advice")
    return when(change.swaps("it", "this that") and is_pointing and is_idea)


@point(
    title="That for another time",
    message="{noun} is away from now, in the past or the future, so use {new}.",
    hint="Is {noun} now, or at another time?",
    rule="Use “this” and “these” for now, and “that” and “those” for another time.",
    exceptions="“This” can introduce a time that is coming soon: “this weekend”.",
    examples=["At [this>that] moment, the lights went out."],
)
def that_for_distance(change: Change) -> Match:
    noun = grammar.noun_from(change.after)
    is_time = noun.form_of(grammar.PERIODS + " moment period evening morning afternoon point date")
    return when(change.swaps("this these", "that those") and is_time, noun=noun)


@point(
    title="Whose",
    message="{noun} belongs to the person or thing just before, so use “whose”.",
    hint="Who does {noun} belong to? Which word says that?",
    rule="Use “whose” + a noun to say who has something.",
    exceptions="“Who's” means “who is”.",
    examples=["I have a friend [who>whose] father is a pilot."],
)
def whose(change: Change) -> Match:
    was_relative = first(change.old).among("who which that") and len(change.old) < 3
    return when(was_relative and change.now == "whose", noun=grammar.noun_from(change.after))

"""A verb and its subject."""

from redraft.explain import grammar
from redraft.explain.grammar import UNCOUNTABLE, is_plural, is_singular, main_verb, through
from redraft.explain.inflection import adds_s
from redraft.explain.parsed import NOTHING, Change, Word
from redraft.explain.point import Match, point, when

_SINGULAR = {"are": "is", "am": "is", "were": "was", "have": "has", "do": "does"}
_FIND_SUBJECT = "Look at the subject, {subject}. Does the verb agree with it?"


def _number(change: Change) -> str:
    """What the verb becomes, if only its agreement changes."""
    was, now = change.was, change.now
    if not change.word.is_verb or any(one.tagged("MD TO") for one in grammar.helpers(change.word)):
        return ""
    if _SINGULAR.get(was) == now or (adds_s(was, now) and was != "be" and change.word.tagged("VBZ")):
        return "singular"
    is_base = _SINGULAR.get(now) == was or adds_s(now, was) or {was, now} == {"am", "are"}
    return "plural" if is_base and not grammar.helpers(change.word) else ""


def _subject(change: Change, number: str) -> Word:
    """For "who", "which" and "that", it is the noun that they stand for."""
    near = grammar.skipping_adverbs(change.before)
    if number == "plural" and adds_s(change.now, change.was) and not change.word.is_verb:
        # Without its -s, a verb such as "like" or "work" is easily taken for another kind of word.
        was_subject = change.old_word.tagged("VBZ") and change.old_word.child("nsubj").lower == near.lower
        return near if was_subject else NOTHING
    if _number(change) != number:
        return NOTHING
    subject, verb = grammar.subject_of(change.word), main_verb(change.word)
    if subject.among("who which that") and verb.serves_as("relcl"):
        noun = subject.previous.previous if subject.previous.among(",") else subject.previous
        is_sure = noun is verb.head or is_plural(noun) != is_plural(verb.head)
        fitting = (
            one for one in (noun, verb.head) if not one.is_verb and is_plural(one) == (number == "plural")
        )
        return grammar.first(fitting) if is_sure else NOTHING
    if subject.among("lot lots majority plenty most some all") or (
        subject.among("number") and number == "plural"
    ):
        return subject.child("prep", "of").child("pobj")
    return (
        NOTHING
        if subject.among("that") and not (verb.serves_as("ROOT conj") and subject.head is verb)
        else subject
    )


@point(
    title="There is, there are",
    message="Here the verb agrees with the noun that follows it: {noun}.",
    hint="Look at {noun}. Is it singular or plural?",
    rule="Use “there is” with a singular or uncountable noun, and “there are” with a plural noun.",
    exceptions="Before a list, the verb often agrees with the first thing: “There is a bed and a desk.”",
    examples=["There [is>are] two banks in my street.", "There [were>was] a lot of noise."],
)
def there_is_are(change: Change) -> Match:
    noun = main_verb(change.word).child("attr")
    if noun.among("lot lots plenty number couple"):
        noun = noun.child("prep", "of").child("pobj")
    fits = _number(change) == ("plural" if is_plural(noun) else "singular")
    return when(fits and grammar.subject_of(change.word).among("there here") and noun.is_noun, noun=noun)


@point(
    title="Everyone is",
    message="{subject} is singular in English, so the verb is singular too: {new}.",
    hint=_FIND_SUBJECT,
    rule="“Everyone”, “everything”, “nobody”, “each” and “every” take a singular verb.",
    exceptions="We can still say “they” and “their” after them: “Everyone has their ticket.”",
    examples=["Everybody [know>knows] her name.", "Every child [have>has] a desk."],
)
def everyone_singular(change: Change) -> Match:
    subject = _subject(change, "singular")
    if each := subject.child("det", "each every"):
        return when(subject.tagged("NN"), subject=through(each, subject))
    words = "everyone everybody everything someone somebody something anyone anybody nobody nothing each"
    return when(subject.among(words), subject=subject)


@point(
    title="An -ing subject is singular",
    message="The subject is an activity, {subject}. It is singular, so the verb is {new}.",
    hint=_FIND_SUBJECT,
    rule="When an -ing form is the subject, the verb is singular.",
    exceptions="Two activities with “and” are plural: “Reading and writing are useful.”",
    examples=["Learning new words [take>takes] time."],
)
def activity_singular(change: Change) -> Match:
    subject = _subject(change, "singular")
    return when(subject.tagged("VBG") and not subject.child("conj"), subject=subject)


@point(
    title="Uncountable subjects",
    message="{subject} is uncountable, so it takes a singular verb: {new}.",
    hint=_FIND_SUBJECT,
    rule="A noun that cannot be counted takes a singular verb.",
    exceptions="“News” ends in -s, but it is singular.",
    examples=["The news [are>is] good."],
)
def uncountable_subject(change: Change) -> Match:
    subject = _subject(change, "singular")
    return when(subject.among(UNCOUNTABLE) and not subject.child("conj"), subject=subject)


@point(
    title="Find the real subject",
    message="The verb agrees with the subject {subject}, which is singular, and not with {near}.",
    hint="Which word is the real subject of this verb?",
    rule="The verb agrees with the main word of the subject, not with the nearest noun.",
    exceptions="After “a lot of” and “a number of”, a plural noun takes a plural verb.",
    examples=["One of my friends [live>lives] in Rome.", "The price of the tickets [are>is] high."],
)
def distant_subject(change: Change) -> Match:
    subject = _subject(change, "singular")
    near = subject.child("prep").child("pobj")
    is_one = is_singular(subject) or (subject.among("number") and subject.child("det", "the"))
    return when(is_one and is_plural(near) and near.index < change.word.index, subject=subject, near=near)


@point(
    title="He, she, it: -s",
    message="The subject {subject} is singular (he, she or it), so the verb takes -s: {new}.",
    hint=_FIND_SUBJECT,
    rule="In the present simple, add -s to the verb after “he”, “she”, “it” or a singular noun.",
    exceptions="“Have” becomes “has”, and “do” becomes “does”. “Can” and “must” never take -s.",
    examples=["My sister [work>works] in a bank.", "He [don't>doesn't] like tea."],
    misses=["Yesterday she [work>worked] late.", "She has two [dog>dogs]."],
)
def third_person_s(change: Change) -> Match:
    subject = _subject(change, "singular")
    return when(is_singular(subject) and not change.word.form_of("be"), subject=subject)


@point(
    title="Singular subject: is, was",
    message="The subject {subject} is singular, so the verb is {new}.",
    hint=_FIND_SUBJECT,
    rule="Use “is” and “was” after “he”, “she”, “it” or a singular noun.",
    exceptions="In British English, “team” and “family” can also take a plural verb.",
    examples=["The hotel [were>was] very clean."],
)
def singular_be(change: Change) -> Match:
    subject = _subject(change, "singular")
    return when(is_singular(subject), subject=subject)


@point(
    title="Verbs after I and you",
    message="The verb must agree with the subject {subject}, so it is {new}.",
    hint=_FIND_SUBJECT,
    rule="Say “I am”, “I was”, “you are” and “you were”. Other verbs take no -s after “I” and “you”.",
    exceptions="For something unreal, we can say “if I were”.",
    examples=["I [likes>like] music.", "You [was>were] right."],
    misses=["If I [was>were] rich, I would travel."],
)
def i_and_you(change: Change) -> Match:
    subject = _subject(change, "plural") or _subject(change, "singular")
    is_unreal = subject.among("i") and change.now == "were"
    return when(subject.among("i you") and not subject.child("conj") and not is_unreal, subject=subject)


@point(
    title="Two subjects with and",
    message="{subject} is more than one, so the verb is plural: {new}.",
    hint="How many people or things are the subject of this verb?",
    rule="Two subjects joined by “and” take a plural verb.",
    exceptions="One dish or idea is singular: “Fish and chips is popular.”",
    examples=["My brother and his wife [lives>live] in Lima."],
)
def joined_subjects(change: Change) -> Match:
    subject = _subject(change, "plural")
    return when(subject.child("cc", "and"), subject=through(subject, subject.child("conj")))


@point(
    title="Plural subject, plural verb",
    message="The subject {subject} is plural, so the verb is plural too: {new}.",
    hint=_FIND_SUBJECT,
    rule="After a plural subject, use “are”, “were”, “have” or a verb with no -s.",
    exceptions="“People”, “children” and “police” have no -s, but they are plural.",
    examples=["My friends [likes>like] music.", "People [is>are] kind here."],
)
def plural_subject(change: Change) -> Match:
    subject = _subject(change, "plural")
    return when(is_plural(subject), subject=subject)

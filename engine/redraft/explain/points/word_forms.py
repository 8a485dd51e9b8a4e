"""Which word of a family fits, comparing, and the spelling of endings."""

import regex

from redraft.explain import grammar, usage
from redraft.explain.grammar import first, same_family
from redraft.explain.inflection import adds_s
from redraft.explain.parsed import NOTHING, Change, Word
from redraft.explain.point import Match, point, when

_WHICH_KIND = "Look at {cause}. Which kind of word goes with it here?"
_FEELINGS = """amaz annoy bor confus depress disappoint embarrass excit exhaust fascinat frighten frustrat
    interest relax satisfy satisfi shock surpris tir terrify terrifi worry worri"""
_ENDINGS = {
    "NN": ("ness", "ment", "ments", "tion", "tions", "sion", "ity", "ance", "ence"),
    "JJ": ("ful", "ous", "ive", "able", "ible", "less"),
    "RB": ("ly",),
}
_LINKING = "be become feel seem look sound taste smell get stay remain"


def _class_of(word: Word) -> str:
    """What its ending shows, as the start of a tag."""
    return next((tag for tag, endings in _ENDINGS.items() if word.lower.endswith(endings)), "")


def _relative(change: Change) -> Word:
    """The new word, if it is another real word of the old one's family."""
    old, new = change.old_word, change.word
    is_pair = usage.in_one_set(usage.RELATIVES, old.lower, new.lower)
    is_real = change.type not in ("R:SPELL", "R:ORTH", "R:NOUN:INFL", "R:VERB:INFL")
    is_other_class = old.tag[:2] != new.tag[:2] or (old.lower.endswith("ing") and new.is_noun)
    # In its wrong place, a word is often tagged as what should stand there.
    is_derived = new.lower.startswith(old.lower[:-1] if old.lower.endswith("e") else old.lower)
    is_other_class = is_other_class or (is_derived and _class_of(old) != _class_of(new) == new.tag[:2])
    is_kin = same_family(old, new) and not adds_s(old.lower, new.lower) and not adds_s(new.lower, old.lower)
    if new.is_noun and old.lower == new.lemma:
        return NOTHING
    return new if is_pair or (is_real and is_kin and is_other_class) else NOTHING


def _feeling(change: Change, old: str, new: str) -> bool:
    was, now = change.was, change.now
    is_pair = was.endswith(old) and now.endswith(new) and was[:3] == now[:3]
    return is_pair and now.removesuffix(new) in _FEELINGS.split() and not change.word.child("dobj")


@point(
    title="Bored, not boring",
    message="Use the -ed adjective {new} for how somebody feels. The -ing form is for what causes it.",
    hint="Is this how somebody feels, or what causes the feeling?",
    rule="Adjectives in -ed say how you feel: “bored”, “interested”, “excited”.",
    exceptions="A person can cause the feeling too: “He is boring.”",
    examples=["I was very [boring>bored] in class."],
)
def ed_adjective(change: Change) -> Match:
    is_bare = change.now in (change.was + "d", change.was + "ed") and change.before.among(
        "very so really quite"
    )
    return when(_feeling(change, "ing", "ed") or (is_bare and change.now[:-2] in _FEELINGS.split()))


@point(
    title="Boring, not bored",
    message="Use the -ing adjective {new} for what causes a feeling. The -ed form is for how somebody feels.",
    hint="Is this how somebody feels, or what causes the feeling?",
    rule="Adjectives in -ing say what something is like: “boring”, “interesting”, “exciting”.",
    exceptions="A face or a voice can show the feeling: “a worried look”.",
    examples=["The film was very [bored>boring]."],
)
def ing_adjective(change: Change) -> Match:
    return when(_feeling(change, "ed", "ing") and not change.before.among("of for without by"))


@point(
    title="Short adjectives: -er, -est",
    message="{new} is already the form for comparing, so it needs no “more” or “most”.",
    hint="How does this adjective change when you compare?",
    rule="Short adjectives take -er and -est: “bigger”, “easiest”. Do not add “more” or “most”.",
    exceptions="Some are irregular: “good, better, best” and “bad, worse, worst”.",
    examples=["My bag is [more big>bigger] than yours.", "This one is [more >]better."],
)
def short_comparative(change: Change) -> Match:
    if change.drops("more most"):
        return when(
            change.after.tagged("JJR JJS RBR RBS") and not change.after.among("more"), new=change.after
        )
    is_two = (
        len(change.old) == 2 and change.old[0].among("more most") and change.word.tagged("JJR JJS RBR RBS")
    )
    is_same = is_two and (change.was.split()[1][:3] == change.now[:3] or change.old[1].among("good bad well"))
    return when(is_same)


@point(
    title="Long adjectives: more, most",
    message="{adjective} does not usually take -er or -est, so compare it with “more” or “most”.",
    hint="How does this adjective change when you compare?",
    rule="Long adjectives take “more” and “most”: “more expensive”, “the most beautiful”.",
    exceptions="Most two-syllable adjectives in -y take -ier and -iest: “happier”, “easiest”.",
    examples=["Trains are [expensiver>more expensive] than buses."],
)
def long_comparative(change: Change) -> Match:
    if change.adds("more") and change.after.tagged("JJ") and len(change.after.lower) > 6:
        return when(any(word.among("than") for word in change.sentence), adjective=change.after)
    is_two = len(change.new) == 2 and change.new[0].among("more most") and change.was.endswith(("er", "est"))
    is_adjective = change.last.tagged("JJ")
    return when(
        is_two and same_family(change.old_word, change.last) and len(change.last.lower) > 5 and is_adjective,
        adjective=change.last,
    )


@point(
    title="Comparative + than",
    message="To compare two things, use a comparative with “than”, as in {cause}.",
    hint="You are comparing two things. Check the words that do it.",
    rule="Say “bigger than” or “more useful than”.",
    exceptions="Say “the same as”, “as big as” and “different from”.",
    examples=["She is older [that>than] me.", "He is [tall>taller] than his father."],
)
def comparative_than(change: Change) -> Match:
    word = change.word
    if change.swaps("that then as of from like to", "than"):
        earlier = reversed(change.sentence[: word.index])
        form = first(one for one in earlier if one.tagged("JJR RBR") or one.among("more less"))
        return when(word.index - form.index < 7, cause=grammar.through(form, word))
    is_made = word.tagged("JJR RBR") and (
        same_family(change.old_word, word) or change.swaps("good best", "better")
    )
    return when(is_made and change.after.among("than"), cause=[word, change.after])


@point(
    title="The superlative",
    message="This is the top one of a whole group, so use the superlative {new}.",
    hint="Are you comparing two things, or one with all the others?",
    rule="Use “the” + -est or “the most” to compare one with all the others.",
    exceptions="For two things, use -er or “more”.",
    examples=["It is the [better>best] film I have ever seen."],
)
def superlative(change: Change) -> Match:
    is_pair = (
        change.swaps("more", "most")
        or change.swaps("better good", "best")
        or change.swaps("worse bad", "worst")
    )
    is_made = (
        change.word.tagged("JJS") and same_family(change.old_word, change.word) and change.now.endswith("est")
    )
    is_form = is_made and change.type != "R:SPELL" and not change.was.endswith("st")
    is_top = change.before.among("the my our his her their your 's") or change.word.tagged("RBS")
    return when((is_pair or is_form) and is_top)


@point(
    title="As … as, the same as",
    message="To say that two things are equal, use “as” after {cause}.",
    hint="Which word goes with {cause} when you compare?",
    rule="Say “as big as” and “the same as”.",
    exceptions="Use “than” after -er or “more”.",
    examples=["My phone is the same [than>as] yours.", "He is as tall [than>as] me."],
)
def equal_as(change: Change) -> Match:
    earlier = reversed(change.sentence[max(0, change.before.index - 2) : change.before.index + 1])
    start = first(word for word in earlier if word.among("as same"))
    return when(change.swaps("than that like of with to", "as"), cause=grammar.through(start, change.before))


@point(
    title="Adjectives have no plural",
    message="{new} is an adjective, and adjectives never take a plural -s.",
    hint="Look at the end of this word. What kind of word is it?",
    rule="An adjective is the same before singular and plural nouns.",
    exceptions="“This” and “that” do change: “these”, “those”.",
    examples=["We visited [differents>different] places."],
)
def adjective_no_plural(change: Change) -> Match:
    return when(
        change.was == change.now + "s" and change.word.tagged("JJ") and change.word.serves_as("amod acomp")
    )


@point(
    title="Use an adverb",
    message="This word describes {cause}, so use the adverb {new}, not an adjective.",
    hint=_WHICH_KIND,
    rule="Use an adverb, often with -ly, to describe a verb or an adjective.",
    exceptions="The adverb of “good” is “well”. “Fast” and “hard” do not change.",
    examples=["She sings [beautiful>beautifully].", "He speaks English very [good>well]."],
)
def adverb_needed(change: Change) -> Match:
    word = _relative(change)
    is_adverb = (
        word.tagged("RB")
        and (word.lower.endswith("ly") or word.among("well"))
        and not change.was.endswith("ly")
    )
    is_described = word.head.tagged("JJ RB") or (word.head.is_verb and not word.head.form_of("be"))
    return when(is_adverb and is_described and not grammar.opens_sentence(word), cause=word.head)


@point(
    title="Use an adjective",
    message="With {cause}, you need the adjective {new} here.",
    hint=_WHICH_KIND,
    rule="Use an adjective before a noun, and after “be”, “feel”, “look” or “become”.",
    exceptions="Some nouns can describe other nouns: “a music lesson”.",
    examples=["It was a [success>successful] day.", "The soup tastes [well>good]."],
)
def adjective_needed(change: Change) -> Match:
    word = _relative(change)
    fits = word.serves_as("amod") or (word.serves_as("acomp") and word.head.form_of(_LINKING))
    cause, fits = word.head, fits and not (word.lower.endswith("ing") and change.before.tagged("IN"))
    if word.serves_as("conj") and word.head.tagged("JJ"):
        fits, cause = word.head.serves_as("amod acomp"), word.head.head
    return when(word.tagged("JJ") and fits and not change.was.endswith(("er", "est")), cause=cause)


@point(
    title="Use a noun",
    message="After {cause}, you need the noun {new} here.",
    hint=_WHICH_KIND,
    rule="After “the”, “my” or a preposition, the main word is usually a noun.",
    exceptions="“The” + an adjective can mean a group of people: “the rich”.",
    examples=["I understand the [important>importance] of sleep.", "Thank you for your [advise>advice]."],
)
def noun_needed(change: Change) -> Match:
    word = _relative(change)
    fits = word.tagged("NN NNS") and not word.lower.endswith("ing") and not word.serves_as("compound")
    is_object = word.serves_as("dobj") and word.head is change.before
    return when(
        fits and (change.before.tagged("DT PRP$ JJ JJR JJS IN POS") or is_object), cause=change.before
    )


@point(
    title="Use a verb",
    message="After {cause}, you need the verb {new} here.",
    hint=_WHICH_KIND,
    rule="A verb and its noun often differ: “choose, choice”, “advise, advice”, “live, life”.",
    exceptions="Many words are both: “work”, “help”, “change”.",
    examples=["You can [choice>choose] any book."],
)
def verb_needed(change: Change) -> Match:
    word, cause = _relative(change), grammar.skipping_adverbs(change.before)
    is_other = not grammar.same_word(change.old_word, word)
    return when(word.tagged("VB VBP") and cause.tagged("MD TO PRP") and is_other, cause=cause)


@point(
    title="Spelling before -ing and -ed",
    message="Check the last letter of {verb} when you add an ending: here the spelling is {new}.",
    hint="What happens to the end of this verb when you add an ending?",
    rule="Drop a silent -e: “writing”. Double a single consonant after one stressed vowel: “stopped”.",
    exceptions="Never double w, x or y: “fixed”. After a consonant, -y becomes -ied: “studied”, “studying”.",
    examples=["I am [writting>writing] to you.", "The bus [stoped>stopped] here."],
)
def ending_spelling(change: Change) -> Match:
    word = change.word
    ending = regex.search("(ing|ed|es)$", word.lower)
    if not ending or not word.is_verb or change.was == change.now:
        return None
    base, cut = word.lemma, word.lemma[:-1] if word.lemma.endswith(("e", "y")) else word.lemma
    stems = (base, cut, cut + cut[-1:], cut + "i")
    forms = {stem + ending[0] for stem in stems}
    return when(
        {change.was, change.now} <= forms and change.type.endswith(("SPELL", "INFL")),
        verb=base,
    )

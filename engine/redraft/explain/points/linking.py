"""Words that join clauses and phrases."""

from redraft.explain import grammar, usage
from redraft.explain.grammar import PREPOSITIONS, first, new_preposition, object_of
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when

_LINK = "How are these two parts related? Which word shows that?"


@point(
    title="Even if, even though",
    message="To link two clauses, use “even though” for a fact, and “even if” for a possibility.",
    hint="Is the next part a fact, or only possible?",
    rule="Say “even though it is raining” when it is, and “even if it rains” when it may.",
    exceptions="“Although” means the same as “even though”.",
    examples=["I went out, even [>though ]it was raining."],
)
def even_though(change: Change) -> Match:
    fits = change.adds("if though") or change.swaps("if though", "if though")
    return when((fits and change.before.among("even")) or change.swaps("also_if", "even_if even_though"))


@point(
    title="Because or so",
    message="“Because” comes before the reason. “So” comes before the result.",
    hint="Is the next part a reason, or a result?",
    rule="Say “I stayed in because I was ill”, or “I was ill, so I stayed in.”",
    exceptions="“So that” gives a purpose.",
    examples=["I stayed in [so>because] I was ill."],
)
def because_or_so(change: Change) -> Match:
    return when(change.swaps("so", "because") or change.swaps("because as since", "so"))


@point(
    title="And or but",
    message="“But” shows a contrast. “And” only adds something more.",
    hint=_LINK,
    rule="Use “but” when the second part is unexpected after the first.",
    exceptions="“Not only” goes with “but also”, with no contrast.",
    examples=["The room was small [and>but] comfortable."],
)
def and_or_but(change: Change) -> Match:
    return when(change.swaps("and but", "and but"))


@point(
    title="Or after a negative",
    message="{cause} makes this negative, so join the two things with “or”.",
    hint="Look at {cause}. Which linking word goes with a negative?",
    rule="After a negative, use “or” to say no to both things.",
    exceptions="“Neither” goes with “nor”.",
    examples=["I don't eat meat [and>or] fish."],
)
def or_after_negative(change: Change) -> Match:
    cause = first(word for word in grammar.earlier(change, 8) if word.among("not no never without"))
    return when(change.swaps("and nor neither", "or"), cause=cause)


@point(
    title="And to join two parts",
    message="{left} and {right} are two equal parts, so they need a linking word: {new}.",
    hint="What joins {left} and {right}?",
    rule="Join two verbs, nouns or clauses with “and”, “or” or “but”. A comma alone is not enough.",
    exceptions="In a longer list, only the last item needs one.",
    examples=["She opened the door[,> and] went in."],
)
def missing_conjunction(change: Change) -> Match:
    left = change.word.head
    right = first(word for word in left.children("conj") if word.index > change.word.index)
    fits = change.adds("and or but") or change.swaps(",", "and or but")
    return when(
        fits and left.tag[:2] == right.tag[:2] and right.index - left.index < 10, left=left, right=right
    )


@point(
    title="The reason why",
    message="After {cause}, use “why” to bring in the result.",
    hint="Which word goes after {cause}?",
    rule="Say “the reason why I left”, and “That is why I left.”",
    exceptions="“That is because …” brings in the cause.",
    examples=["That is the reason [because>why] I left."],
)
def reason_why(change: Change) -> Match:
    fits = change.adds("why") or change.swaps("because that what for for_which which how", "why")
    if change.before.among("is") and change.before.previous.among("that this"):
        return when(fits, cause=[change.before.previous, change.before])
    return when(fits and change.before.form_of("reason"), cause=change.before)


@point(
    title="Where and when after a noun",
    message="To say more about {noun}, use “where” for a place and “when” for a time.",
    hint="Is {noun} a place or a time?",
    rule="Say “the town where I live” and “the day when we met”.",
    exceptions="With a preposition, use “which”: “the town in which I live”.",
    examples=["This is the town [which>where] I was born."],
)
def relative_adverb(change: Change) -> Match:
    noun = change.before.previous if change.before.among(",") else change.before
    return when(change.swaps("which that where when in_which", "where when") and noun.is_noun, noun=noun)


@point(
    title="If or whether",
    message="Use “whether” for a choice and after a preposition. Use “if” for a condition.",
    hint="Is this a condition, or a choice between two things?",
    rule="Say “whether or not”, “about whether” and “whether to go”.",
    exceptions="To report a question, both are right: “I asked if he knew”, “I asked whether he knew.”",
    examples=["We talked about [if>whether] we should go."],
)
def if_or_whether(change: Change) -> Match:
    return when(change.swaps("if whether", "if whether"))


@point(
    title="Such as, as many as",
    message="{cause} needs “as” to complete it.",
    hint="Which word completes {cause}?",
    rule="These all need “as”: “such as”, “the same as”, “as many as”, “as well as”.",
    exceptions="“Like” gives examples with no “as”.",
    examples=["I play sports such [>as ]tennis."],
)
def missing_as(change: Change) -> Match:
    start = first(word for word in grammar.earlier(change, 5) if word.among("such same as"))
    fits = change.adds("as") or change.swaps("like or", "as")
    return when(fits and not change.after.tagged("JJ RB"), cause=grammar.through(start, change.before))


@point(
    title="Phrasal verbs",
    message="In this meaning, {verb} needs the small word {new} (a phrasal verb).",
    hint="Which small word gives {verb} this meaning?",
    rule="Learn a phrasal verb as a whole: “find out”, “pick up”, “turn off”, “give up”.",
    exceptions="A pronoun goes in the middle: “pick me up”.",
    examples=["I want to find [>out ]the truth."],
)
def phrasal_verb(change: Change) -> Match:
    word, particles = change.word, " ".join(usage.PHRASAL)
    verb = change.before.previous if change.before.tagged("PRP") else change.before
    verb = word.head if word.serves_as("prt") else verb
    fits = change.adds(particles) or change.swaps(particles + " of", particles)
    is_particle = not word.among("in on") or word.serves_as("prt")
    return when(fits and is_particle and verb.is_verb and verb.form_of(usage.PHRASAL[word.lower]), verb=verb)


@point(
    title="A verb with no small word",
    message="In this meaning, {verb} stands alone, with no {old}.",
    hint="Does {verb} need a small word after it in this meaning?",
    rule="A small word changes a verb's meaning: “find” a key, but “find out” a fact.",
    exceptions="Sometimes both are right: “eat” and “eat up”.",
    examples=["I found [out >]my keys under the bed."],
)
def extra_particle(change: Change) -> Match:
    return when(change.drops("up out down off away back") and change.before.is_verb, verb=change.before)


@point(
    title="Preposition + noun",
    message="Before {cause} in this meaning, English uses the preposition {new}.",
    hint="Which preposition goes before {cause}?",
    rule="Learn a noun with the preposition before it: “in this way”, “for two reasons”, “at high speed”.",
    exceptions="Another preposition can change the meaning: “in the way”, “on the way”.",
    examples=["He looked at me [with>in] a strange way."],
)
def preposition_before_noun(change: Change) -> Match:
    word = new_preposition(change)
    return when(object_of(word).form_of(usage.BEFORE.get(word.lower, "")), cause=object_of(word))


@point(
    title="For somebody",
    message="To say who something is meant for, or good or bad for, use “for” before {cause}.",
    hint="Which preposition goes before {cause} here?",
    rule="Use “for” before the person who is helped or affected: “a party for Ana”, “the best one for me”.",
    exceptions="Use “to” after “give”, “send” and “say”.",
    examples=["We cooked dinner [to>for] them."],
)
def for_somebody(change: Change) -> Match:
    noun = object_of(change.word)
    is_person = noun.among("me you him her us them") or noun.form_of(grammar.PEOPLE)
    return when((change.swaps("to", "for") or change.adds("for")) and is_person, cause=noun)


@point(
    title="For + what something is used for",
    message="To say what something is for, use “for” before {cause}.",
    hint="This part gives a purpose. Which preposition goes before {cause}?",
    rule="Give a purpose with “for” + a noun or an -ing form: “for an interview”, “for cooking”.",
    exceptions="Before the base form of a verb, use “to”.",
    examples=["This knife is only [to>for] cutting bread."],
)
def for_purpose(change: Change) -> Match:
    return when(change.swaps("to", "for") and change.after.tagged("VBG"), cause=change.after)


@point(
    title="Between or among",
    message="Use “between” for two or a few separate things, and “among” for a group.",
    hint="Are these separate things, or one group?",
    rule="Say “between you and me”, but “among young people”.",
    exceptions="Say “the difference between”, even for many things.",
    examples=["This game is popular [between>among] teenagers."],
)
def between_or_among(change: Change) -> Match:
    return when(change.swaps("between among", "between among"))


@point(
    title="One preposition is enough",
    message="{cause} is the preposition that you need here, so leave out {old}.",
    hint="Look at {cause}. Do you need two prepositions?",
    rule="One preposition is usually enough before a noun.",
    exceptions="Some are made of two words: “out of”, “because of”, “next to”.",
    examples=["I am worried [of >]about the exam."],
)
def extra_preposition(change: Change) -> Match:
    beside = (word for word in (change.before, change.after) if word.among(PREPOSITIONS))
    cause = first(word for word in beside if word.serves_as("prep") and word.child("pobj pcomp"))
    return when(change.drops(PREPOSITIONS) and change.old_word.serves_as("prep"), cause=cause)

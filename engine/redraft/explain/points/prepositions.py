"""Prepositions of time and place, and those that go with a word."""

from collections.abc import Sequence

from redraft.explain import grammar, usage
from redraft.explain.grammar import (
    DAYS,
    MONTHS,
    PREPOSITIONS,
    SEASONS,
    first,
    new_preposition,
    object_of,
    through,
)
from redraft.explain.parsed import Change, Word, listed
from redraft.explain.point import Match, point, when

_BEFORE = "Which preposition goes before {cause}?"
_AFTER = "Which preposition goes with {cause}?"


def _with_object(preposition: Word) -> Sequence[Word]:
    return through(preposition.next, object_of(preposition))


def _as_mine(words: Sequence[Word]) -> str:
    return " ".join("my" if word.tagged("PRP$") else word.lower for word in words)


def _is_date(noun: Word) -> bool:
    beside = (noun.previous, noun.next)
    is_day = any(
        word.lower[:1].isdigit() and not (word.lower.isdigit() and len(word.lower) == 4) for word in beside
    )
    return (noun.among(MONTHS) and is_day) or (
        noun.child("prep").child("pobj").among(MONTHS) and noun.lower[0].isdigit()
    )


@point(
    title="On with days and dates",
    message="{cause} is a day or a date, so the preposition is “on”.",
    hint=_BEFORE,
    rule="Use “on” with days and dates: “on Monday”, “on 3 May”, “on my birthday”.",
    exceptions="Use no preposition before “next”, “last” or “every”.",
    examples=["The party is [in>on] Saturday."],
)
def on_days(change: Change) -> Match:
    word = new_preposition(change)
    noun = object_of(word)
    is_day = noun.form_of(DAYS + " day birthday date weekday") or word.next.among(DAYS) or _is_date(noun)
    return when(word.among("on") and is_day and change.was in ("", "in", "at"), cause=_with_object(word))


@point(
    title="In with months and years",
    message="{cause} is a month, a year, a season or a part of the day, so the preposition is “in”.",
    hint=_BEFORE,
    rule="Use “in” with months, years, seasons and parts of the day: “in May”, “in the morning”.",
    exceptions="Say “at night”, and use “on” with a date: “on 3 May”.",
    examples=["I was born [on>in] July.", "We moved here [at>in] 2015."],
)
def in_periods(change: Change) -> Match:
    word = new_preposition(change)
    noun = object_of(word)
    is_year = noun.lower.isdigit() and len(noun.lower) == 4
    is_period = noun.form_of(f"{MONTHS} {SEASONS} morning afternoon evening month") or is_year
    return when(word.among("in") and is_period, cause=_with_object(word))


@point(
    title="At with clock times",
    message="{cause} is a time on the clock, so the preposition is “at”.",
    hint=_BEFORE,
    rule="Use “at” with clock times: “at six o'clock”, “at noon”.",
    exceptions="Use “in” with parts of the day: “in the morning”.",
    examples=["The lesson starts [in>at] nine o'clock."],
)
def at_times(change: Change) -> Match:
    word = new_preposition(change)
    noun = object_of(word) or word.next
    is_clock = noun.among("o'clock noon midnight midday am pm a.m. p.m.") or (
        noun.lower[:1].isdigit() and not set(noun.lower).isdisjoint(".:")
    )
    return when(word.among("at") and is_clock, cause=through(word.next, noun))


@point(
    title="For with a length of time",
    message="{cause} is a length of time, so use “for”.",
    hint="Is {cause} a length of time, or a point in time?",
    rule="Use “for” to say how long, and “since” to say when something began.",
    exceptions="“During” says when, not how long: “during the holidays”.",
    examples=["I have lived here [since>for] three years.", "We stayed there [during>for] two weeks."],
)
def for_duration(change: Change) -> Match:
    word = new_preposition(change)
    noun = object_of(word)
    is_length = noun.child("nummod") or noun.child("det amod", "a an many long several few some")
    fits = word.among("for") and change.was in ("", "since", "during", "from", "in")
    return when(fits and noun.form_of(grammar.PERIODS) and is_length, cause=_with_object(word))


@point(
    title="Since with a starting point",
    message="{cause} is when it began, so use “since”.",
    hint="Is {cause} a length of time, or a point in time?",
    rule="Use “since” for the start of a time that goes on until now.",
    exceptions="Use “from” when you also give the end: “from May to July”.",
    examples=["I have worked here [from>since] 2018."],
)
def since_start(change: Change) -> Match:
    is_length = object_of(change.word).form_of(grammar.PERIODS) and object_of(change.word).tagged("NNS")
    return when(change.swaps("for from", "since") and not is_length, cause=_with_object(change.word))


@point(
    title="By bus, by car",
    message="{cause} is how you travel or send something, so use “by”.",
    hint=_BEFORE,
    rule="Use “by” with no article for transport and messages: “by bus”, “by email”.",
    exceptions="Say “on foot”, and “in my car” or “on the bus” for one particular vehicle.",
    examples=["I go to school [with>by] bus."],
)
def by_transport(change: Change) -> Match:
    means = "bus car train plane bike bicycle taxi boat ship air underground metro subway email post phone"
    was_one = change.old and change.old[0].among(PREPOSITIONS) and len(change.old) < 3
    return when(
        change.now == "by" and (was_one or not change.old) and change.after.among(means), cause=change.after
    )


@point(
    title="Fixed phrases with a preposition",
    message="{phrase} is a fixed phrase, with the preposition {new}.",
    hint="This is a fixed phrase. Which preposition belongs in it?",
    rule="Learn these as whole phrases: “in my opinion”, “on holiday”, “at the moment”, “on foot”.",
    exceptions="Another preposition can change the meaning: “on time” is not the same as “in time”.",
    examples=["[On>In] my opinion, it is too expensive."],
)
def phrase_with_preposition(change: Change) -> Match:
    word = new_preposition(change)
    stretches = (word.sentence[word.index : word.index + length] for length in (5, 4, 3, 2))
    phrase = next((words for words in stretches if _as_mine(words) in listed(usage.PHRASES)), ())
    return when(phrase and not phrase[-1].serves_as("compound amod poss"), phrase=phrase)


@point(
    title="To for movement",
    message="{verb} is movement towards a place here, so the preposition is “to”.",
    hint="Look at {verb}. Is this about where something is, or where it goes?",
    rule="Use “to” for where somebody goes: “go to”, “come to”, “travel to”.",
    exceptions="Say “go home”, and “arrive in” or “arrive at”.",
    examples=["Last year we went [in>to] Italy."],
)
def to_movement(change: Change) -> Match:
    word = new_preposition(change)
    verb = word.head.head if word.head.among("back") else word.head
    verb = verb if verb.is_verb else word.previous
    is_visit = verb.among("been") and bool(verb.child("aux")) and change.was == "in"
    is_going = (
        (verb.form_of(usage.MOVING) or is_visit)
        and verb.index < word.index
        and not word.previous.among("forward and")
    )
    is_place = object_of(word).is_noun and (not verb.form_of("take bring get") or change.was in ("in", "at"))
    return when(word.among("to") and is_going and is_place, verb=verb)


@point(
    title="No preposition before home",
    message="{cause} already says where, so it takes no preposition here.",
    hint="Does {cause} need a word before it here?",
    rule="Use no “to” before “home”, “here”, “there” and “abroad”.",
    exceptions="Say “at home” for where you are, and “to my home” with “my”.",
    examples=["I went [to >]home early."],
)
def no_preposition_home(change: Change) -> Match:
    places = "home here there abroad downtown upstairs downstairs outside everywhere somewhere anywhere"
    return when(change.drops("to at in to_the") and change.after.among(places), cause=change.after)


@point(
    title="Verb + preposition",
    message="In this meaning, the verb {cause} goes with the preposition {new}.",
    hint=_AFTER,
    rule="Learn a verb with its preposition: “depend on”, “listen to”, “wait for”, “arrive at”.",
    exceptions="Some verbs have several, with different meanings: “look at”, “look for”, “look after”.",
    examples=["It depends [of>on] the weather.", "I listen [>to ]music every day."],
    misses=["I waited [in>for] two hours."],
)
def verb_preposition(change: Change) -> Match:
    word = new_preposition(change)
    verbs = usage.VERBS.get(word.lower, "")
    near = grammar.skipping_adverbs(word.previous)
    gives_object = word.head.form_of(
        "spend waste thank blame congratulate accuse remind prevent protect provide invite explain prefer "
        "borrow compare share divide translate introduce inform tell ask pay give send lend help sell show "
        "charge transform turn change put base add describe regard recommend apply fill replace forgive say "
        "warn hide steal keep supply feed offer choose learn exchange connect write"
    )
    verb = near if near.form_of(verbs) or not (gives_object or near.tagged("PRP")) else word.head
    if change.swaps("than", "to"):
        verb = first(one for one in grammar.earlier(change) if one.form_of("prefer"))
    is_time = object_of(word).form_of(grammar.PERIODS) and word.among("for in at on")
    return when(verb.is_verb and verb.form_of(verbs) and verb.index < word.index and not is_time, cause=verb)


@point(
    title="Adjective + preposition",
    message="In this meaning, {cause} goes with the preposition {new}.",
    hint=_AFTER,
    rule="Learn an adjective with its preposition: “good at”, “interested in”, “afraid of”.",
    exceptions="Some have several, with different meanings: “good at maths”, “good for you”.",
    examples=["She is good [in>at] maths.", "He is married [with>to] my cousin."],
)
def adjective_preposition(change: Change) -> Match:
    word = new_preposition(change)
    return when(word.previous.among(usage.ADJECTIVES.get(word.lower, "")), cause=word.previous)


@point(
    title="Noun + preposition",
    message="Here {cause} is followed by the preposition {new}.",
    hint=_AFTER,
    rule="Learn a noun with its preposition: “reason for”, “solution to”, “effect on”, “increase in”.",
    exceptions="The verb may have none: “an answer to it”, but “answer it”.",
    examples=["What is the reason [of>for] the delay?"],
)
def noun_preposition(change: Change) -> Match:
    word = new_preposition(change)
    noun = word.previous
    if noun.among("forward") and word.among("to"):
        return when(noun.previous.form_of("look"), cause=[noun.previous, noun])
    is_own = word.head is noun or word.head is noun.head or word.among("of")
    return when(noun.form_of(usage.NOUNS.get(word.lower, "")) and not noun.is_verb and is_own, cause=noun)


@point(
    title="In, on and at for places",
    message="To say where with {cause}, English uses the preposition {new} here.",
    hint=_BEFORE,
    rule="Use “in” inside a space or area, “on” for surfaces and media, and “at” for points and events.",
    exceptions="Say “in a car”, but “on a bus”, “on a train” and “on a plane”.",
    examples=["I saw it [in>on] the internet.", "It is hot [at>in] Madrid."],
)
def place_preposition(change: Change) -> Match:
    word = new_preposition(change)
    noun = object_of(word)
    is_named = word.among("in") and noun.tagged("NNP") and change.was in ("at", "on", "to", "of")
    is_place = noun.form_of(usage.PLACES.get(word.lower, "")) or is_named
    return when(is_place and change.was in ("", "in", "on", "at", "to", "of", "into", "by"), cause=noun)


@point(
    title="Verbs with no preposition",
    message="{cause} takes its object directly here, with no preposition.",
    hint="Does {cause} need a word between it and its object?",
    rule="Say “discuss a plan”, “enter a room”, “answer a question” and “marry somebody”.",
    exceptions="The noun often has one: “a discussion about it”.",
    examples=["We discussed [about >]the plan.", "I called [to >]my mother."],
)
def no_preposition_after_verb(change: Change) -> Match:
    verb = change.before
    has_object = change.after is first(verb.children("dobj dative")).first
    is_time = grammar.noun_from(change.after).form_of(grammar.PERIODS)
    has_object = has_object and not change.old_word.among("out off")
    has_object = has_object and not change.after.lower.endswith(("self", "selves", "half"))
    is_direct = verb.form_of(usage.DIRECT) or (
        has_object and not verb.form_of("be have do go") and not is_time
    )
    return when(
        change.drops(PREPOSITIONS) and verb.is_verb and is_direct and not change.after.is_verb, cause=verb
    )


@point(
    title="Despite, although, because of",
    message="“Although”, “because”, “while” take a clause. “Despite”, “because of”, “during” take a noun.",
    hint="What comes next: only a noun, or a subject and a verb?",
    rule="Say “although it rained” or “because it rained”, but “despite the rain” or “because of the rain”.",
    exceptions="“In spite of” has “of”, but “despite” does not.",
    examples=["[Despite>Although] it rained, we went out.", "We stayed in because [>of ]the rain."],
)
def clause_or_noun(change: Change) -> Match:
    nouns, clauses = "despite in_spite_of because_of due_to", "although though even_though because"
    is_swap = (
        change.swaps("during", "while")
        or change.swaps("while", "during")
        or change.swaps(nouns + " for", clauses)
        or change.swaps(clauses, nouns)
    )
    return when(is_swap or (change.before.among("because") and (change.adds("of") or change.drops("of"))))


@point(
    title="No of after despite",
    message="{cause} needs no preposition after it here.",
    hint="Does {cause} need a word after it?",
    rule="Say “despite the rain” and “near the station”, with no “of”.",
    exceptions="“In spite of” and “close to” do have a preposition. “Near to” is possible too.",
    examples=["Despite [of >]the rain, we went out."],
)
def double_preposition(change: Change) -> Match:
    words = "despite near behind regarding concerning worth including"
    return when(change.drops("of from to about with as") and change.before.among(words), cause=change.before)


@point(
    title="By in the passive",
    message="After the passive {cause}, “by” says who or what does the action.",
    hint="Look at {cause}. How do you say who or what did it?",
    rule="In a passive sentence, use “by” for the person or thing that does the action.",
    exceptions="Use “with” for a tool: “It was cut with a knife.”",
    examples=["The book was written [from>by] a doctor."],
)
def by_agent(change: Change) -> Match:
    word = new_preposition(change)
    return when(word.among("by") and word.serves_as("agent"), cause=word.head)


@point(
    title="By or until",
    message="“By” means “not later than”. “Until” means that something goes on up to that time.",
    hint="Is this the last possible time, or does something go on up to it?",
    rule="Use “by” for a deadline, and “until” for how long something goes on.",
    exceptions="“Not … until” means “not before”.",
    examples=["Please send it [until>by] Friday."],
)
def by_or_until(change: Change) -> Match:
    return when(change.swaps("until till", "by") or change.swaps("by", "until"))


@point(
    title="Of between two nouns",
    message="Here {right} completes the meaning of {left}, and the two nouns are joined by “of”.",
    hint="Which preposition joins {left} to {right}?",
    rule="Use “of” between two nouns for a part, an amount or what something belongs to.",
    exceptions="For people, 's is more usual: “my sister's bike”.",
    examples=["I love the architecture [from>of] this city."],
)
def of_between_nouns(change: Change) -> Match:
    word = new_preposition(change)
    is_joined = (
        word.among("of")
        and word.head is word.previous
        and word.previous.is_noun
        and not word.previous.is_mark
    )
    return when(is_joined and object_of(word).is_noun, left=word.previous, right=object_of(word))

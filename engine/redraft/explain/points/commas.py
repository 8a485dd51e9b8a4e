"""Where a comma goes, and where it does not."""

from collections.abc import Sequence
from itertools import pairwise

from redraft.explain import grammar
from redraft.explain.grammar import first, is_clause, opens_sentence, through
from redraft.explain.parsed import NOTHING, Change, Word, joined, listed
from redraft.explain.point import Match, point, when

_PAUSE = "Look at {cause}. Which mark goes with it?"
_LINKS = """however therefore moreover furthermore nevertheless finally firstly secondly thirdly lastly first
    second third also besides unfortunately fortunately luckily actually anyway personally consequently
    meanwhile otherwise instead additionally obviously well yes no oh honestly suddenly nowadays overall thus
    for_example for_instance in_addition in_conclusion in_fact of_course in_my_opinion on_the_other_hand
    first_of_all to_sum_up as_a_result after_all what_is_more in_contrast on_the_contrary to_conclude"""


def _comma_added(change: Change) -> bool:
    return (change.adds(",") or change.swaps(";", ",")) and bool(change.before and change.after)


def _opening(change: Change) -> Sequence[Word]:
    """The words before a new comma, back to another mark or to a word that links two clauses."""
    start = change.before
    while start and not opens_sentence(start) and not start.previous.among(", ; :"):
        start = start.previous
    words = through(start, change.before) if _comma_added(change) and not change.before.tagged("CC") else ()
    links = (word for word in words[:-1] if word.among("and but so that because") and word.head.is_verb)
    rests = [through(link.next, change.before) for link in links if not link.next.among("of")]
    if words[1:] and start.among("and but so"):
        words = words[1:]
    is_quoted = any(word.among('" “ ”') for word in words)
    return () if is_quoted else next(filter(_top, (words, *rests)), ())


def _top(words: Sequence[Word]) -> Word:
    """The one word of a stretch that all its others depend on."""
    tops = [word for word in words if word.head not in words and not word.is_mark]
    return tops[0] if len(tops) == 1 else NOTHING


@point(
    title="A comma with however and for example",
    message="{cause} links or comments on the whole sentence, so a comma sets it apart.",
    hint=_PAUSE,
    rule="Put a comma after an opening word like “However”, “Finally” or “For example”.",
    exceptions="In the middle of a sentence, it has a comma on both sides.",
    examples=["However[>,] I stayed at home.", "Cats, for example[>,] sleep a lot."],
)
def comma_with_link(change: Change) -> Match:
    end, start = change.before.index + 1, change.after.index
    for length in (4, 3, 2, 1) if _comma_added(change) else ():
        before, after = change.sentence[max(0, end - length) : end], change.sentence[start : start + length]
        edge = before[0].previous
        if joined(before) in listed(_LINKS) and (not edge or edge.is_mark or edge.among("and but so")):
            return {"cause": before}
        if joined(after) in listed(_LINKS) and (after[-1].next.is_mark or joined(after) == "for example"):
            return when(not after[-1].among("first second third well no"), cause=after)
    return None


@point(
    title="A comma after an opening clause",
    message="The sentence opens with a clause that starts with {cause}. Put a comma where that clause ends.",
    hint="Where does the part that starts with {cause} end?",
    rule="When a sentence begins with “if”, “when”, “because” or “although”, put a comma after that part.",
    exceptions="When that part comes second, there is usually no comma.",
    examples=["When I got home[>,] I made dinner."],
)
def comma_after_clause(change: Change) -> Match:
    links = "if when because although though while as after before since once unless whenever even until"
    word = change.before
    while word and not (word.serves_as("advcl") and word.head.index > change.before.index):
        word = word.head
    ends_here = (
        word and word.phrase[-1] is change.before and is_clause(word) and not change.before.tagged("CC")
    )
    is_first = not any(map(is_clause, change.sentence[: word.first.index])) or opens_sentence(word.first)
    is_opening = ends_here and is_first and not change.after.among("so and but")
    return when(_comma_added(change) and is_opening and word.first.among(links), cause=word.first)


@point(
    title="A comma after an opening phrase",
    message="{cause} comes before the main part of the sentence, so put a comma after it.",
    hint="Where does the main part of the sentence begin?",
    rule="Put a comma after an opening phrase that says when, where, how or why.",
    exceptions="After a very short phrase, many writers leave it out.",
    examples=["After a long day at work[>,] I like to read."],
)
def comma_after_opening(change: Change) -> Match:
    words = _opening(change)
    top = _top(words)
    is_opening = top.serves_as("prep advmod npadvmod advcl intj") and top.head.index > change.before.index
    is_opening = is_opening and top.head.child(grammar.SUBJECT).index not in range(change.before.index + 1)
    return when(
        is_opening and top.head.is_verb and len(words) < 13 and not change.after.tagged("CC"), cause=words
    )


@point(
    title="A comma before but and so",
    message="{cause} joins two full clauses here, so put a comma before it.",
    hint=_PAUSE,
    rule="Put a comma before “but”, “so” or “and” when a new subject and verb follow.",
    exceptions="Short clauses often have no comma.",
    examples=["I wanted to go out[>,] but it was raining."],
)
def comma_before_conjunction(change: Change) -> Match:
    link = change.after
    is_link = link.among("but and or yet") or (link.among("so") and not link.next.tagged("JJ RB IN"))
    has_first = any(map(is_clause, change.sentence[: link.index]))
    subject = first(one for one in change.sentence[link.index :] if one.serves_as(grammar.SUBJECT))
    is_own = subject.head.first.index >= link.index - 1 or subject.head.serves_as("ROOT")
    is_next = subject.first is link.next or (link.among("but so") and grammar.begins_clause(link.next))
    has_first = has_first and not change.before.tagged("CC")
    return when(_comma_added(change) and is_link and has_first and is_own and is_next, cause=link)


@point(
    title="Commas around extra information",
    message="The part that starts with {cause} only adds extra information, so commas set it apart.",
    hint="Could you leave out the part that starts with {cause}?",
    rule="Put commas around extra information: “My brother, who lives in Rome, is a cook.”",
    exceptions="Use no commas when it says which one: “the man who lives next door”.",
    examples=["I visited Kyoto[>,] which is very old.", "My mother, who is a nurse[>,] works at night."],
)
def comma_extra_information(change: Change) -> Match:
    if not _comma_added(change):
        return None
    if change.after.among("which who whose where especially including") and not change.before.tagged("CC IN"):
        return {"cause": change.after}
    if change.after.among("such") and change.after.next.among("as"):
        return {"cause": [change.after, change.after.next]}
    for word in change.sentence:
        words = word.phrase if word.serves_as("relcl appos") else []
        is_name = word.serves_as("appos") and word.tagged("NNP") != word.head.tagged("NNP")
        is_apart = 0 < len(words) < 12 and words[0].previous.among(",") and words[-1].next.is_mark
        is_extra = is_apart and (is_name or words[0].among("which who whose where"))
        if is_extra and (words[-1] is change.before or words[0] is change.after):
            return {"cause": words[0]}
    return None


@point(
    title="Commas in a list",
    message="{left} and the words after it are items in a list, so put a comma between them.",
    hint="How do you separate the items of a list?",
    rule="Put commas between the items of a list.",
    exceptions="The comma before the last “and” is optional.",
    examples=["I bought bread[>,] milk and eggs.", "It is a quiet[>,] friendly town."],
)
def comma_in_list(change: Change) -> Match:
    left = change.before
    following = left.child("conj")
    is_nouns = following.first is change.after and following.child("conj") and not left.is_verb
    is_nouns = is_nouns and not (left.serves_as("pobj") and left.head.previous.among(","))
    is_adjectives = left.tagged("JJ") and change.after.tagged("JJ") and left.serves_as("amod")
    return when(_comma_added(change) and (is_nouns or is_adjectives), left=left)


@point(
    title="Commas in letters and greetings",
    message="Put a comma with a greeting, a name that you call somebody, or the closing words of a letter.",
    hint=_PAUSE,
    rule="Write “Dear Anna,”, “Hello, Tom” and “Best wishes,” with a comma.",
    exceptions="In a formal American letter, the greeting can end with a colon.",
    examples=["Dear Mr Smith[>,]", "Yours sincerely[>,]"],
)
def comma_in_greeting(change: Change) -> Match:
    words = change.sentence[: change.before.index + 1]
    is_greeting = (
        words and words[0].among("dear hi hello") and len(words) < 6 and not any(map(is_clause, words))
    )
    is_closing = change.before.among("sincerely faithfully regards wishes") and len(words) < 4
    return when(
        change.marks in (("", ","), (".", ","), ("!", ","), (":", ",")) and (is_greeting or is_closing),
        cause=words,
    )


@point(
    title="No comma between subject and verb",
    message="Do not put a comma between the subject and its verb, {verb}.",
    hint="What comes just before {verb}? Should anything part them?",
    rule="A subject and its verb are not parted by one comma, even when the subject is long.",
    exceptions="Two commas can go around extra information.",
    examples=["The people in my town[,>] are friendly."],
)
def no_comma_before_verb(change: Change) -> Match:
    verb = change.after
    subject = grammar.main_verb(verb).child(grammar.SUBJECT)
    return when(
        change.drops(",") and verb.is_verb and subject and subject.phrase[-1] is change.before, verb=verb
    )


@point(
    title="No comma before that",
    message="The part that starts with {cause} completes the words before it, so there is no comma.",
    hint="Do you need a pause before {cause}?",
    rule="Put no comma after “think”, “say” or “know” when “that”, “if” or “what” comes next.",
    exceptions="Put a comma before direct speech, which gives somebody's exact words.",
    examples=["I think[,>] that you are right."],
)
def no_comma_before_that(change: Change) -> Match:
    word, before = change.after, change.before
    is_object = before.is_verb and before.child("ccomp").first is word
    is_object = is_object or (
        word.among("what who how whether if") and before.among("me you him her us them")
    )
    is_defining = (word.among("that than") and not before.among("so")) or before.child("relcl").first is word
    is_defining = is_defining or (word.among("who which") and before.is_noun)
    return when(change.drops(",") and (is_object or is_defining), cause=word)


@point(
    title="No comma after a linking word",
    message="{cause} leads straight into the next words, so there is no comma after it.",
    hint="Do you need a pause after {cause}?",
    rule="There is usually no comma after “but”, “and”, “because”, “although” or “that”.",
    exceptions="“However” and “therefore” do take a comma.",
    examples=["It was cold, but[,>] we went out."],
)
def no_comma_after_link(change: Change) -> Match:
    is_link = change.before.among(
        "but and because although or if as like especially why"
    ) or change.before.serves_as("mark")
    return when(change.drops(",") and is_link, cause=change.before)


@point(
    title="Two commas around an inserted phrase",
    message="{phrase} interrupts the sentence, so it has a comma on both sides.",
    hint="Which words here interrupt the sentence? Where do they begin and end?",
    rule="Put a comma before and after words that interrupt a sentence.",
    exceptions="At the start or the end of a sentence, one comma is enough.",
    examples=["We went to the shop but[>,] to our surprise, it was closed."],
)
def comma_pair(change: Change) -> Match:
    commas = [word for word in change.sentence if word.among(",")] if change.adds(",") else []
    for left, right in pairwise(commas):
        words = change.sentence[left.index + 1 : right.index]
        is_aside = _top(words).serves_as("prep advmod advcl parataxis") and 0 < len(words) < 10
        interrupts = left.previous.tagged("CC") or left.previous.serves_as("mark aux nsubj det")
        interrupts = interrupts or (left.previous.is_verb and _top(words).serves_as("prep"))
        if change.word in (left, right) and is_aside and interrupts:
            return {"phrase": words}
    return None


@point(
    title="A comma before an added -ing phrase",
    message="The part that starts with {cause} adds something to a complete clause, so put a comma first.",
    hint="Is the sentence already complete before {cause}?",
    rule="Put a comma before an -ing phrase that adds to the whole clause.",
    exceptions="Use no comma when it says which one: “the man sitting there”.",
    examples=["They left early[>,] leaving the door open."],
)
def comma_before_participle(change: Change) -> Match:
    word = change.after
    return when(_comma_added(change) and word.tagged("VBG") and word.serves_as("advcl"), cause=word)


@point(
    title="A comma before somebody's words",
    message="Put a comma between {cause} and the exact words that somebody says.",
    hint=_PAUSE,
    rule="Put a comma before direct speech, and start the speech with a capital letter.",
    exceptions="Reported speech has no comma: “She said that she was tired.”",
    examples=['She said[>,] "I am tired."'],
)
def comma_before_speech(change: Change) -> Match:
    is_saying = change.before.form_of("say ask reply answer shout think whisper")
    return when(_comma_added(change) and is_saying and change.after.among("\" “ ' ‘"), cause=change.before)


@point(
    title="No comma between two joined words",
    message="{cause} joins only two words or phrases here, so there is no comma before it.",
    hint="Do you need a pause before {cause}?",
    rule="Use no comma when “and” or “or” joins two words, or two verbs with one subject.",
    exceptions="A comma is usual when a new subject and verb follow.",
    examples=["I do my homework[,>] and play games."],
)
def no_comma_in_pair(change: Change) -> Match:
    link = change.after
    left = link.head
    right = left.child("conj")
    is_pair = (
        right and not left.serves_as("conj") and not right.child("conj") and not right.child(grammar.SUBJECT)
    )
    return when(change.drops(",") and link.among("and or") and is_pair, cause=link)


@point(
    title="No comma before a needed part",
    message="The part that starts with {cause} belongs closely to the words before it, so it needs no comma.",
    hint="Do you need a pause before {cause}?",
    rule="There is usually no comma before “if”, “when”, “because” or a preposition in mid-sentence.",
    exceptions="Use a comma when that part comes first: “If it rains, we will stay in.”",
    examples=["I will be happy[,>] if you can come."],
)
def no_comma_before_needed(change: Change) -> Match:
    word = change.after
    top = word if word.serves_as("prep") else word.head
    is_link = word.among("if when because where") or word.serves_as("prep") or word.tagged("TO")
    is_after = top.head.index <= change.before.index and bool(top.head)
    return when(
        change.drops(",") and is_link and is_after and change.old_after.lower == word.lower, cause=word
    )

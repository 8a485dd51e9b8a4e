"""Marks inside a sentence that the points on commas and on sentence ends leave."""

from redraft.explain import grammar
from redraft.explain.grammar import first, is_clause
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when

_QUOTES = "\" “ ” ' ‘ ’"


def _ends_clause(change: Change) -> bool:
    """Whether a new comma follows a subject and its verb."""
    is_inside = change.after and not change.before.tagged("CC IN")
    return bool(change.adds(",") and is_inside and any(map(is_clause, grammar.earlier(change))))


@point(
    title="A comma before an added reason or contrast",
    message="The part that starts with {cause} is added to a complete clause. A comma shows the pause.",
    hint="Is the sentence already complete before {cause}?",
    rule="A comma often comes before “although”, “whereas” or “as”, and before a reason that is only added.",
    exceptions="Use none when the reason is the main point: “I left because I was ill.”",
    examples=["I enjoyed the trip[>,] although it rained."],
)
def comma_before_added_clause(change: Change) -> Match:
    link = change.after.next if change.after.among("even so") else change.after
    is_link = link.among("because although though whereas while as since unless") and link.serves_as("mark")
    is_link = is_link or (link is not change.after and link.among("if when that"))
    follows = link.head.head.index < link.index
    return when(_ends_clause(change) and is_link and follows, cause=grammar.through(change.after, link))


@point(
    title="A comma before an afterthought",
    message="{cause} adds a further thought to the sentence, so a comma sets it apart.",
    hint="Is the sentence already complete before {cause}?",
    rule="A comma sets apart words that are added at the end: “too”, “please”, “like …”, “not …”.",
    exceptions="Many writers leave out the comma before “too”.",
    examples=["I like fruit[>,] particularly apples."],
)
def comma_before_afterthought(change: Change) -> Match:
    word = change.after
    is_last = word.among("too please though either etc etc.") and (word.next.is_mark or not word.next)
    is_start = word.among("particularly mainly mostly together even") or (
        word.among("like") and word.tagged("IN")
    )
    is_start = is_start or (word.among("not") and not change.before.is_verb)
    if word.among("as") and word.next.among("well") and word.next.next.among("as"):
        return when(_ends_clause(change), cause=grammar.through(word, word.next.next))
    return when(_ends_clause(change) and (is_last or is_start), cause=word)


@point(
    title="No mark inside a phrase",
    message="{cause} leads straight into the words that complete it, so no mark comes between them.",
    hint="Do you need a pause after {cause}?",
    rule="Put no comma or colon between a verb or a preposition and the words that complete it.",
    exceptions="A colon can follow a complete clause: “I need two things: time and money.”",
    examples=["My hobbies are[:>] reading and chess."],
)
def no_mark_in_phrase(change: Change) -> Match:
    word, after = change.before, change.after
    rest = word.children("dobj attr acomp xcomp pobj pcomp") + [word.head] * word.serves_as(
        "aux det amod poss"
    )
    is_next = any(after is one or after is one.first for one in rest)
    return when(change.drops(", : ;") and is_next and not word.tagged("JJ"), cause=word)


@point(
    title="A colon to introduce something",
    message="The next words explain or list what you have just announced, so use a colon.",
    hint="Do the next words explain or list something? Which mark shows that?",
    rule="Use a colon after a complete clause, to introduce a list or an explanation.",
    exceptions="Use none straight after a verb or “such as”.",
    examples=["I need two things[,>:] time and money."],
)
def colon_introduces(change: Change) -> Match:
    is_inside = change.before.is_noun or any(map(is_clause, grammar.earlier(change)))
    is_greeting = first(change.sentence).among("dear") or change.before.tagged("CD")
    return when(change.marks[1] == ":" and change.was in ("", ",", ";") and is_inside and not is_greeting)


@point(
    title="A semicolon between two sentences",
    message="These are two complete sentences. A semicolon can join them when they belong closely together.",
    hint="Could each side of this place be a sentence?",
    rule="Use a semicolon or a full stop between two complete sentences.",
    exceptions="Use a comma if “and”, “but” or “so” joins them.",
    examples=["It was late[>;] we went home."],
)
def semicolon_joins(change: Change) -> Match:
    has_first = any(map(is_clause, grammar.earlier(change)))
    rest = change.sentence[change.after.index :]
    return when(change.adds(";") and has_first and any(map(is_clause, rest)))


@point(
    title="Quotation marks",
    message="Quotation marks go at both ends of somebody's exact words, or of a title.",
    hint="Where do the quoted words begin and end?",
    rule="Put quotation marks around direct speech, and around the titles of songs, stories and shows.",
    exceptions="Use none when you only report the meaning, as after “said that”.",
    examples=['She said, "I am tired.[>"]'],
)
def quotation_marks(change: Change) -> Match:
    return when(change.adds(_QUOTES) and not change.word.tagged("POS"))


@point(
    title="One mark ends a sentence",
    message="{cause} already ends the sentence, so it needs no second mark.",
    hint="How many marks does the end of a sentence need?",
    rule="End a sentence with only one full stop, question mark or exclamation mark.",
    exceptions="Three dots show that something is left out.",
    examples=["Are you coming?[.>]"],
)
def double_mark(change: Change) -> Match:
    cause = first(word for word in (change.before, change.after) if word.among(". ? !"))
    return when(change.drops(". , ? !") and not (cause.next and cause.next.is_mark), cause=cause)

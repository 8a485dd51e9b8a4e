"""The marks that end a sentence."""

from redraft.explain import grammar
from redraft.explain.grammar import first, is_clause, opens_sentence
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when


def _is_split(change: Change) -> bool:
    has_first = any(map(is_clause, change.sentence[: change.before.index + 1]))
    return has_first and grammar.begins_clause(change.after)


@point(
    title="A comma cannot join two sentences",
    message="These are two complete sentences, and a comma alone cannot join them (a comma splice).",
    hint="Could each side of this comma be a sentence?",
    rule="Between two complete sentences, use a full stop or a semicolon, or add “and”, “but” or “so”.",
    exceptions="A comma is right after a part that starts with “if”, “when” or “because”.",
    examples=["I was tired[, i>. I] went to bed.", "It was late[,>;] we went home."],
)
def comma_splice(change: Change) -> Match:
    is_stronger = change.marks in ((",", "."), (",", ";"))
    is_linked = (change.adds("and so but") and change.before.among(",")) or change.swaps(",", "and so")
    is_main = not any(word.serves_as("mark") and opens_sentence(word) for word in change.sentence)
    is_joined = (
        is_linked
        and is_main
        and change.after
        is first(
            word.first for word in change.sentence[change.after.index :] if word.serves_as(grammar.SUBJECT)
        )
    )
    return when(
        (is_stronger or is_joined) and _is_split(change) and not change.after.among("and but so or because")
    )


@point(
    title="End the sentence",
    message="A sentence ends here, so it needs a full stop.",
    hint="Where does this sentence end?",
    rule="End each statement with a full stop, and begin the next with a capital letter.",
    exceptions="Titles and headings have no full stop.",
    examples=["I like my school[>.]", "It was late[ we>. We] went home."],
)
def full_stop(change: Change) -> Match:
    old, new = change.marks
    is_end = not change.after or change.after.text[0].isupper()
    has_verb = any(word.is_verb for word in change.sentence[: change.before.index + 1])
    is_short = change.before.among("etc mr mrs ms dr p.m a.m e.g")
    return when(
        new == "."
        and (old == "" or (old in (",", ";") and not change.after))
        and is_end
        and has_verb
        and not is_short
    )


@point(
    title="The question mark",
    message="This is a direct question, so it ends with a question mark.",
    hint="Does this sentence tell, or ask?",
    rule="End a direct question with a question mark. Polite requests with “could you” are questions too.",
    exceptions="A statement that reports a question takes a full stop: “I wonder where he is.”",
    examples=["Where do you live[.>?]"],
)
def question_mark(change: Change) -> Match:
    return when(change.marks[1] == "?" and change.was in ("", ".", ",", "!", "..."))


@point(
    title="No question mark in a statement",
    message="This sentence is a statement, not a direct question, so it ends with a full stop.",
    hint="Does this sentence tell, or ask?",
    rule="“I wonder …” and “I would like to know …” are statements, and end with a full stop.",
    exceptions="“Can you tell me …?” is a question.",
    examples=["I wonder where she lives[?>.]"],
)
def statement_stop(change: Change) -> Match:
    return when(change.marks == ("?", "."))

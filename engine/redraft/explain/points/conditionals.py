"""Conditionals and wishes."""

from redraft.explain.grammar import WHICH_TENSE, main_verb
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when
from redraft.explain.tense import if_clause, shift_of, tense_of, verb_above


@point(
    title="No will after if and when",
    message="After {cause}, use the present tense for the future, not “will” or “would”.",
    hint=WHICH_TENSE,
    rule="For the future, use the present after “if”, “when”, “before”, “until” and “as soon as”.",
    exceptions="“If” can take “will” when it means “whether”, and “would” to be polite: “if you would like”.",
    examples=["I will call you when I [will >]arrive.", "If it [will rain>rains], we will stay in."],
)
def present_after_if(change: Change) -> Match:
    shift = shift_of(change)
    cause = shift.verb.child("mark advmod", "if when before after until unless while once as")
    is_future = shift.old == "will" or tense_of(shift.verb.head) == "will"
    fits = shift.goes("will would", "present") and shift.verb.serves_as("advcl") and is_future
    return when(fits and (not cause.among("as") or cause.previous.among("soon long")), cause=cause)


@point(
    title="If + past, would",
    message="This conditional is imagined, not real: use the past after {cause}, and “would” for the result.",
    hint="Look at {cause}. Is this real, or only imagined?",
    rule="For something imagined, use “if” + the past, and “would” + verb in the other part.",
    exceptions="For something really possible, use “if” + the present, and “will”.",
    examples=["If I [have>had] more time, I would travel.", "If I had a car, I [will>would] drive there."],
)
def second_conditional(change: Change) -> Match:
    shift = shift_of(change)
    verb, condition = shift.verb, if_clause(shift.verb)
    is_past = shift.goes("present would will", "past") or shift.goes("can", "could")
    if (is_past or change.swaps("was", "were")) and tense_of(verb_above(verb or change.word)) in (
        "would",
        "could",
    ):
        verb = verb or main_verb(change.word)
        return when(verb.serves_as("advcl"), cause=verb.child("mark", "if"))
    fits = shift.goes("will present can", "would could") and tense_of(condition) in ("past", "could")
    return when(fits, cause=condition.child("mark"))


@point(
    title="If + had done, would have",
    message="This imagines a different past: “had” + participle after {cause}, “would have” for the result.",
    hint="Look at {cause}. Did this really happen?",
    rule="For an imagined past, use “if” + the past perfect, and “would have” + the past participle.",
    exceptions="If the result is now, use “would”: “If I had slept, I would feel better.”",
    examples=["If I [would have>had] known, I would have come."],
)
def third_conditional(change: Change) -> Match:
    shift = shift_of(change)
    verb, condition = shift.verb, if_clause(shift.verb)
    if shift.new == "past-perfect" and tense_of(verb.head).startswith(("would", "could")):
        return when(verb.serves_as("advcl"), cause=verb.child("mark", "if"))
    return when(
        shift.new == "would-perfect" and tense_of(condition) == "past-perfect", cause=condition.child("mark")
    )


@point(
    title="If + present, will",
    message="This is really possible: use the present after {cause}, and “will” or “can” for the result.",
    hint="Look at {cause}. Is this really possible, or only imagined?",
    rule="For something really possible, use “if” + the present, and “will” + verb in the other part.",
    exceptions="For things that are always true, use the present in both parts.",
    examples=["If it rains, we [would>will] stay at home."],
)
def first_conditional(change: Change) -> Match:
    shift = shift_of(change)
    condition = if_clause(shift.verb)
    if (
        shift.goes("past", "present")
        and tense_of(shift.verb.head) in ("will", "can")
        and shift.verb.serves_as("advcl")
    ):
        return when(True, cause=shift.verb.child("mark", "if"))
    fits = (shift.goes("would present", "will") or shift.goes("could", "can")) and tense_of(
        condition
    ) == "present"
    return when(fits, cause=condition.child("mark"))


@point(
    title="Wish + past",
    message="After {cause}, use a past form for something that is not true.",
    hint=WHICH_TENSE,
    rule="After “wish”, use the past for now, and the past perfect for the past.",
    exceptions="For something that may really happen, use “hope”.",
    examples=["I wish I [have>had] a dog."],
)
def past_after_wish(change: Change) -> Match:
    shift = shift_of(change)
    fits = shift.goes("present can will past", "past could would past-perfect") and shift.verb.serves_as(
        "ccomp"
    )
    return when(fits and shift.verb.head.form_of("wish"), cause=shift.verb.head)

"""Past, present and perfect tenses."""

from redraft.explain import grammar
from redraft.explain.grammar import WHICH_TENSE, first, tensed, through
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when
from redraft.explain.tense import clause_words, is_unreal, past_time, shift_of, tense_of, verb_above

_REPORTING = """say tell think know ask promise realise realize explain hope believe decide feel notice
    discover write expect mention state announce wonder understand find hear suppose"""
_STATES = "know want need like love hate prefer believe understand belong own seem mean agree depend remember"


@point(
    title="The past simple with a past time",
    message="{cause} is a finished time in the past, so use the past tense.",
    hint=WHICH_TENSE,
    rule="Use the past simple with “yesterday”, “last week”, “two days ago” or “in 2010”.",
    exceptions="With no finished time, the present perfect is possible: “I have been to Rome.”",
    examples=["Last year I [visit>visited] Rome.", "I [have seen>saw] him two days ago."],
)
def past_with_time(change: Change) -> Match:
    shift = shift_of(change)
    fits = shift.goes("present present-perfect present-continuous can", "past past-continuous could")
    return when(fits, cause=past_time(shift.verb))


@point(
    title="The present perfect with since and for",
    message="{cause} reaches from the past up to now, so use the present perfect.",
    hint=WHICH_TENSE,
    rule="For a time that goes on until now, use “have” or “has” + the past participle.",
    exceptions="If the time is over, use the past simple: “I lived there for two years.”",
    examples=["I [live>have lived] here since 2019.", "She [is>has been] working here for ten years."],
)
def perfect_until_now(change: Change) -> Match:
    shift = shift_of(change)
    if not shift.goes("present past present-continuous", "present-perfect"):
        return None
    for word in clause_words(shift.verb):
        is_length = word.among("for") and word.child("pobj").form_of(grammar.PERIODS)
        if is_length or (word.among("since") and word.serves_as("prep")):
            return {"cause": through(word, word.child("pobj") or word)}
        if word.among("ever never yet") and shift.old != "present-continuous":
            return {"cause": word}
    since = first(one for one in shift.verb.children("advcl") if one.child("mark", "since"))
    return when(tense_of(since) == "past", cause=through(since.child("mark"), since))


@point(
    title="Reported speech",
    message="{cause} is in the past, so what was said or thought usually moves back one tense too.",
    hint=WHICH_TENSE,
    rule="After “said” or “thought”, “is” becomes “was”, “will” becomes “would” and “can” becomes “could”.",
    exceptions="Something that is still true can stay in the present.",
    examples=["She said that she [will>would] call me."],
)
def reported_speech(change: Change) -> Match:
    shift = shift_of(change)
    head = shift.verb.head
    is_back = shift.goes("present present-continuous", "past past-continuous") or shift.goes("will", "would")
    is_back = (
        is_back
        or shift.goes("can", "could")
        or shift.goes("past present", "would")
        or shift.goes("past present-perfect", "past-perfect")
    )
    is_reported = shift.verb.serves_as("ccomp") and head.form_of(_REPORTING) and head.index < shift.verb.index
    return when(is_back and is_reported and tense_of(head) in ("past", "past-perfect"), cause=head)


@point(
    title="The past perfect for an earlier time",
    message="This happened before another past event, so use the past perfect: “had” + participle.",
    hint="Did this happen before something else in the past?",
    rule="Use “had” + the past participle for the earlier of two past events.",
    exceptions="When you tell events in order, the past simple is enough.",
    examples=["When I arrived, the film [has>had] already started."],
)
def past_perfect(change: Change) -> Match:
    shift = shift_of(change)
    return when(shift.goes("past present-perfect", "past-perfect") and not is_unreal(shift.verb))


@point(
    title="Stay in the past",
    message="This is about the past, like {cause}, so it needs a past form too.",
    hint="Look at {cause}. When did all this happen?",
    rule="When you tell about the past, keep the verbs in the past.",
    exceptions="Use the present for something that is still true now.",
    examples=["We went to the beach because it [is>was] hot.", "I was so tired that I [can>could] not walk."],
)
def keep_past(change: Change) -> Match:
    shift = shift_of(change)
    verb = shift.verb
    fits = shift.goes("present present-continuous", "past past-continuous") or shift.goes("can", "could")
    fits = fits or shift.goes("will", "would")
    others = [verb_above(verb), *verb.children("advcl conj ccomp")]
    cause = first(tensed(one) for one in others if tense_of(one).startswith("past") and not is_unreal(one))
    return when(fits and not is_unreal(verb), cause=cause)


@point(
    title="The past simple for finished events",
    message="This is about a time that is over, so use the past simple.",
    hint="When did this happen? Is that time over?",
    rule="Use the past simple for events and states that are finished.",
    exceptions="Use the present perfect when the time goes on until now.",
    examples=["The trip [is>was] wonderful."],
)
def past_finished(change: Change) -> Match:
    shift = shift_of(change)
    verb = shift.verb
    is_imagined = is_unreal(verb) or tense_of(verb_above(verb)) in ("would", "could", "might")
    is_imagined = is_imagined or any(word.among("if wish rather") for word in verb.sentence[: verb.index])
    is_polite = verb.form_of("wonder") or (verb.form_of("suppose mean") and verb.child("auxpass"))
    return when(
        shift.goes("present present-perfect present-continuous", "past") and not is_imagined and not is_polite
    )


@point(
    title="The present perfect for changes up to now",
    message="This began or happened before now and still matters now, so use the present perfect.",
    hint="Does this link the past with now?",
    rule="Use “have” or “has” + the past participle for past events that matter now.",
    exceptions="With a finished time, such as “last year”, use the past simple.",
    examples=["Phones [changed>have changed] our lives."],
)
def present_perfect(change: Change) -> Match:
    shift = shift_of(change)
    is_future = shift.verb.child("mark advmod", "when after once until if before as")
    fits = shift.goes("present past past-perfect present-continuous", "present-perfect")
    return when(fits and not is_future and not shift.verb.among("got"))


@point(
    title="Verbs with no continuous",
    message="{verb} is a state here, not an action, so use the simple form and not -ing.",
    hint="Is this an action in progress, or a state?",
    rule="Verbs like “know”, “want”, “need” and “believe” are not normally used in the continuous.",
    exceptions="Some can also be actions: “I am thinking about it.”",
    examples=["I [am knowing>know] the answer."],
)
def state_verb(change: Change) -> Match:
    shift = shift_of(change)
    fits = shift.goes("present-continuous", "present") or shift.goes("past-continuous", "past")
    return when(fits and shift.verb.form_of(_STATES), verb=shift.verb)


@point(
    title="The present simple for habits and facts",
    message="This is a habit or is generally true, so use the present simple.",
    hint="Is this happening only now, or is it generally so?",
    rule="Use the present simple for habits and facts, and the continuous for what is happening now.",
    exceptions="“Always” + the continuous often shows that you are annoyed: “He is always losing things.”",
    examples=["I [am going>go] to the gym every day."],
)
def present_habit(change: Change) -> Match:
    shift = shift_of(change)
    often = first(
        word for word in clause_words(shift.verb) if word.among("every usually often always sometimes")
    )
    if shift.goes("present-continuous", "present") and not often:
        return when(not shift.verb.form_of("look hope write enclose think wait ask say offer mention"))
    return when(shift.goes("present-continuous", "present"), cause=often)


@point(
    title="The continuous for actions in progress",
    message="This action is in progress at that time, so use the continuous: “be” + -ing.",
    hint="Is this a habit, or an action in progress?",
    rule="Use “be” + -ing for an action that is in progress, now or at a time in the past.",
    exceptions="Verbs like “know” and “want” stay in the simple form.",
    examples=["I [write>am writing] to ask about the job."],
)
def continuous_now(change: Change) -> Match:
    shift = shift_of(change)
    is_plan = shift.verb.form_of("go come arrive leave start take visit") and shift.old == "present"
    return when(
        (shift.goes("present", "present-continuous") or shift.goes("past", "past-continuous")) and not is_plan
    )


@point(
    title="The present for what is true now",
    message="This is about now, not about a finished time, so use the present tense.",
    hint="Is this about the past, or is it true now?",
    rule="Use the present for facts, opinions and things that are still true.",
    exceptions="After “said” or “thought”, the verb often moves into the past.",
    examples=["Today many people [worked>work] from home."],
)
def present_now(change: Change) -> Match:
    shift = shift_of(change)
    link = shift.verb.child("mark advmod", "if when before after until once")
    is_later = link or tense_of(verb_above(shift.verb)) == "will"
    return when(shift.goes("past", "present") and not is_later)


@point(
    title="No past perfect without an earlier time",
    message="This is not earlier than another past event, so it does not need the past perfect.",
    hint="Did this happen before something else in the past?",
    rule="Use the past perfect to look back from a time in the past. For a story, use the past simple.",
    exceptions="To look back from now, use the present perfect.",
    examples=["Last summer we [had gone>went] to Spain."],
)
def no_past_perfect(change: Change) -> Match:
    shift = shift_of(change)
    is_earlier = any(word.among("after before already if") for word in change.sentence)
    return when(
        shift.goes("past-perfect", "past")
        and "had" in change.was.split()
        and not is_earlier
        and not shift.verb.serves_as("relcl ccomp")
    )

"""Modal verbs."""

from redraft.explain import grammar
from redraft.explain.grammar import main_verb, tensed, through
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when
from redraft.explain.tense import is_unreal, shift_of


@point(
    title="Would like",
    message="To say politely what you want, use “would” with {verb}.",
    hint="How do you say politely what you want?",
    rule="Use “would like” for a polite wish, and “I would be grateful” for a polite request.",
    exceptions="“Like” alone means “enjoy”: “I like swimming.”",
    examples=["I [will>would] like to book a room."],
)
def would_like(change: Change) -> Match:
    verb = change.word.head
    fits = change.adds("would") or change.swaps("will could should", "would")
    is_wish = verb.form_of("like love prefer appreciate") and grammar.subject_of(verb).among("i we you")
    grateful = verb.child("acomp", "grateful pleased")
    return when(fits and (is_wish or grateful), verb=through(verb, grateful or verb))


@point(
    title="Will for the future",
    message="This is about the real future, so use “will”.",
    hint="When does this happen? Is it real, or only imagined?",
    rule="Use “will” + verb for what you expect or promise in the future.",
    exceptions="Use “would” for something imagined, and the present after “if” and “when”.",
    examples=["I think I [go>will go] there next year.", "I hope you [would>will] enjoy it."],
)
def will_future(change: Change) -> Match:
    return when(shift_of(change).goes("present would", "will"))


@point(
    title="Would for something imagined",
    message="This is only imagined or suggested, so use {new}.",
    hint="Is this real, or only imagined?",
    rule="Use “would” and “could” for things that you only imagine or suggest.",
    exceptions="They are also the past of “will” and “can”.",
    examples=["A new park [will>would] be a good idea."],
)
def would_imagined(change: Change) -> Match:
    is_past = any(word.tagged("VBD") and not is_unreal(word) for word in change.sentence)
    is_request = grammar.is_question(change.word) or main_verb(change.word).child("mark", "if")
    is_could = change.swaps("can", "could") and any(word.among("would") for word in change.sentence)
    is_would = change.swaps("will", "would") or shift_of(change).goes("present", "would")
    is_would = is_would or (change.adds("would") and change.word.head.tagged("VB"))
    return when((is_would or is_could) and not is_past and not is_request)


@point(
    title="Should have done",
    message="To speak about the past with {cause}, add “have” and the past participle.",
    hint="Is this about now, or about something in the past?",
    rule="For the past, use “should have”, “could have” or “might have” + the past participle.",
    exceptions="“Could” alone is for what somebody was able to do: “I could swim when I was five.”",
    examples=["The film should [start>have started] an hour ago."],
)
def modal_perfect(change: Change) -> Match:
    shift = shift_of(change)
    return when(
        shift.old and shift.new == shift.old + "-perfect" and tensed(shift.verb).tagged("MD"),
        cause=tensed(shift.verb),
    )


@point(
    title="Can and could",
    message="This is really possible now or later, so use “can”. “Could” is for the past or the imagined.",
    hint="Is this really possible, or is it past or only imagined?",
    rule="Use “can” for what is possible now, and “could” for the past or for something imagined.",
    exceptions="“Could” also makes a request polite: “Could you help me?”",
    examples=["I hope you [could>can] come."],
)
def can_for_real(change: Change) -> Match:
    return when(change.swaps("could", "can") and not grammar.is_question(change.word))


@point(
    title="Could for the past or the imagined",
    message="This is past or only imagined, so use “could”. “Can” is for what is really possible now.",
    hint="Is this really possible now, or is it past or only imagined?",
    rule="“Could” is the past of “can”. It is also for something imagined.",
    exceptions="For one success in the past, say “was able to” or “managed to”.",
    examples=["In those days people [can>could] not travel far."],
)
def could_not_can(change: Change) -> Match:
    is_request = grammar.is_question(change.word) or grammar.subject_of(change.word).among("you")
    is_past = any(word.tagged("VBD") for word in change.sentence)
    return when(change.swaps("can", "could") and (is_past or not is_request))


@point(
    title="Should for advice",
    message="To say that something is right or a good idea, use “should”.",
    hint="Do you mean that this is a good idea?",
    rule="Use “should” for advice, and “must” or “have to” when there is no choice.",
    exceptions="“Should” can also say what you expect: “It should be easy.”",
    examples=["I think you [must>should] see this film."],
)
def should_advice(change: Change) -> Match:
    is_expected = any(word.tagged("VBD") for word in change.sentence) or is_unreal(main_verb(change.word))
    return when(change.swaps("must would will have_to", "should") and not is_expected)

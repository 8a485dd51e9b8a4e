"""The helping verbs "be", "have" and "do"."""

from redraft.explain import grammar
from redraft.explain.grammar import BE, first, helpers, new_verb_form, subject_of, through
from redraft.explain.parsed import NOTHING, Change
from redraft.explain.point import Match, point, when

_NO_PASSIVE = "happen occur appear disappear arrive die exist seem belong consist depend come go rise"


@point(
    title="Have + past participle",
    message="After {cause}, a perfect tense needs the past participle: {new}.",
    hint=grammar.WHICH_FORM,
    rule="Perfect tenses are “have”, “has” or “had” + the past participle: “I have seen”.",
    exceptions="The participle is not always the past simple: “went”, but “have gone”.",
    examples=["I have never [saw>seen] snow.", "She has [finish>finished] her work."],
)
def participle_after_have(change: Change) -> Match:
    verb = new_verb_form(change, "VBN", "")
    cause = first(reversed([one for one in helpers(grammar.main_verb(verb)) if one.index < verb.index]))
    return when(cause.among("have has had having"), cause=cause)


@point(
    title="The passive: be + past participle",
    message="The subject does not do this action, so it is passive: “be” and the past participle.",
    hint="Does the subject do this action, or does it happen to the subject?",
    rule="The passive is “be” + the past participle: “It was built in 1900.”",
    exceptions="Verbs with no object, such as “happen”, have no passive.",
    examples=["The bridge was [build>built] in 1900.", "I [>was ]born in Peru."],
)
def passive_form(change: Change) -> Match:
    verb = new_verb_form(change, "VBN", "")
    if verb.child("auxpass", BE):
        return {"cause": verb.child("auxpass")}
    be = first(word for word in change.new if word.serves_as("auxpass") and word.among(BE))
    is_added = len(change.new) == len(change.old) + 1 and not any(word.among(BE) for word in change.old)
    is_same = not change.old or (change.last is be.head and grammar.same_word(change.old_word, change.last))
    is_passive = not be.among("being") and not be.head.among("used supposed")
    return when(be and is_added and is_same and is_passive)


@point(
    title="No be before a main verb",
    message="{verb} is the main verb here, and it does not need a form of “be” before it.",
    hint="Look at {verb}. Does it need another verb before it?",
    rule="In the simple tenses, do not put “be” before another verb: “I agree”, “it happened”.",
    exceptions="Use “be” in “I am working” and “it was made”, and before an adjective: “I am happy.”",
    examples=["I [am >]agree with you.", "The accident [was >]happened at night."],
)
def extra_be(change: Change) -> Match:
    verb = change.after.next if change.after.tagged("RB") else change.after
    if change.old and change.old[0].among(BE) and change.word.form_of(_NO_PASSIVE + " agree"):
        is_same = len(change.old) == 2 and grammar.same_word(change.old[1], change.word)
        return when(is_same and not change.was.endswith("ing"), verb=change.word)
    is_main = verb.tagged("VB VBP VBZ VBD") and not verb.serves_as("aux")
    is_main = is_main or (verb.tagged("VBN") and verb.form_of(_NO_PASSIVE))
    return when(change.drops(BE) and is_main and not verb.form_of("be"), verb=verb)


@point(
    title="The continuous needs be",
    message="The -ing form {verb} needs a form of “be” before it.",
    hint="Can {verb} be the verb of a sentence on its own?",
    rule="The continuous is “am”, “is”, “are”, “was” or “were” + the -ing form.",
    exceptions="An -ing form that works as a noun needs no “be”: “I like reading.”",
    examples=["They [>are ]playing outside now."],
)
def be_before_ing(change: Change) -> Match:
    be = change.word
    return when(
        change.adds("am is are was were be") and be.serves_as("aux") and be.head.tagged("VBG"), verb=be.head
    )


@point(
    title="Do not leave out be",
    message="The verb “be” is missing before {cause}. English does not leave it out.",
    hint="Read the words before {cause}. Is this a complete sentence?",
    rule="Use “be” to join a subject to an adjective, a noun or a place.",
    exceptions="Headlines and notes often leave it out.",
    examples=["My sister [>is ]very kind.", "It will [>be ]cold tomorrow."],
)
def missing_be(change: Change) -> Match:
    be = change.word
    rest = first(word for word in be.children("acomp attr prep") if word.index > be.index)
    cause = through(rest.first, rest.child("pobj") or rest)
    if not rest and be.children("ccomp xcomp") and be.serves_as("ROOT"):
        cause = [be.next]
    return when(change.adds(BE) and subject_of(be), cause=cause)


@point(
    title="Do in questions",
    message="A question with the main verb {verb} needs the helping verb “do”, “does” or “did”.",
    hint="This is a question. What comes before the subject?",
    rule="In the simple tenses, questions use “do”, “does” or “did” before the subject.",
    exceptions="Not with “be” or “can”, or when “who” is the subject: “Who called?”",
    examples=["Where [>do ]you live?", "What [means>does] this word[> mean]?"],
)
def do_in_question(change: Change) -> Match:
    do = change.word
    fits = change.adds("do does did") or change.swaps("am is are", "do does")
    if change.word.form_of("do") and change.old_word.is_verb:
        fits = fits or grammar.same_word(change.old_word, do.head) or change.was == do.head.lower
    elif change.adds(do.lower) and not fits:
        do = do.child("aux", "do does did")
        fits = not any(word.form_of("do") for word in change.old_after.sentence)
    is_first = do.serves_as("aux") and subject_of(do).index > do.index
    return when(fits and is_first and grammar.is_question(do), verb=do.head)


@point(
    title="Do in negatives",
    message="To make the main verb {verb} negative, use “do”, “does” or “did” with “not”.",
    hint="How does English make {verb} negative?",
    rule="In the simple tenses, negatives use “don't”, “doesn't” or “didn't” + the base form.",
    exceptions="“Be” and “can” need only “not”: “I am not”, “I cannot”.",
    examples=["I [no>don't] like coffee.", "He [>does ]not work here.", "I [am>do] not agree."],
)
def do_in_negative(change: Change) -> Match:
    do = first(change.new)
    fits = change.adds("do does did") or change.swaps("no am is are", "do_not does_not did_not do does")
    fits = fits or change.swaps("have_not has_not had_not", "do_not_have does_not_have did_not_have")
    return when(fits and do.serves_as("aux") and do.next.among("not"), verb=do.head)


@point(
    title="One modal verb at a time",
    message="Two modal verbs cannot stand together, so after {cause} use {new}.",
    hint="Look at {cause}. Can this verb come after it?",
    rule="After “will” or another modal verb, use “be able to” for “can”, and “have to” for “must”.",
    exceptions="The same is true after “to”: “I want to be able to swim.”",
    examples=["Next year I will [can>be able to] drive."],
)
def double_modal(change: Change) -> Match:
    cause = grammar.skipping_adverbs(change.before)
    return when(change.swaps("can could must", "be_able_to have_to") and cause.tagged("MD"), cause=cause)


@point(
    title="Question tags",
    message="A question tag matches its sentence: it repeats “be” or the helping verb, or else uses “do”.",
    hint="Look at the subject and the verb of the main sentence.",
    rule="A positive sentence takes a negative tag: “You are tired, aren't you?”",
    exceptions="With a main verb other than “be” and no helping verb, use “do”: “He works, doesn't he?”",
    examples=["You like coffee, [isn't it>don't you]?"],
)
def question_tag(change: Change) -> Match:
    *_, comma, verb, subject, mark = [NOTHING] * 4 + [
        word for word in change.sentence if not word.among("not")
    ]
    is_tag = comma.among(",") and verb.is_verb and subject.tagged("PRP") and mark.among("?")
    return when(is_tag and change.old and change.new and change.new[0].index > comma.index)

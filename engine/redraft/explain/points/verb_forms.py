"""The form that the words before a verb give it."""

from redraft.explain import grammar, usage
from redraft.explain.grammar import BE, first, helpers, new_verb_form, skipping_adverbs, through
from redraft.explain.parsed import NOTHING, Change, Word
from redraft.explain.point import Match, point, when

_TAKE_ING = """admit avoid consider deny dislike enjoy fancy finish imagine involve keep mind miss practise
    practice recommend risk suggest quit appreciate include"""
_TAKE_TO = """advise afford agree allow arrange ask attempt choose decide enable encourage expect fail force
    forget have hope intend invite learn manage need offer persuade plan pretend promise refuse seem teach
    tell tend want wish use go order appear deserve"""


def _made_ing(change: Change) -> Word:
    """The parser takes many -ing forms for nouns."""
    verb = new_verb_form(change, "VBG")
    old = change.old[-1] if change.was.split()[:-1] in ([], ["to"]) and change.old else NOTHING
    is_ing = change.now in (stem + "ing" for stem in (old.lower, old.lower[:-1], old.lower + old.lower[-1:]))
    is_verb = verb or (is_ing and old.is_verb)
    return change.word if is_verb and not old.lower.endswith("ing") and change.type != "R:SPELL" else NOTHING


def _made_infinitive(change: Change) -> Word:
    """The new "to", where the verb after it had none."""
    to = change.new[0] if change.new and change.new[0].among("to") else NOTHING
    *lost, old = change.old or [NOTHING]
    is_same = (
        len(change.new) == 2 and grammar.same_word(old, change.last) and all(w.among("for of") for w in lost)
    )
    fits = change.adds("to") or change.swaps("for of", "to") or is_same
    return to if fits and to.tagged("TO") and to.head.tagged("VB") else NOTHING


def _made_base(change: Change) -> Word:
    if change.drops("to") and change.after.tagged("VB VBP"):
        return change.after
    return new_verb_form(change, "VB VBP")


@point(
    title="Irregular verbs",
    message="{verb} is an irregular verb, so its past form here is {new}.",
    hint="Does this verb make its past in the usual way?",
    rule="Many common verbs have special past forms: “buy, bought”, “teach, taught”, “go, went”.",
    exceptions="A few have both forms: “learned” and “learnt”.",
    examples=["She [teached>taught] us a song.", "I [buyed>bought] a ticket."],
)
def irregular_past(change: Change) -> Match:
    word, was = change.word, change.was
    stems = (
        form for base in (word.lemma, word.lower) for form in (base, base.removesuffix("e"), base + base[-1:])
    )
    is_regular = was in (stem + "ed" for stem in stems) and not word.form_of("learn dream burn spell smell")
    is_participle = change.old_word.among(
        "begun drunk sung swum rung done seen gone grown taken given"
    ) and word.tagged("VBD")
    is_wrong = is_regular or (
        is_participle and grammar.same_word(change.old_word, word) and not helpers(change.old_word)
    )
    return when(
        is_wrong and word.tagged("VBD VBN") and not word.lower.endswith("ed"), verb=word.lemma, new=word
    )


@point(
    title="Look forward to + -ing",
    message="In {cause}, “to” is a preposition, so the verb after it takes -ing.",
    hint=grammar.WHICH_FORM,
    rule="Use the -ing form after “look forward to” and “be used to”.",
    exceptions="For past habits, “used to” takes the base form: “I used to swim.”",
    examples=["I look forward to [hear>hearing] from you."],
)
def ing_after_to(change: Change) -> Match:
    to = change.before
    fits = _made_ing(change) and to.among("to") and to.previous.among("forward used accustomed addition")
    start = to.previous.previous if to.previous.among("forward addition") else to.previous
    return when(fits, cause=through(start, to))


@point(
    title="Preposition + -ing",
    message="After the preposition {cause}, the verb takes the -ing form.",
    hint=grammar.WHICH_FORM,
    rule="After a preposition such as “without”, “before”, “of” or “for”, use the -ing form.",
    exceptions="The “to” of an infinitive is not a preposition: “I want to go.”",
    examples=["He left without [say>saying] goodbye.", "I am interested [to learn>in learning] more."],
)
def ing_after_preposition(change: Change) -> Match:
    prepositions = "about after at before besides by despite for from in of on with without than"
    if len(change.new) == 2 and change.new[0].among(prepositions) and change.last.tagged("VBG"):
        old = change.old[-1] if change.old else NOTHING
        is_same = grammar.same_word(old, change.last) and not old.lower.endswith("ing")
        return when(is_same, cause=change.new[0])
    cause = skipping_adverbs(change.before)
    return when(_made_ing(change) and cause.among(prepositions) and not cause.serves_as("prt"), cause=cause)


@point(
    title="Verb + -ing",
    message="After {cause}, the next verb takes the -ing form here.",
    hint=grammar.WHICH_FORM,
    rule="Use the -ing form after “enjoy”, “finish”, “avoid”, “suggest”, “mind” and “spend time”.",
    exceptions="“Like”, “love” and “start” can take -ing or “to”.",
    examples=["I enjoy [to swim>swimming].", "We spent an hour [to look>looking] for it."],
)
def ing_after_verb(change: Change) -> Match:
    verb, cause = _made_ing(change), skipping_adverbs(change.before)
    if change.drops("to for") and change.after.among(usage.OUTINGS):
        return when(cause.form_of("go"), cause=cause)
    if verb.head.form_of("spend waste") and verb.head.index < verb.index and not helpers(verb):
        return when(not verb.serves_as("conj"), cause=through(verb.head, change.before))
    is_either = cause.form_of("like love hate prefer start begin") and len(change.old) == 1
    return when(verb and (cause.form_of(_TAKE_ING + " stop go worth difficulty") or is_either), cause=cause)


@point(
    title="An -ing form as the subject",
    message="This verb is the subject of {verb}, so it takes the -ing form.",
    hint="What job does this word do for {verb}? Which form does that need?",
    rule="To use a verb as a subject, use its -ing form.",
    exceptions="“To” + verb is also possible, but it is very formal.",
    examples=["[Learn>Learning] a language takes time."],
)
def ing_as_subject(change: Change) -> Match:
    verb = _made_ing(change)
    return when(verb.serves_as("csubj nsubj csubjpass nsubjpass"), verb=grammar.tensed(verb.head))


@point(
    title="Be + -ing",
    message="For an action in progress, {cause} goes with the -ing form (the continuous).",
    hint=grammar.WHICH_FORM,
    rule="The continuous is “be” + the -ing form: “I am reading.”",
    exceptions="For habits, use the simple form with no “be”: “I read every day.”",
    examples=["She is [write>writing] a letter now."],
)
def continuous_ing(change: Change) -> Match:
    verb = _made_ing(change)
    subject = grammar.subject_of(verb)
    is_named = subject.is_verb or subject.form_of("problem thing idea hobby job aim way solution activity")
    return when(change.old_word and not is_named, cause=verb.child("aux", BE))


@point(
    title="The base form after can, must, will",
    message="After the modal verb {cause}, use the base form of the verb, with no “to” and no ending.",
    hint=grammar.WHICH_FORM,
    rule="After “can”, “could”, “must”, “should”, “will” and “would”, use the base form.",
    exceptions="“Have to” and “ought to” keep “to”.",
    examples=["You must [to >]come early.", "She can [speaks>speak] French.", "You had better [to >]go."],
)
def base_after_modal(change: Change) -> Match:
    verb = _made_base(change)
    if verb and change.before.among("better rather") and change.before.previous.among("had would 'd"):
        return {"cause": [change.before.previous, change.before]}
    modal = first(word for word in helpers(grammar.main_verb(verb)) if word.tagged("MD"))
    return when(verb and not verb.child("aux", "to") and not modal.among("'d"), cause=modal)


@point(
    title="The base form after do, does, did",
    message="{cause} already shows the tense and the person, so the main verb stays in its base form.",
    hint=grammar.WHICH_FORM,
    rule="After “do”, “does” and “did”, use the base form of the verb.",
    exceptions="With no “did”, the verb itself shows the past: “I went.”",
    examples=["I didn't [went>go] to school.", "Does she [likes>like] it?"],
)
def base_after_do(change: Change) -> Match:
    return when(True, cause=_made_base(change).child("aux", "do does did"))


@point(
    title="Make and let + base form",
    message="After {cause} and its object, use the base form of the verb, with no “to”.",
    hint=grammar.WHICH_FORM,
    rule="Say “make somebody do” and “let somebody do”, with no “to”.",
    exceptions="The passive of “make” has “to”: “I was made to wait.”",
    examples=["My parents let me [to >]stay out late.", "The film made me [crying>cry]."],
)
def base_after_make_let(change: Change) -> Match:
    verb = _made_base(change)
    return when(
        verb.head.form_of("make let") and verb.serves_as("ccomp") and not helpers(verb), cause=verb.head
    )


@point(
    title="To + base form",
    message="After {cause}, use the base form of the verb here (the infinitive).",
    hint=grammar.WHICH_FORM,
    rule="An infinitive is “to” + the base form, with no -s, -ed or -ing.",
    exceptions="“Look forward to” takes -ing.",
    examples=["I wanted to [went>go] home."],
)
def base_after_to(change: Change) -> Match:
    verb = _made_base(change)
    to = verb.child("aux", "to")
    is_noun = to.previous.lower == verb.lower or change.old_word.tagged("NNS")
    return when(change.new and not is_noun, cause=through(to.previous if to.previous.is_verb else to, to))


@point(
    title="Verb + to",
    message="After {cause}, use “to” and the base form of the verb (the infinitive).",
    hint=grammar.WHICH_FORM,
    rule="Use “to” + verb after “want”, “need”, “decide”, “hope”, “ask” and “would like”.",
    exceptions="Some verbs take -ing instead: “enjoy”, “finish”, “avoid”.",
    examples=["I want [>to ]go home.", "We decided [staying>to stay] at home."],
)
def to_after_verb(change: Change) -> Match:
    verb = _made_infinitive(change).head
    if change.drops("that") and change.before.form_of("want"):
        return when(
            change.after.next.among("to") or change.after.head.child("aux", "to"), cause=change.before
        )
    cause = verb.head if verb.serves_as("xcomp ccomp") and verb.head.index < verb.index else NOTHING
    if would := cause.child("aux", "would 'd"):
        return when(cause.form_of("like love prefer " + _TAKE_TO), cause=through(would, cause))
    is_either = cause.form_of("like love prefer start begin try continue") and not change.old
    is_purpose = cause.form_of("go use") and not (cause.next is verb.previous and cause.among("going used"))
    return when((cause.form_of(_TAKE_TO) or is_either) and not is_purpose, cause=cause)


@point(
    title="Adjective or noun + to",
    message="After {cause}, use “to” and the base form of the verb here.",
    hint=grammar.WHICH_FORM,
    rule="Use “to” + verb after words like “easy”, “happy”, “important”, “chance” and “time”.",
    exceptions="Some take a preposition and -ing: “good at swimming”.",
    examples=["It is important [>to ]sleep well.", "I had the chance [of meeting>to meet] her."],
)
def to_after_adjective(change: Change) -> Match:
    cause = _made_infinitive(change).previous
    nouns = """chance opportunity time way ability decision right need place reason permission enough how
        potential possibility idea attempt desire effort plan freedom courage money something anything
        nothing"""
    return when(cause.tagged("JJ JJR") or cause.form_of(nouns), cause=cause)


@point(
    title="To for a purpose",
    message="To say why somebody does something (the purpose), use “to” and the base form of the verb.",
    hint="This part says why. How does English give a purpose with a verb?",
    rule="To say why somebody does something, use “to” + verb, not “for” + verb.",
    exceptions="Use “for” before a noun, and for what a tool does: “a knife for cutting bread”.",
    examples=["I went to London [for>to] study English.", "I came here [for learning>to learn] English."],
)
def purpose_to(change: Change) -> Match:
    to = change.after if change.drops("for so") and change.after.tagged("TO") else _made_infinitive(change)
    is_purpose = to.head.serves_as("advcl") and (change.old or to.head.head.form_of("go come write use"))
    return when(
        is_purpose
        and not grammar.opens_sentence(to)
        and not to.previous.among("than and or")
        and not to.head.head.form_of("be long laugh take")
    )


@point(
    title="The same form after and",
    message="This verb is joined to {cause}, so it takes the same form.",
    hint="This verb is joined to {cause}. Do their forms match?",
    rule="Verbs joined by “and” or “or” usually have the same form.",
    exceptions="They can differ when the times differ: “I lived there and still miss it.”",
    examples=["I like reading and [watch>watching] films.", "He opened the door and [go>went] in."],
)
def parallel_verbs(change: Change) -> Match:
    verb = new_verb_form(change, "VB VBG VBD VBN VBZ VBP")
    is_joined = verb.serves_as("conj") and skipping_adverbs(verb.previous).among("and or but ,")
    return when(is_joined and verb.tag == verb.head.tag, cause=verb.head)


@point(
    title="A main verb needs a tense",
    message="This is the verb of the subject {subject}, so it needs a tense. {old} alone has none.",
    hint="Can this form be the verb of {subject} on its own?",
    rule="An -ing form or “to” + verb cannot be the only verb of a clause.",
    exceptions="With “be”, the -ing form makes the continuous: “I am playing.”",
    examples=["I usually [playing>play] tennis on Sundays."],
)
def tensed_verb_needed(change: Change) -> Match:
    verb = new_verb_form(change, "VBP VBZ VBD")
    had_none = change.was.startswith("to ") or (change.was.endswith("ing") and not helpers(change.old_word))
    return when(had_none and change.was != verb.lemma, subject=verb.child("nsubj"))


@point(
    title="The -ing form names an activity",
    message="This word names an activity here, like a noun, so use the -ing form {new}.",
    hint="Is this word a verb here, or the name of an activity?",
    rule="The -ing form of a verb can work as a noun: “his acting”, “a swimming lesson”.",
    exceptions="Some verbs have a noun of their own: “arrive, arrival”.",
    examples=["His [act>acting] was very good."],
)
def ing_as_noun(change: Change) -> Match:
    word, was = change.word, change.was.removeprefix("to ")
    is_ing = change.now in (stem + "ing" for stem in (was, was[:-1], was + was[-1:]))
    is_noun = word.tagged("NN") or word.serves_as("dobj nsubj csubj pobj pcomp compound")
    is_noun = is_noun and not (word.tagged("VBG") and change.before.tagged("NN NNS RB RP"))
    return when(was and is_ing and is_noun and change.type != "R:SPELL")


@point(
    title="A past participle as an adjective",
    message="This word describes a state here, like an adjective, so use the past participle {new}.",
    hint="Is this word an action here, or does it describe something?",
    rule="A past participle can describe a noun: “a closed door”, “a story based on facts”.",
    exceptions="The -ing form describes what something does: “a growing town”.",
    examples=["We ate [fry>fried] fish."],
)
def participle_adjective(change: Change) -> Match:
    word, was = change.word, change.was
    is_ed = change.now in (stem + "ed" for stem in (was, was[:-1], was + was[-1:], was[:-1] + "i"))
    describes = word.serves_as("amod acomp acl oprd") and word.tagged("VBN JJ")
    return when(is_ed and describes and change.type != "R:SPELL" and not was.endswith("ed"))

"""Words whose meanings are close, or that look like a word of another language."""

from redraft.explain import grammar
from redraft.explain.grammar import first
from redraft.explain.parsed import Change
from redraft.explain.point import Match, point, when

_MEANING = "Is this the word that you mean, or one that is like it?"
_STRONG = """delighted starving horrible terrible awful wonderful fantastic amazing excellent brilliant
    perfect huge enormous exhausted freezing furious impossible marvellous great delicious essential
    incredible"""
# By word, what its look-alike means in other languages.
_FALSE_FRIENDS = grammar.pairs("""
    actual: current present; actually: currently nowadays now; eventually: possibly perhaps;
    sensible: sensitive; sympathetic: nice friendly; assist: attend; control: check; realize: hold make;
    realise: hold make; pretend: intend want; library: bookshop bookstore; career: degree;
    competence: competition; formation: training education; lecture: reading; support: bear stand tolerate;
    publicity: advertising advertisement; resume: summarise summarize; spectacle: show; professor: teacher;
    argument: subject topic; parent: relative; fabric: factory; camping: campsite; note: mark grade
""")


def _turns(change: Change, old: str, new: str) -> bool:
    """Whether one of the old lemmas becomes one of the new."""
    return change.old_word.form_of(old) and change.word.form_of(new) and not change.word.form_of(old)


@point(
    title="Very or really",
    message="“Very” does not go with a verb, or with most strong adjectives. Before {cause}, use {new}.",
    hint="Which word can make {cause} stronger?",
    rule="Say “very good”, but “really like” and “absolutely wonderful”.",
    exceptions="“Very much” can follow a verb and its object: “I like it very much.”",
    examples=["I [very>really] like this song."],
)
def very_or_really(change: Change) -> Match:
    word = change.after
    fits = word.tagged("VB VBP VBZ VBD VBG") or word.among(_STRONG) or word.serves_as("ROOT")
    return when(change.swaps("very", "really absolutely greatly very_much") and fits, cause=word)


@point(
    title="Make or do",
    message="“Make” is for producing or causing something. “Do” is for an activity or a task.",
    hint="Is something produced or caused here, or is it an activity?",
    rule="Say “make a cake” and “make me happy”, but “do the shopping” and “do something”.",
    exceptions="Many pairs are fixed: “make the bed”, “do your best”.",
    examples=["Music [does>makes] me happy."],
)
def make_or_do(change: Change) -> Match:
    is_pair = _turns(change, "make", "do") or _turns(change, "do", "make")
    return when(is_pair and not any(word.serves_as("aux") for word in change.new))


@point(
    title="Hope or wish",
    message="“Hope” is for something that may really happen. “Wish” is for something that is not true.",
    hint="Can this really happen?",
    rule="Say “I hope you can come”, but “I wish I could fly.”",
    exceptions="You can “wish” somebody luck or a happy birthday.",
    examples=["I [wish>hope] you will write soon."],
)
def hope_or_wish(change: Change) -> Match:
    is_pair = _turns(change, "wish", "hope") or _turns(change, "hope", "wish")
    return when(is_pair and change.word.child("ccomp xcomp"))


@point(
    title="Wait, expect, hope",
    message="You “wait” until something comes. You “expect” what is likely, and “hope” for what you want.",
    hint=_MEANING,
    rule="Say “wait for the bus”, “I expect it will be late” and “I hope it comes soon.”",
    exceptions="To wait with pleasure is to “look forward to” something.",
    examples=["I [waited>expected] a better show."],
)
def wait_or_expect(change: Change) -> Match:
    verbs = "wait expect hope"
    return when(any(_turns(change, verb, verbs) for verb in verbs.split()))


@point(
    title="Big, great, high",
    message="With {noun}, English uses {new} in this meaning, not {old} (a collocation).",
    hint="Which adjective goes with {noun}?",
    rule="Learn a noun with its adjective: “great success”, “high prices”, “heavy rain”, “a large number”.",
    exceptions="“Big” and “small” are right for the size of most things.",
    examples=["The prices are very [big>high]."],
)
def adjective_partner(change: Change) -> Match:
    sizes = "big large great high heavy strong wide broad deep tall long small little low short narrow loud"
    word = change.word
    noun = word.head if word.serves_as("amod") else word.head.child("nsubj")
    is_pair = change.old_word.form_of(sizes + " expensive cheap") and word.form_of(sizes)
    return when(is_pair and word.lemma != change.old_word.lemma and noun.is_noun, noun=noun)


@point(
    title="Later or after",
    message="To say how much time has passed, or on its own, “later” is the usual word, not “after”.",
    hint="Is this the usual word for a time that follows another?",
    rule="Say “three days later”, but “after the lesson”.",
    exceptions="Alone, “afterwards” is right too.",
    examples=["Three days [after>later] she called me."],
)
def later_not_after(change: Change) -> Match:
    return when(change.swaps("after", "later afterwards"))


@point(
    title="Actual, eventually, sensible",
    message="{old} does not mean {new} in English, although a word like it does in some languages.",
    hint=_MEANING,
    rule="“Actual” means “real”, “sensible” means “wise”, and “to assist” means “to help”.",
    exceptions="Many words that look alike do mean the same. Check in a dictionary.",
    examples=["My [actual>current] job is boring."],
)
def false_friend(change: Change) -> Match:
    return when(change.word.form_of(_FALSE_FRIENDS.get(change.old_word.lemma, "")))


@point(
    title="Comfortable or convenient",
    message="“Comfortable” is how your body or mind feels. “Convenient” means that it saves time or trouble.",
    hint=_MEANING,
    rule="A chair is “comfortable”. A time or a bus stop is “convenient”.",
    exceptions="What is right for a purpose is “suitable”.",
    examples=["July is the most [comfortable>convenient] month for me."],
)
def comfortable_or_convenient(change: Change) -> Match:
    return when(change.swaps("comfortable convenient", "comfortable convenient"))


@point(
    title="Realise, recognise, notice",
    message="You “realise” or “notice” a fact. You “recognise” somebody or something that you knew before.",
    hint=_MEANING,
    rule="Say “I realised that I was late”, but “I recognised her voice.”",
    exceptions="“Recognise” can also mean “accept officially”.",
    examples=["I [recognised>realised] that I was late."],
)
def realise_or_recognise(change: Change) -> Match:
    knowing, seeing = "recognise recognize", "realise realize notice"
    return when(_turns(change, knowing, seeing) or _turns(change, seeing, knowing))


@point(
    title="Been or gone",
    message="For a visit that is over, use “been”. “Gone” means that somebody is still away.",
    hint="Has this person come back?",
    rule="Say “I have been to Rome” when you are back.",
    exceptions="With a finished time, use “went”.",
    examples=["I have never [gone>been] to Rome."],
)
def been_or_gone(change: Change) -> Match:
    return when(change.swaps("gone went", "been") and change.word.child("aux", "have has had"))


@point(
    title="Formal words in writing",
    message="{old} is how people say it. In writing, use {new}.",
    hint="Is this how the words are written, or only how they sound?",
    rule="Write “going to”, “want to” and “because”, not “gonna”, “wanna” and “cause”.",
    exceptions="Messages to friends and dialogue may use them.",
    examples=["I am [gonna>going to] study law."],
)
def spoken_form(change: Change) -> Match:
    written = {"gonna": "going to", "wanna": "want to", "gotta": "have to", "cause": "because", "u": "you"}
    written |= {"cos": "because", "cuz": "because", "thru": "through", "kinda": "kind of"}
    return when(written.get(change.was.replace(" ", "")) == change.now)


@point(
    title="Something or anything",
    message="“Some” words are usual in positive sentences, “any” words in negatives, questions and choices.",
    hint="Is this part positive, or a negative, a question or a free choice?",
    rule="Say “I need something”, but “Do you need anything?” and “Anything is possible.”",
    exceptions="Offers and requests use “some”: “Would you like something?”",
    examples=["I want to tell you [anything>something]."],
)
def something_or_anything(change: Change) -> Match:
    ends = (word.lower.removeprefix("some").removeprefix("any") for word in (change.old_word, change.word))
    is_pair = len(set(ends)) == 1 and {change.was[:3], change.now[:3]} == {"som", "any"}
    return when(is_pair and not change.was.endswith(("times", "way", "how")))


@point(
    title="Nobody, not anybody",
    message="There is no other negative word here, so use {new}. {old} is not negative by itself.",
    hint="Which word makes this negative?",
    rule="“Anybody” and “anything” are not negative. Without “not”, say “nobody” and “nothing”.",
    exceptions="Do not use both: “I saw nobody” or “I didn't see anybody.”",
    examples=["I knocked, but [anybody>nobody] came."],
)
def negative_word_needed(change: Change) -> Match:
    fits = change.swaps("any anybody anyone anything anywhere", "no nobody no_one nothing nowhere none")
    return when(fits and not any(word.among("not") for word in first(change.old).sentence))


@point(
    title="It for things",
    message="“It” and “its” are for a thing or an animal. “He” and “she” are for people.",
    hint="Does this word stand for a person, or for a thing?",
    rule="In English, a thing is “it”, even if its noun is masculine or feminine in your language.",
    exceptions="People often call a pet “he” or “she”.",
    examples=["I like this town because [he>it] is quiet."],
)
def it_for_things(change: Change) -> Match:
    return when(change.swaps("he she him her", "it") or change.swaps("it", "he she him"))


@point(
    title="Keep the same person",
    message="This means the same people as {cause}, so use the matching pronoun {new}.",
    hint="Who does this word mean? Look at {cause}.",
    rule="Do not change between “we”, “you” and “they” when you mean the same people.",
    exceptions="Change the pronoun when you mean somebody else.",
    examples=["When we travel, [you>we] learn a lot."],
)
def same_person(change: Change) -> Match:
    persons = ("i me my", "we us our", "you your", "they them their")
    group = next((words for words in persons if change.word.among(words)), "")
    is_other = change.old_word.among("we us you they them he him one") and not change.old_word.among(group)
    cause = first(word for word in change.sentence if word.among(group) and word is not change.word)
    return when(is_other and change.word.tagged("PRP"), cause=cause)

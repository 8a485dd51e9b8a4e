"""Questions about a parsed sentence that several recognisers ask."""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Prefix

from redraft.explain.inflection import is_form
from redraft.explain.parsed import NOTHING, Change, Word, listed

WHICH_FORM = "Look at {cause}. Which form of a verb comes after it?"
WHICH_TENSE = "Look at {cause}. Which tense goes with it?"
SUBJECT = "nsubj nsubjpass csubj csubjpass expl"
FINITE = "VBZ VBP VBD MD"
BE = "am is are was were be been being"
PREPOSITIONS = """about above across after against along among around as at before behind below between by
    during for from in inside into like near of off on onto out over since through throughout to towards under
    until with within without"""
UNCOUNTABLE = """accommodation advice baggage bread clothing electricity equipment evidence feedback fun
    furniture garbage happiness health homework housework information jewellery jewelry knowledge luck luggage
    machinery money music news pollution progress research rubbish scenery software stuff traffic transport
    transportation weather rice nature vocabulary entertainment fiction leisure safety tourism unemployment
    water milk cash help shopping sightseeing advertising violence poverty petrol permission courage staff"""
"""Nouns that everyday English never counts."""
OFTEN_UNCOUNTED = """air art attention beauty behaviour behavior business chocolate coffee comfort
    communication confidence contact crime culture damage death education energy entrance exercise experience
    fame fashion fish food freedom friendship fruit fuel hair history humanity ice industry interest life
    light literature love mankind meat medicine noise oil paper peace practice pressure privacy production
    public quality rain reality respect science snow society space sport stress success sugar support tea
    technology television time danger fortune compensation delight responsibility training travel trouble tv
    wine work youth truth access aid alcohol anger blood care cheese climate cotton countryside courtesy dark
    data debris democracy development dirt dust earth employment entry evil faith flesh freight gas glass gold
    grammar grass ground harm heat hope humour humor importance independence intelligence joy justice labour
    labor land laughter luxury mail make-up material metal noon oxygen pain patience plastic pleasure power
    pride protection publicity rest salt sand security silence sleep smoke soap soil strength sunlight
    sunshine surgery survival treatment variety waste wealth wear wildlife wind wood wool"""
PEOPLE = """person people man woman child friend student teacher boy girl someone somebody anyone everyone
    those actor artist singer mother father parent brother sister doctor writer player star worker tourist"""
MONTHS = "january february march april may june july august september october november december"
DAYS = "monday tuesday wednesday thursday friday saturday sunday"
PERIODS = "second minute hour day night week weekend fortnight month year decade century while time age"
SEASONS = "spring summer autumn winter"
_PLURAL_PRONOUNS = "we they these those both many several few"
_AMOUNTS = "lot number majority couple rest half part kind type sort percent range variety group plenty"


def first(words: Iterable[Word]) -> Word:
    return next(iter(words), NOTHING)


def through(start: Word, end: Word) -> Sequence[Word]:
    return start.sentence[start.index : end.index + 1] if start and end else ()


def main_verb(verb: Word) -> Word:
    return verb.head if verb.serves_as("aux auxpass") else verb


def helpers(verb: Word) -> list[Word]:
    return verb.children("aux auxpass")


def tensed(verb: Word) -> Word:
    """The word of a verb's group that shows its tense."""
    return first(word for word in (*helpers(verb)[:1], verb) if word.tagged(FINITE))


def subject_of(verb: Word) -> Word:
    """A second verb after "and" shares the first one's."""
    verb = main_verb(verb)
    shared = verb.serves_as("conj") and verb.head.is_verb
    return verb.child(SUBJECT) or (subject_of(verb.head) if shared else NOTHING)


def is_clause(verb: Word) -> bool:
    return bool(verb.child(SUBJECT) and tensed(verb))


def is_plural(word: Word) -> bool:
    return word.tagged("NNS") or word.among(_PLURAL_PRONOUNS) or word.among("people police")


def is_singular(word: Word) -> bool:
    """False for "a lot of" and the like, whose number is that of the noun after them."""
    is_one = word.tagged("NN NNP") or word.among("he she it this that one")
    return is_one and not is_plural(word) and not word.child("conj") and not word.among(_AMOUNTS)


def is_counted(noun: Word) -> bool:
    """Whether a singular noun surely needs a word such as "a" or "the"."""
    is_mass = noun.among(UNCOUNTABLE) or noun.among(OFTEN_UNCOUNTED) or noun.lower.endswith(("ness", "ism"))
    return noun.tagged("NN") and not is_mass and noun.lower.isalpha()


def opens_sentence(word: Word) -> bool:
    before = word.previous.previous if word.previous.among('" “ (') else word.previous
    return bool(word) and (not before or before.among(". ! ?"))


def is_question(word: Word) -> bool:
    return first(one for one in word.sentence[word.index :] if one.among(". ! ?")).among("?")


def skipping_adverbs(word: Word) -> Word:
    """The nearest word at or before this one that is no adverb."""
    return skipping_adverbs(word.previous) if word.tagged("RB") else word


def noun_from(word: Word) -> Word:
    """The noun whose phrase goes on from this word."""
    while word.next.among("-") and word.next.next:
        word = word.next.next
    while word.serves_as("amod compound nummod advmod nmod poss") and word.head.index > word.index:
        if word.serves_as("poss") and word.is_noun:
            break
        word = word.head
    return word if word.is_noun else NOTHING


def same_word(old: Word, new: Word) -> bool:
    """Whether they are two forms of one word. The parser often misreads a form that is wrong."""
    is_same = old.lemma == new.lemma or is_form(old.lower, new.lemma) or is_form(old.lower, new.lower)
    return bool(old and new) and old.lower != new.lower and is_same


def same_family(old: Word, new: Word) -> bool:
    shared, shorter = Prefix.similarity(old.lower, new.lower), min(len(old.lower), len(new.lower))
    return old.lower != new.lower and shared >= max(4 if shorter > 4 else 3, shorter - 3)


def new_verb_form(change: Change, tags: str, dropped: str = "to") -> Word:
    """The new verb, if only its form changes. The words in `dropped` may go from before it."""
    *lost, old = change.old or [NOTHING]
    is_same = same_word(old, change.word) and all(word.lower in listed(dropped) for word in lost)
    is_real = change.type not in ("R:SPELL", "R:VERB:INFL")
    return change.word if is_same and is_real and change.word.tagged(tags) else NOTHING


def new_preposition(change: Change) -> Word:
    """Where it replaces another or fills a gap."""
    is_one = change.adds(PREPOSITIONS) or change.swaps(PREPOSITIONS + " than because_of due_to", PREPOSITIONS)
    return change.word if is_one and not change.word.serves_as("aux mark") else NOTHING


def object_of(preposition: Word) -> Word:
    return preposition.child("pobj") or noun_from(preposition.next)


def earlier(change: Change, reach: int = 99) -> Iterable[Word]:
    """The words before a change, nearest first."""
    return reversed(change.sentence[max(0, change.before.index + 1 - reach) : change.before.index + 1])


def pairs(table: str) -> dict[str, str]:
    """Reads entries such as `on: depend rely;` into the list of words for each key."""
    entries = (entry.partition(":") for entry in table.split(";"))
    return {key.strip(): words for key, _, words in entries}


def begins_clause(word: Word) -> bool:
    """Whether a subject and its verb follow, which could be a sentence."""
    rest = word.sentence[word.index :] if word else ()
    end = next((place for place, one in enumerate(rest) if one.among(". ! ? ;")), len(rest))
    return any(
        one.serves_as("ROOT ccomp conj parataxis") and is_clause(one) and one.child(SUBJECT) in rest
        for one in rest[:end]
    )

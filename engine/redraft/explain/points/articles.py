"""The articles."""

from collections.abc import Sequence

from redraft.explain import grammar
from redraft.explain.grammar import UNCOUNTABLE, first, is_counted, is_plural, noun_from, through
from redraft.explain.parsed import NOTHING, Change, Word, joined, listed
from redraft.explain.point import Match, point, when

_SMALL_WORD = "Look at {noun}. Which small word, if any, goes before it?"
_JOBS = """accountant actor actress architect artist chef cook dentist designer doctor driver engineer
    farmer journalist lawyer manager musician nurse pilot player programmer scientist secretary singer
    student teacher vet waiter waitress writer photographer"""
_WITH_A = """a_lot a_few a_little a_bit a_couple a_long_time as_a_result in_a_hurry a_while a_number_of
    a_great_deal as_a_matter a_good_time a_great_time a_look a_variety_of a_pity a_shame a_hundred
    a_thousand"""
_WITH_THE = """in_the_morning in_the_afternoon in_the_evening in_the_end at_the_end at_the_beginning
    in_the_future in_the_past at_the_moment on_the_other_hand on_the_one_hand at_the_weekend all_the_time
    in_the_middle the_rest the_majority to_the_cinema to_the_theatre to_the_beach on_the_phone on_the_radio
    on_the_contrary by_the_way the_truth in_the_countryside to_the_countryside to_the_gym of_the_time
    in_the_daytime in_the_near_future the_other_way in_the_flesh in_the_distance a_long_way in_the_meantime"""
_WITH_NONE = """at_home to_school at_school to_work at_work to_bed in_bed at_night by_car by_bus by_train
    by_plane by_bike by_taxi by_boat on_foot on_holiday on_tv on_television watch_tv watching_tv
    watch_television watching_television in_fact in_general for_example in_conclusion at_university
    to_university on_time in_advance at_first at_least all_day all_night all_week most_people first_prize
    of_course in_touch in_contact in_prison in_school in_college at_college to_college in_hospital at_sea
    take_place took_place takes_place take_part took_part take_care on_purpose in_order first_of_all in_class
    to_church on_stage in_town"""
_UNIQUE = "sun moon earth world sky internet environment universe sea ocean weather media police government"
_NAMES_WITH_THE = """usa us uk u.s.a u.s u.k u.s.a. u.s. u.k. united netherlands philippines alps pacific
    atlantic mediterranean thames nile amazon sahara eu republic"""
_ABSTRACT = ("ing", "graphy", "ment", "ness", "ity", "ism", "ance", "ence", "ssion")
_SUBJECTS = """breakfast lunch dinner football tennis basketball volleyball golf chess soccer baseball rugby
    english french spanish german chinese japanese maths mathematics physics chemistry biology geography"""


def _set_phrase(change: Change, phrases: str) -> Sequence[Word]:
    """The longest of the phrases that reaches across the change."""
    start, end = change.before.index + 1, change.before.index + 1 + len(change.new)
    reach = [(left, right) for left in (2, 1, 0) for right in (3, 2, 1) if left or change.new]
    stretches = (change.sentence[start - left : end + right] for left, right in reach if left <= start)
    found = next((words for words in stretches if joined(words) in listed(phrases)), ())
    return () if found and found[-1].serves_as("compound poss") else found


def _gains(change: Change, articles: str) -> Word:
    """The noun, where one of these articles comes in place of another or of none."""
    fits = change.adds(articles) or change.swaps("a an the", articles)
    return noun_from(change.after) if fits else NOTHING


def _loses(change: Change, articles: str) -> Word:
    noun = noun_from(change.after) if change.drops(articles) else NOTHING
    return NOTHING if noun.child("det poss") else noun


@point(
    title="A or an",
    message="{next} starts with a vowel sound, so use “an”.",
    hint="Say {next} aloud. What sound does it start with?",
    rule="Use “an” before a vowel sound.",
    exceptions="The sound matters, not the letter: “an hour”, but “a university”.",
    examples=["I ate [a>an] apple."],
)
def an_before_vowel(change: Change) -> Match:
    return when(change.swaps("a", "an") and not change.after.is_mark, next=change.after)


@point(
    title="A before a consonant sound",
    message="{next} starts with a consonant sound, so use “a”.",
    hint="Say {next} aloud. What sound does it start with?",
    rule="Use “a” before a consonant sound.",
    exceptions="The sound matters, not the letter: “an hour”, but “a university”.",
    examples=["She goes to [an>a] university in Spain."],
)
def a_before_consonant(change: Change) -> Match:
    return when(change.swaps("an", "a") and not change.after.is_mark, next=change.after)


@point(
    title="Fixed phrases with an article",
    message="{phrase} is a fixed phrase, with the article {new}.",
    hint="This is a fixed phrase. Which small word belongs in it?",
    rule="Learn these as whole phrases: “a lot of”, “a few”, “in the morning”, “at the moment”.",
    exceptions="“Few” and “little” with no “a” mean “almost none”.",
    examples=["I run in [>the ]morning.", "We had [>a ]lot of fun."],
)
def phrase_with_article(change: Change) -> Match:
    fits = change.adds("a the") or change.swaps("a an the", "a the")
    return when(fits, phrase=_set_phrase(change, _WITH_A + " " + _WITH_THE))


@point(
    title="Fixed phrases with no article",
    message="{phrase} is a fixed phrase, with no article.",
    hint="This is a fixed phrase. Does it need every word?",
    rule="Some phrases have no article: “at home”, “go to bed”, “by bus”, “at night”.",
    exceptions="Use “the” for one particular building or thing: “Walk to the school and turn left.”",
    examples=["I go to work by [the >]bus."],
)
def phrase_without_article(change: Change) -> Match:
    return when(change.drops("a an the"), phrase=_set_phrase(change, _WITH_NONE))


@point(
    title="The best, the first, the same",
    message="{cause} picks out one from all the others, so it needs “the”.",
    hint="Look at {cause}. Which small word goes before it?",
    rule="Superlatives, and “first”, “last”, “same” and “only”, usually take “the” before a noun.",
    exceptions="Leave it out after “my” or “your”, and in times like “last week”.",
    examples=["It was [>the ]best day of my life.", "We go to [a>the] same school."],
)
def the_superlative(change: Change) -> Match:
    word = change.after
    picks = word.tagged("JJS") or word.among("first second third last same only next following main")
    cause = through(word, word.next) if word.among("most least") else [word]
    fits = change.adds("the") or change.swaps("a an", "the")
    picks = picks or (word.lower[:1].isdigit() and word.lower.endswith(("st", "nd", "rd", "th")))
    return when(
        fits and (picks or word.tagged("RBS")) and not (word.among("first most") and word.next.among("of")),
        cause=cause,
    )


@point(
    title="The sun, the internet",
    message="We think of {noun} as the only one, which everybody knows, so it takes “the”.",
    hint=_SMALL_WORD,
    rule="Use “the” when there is only one: “the sun”, “the world”, “the internet”.",
    exceptions="“Nature”, “space” and “society” usually have no article.",
    examples=["I found it on [>the ]internet."],
)
def the_only_one(change: Change) -> Match:
    noun = _gains(change, "the")
    return when(noun.among(_UNIQUE) and noun is change.after, noun=noun)


@point(
    title="Names with the",
    message="The name {noun} is used with “the”.",
    hint=_SMALL_WORD,
    rule="Use “the” with rivers, seas, most museums and hotels, and countries like “the USA” or “the UK”.",
    exceptions="Most countries, cities, streets and people have no article.",
    examples=["My aunt lives in [>the ]United States."],
)
def name_with_the(change: Change) -> Match:
    noun = _gains(change, "the")
    places = (
        "museum hotel theatre gallery river sea ocean islands tower cup games olympics hall festival show "
        "centre center college army station ages palace wall club school academy institute"
    )
    fits = change.after.among(_NAMES_WITH_THE) or noun.among(_NAMES_WITH_THE) or noun.among(places)
    return when(fits and noun.tagged("NNP NNPS"), noun=through(change.after, noun))


@point(
    title="The + words that say which",
    message="The words {cause} say which {noun} you mean, so use the article “the”.",
    hint="Do you mean any {noun}, or a particular one?",
    rule="Use “the” when the next words say which one: “the end of the film”, “the bus that I take”.",
    exceptions="Use “a” for one of many: “a friend of mine”.",
    examples=["I forgot [>the ]name of the street."],
)
def the_specified(change: Change) -> Match:
    noun = _gains(change, "the")
    detail = noun.child("prep", "of") or first(filter(grammar.tensed, noun.children("relcl")))
    return when(
        detail.first is noun.next and len(detail.phrase) < 10 and noun.tagged("NN NNS"),
        noun=noun,
        cause=detail.phrase,
    )


@point(
    title="A with jobs",
    message="{noun} says what one person is or does, so it needs the article “a” or “an”.",
    hint=_SMALL_WORD,
    rule="Use “a” or “an” to say what somebody's job is.",
    exceptions="There is no “a” in the plural. Use “the” for a particular person: “She is the manager.”",
    examples=["My mother is [>a ]nurse."],
)
def a_with_job(change: Change) -> Match:
    noun = _gains(change, "a an")
    return when(noun.among(_JOBS) and (noun.serves_as("attr") or noun.head.among("as")), noun=noun)


@point(
    title="A singular noun needs an article",
    message="{noun} is a singular countable noun here, so it needs an article or a word like “my”.",
    hint=_SMALL_WORD,
    rule="A singular countable noun cannot stand alone. Put “a”, “the” or a word like “my” before it.",
    exceptions="Some fixed phrases have none: “at home”, “by bus”.",
    examples=["We live in [>a ]small flat.", "Please close [>the ]door."],
    misses=["Thank you for [>the ]information."],
)
def article_needed(change: Change) -> Match:
    noun = change.word.head if change.word.head.index > change.word.index else noun_from(change.after)
    with_a = change.adds("a an") and noun.tagged("NN") and not change.after.among("few little lot")
    with_other = change.adds("the my your his her our their") and is_counted(noun)
    is_clear = not noun.lower.endswith("ing") or noun.among("building meeting evening morning thing")
    return when((with_a or (with_other and is_clear)) and change.word.tagged("DT PRP$"), noun=noun)


@point(
    title="The for something known",
    message="Use the article “the” when the reader knows which {noun} you mean.",
    hint="Does your reader know which {noun} you mean?",
    rule="Use “the” for people or things that the reader already knows about, or can work out.",
    exceptions="Do not use “the” for things in general: “I like dogs.”",
    examples=["I saw a film. [A>The] film was long.", "Thank you for [>the ]flowers."],
)
def the_known(change: Change) -> Match:
    noun = _gains(change, "the")
    is_kind = change.old and noun.among("computer telephone phone car television human bicycle")
    return when(noun.tagged("NN NNS") and not is_kind, noun=noun)


@point(
    title="A for one of many",
    message="This {noun} is one of many, or new to the reader, so use the article “a” or “an”.",
    hint="Does your reader know which {noun} you mean?",
    rule="Use “a” or “an” for one of many, or when you first speak of something.",
    exceptions="After that, use “the”: “I saw a dog. The dog was wet.”",
    examples=["There is [the>a] park near my house."],
)
def a_for_new(change: Change) -> Match:
    noun = _gains(change, "a an")
    return when(change.was == "the" and noun.tagged("NN") and not change.after.among("few little"), noun=noun)


@point(
    title="No a with uncountable nouns",
    message="{noun} is uncountable here: it cannot be counted, so it takes no “a” or “an”.",
    hint="Can you count {noun} in English?",
    rule="Do not use “a” or “an” with an uncountable noun. Use “some”, or nothing.",
    exceptions="You can say “a piece of advice” or “a piece of news”.",
    examples=["We had [a >]good weather.", "Can you give me [an>some] advice?"],
)
def no_a_uncountable(change: Change) -> Match:
    noun = noun_from(change.after) if change.swaps("a an", "some") else _loses(change, "a an")
    is_mass = noun.among(UNCOUNTABLE) or noun.among(grammar.OFTEN_UNCOUNTED) or noun.lower.endswith("ness")
    return when(
        is_mass and not change.after.among("little few") and not change.before.form_of("take"), noun=noun
    )


@point(
    title="No a with plurals",
    message="{noun} is plural, and “a” or “an” means one.",
    hint="Look at {noun}. Is it singular or plural?",
    rule="Do not use “a” or “an” with a plural noun.",
    exceptions="“A few” and “a lot of” go with plurals.",
    examples=["They are [a >]good friends."],
)
def no_a_plural(change: Change) -> Match:
    noun = noun_from(change.after) if change.swaps("a an", "some") else _loses(change, "a an")
    return when(is_plural(noun) and not change.after.among("few little"), noun=noun)


@point(
    title="Next week, last year",
    message="When you count from now, {phrase} has no article and no preposition before it.",
    hint="Look at {phrase}. Does it need a word before it?",
    rule="Put nothing before “next week”, “last year”, “this morning”, “every day” or “tomorrow”.",
    exceptions="In a story, “the next day” means the day after that one.",
    examples=["I went there [the >]last year.", "See you [on >]next Monday."],
)
def bare_time_phrase(change: Change) -> Match:
    word, times = (
        change.after,
        f"{grammar.PERIODS} {grammar.DAYS} {grammar.SEASONS} morning evening afternoon",
    )
    if word.among("tomorrow yesterday today tonight"):
        return when(change.drops("in on at the") and not word.serves_as("poss"), phrase=word)
    fits = change.drops("the in on at in_the on_the") and word.among("next last this every")
    return when(fits and word.next.among(times) and not word.next.among("time"), phrase=[word, word.next])


@point(
    title="Meals, sports and languages",
    message="{noun} names a meal, a sport, a language or a subject in general here, so it has no article.",
    hint=_SMALL_WORD,
    rule="Meals, sports, languages and school subjects usually have no article.",
    exceptions="A particular one can have an article: “a big breakfast”, “the history of Peru”.",
    examples=["We play [the >]football on Sundays.", "I have [a >]breakfast at seven."],
)
def no_article_activity(change: Change) -> Match:
    noun = _loses(change, "a an the")
    return when(noun.among(_SUBJECTS) and noun is change.after, noun=noun)


@point(
    title="Names with no article",
    message="{noun} is a name, and takes no article.",
    hint=_SMALL_WORD,
    rule="Most names of people, cities, countries, streets and months have no article.",
    exceptions="Some take “the”: “the UK”, “the Alps”, “the Nile”.",
    examples=["I live in [the >]Spain."],
)
def no_article_name(change: Change) -> Match:
    noun = _loses(change, "a an the")
    is_name = (
        not change.before.among("dear")
        and noun.tagged("NNP")
        and noun.text.istitle()
        and change.after.text.istitle()
    )
    return when(is_name, noun=through(change.after, noun))


@point(
    title="No the for things in general",
    message="You mean {noun} in general here, so it needs no article.",
    hint="Do you mean {noun} in general, or something particular?",
    rule="Use no “the” with plural or uncountable nouns when you speak in general.",
    exceptions="Use “the” for particular ones: “the music in this film”.",
    examples=["I love [the >]nature.", "[The cats>Cats] are good pets."],
    misses=["I have [the >]two brothers."],
)
def no_the_in_general(change: Change) -> Match:
    noun = _loses(change, "the")
    is_mass = noun.among(UNCOUNTABLE) or noun.among(grammar.OFTEN_UNCOUNTED) or noun.lower.endswith(_ABSTRACT)
    is_some = (
        noun.child("nummod") or change.before.among("all both") or change.after.among("most many next last")
    )
    is_event = noun.serves_as("dobj nsubj") and grammar.tensed(noun.head).tagged("VBD")
    is_some = is_some or is_event or noun.child("prep", "of") or noun.among("others time work")
    return when((is_plural(noun) or is_mass) and not is_some, noun=noun)


@point(
    title="One small word is enough",
    message="{cause} already says which one, so no article goes with it.",
    hint="Look at {cause}. Do you need another small word with it?",
    rule="Do not put “a” or “the” next to “my”, “this”, “each” or “another”.",
    exceptions="You can say “a friend of mine”.",
    examples=["This is [the >]my room."],
)
def double_determiner(change: Change) -> Match:
    words = "my your his our their this these those each every another"
    cause = first(word for word in (change.after, change.before) if word.among(words))
    return when(change.drops("a an the") and cause.serves_as("det poss"), cause=cause)


@point(
    title="Some and any",
    message="Before {noun}, “some” is usual in a positive sentence, and “any” in a negative or a question.",
    hint=_SMALL_WORD,
    rule="Use “some” or “any” for an amount, with a plural or uncountable noun.",
    exceptions="Offers and requests use “some”: “Could I have some water?”",
    examples=["We went home without [>any ]milk.", "I bought [>some ]apples."],
)
def some_or_any(change: Change) -> Match:
    noun = noun_from(change.after)
    is_negative = any(word.among("not never without ?") for word in change.sentence)
    fits = change.adds("any" if is_negative else "some") or change.swaps("any", "" if is_negative else "some")
    return when(fits and (is_plural(noun) or not is_counted(noun)), noun=noun)

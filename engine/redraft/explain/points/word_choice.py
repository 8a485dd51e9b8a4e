"""Words that learners often take for each other."""

from rapidfuzz.distance import OSA

from redraft.explain import grammar, usage
from redraft.explain.grammar import first
from redraft.explain.parsed import Change, joined, listed
from redraft.explain.point import Match, point, when

_MEANING = "Is this the word that you mean, or one that is like it?"


@point(
    title="Its or it's",
    message="“It's” is short for “it is” or “it has”. “Its”, with no apostrophe, means “belonging to it”.",
    hint="What does this word mean here? Check how it is written.",
    rule="Write “it's” for “it is” or “it has”, and “its” for the possessive.",
    exceptions="“Yours”, “hers” and “theirs” have no apostrophe either.",
    examples=["I think [its>it's] a good idea.", "The dog hurt [it's>its] leg."],
)
def its_or_it_is(change: Change) -> Match:
    return when(change.swaps("its", "it_is it_has it_'s") or change.swaps("it_is it_has it_'s", "its"))


@point(
    title="Their, there, they're",
    message="“Their” is a possessive. “There” is a place, or goes with “is”. “They're” is “they are”.",
    hint=_MEANING,
    rule="These three sound the same, but have different jobs.",
    exceptions="“Theirs” stands alone, with no noun and no apostrophe.",
    examples=["They sold [there>their] house."],
)
def their_or_there(change: Change) -> Match:
    return when(change.swaps("their there they_are", "their there they_are"))


@point(
    title="Words that look or sound alike",
    message="{old} and {new} look or sound alike, but they are different words.",
    hint=_MEANING,
    rule="Some words are easy to mix up: “to, too”, “then, than”, “lose, loose”, “quite, quiet”.",
    exceptions="A spelling checker may miss these, because both are real words.",
    examples=["The library is very [quite>quiet].", "This bag is [to>too] heavy."],
)
def look_alike(change: Change) -> Match:
    if usage.in_one_set(usage.LOOK_ALIKE, change.was, change.now):
        return {}
    old, new = change.old_word, change.word
    is_real = (
        change.type in ("R:NOUN", "R:VERB", "R:ADJ", "R:ADV", "R:OTHER") and (old.lower + new.lower).isalpha()
    )
    is_long = min(len(old.lower), len(new.lower)) > 3 and not new.tagged("MD DT WDT WP WRB PRP PRP$ IN NNP")
    is_other = not grammar.same_word(old, new) and not grammar.same_word(new, old)
    is_other = is_other and not new.form_of("make take go do be have") and not new.among("there here")
    is_other = is_other and not usage.in_one_set(usage.RELATIVES, old.lower, new.lower)
    return when(is_real and is_long and is_other and OSA.distance(old.lower, new.lower) == 1)


@point(
    title="Saying your age",
    message="For age, English uses “be”, not “have”: a number alone, or a number with “years old”.",
    hint="How does English say somebody's age?",
    rule="Say “I am twenty” or “I am twenty years old”.",
    exceptions="Before a noun, use hyphens and no -s: “a ten-year-old boy”.",
    examples=["I [have>am] twenty years[> old]."],
)
def age_with_be(change: Change) -> Match:
    is_be = change.old_word.form_of("have") and change.word.form_of("be")
    age = change.word.child("acomp", "old") or (
        change.after.tagged("CD") and change.after.next.among("years .")
    )
    is_old = change.adds("old") and change.before.among("years") and change.word.head.form_of("be")
    return when((is_be and age) or is_old)


@point(
    title="Be hungry, be right",
    message="{cause} is an adjective, so it goes with “be”, not with “have”.",
    hint="Which verb goes with {cause}?",
    rule="Use “be” with “hungry”, “cold”, “afraid”, “right” and “lucky”.",
    exceptions="“Have a cold” means that you are ill.",
    examples=["I [have>am] hungry."],
)
def be_not_have(change: Change) -> Match:
    adjective = change.word.child("acomp")
    is_be = change.old_word.form_of("have") and change.word.form_of("be")
    return when(is_be and adjective.tagged("JJ"), cause=adjective)


@point(
    title="Say or tell",
    message="We “tell” somebody something, but we “say” something (to somebody).",
    hint="Does a person come straight after this verb?",
    rule="Use “tell” when the listener comes straight after the verb, and “say” when not.",
    exceptions="We also “tell” a story, a lie or the truth.",
    examples=["She [said>told] me the news.", "He [told>said] that he was tired."],
)
def say_or_tell(change: Change) -> Match:
    old = change.old[0] if change.was.split()[1:] in ([], ["to"]) and change.old else None
    is_person = change.after.tagged("PRP NNP") or change.word.child("dative") or change.after.tagged("PRP$")
    is_person = is_person or change.after.among("people everyone everybody anyone someone")
    is_tell = old and old.form_of("say") and change.word.form_of("tell") and is_person
    return when(is_tell or (change.old_word.form_of("tell") and first(change.new).form_of("say")))


@point(
    title="Verbs that go with a noun",
    message="With {noun}, English uses the verb {verb} in this meaning (a collocation).",
    hint="Which verb goes with {noun}?",
    rule="Learn a noun with its verb: “make a mistake”, “do homework”, “take a photo”, “have a party”.",
    exceptions="Some nouns go with two verbs: “have a shower” and “take a shower”.",
    examples=["I [did>made] a mistake.", "We [made>took] a lot of photos."],
)
def verb_partner(change: Change) -> Match:
    verb, old = change.word, change.old[-1] if change.was.startswith("to ") else change.old_word
    noun = verb.child("dobj") or verb.child("nsubjpass")
    if (
        verb.form_of("go")
        and change.after.among(usage.OUTINGS)
        and (old.form_of("do make play practise") or not change.old)
    ):
        return {"noun": change.after, "verb": "go"}
    if verb.serves_as("relcl") and not (noun.is_noun or verb.child("nsubj", "who which that")):
        noun = verb.head
    if noun.among("lot lots bit kind sort"):
        noun = noun.child("prep").child("pobj")
    is_other = (
        (old.is_verb or not change.old)
        and verb.is_verb
        and not grammar.same_word(old, verb)
        and old.lower != verb.lower
    )
    fits = (
        noun.form_of(usage.PARTNERS.get(verb.lemma, ""))
        and not old.form_of("be know")
        and change.type != "R:SPELL"
    )
    return when(is_other and fits, noun=noun, verb=verb.lemma)


@point(
    title="Lend or borrow, teach or learn",
    message="{old} and {new} see the same action from opposite sides. Check who gives and who gets.",
    hint="Who gives here, and who gets?",
    rule="You “lend” or “teach” something to somebody. You “borrow” or “learn” it from somebody.",
    exceptions="“Rent” can be used for both sides.",
    examples=["Can you [borrow>lend] me your pen?", "She [learned>taught] me to swim."],
)
def opposite_verbs(change: Change) -> Match:
    return when({change.old_word.lemma, change.word.lemma} in ({"lend", "borrow"}, {"teach", "learn"}))


@point(
    title="Come or go, bring or take",
    message="“Come” and “bring” move towards the speaker or reader. “Go” and “take” move to another place.",
    hint="Is this movement towards you or your reader, or away?",
    rule="Use “come” and “bring” for movement to here, and “go” and “take” for movement to there.",
    exceptions="Use “come” when you join the listener: “Can I come with you?”",
    examples=["I want to [come>go] to Japan one day."],
)
def come_or_go(change: Change) -> Match:
    return when({change.old_word.lemma, change.word.lemma} in ({"come", "go"}, {"bring", "take"}))


@point(
    title="Job or work, trip or travel",
    message="“Work” and “travel” are usually uncountable. For one of them, say “a job” or “a trip”.",
    hint="Can you count this noun in English?",
    rule="Say “a job” and “a trip” or “a journey”, but “some work” and “air travel”.",
    exceptions="“A work” can be a piece of art.",
    examples=["I found a new [work>job].", "We had a long [travel>journey]."],
)
def job_or_work(change: Change) -> Match:
    is_one = change.swaps("work works", "job jobs") or change.swaps(
        "travel travels", "trip trips journey journeys"
    )
    return when(is_one and change.word.is_noun)


@point(
    title="Fun or funny",
    message="“Fun” means that you enjoy it. “Funny” means that it makes you laugh.",
    hint=_MEANING,
    rule="A party or a game is “fun”. A joke is “funny”.",
    exceptions="“Funny” can also mean “strange”.",
    examples=["Skiing is really [funny>fun]."],
)
def fun_or_funny(change: Change) -> Match:
    return when(change.swaps("fun funny", "fun funny"))


@point(
    title="Too or very",
    message="“Too” means more than is good or possible. “Very” and “so” only make a word stronger.",
    hint="Do you mean that this is a problem, or not?",
    rule="Before an adjective, “too” usually means that there is a problem: “too hot to drink”.",
    exceptions="At the end of a sentence, “too” means “also”.",
    examples=["I was [too>very] happy to see you."],
)
def too_or_very(change: Change) -> Match:
    is_pair = change.swaps("too", "very so really") or change.swaps("very so", "too")
    return when(is_pair and change.after.tagged("JJ RB VBN"))


@point(
    title="So or such",
    message="Use “such” before a noun, with or without an adjective. Use “so” before an adjective alone.",
    hint="Look at the words that follow. What kind of words are they?",
    rule="Say “so nice”, but “such a nice day”.",
    exceptions="Say “so much” and “so many” before a noun.",
    examples=["It was [so>such] a nice day."],
)
def so_or_such(change: Change) -> Match:
    return when(change.swaps("so a_so", "such such_a such_an") or change.swaps("such", "so"))


@point(
    title="Like or as",
    message="“Like” means “similar to” or “for example”. “As” gives a real role, or comes before a clause.",
    hint="Is it only similar, or is it really that?",
    rule="Say “he works as a cook” for his job, and “he cooks like a chef” to compare.",
    exceptions="For examples, “such as” is right too.",
    examples=["She works [like>as] a nurse."],
)
def like_or_as(change: Change) -> Match:
    is_role = change.swaps("like", "as") and not change.before.among("such well")
    return when(is_role or change.swaps("as", "like"))


@point(
    title="What, not how",
    message="With {cause}, English asks “what”, not “how”.",
    hint="Which question word goes with {cause}?",
    rule="Say “What is it like?”, “What is it called?” and “What do you think?”",
    exceptions="Use “how” with no “like”: “How was the film?”",
    examples=["[How>What] is this called in English?"],
)
def what_not_how(change: Change) -> Match:
    later = change.sentence[change.after.index :][:9]
    return when(
        change.swaps("how", "what"), cause=first(one for one in later if one.form_of("like call think"))
    )


@point(
    title="One linking word is enough",
    message="{cause} already links the two parts, so leave out {old}.",
    hint="Look at {cause}. How many linking words do you need?",
    rule="Do not link the same two parts with both “although” and “but”, or “because” and “so”.",
    exceptions="You can use “still” after “although”.",
    examples=["Although it rained, [but >]we went out.", "Because I was ill, [so >]I stayed at home."],
)
def double_link(change: Change) -> Match:
    links = (
        "although though" if change.drops("but ,_but yet") else "because since as" * change.drops("so ,_so")
    )
    earlier = change.sentence[: change.before.index + 1]
    return when(
        not change.after.is_mark,
        cause=first(word for word in earlier if word.among(links) and word.serves_as("mark")),
    )


@point(
    title="No or not",
    message="“No” goes straight before a noun. “Not” goes with verbs, adjectives and other words.",
    hint="Which negative word fits before the next word?",
    rule="Say “no money”, but “not happy”, “not a problem” and “not many”.",
    exceptions="“No” also goes with some comparatives: “no better”, “no longer”.",
    examples=["This is [no>not] true."],
)
def no_or_not(change: Change) -> Match:
    return when(change.swaps("no", "not") or (change.swaps("not", "no") and grammar.noun_from(change.after)))


@point(
    title="Ending a formal letter",
    message="Write “Yours sincerely” if you began with a name, and “Yours faithfully” after “Dear Sir”.",
    hint="Did you begin your letter with the reader's name?",
    rule="The ending of a formal letter depends on its greeting.",
    exceptions="In American English, “Sincerely” is used for both.",
    examples=["Yours [faithfully>sincerely],"],
)
def letter_ending(change: Change) -> Match:
    return when(change.swaps("sincerely faithfully", "sincerely faithfully"))


@point(
    title="And before the last item",
    message="In a list, put {new} before the last item.",
    hint="How does a list end in English?",
    rule="Use commas between the items of a list, and “and” or “or” before the last one.",
    exceptions="Adjectives before a noun often need no “and”: “a big, old house”.",
    examples=["I bought bread, milk[,> and] eggs."],
)
def and_in_list(change: Change) -> Match:
    item = change.word.head
    is_list = item.serves_as("conj") and not grammar.is_clause(item.child("conj"))
    return when((change.adds("and or") or change.swaps(",", "and or")) and is_list)


@point(
    title="Live or stay",
    message="You “live” in your home. You “stay” somewhere for a short time.",
    hint="Is this somebody's home, or a place for a short time?",
    rule="Use “live” for a home, and “stay” for a hotel, a tent or a visit.",
    exceptions="“Stay” also means “not leave”: “stay at home”.",
    examples=["We [lived>stayed] in a hotel for three nights."],
)
def live_or_stay(change: Change) -> Match:
    return when({change.old_word.lemma, change.word.lemma} == {"live", "stay"})


@point(
    title="See or watch, hear or listen",
    message="You “see” and “hear” without trying. You “look”, “watch” and “listen” with attention.",
    hint="Does this just happen, or does somebody pay attention?",
    rule="Use “look at” for something still, “watch” for something that moves, and “listen to” for sounds.",
    exceptions="We also “see” a film or a play at the cinema or theatre.",
    examples=["Suddenly I [listened>heard] a noise."],
)
def see_or_watch(change: Change) -> Match:
    both = {first(change.old).lemma, first(change.new).lemma}
    is_short = all(word.among("at to") for word in (*change.old[1:], *change.new[1:]))
    is_pair = len(both) == 2 and (both <= {"see", "look", "watch"} or both == {"hear", "listen"})
    return when(is_pair and is_short and not change.word.child("dobj", "show play film concert"))


@point(
    title="Know, meet, find out",
    message="“Know” is a state. For the moment when it begins, use {new}.",
    hint="Is this a state, or the moment when it begins?",
    rule="You “meet” or “get to know” people, and “find out” or “learn” facts. After that you “know” them.",
    exceptions="“Let me know” means “tell me”.",
    examples=["I [knew>met] my best friend at school."],
)
def know_or_meet(change: Change) -> Match:
    if change.now in ("get to", "got to") and not change.old and change.after.among("know"):
        return {"new": "get to know"}
    verb = first(change.new)
    is_start = verb.form_of("meet learn discover") or (
        verb.form_of("find get") and change.last.among("out know")
    )
    return when(change.old_word.form_of("know") and is_start)


@point(
    title="First or at first, finally or at last",
    message="To put points or events in order, use {new}. {old} has another meaning.",
    hint="Are you only putting things in order?",
    rule="“At first” means that things changed later. “At last” means after a long wait.",
    exceptions="“At the end” names the last part of something: “at the end of the film”.",
    examples=["[At last>Finally], I want to thank you."],
)
def ordering_words(change: Change) -> Match:
    if change.drops("at") and change.after.among("first last") and grammar.opens_sentence(change.after):
        return {"new": change.after, "old": f"at {change.after.lower}"}
    return when(change.swaps("at_last at_the_end at_first", "finally lastly firstly"))


@point(
    title="Possibility or opportunity",
    message="For a time when you can do something, use {new}. {old} does not have this meaning.",
    hint=_MEANING,
    rule="A “possibility” may happen. An “opportunity” or a “chance” lets you do something.",
    exceptions="“Chance” has both meanings.",
    examples=["I had the [possibility>opportunity] to study abroad."],
)
def opportunity(change: Change) -> Match:
    return when(change.old_word.form_of("possibility occasion") and change.word.form_of("opportunity chance"))


@point(
    title="Fixed linking phrases",
    message="{phrase} is a fixed phrase, so its words do not change.",
    hint="This is a fixed phrase. Do you remember its exact words?",
    rule="Learn linking phrases whole: “on the other hand”, “in my opinion”, “as a result”.",
    exceptions="Some have two forms: “in my opinion” and “in my view”.",
    examples=["On the other [side>hand], it is cheap."],
)
def linking_phrase(change: Change) -> Match:
    phrases = """on_the_other_hand on_the_one_hand in_my_opinion as_a_result in_conclusion first_of_all
        to_sum_up last_but_not_least from_my_point_of_view as_soon_as_possible on_behalf_of
        as_a_matter_of_fact in_other_words all_over_the_world yours_sincerely yours_faithfully"""
    start, end = change.before.index + 1, change.before.index + 1 + len(change.new)
    around = (change.sentence[max(0, start - left) : end + right] for left in range(5) for right in range(5))
    phrase = next((words for words in around if joined(words) in listed(phrases)), ())
    is_part = 0 < len(change.new) < len(phrase) and change.was != change.now and change.type != "R:SPELL"
    return when(is_part and not change.word.tagged("IN DT"), phrase=phrase)

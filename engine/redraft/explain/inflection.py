"""The forms of a word, without a parser."""

import regex

_VERBS = """be,am,is,are,was,were,been,being become,became begin,began,begun break,broke,broken
    bring,brought build,built buy,bought catch,caught choose,chose,chosen come,came do,did,done
    draw,drew,drawn drink,drank,drunk drive,drove,driven eat,ate,eaten fall,fell,fallen feel,felt find,found
    fly,flew,flown forget,forgot,forgotten get,got,gotten give,gave,given go,went,gone grow,grew,grown
    have,has,had hear,heard hold,held keep,kept know,knew,known learn,learnt leave,left lend,lent lose,lost
    make,made mean,meant meet,met pay,paid ride,rode,ridden ring,rang,rung run,ran say,said see,saw,seen
    sell,sold send,sent show,shown sing,sang,sung sit,sat sleep,slept speak,spoke,spoken spend,spent
    stand,stood steal,stole,stolen swim,swam,swum take,took,taken teach,taught tell,told think,thought
    throw,threw,thrown understand,understood wake,woke,woken wear,wore,worn win,won write,wrote,written"""
_IRREGULAR = {forms[0]: forms[1:] for forms in (entry.split(",") for entry in _VERBS.split())}


def adds_s(base: str, longer: str) -> bool:
    stems = (base, base + "e", base[:-1] + "ie", base.removesuffix("e")[:-1] + "ve")
    return bool(base) and longer in (stem + "s" for stem in stems)


def is_form(word: str, lemma: str) -> bool:
    """Both are in small letters. A regular ending counts even where it is misspelt or does not belong."""
    if word == lemma or word in _IRREGULAR.get(lemma, ()):
        return True
    stems = {lemma, lemma.removesuffix("e"), lemma + lemma[-1:], regex.sub("y$", "i", lemma)}
    is_regular = adds_s(lemma, word) or word in (stem + ending for stem in stems for ending in ("ed", "ing"))
    return is_regular and (len(lemma) > 2 or lemma in _IRREGULAR)

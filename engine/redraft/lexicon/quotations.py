"""What a sentence quotes: speech, titles, and words that it talks about."""

import regex

from redraft.text.reading import Reading
from redraft.text.spans import Span

# Speech may run over several sentences, so a double mark may lack its partner.
_QUOTED = regex.compile(
    r"""(?<!\w)"(?=\S)[^"]*+(?:"|\Z)|\A[^"]*+(?<=\S)"(?!\w)|"[^"]*+"|«[^»]*+»"""
    r"|(?<![\w.,!?])'(?=\w)(?:[^']|(?<=\w)'(?=\w))++'"
)
_LANGUAGE = (
    r"(?:words?|phrases?|terms?|expressions?|verbs?|nouns?|adjectives?|adverbs?|prepositions?|articles?"
    r"|pronouns?|idioms?|spellings?|forms?|plural|tense|participle|letters?|endings?|prefix|suffix|typos?)"
)
_MENTION_BEFORE = regex.compile(
    rf"(?ri)\b(?:(?<!\b(?:wrote|sent|read) \w+ ){_LANGUAGE}(?: (?:of|like|such as|is))?"
    r"|(?:mis)?spel[lt]\w*(?: it)?(?: as)?"
    r"|pronounc\w+|typed|meaning of|instead of|rather than|difference between|corrected|confus\w+"
    r"|(?:mistakes?|errors?),? (?:like|such as|is|was)"
    r"|(?:not|n't|never) (?:say|write|use)|to (?:write|use))[:,]? \Z"
)
_MENTION_AFTER = regex.compile(
    rf"(?i),? (?:instead of|rather than|means?\b|should be\b|by mistake|with (?:one|two|a double)\b"
    rf"|(?:is|are|was|were|sounds?)(?:n't| not)?(?: an?| the)?(?: \w+)? "
    rf"(?:{_LANGUAGE}|wrong|right|(?:in)?correct"
    r"|(?:un)?grammatical|mistake|error|(?:mis)?spel\w+|pronounced|slang|English)\b)"
)
_CONTRAST = regex.compile(r"(?i),? (?:(?:and|but) )?(?:not|never) |,? (?:instead of|rather than) ")
_LIST = regex.compile(r"(?i),? (?:(?:and|or|to|with|for|as|from|is) )?")
_WORK = r"(?:book|novel|story|poem|essay|film|movie|song|album|series|show|game|musical|opera|painting)s?"
_TITLE_BEFORE = regex.compile(
    rf"(?ri)\b(?:{_WORK}(?:,| is| was)?(?: called| named)?|(?:en)?titled|read(?:ing)?|watch(?:ed|ing)?):? \Z"
)
_SMALL = r"(?:a|an|the|and|but|or|of|in|on|at|to|for|with|from|by|as|&)"
_CAPITALISED = r"\p{Lu}[\p{L}'-]*+"
_TITLE_CASE = regex.compile(rf"(?<![\w'-]){_CAPITALISED}(?:(?: {_SMALL}){{0,3}} (?!I\b){_CAPITALISED})++")


def quotations(reading: Reading) -> list[Span]:
    """Whatever stands in quotation marks, with the marks."""
    return [Span(*match.span()) for match in _QUOTED.finditer(reading.text)]


def mentions(reading: Reading) -> list[Span]:
    """The quotations that the sentence talks about as language, and that may be wrong on purpose."""
    text, quoted = reading.text, quotations(reading)
    found = [
        bool(_MENTION_BEFORE.search(text, 0, span.start) or _MENTION_AFTER.match(text, span.end))
        for span in quoted
    ]
    # What is said of one quotation holds for those that are listed or contrasted with it.
    for left in (*range(len(quoted) - 1), *reversed(range(len(quoted) - 1))):
        between = text[quoted[left].end : quoted[left + 1].start]
        if _CONTRAST.fullmatch(between) or (_LIST.fullmatch(between) and any(found[left : left + 2])):
            found[left] = found[left + 1] = True
    return [span for span, is_mention in zip(quoted, found, strict=True) if is_mention]


def bare_titles(reading: Reading) -> list[Span]:
    """Title Case without quotation marks. Learners scatter capitals, so it needs a cue as well."""
    text = reading.text
    if not regex.search(rf"\b(?!{_SMALL}\b)\p{{Ll}}", text):
        return []  # A heading is the writer's own text.
    spans = []
    for match in _TITLE_CASE.finditer(text):
        capitals = sum(word[0].isupper() for word in match[0].split())
        is_cued = _TITLE_BEFORE.search(text, 0, match.start())
        # "John and Mary in London" is a row of names, and the words between them may be wrong.
        is_plain = match.start() and match[0].startswith("The ") and capitals > 2
        if not match[0].isupper() and (is_cued or is_plain):
            spans.append(Span(*match.span()))
    return spans

"""A match's title and message, in the reader's language."""

import re
from collections.abc import Sequence
from dataclasses import replace

from redraft.explain.languages import catalogue, is_right_to_left, isolated
from redraft.explain.wording import finding_wording, lesson, placeholders_match
from redraft.text.results import Finding

ONE_UNCHECKED, MANY_UNCHECKED = "Not checked: {reason}", "Sentences not checked: {count}."


def title_of(finding: Finding, language: str) -> str:
    """The type is only a guess, so it is never named."""
    taught = lesson(finding.point.id, language) if finding.point else None
    return taught.title if taught else _as_in_the_window(finding.kind.capitalize(), language)


def message_of(group: Sequence[Finding], language: str) -> str:
    """A reason that several changes share is given once, after the last of them."""
    messages, reasons = list[str](), set[str]()
    for finding in reversed(group):
        whole = finding_wording(finding, language).message
        change = finding_wording(replace(finding, point=None), language).message
        reason = whole.removeprefix(change)
        messages.insert(0, change if reason in reasons else whole)
        reasons.add(reason)
    return " ".join(dict.fromkeys(messages))


def unchecked_message(count: int, reason: str, language: str) -> str:
    reason = " ".join(_as_in_the_window(each, language) for each in re.split(r"(?<=\.) ", reason))
    if count == 1:
        return _as_in_the_window(ONE_UNCHECKED, language).replace("{reason}", reason)
    return _as_in_the_window(MANY_UNCHECKED, language).replace("{count}", str(count)) + " " + reason


def directed(words: str, language: str) -> str:
    """An editor's menu may run left to right, which would put an Arabic sentence's parts out of order."""
    return f"\u2067{words}\u2069" if is_right_to_left(language) else words


def _as_in_the_window(english: str, language: str) -> str:
    """The learner's window says these too, so they need no second translation."""
    found = (text for (_, source), text in catalogue(language, "window").items() if source == english)
    fitting = (text for text in found if placeholders_match(english, text))
    return next(fitting, isolated(english, language))

"""The fixed words of what a student gets. A language gives its own in `sheet.po`."""

from dataclasses import dataclass, fields
from functools import cache

from redraft.explain.languages import ENGLISH, catalogue, language_folders
from redraft_assets import ASSETS


@dataclass(frozen=True, slots=True)
class Phrases:
    to_work_on: str = "Things to work on"
    you_wrote: str = "You wrote:"
    in_notes: str = "Notes: {0}"
    as_in_note: str = "See note {0}."
    nothing_marked: str = "Nothing marked"
    from_teacher: str = "From your teacher"
    grade: str = "Grade"
    total: str = "Total"
    together: str = "Change this together with {0}."
    or_this: str = "Or: {0}"
    or_leave_out: str = "Or leave this out."
    caret: str = "{0} shows where something is missing."
    unreviewed: str = (
        "Unreviewed notes (*) come from the computer alone, not from the teacher. They may be wrong."
    )
    focus: str = "This marking looks mainly at: {0}."
    essay_unchecked: str = "The computer did not check this essay."
    sentences_unchecked: str = "The computer did not check these sentences: {0}"
    not_all_marked: str = "There may be errors that are not marked."
    model_translated: str = "Redraft's explanations are model-translated, and may have mistakes."
    school_translated: str = "Redraft's explanations are in a translation that was added on this computer."
    task: str = "These sentences come from our class. Write each one again, correctly."


def phrases(language: str) -> Phrases:
    if language == ENGLISH:
        return Phrases()
    known = catalogue(language, "sheet")
    return Phrases(*(known.get((None, english), english) for english in english_phrases()))


@cache
def english_phrases() -> tuple[str, ...]:
    return tuple(getattr(Phrases(), field.name) for field in fields(Phrases))


def filled(phrase: str, value: object) -> str:
    """Unlike `format`, this cannot fail on a stray brace in a translation."""
    return phrase.replace("{0}", str(value))


def translation_notice(language: str) -> list[str]:
    """In English too, for a teacher who cannot read the language."""
    if language == ENGLISH:
        return []
    both = phrases(language), Phrases()
    ours = language_folders()[language].is_relative_to(ASSETS)
    return list(dict.fromkeys(each.model_translated if ours else each.school_translated for each in both))

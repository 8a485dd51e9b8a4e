"""The fixed words of what a student gets. A language gives its own in `sheet.po`."""

from dataclasses import dataclass, fields
from functools import cache

from redraft.explain.languages import ENGLISH, catalogue, language_folders
from redraft_assets import ASSETS


@dataclass(frozen=True, slots=True)
class Phrases:
    to_work_on: str = "Things to work on"
    you_wrote: str = "You wrote:"
    in_note: str = "In note {0}"
    in_notes: str = "In notes {0}"
    as_in_note: str = "See note {0}."
    comment: str = "Comment"
    unreviewed_note: str = "{0} (unreviewed)"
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
    school_translated: str = "Redraft's explanations are in your school's translation, and may have mistakes."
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


def translation_notice(language: str, said_in: str) -> str:
    if language == ENGLISH:
        return ""
    say, folder = phrases(said_in), language_folders().get(language, ASSETS)
    return say.model_translated if folder.is_relative_to(ASSETS) else say.school_translated


def translation_notices(language: str) -> list[str]:
    """In English too, for a teacher who cannot read the language."""
    notices = (translation_notice(language, said_in) for said_in in (language, ENGLISH))
    return list(dict.fromkeys(filter(None, notices)))

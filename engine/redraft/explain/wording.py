"""Puts a finding or an edit into words, in the reader's language. It needs no parser and no model."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache

import msgspec
import regex

from redraft.explain.false_friends import false_friends, note_for
from redraft.explain.languages import ENGLISH, catalogue, is_right_to_left, isolated
from redraft.explain.plain import plain_change
from redraft.explain.point import PLACEHOLDER, read_example
from redraft.explain.points import POINTS
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import category_of
from redraft.text.points import Point
from redraft.text.results import Finding
from redraft_assets import ASSETS

DOMAIN = "explanations"
_ENGLISH_WORDS = regex.compile(
    r"\u2068[^\u2069]*\u2069(*SKIP)(*FAIL)|\{\w+\}(*SKIP)(*FAIL)"
    r"|“[\p{Latin}\p{Common}--[”{}]]+”|[-']?\p{Latin}(?:[\p{Latin}\d '’…+/-]*\p{Latin})?",
    regex.V1,
)


@dataclass(frozen=True, slots=True)
class Wording:
    message: str
    hint: str
    """Says what to look at, and never holds the answer."""
    example: str
    """The same mistake in another sentence. Empty where no point fits."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a grammar point teaches, apart from any sentence. `wrong` and `right` are always English."""

    title: str
    rule: str
    wrong: str
    right: str
    exceptions: str


@dataclass(frozen=True, slots=True)
class _PlainTexts:
    changes: dict[str, str]
    no_suggestion: dict[str, str]
    hints: dict[str, str]
    marks: dict[str, tuple[str, str]]


def finding_wording(finding: Finding, language: str = ENGLISH) -> Wording:
    if finding.suggestions:
        return _wording(finding.type, finding.text, finding.suggestions[0], finding.point, language)
    texts, voice, is_spelling = _plain_texts(), _Voice.of(language), finding.kind == "spelling"
    message = texts.no_suggestion["spelling" if is_spelling else finding.operation]
    hint = texts.hints["SPELL" if is_spelling else finding.operation]
    return Wording(voice.say(message, old=voice.named(finding.text)), voice.say(hint), "")


def edit_wording(edit: Edit, original: str, language: str = ENGLISH) -> Wording:
    """`original` is the text that the edit replaces."""
    return _wording(edit.type, original, edit.replacement, edit.point, language)


def worded(finding: Finding, language: str = ENGLISH) -> Finding:
    return replace(finding, **asdict(finding_wording(finding, language)))


def lesson(point: str, language: str = ENGLISH) -> Lesson | None:
    """None for an id that this version does not know."""
    if not (known := POINTS.get(point)):
        return None
    say, (wrong, edits) = _Voice.of(language).say, read_example(known.examples[0])
    return Lesson(say(known.title), say(known.rule), wrong, apply_edits(wrong, edits), say(known.exceptions))


def check_language(language: str) -> None:
    """Raises if there is no such language, or if its files cannot be read."""
    catalogue(language, DOMAIN)
    false_friends(language)


def english_texts() -> Iterator[tuple[str, str]]:
    """All that there is to translate, each with a note on where it is shown."""
    texts = _plain_texts()
    for text in (*texts.changes.values(), *texts.no_suggestion.values()):
        yield text, "Says what changes. {old} and {new} may also be the name of a mark."
    for text in texts.hints.values():
        yield text, "A hint, where no grammar point fits."
    for mark, (new, old) in texts.marks.items():
        yield new, f"The name of {mark or ' '!r} where it stands for {{new}}."
        yield old, f"The name of {mark or ' '!r} where it stands for {{old}}."
    for point in POINTS.values():
        for part in ("title", "message", "hint", "rule", "exceptions"):
            note = f"The {part} of {point.id}, as in: {point.examples[0]}"
            yield getattr(point, part), note + " It must not give the answer." * (part == "hint")


def _wording(type: str, original: str, replacement: str, point: Point | None, language: str) -> Wording:
    texts, voice, change = _plain_texts(), _Voice.of(language), plain_change(type, original, replacement)
    old, new = voice.named(change.old), voice.named(change.new, is_new=True)
    sentences = [voice.say(texts.changes[change.action], old=old, new=new)]
    if change.capital:
        sentences.append(voice.say(texts.changes["capital"], new=voice.named(change.capital)))
    plain_hint = texts.hints.get(change.action, texts.hints["wrong"])
    hint, example = voice.say(texts.hints.get(category_of(type), plain_hint)), ""
    known = POINTS.get(point.id) if point else None
    if point and known and point.arguments.keys() >= set(PLACEHOLDER.findall(known.message + known.hint)):
        words = {name: voice.quoted(text) for name, text in point.arguments.items()}
        sentences.append(voice.say(known.message, **words))
        if not _holds_answer(known.hint, point.arguments, change.new):
            hint = voice.say(known.hint, **words)
        wrong, edits = read_example(known.examples[0])
        example = isolated(f"“{wrong}” → “{apply_edits(wrong, edits)}”", language)
    if note := note_for(change, point, language):
        sentences.append(voice.isolating(note))
    # Chinese and Japanese put no space after their full stop.
    return Wording(regex.sub(r"(?<=[。？！]) ", "", " ".join(sentences)), hint, example)


def _holds_answer(hint: str, arguments: Mapping[str, str], answer: str) -> bool:
    """A cause may happen to be the same word as the answer."""
    return f"“{answer}”".lower() in PLACEHOLDER.sub(lambda name: f"“{arguments[name[1]]}”", hint).lower()


@dataclass(frozen=True, slots=True)
class _Voice:
    language: str
    translations: Mapping[tuple[str | None, str], str]

    @staticmethod
    def of(language: str) -> "_Voice":
        return _Voice(language, {} if language == ENGLISH else catalogue(language, DOMAIN))

    def say(self, english: str, /, **words: str) -> str:
        """A translation is only ever filled in, and one with other placeholders gives way to the English."""

        def filled(text: str) -> str:
            return PLACEHOLDER.sub(lambda name: words[name[1]], text)

        translation = self.translations.get((None, english))
        if translation and placeholders_match(english, translation):
            return filled(self.isolating(translation))
        return isolated(filled(english), self.language)

    def isolating(self, text: str) -> str:
        """Translators type English words as they are, and they are isolated here."""
        if not is_right_to_left(self.language):
            return text
        return _ENGLISH_WORDS.sub(lambda words: isolated(words[0], self.language), text)

    def quoted(self, words: str) -> str:
        return isolated(f"“{_tidy(words)}”", self.language)

    def named(self, words: str, is_new: bool = False) -> str:
        """A lone mark is hard to see between quotation marks, so it goes by its name."""
        names = _plain_texts().marks.get(_tidy(words))
        return self.say(names[0 if is_new else 1]) if names else self.quoted(words)


def placeholders_match(english: str, translation: str) -> bool:
    has_stray_brace = regex.search("[{}]", PLACEHOLDER.sub("", translation))
    return set(PLACEHOLDER.findall(english)) == set(PLACEHOLDER.findall(translation)) and not has_stray_brace


def _tidy(words: str) -> str:
    return " ".join(regex.sub(r"[\xad\p{Bidi_Control}]", "", words).split())


@cache
def _plain_texts() -> _PlainTexts:
    return msgspec.toml.decode((ASSETS / "explanations" / "en.toml").read_bytes(), type=_PlainTexts)

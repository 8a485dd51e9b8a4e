"""What an editor asks: its form, read together with the user's own settings."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from http import HTTPStatus
from urllib.parse import parse_qsl

import msgspec

from redraft.errors import RedraftError
from redraft.explain.languages import ENGLISH, languages
from redraft.limits import MEGABYTE, TooLarge
from redraft.serve.languagetool.annotated import Annotated, Part
from redraft.storage import config_dir
from redraft.text.options import Detection, Spelling

MAX_CHARACTERS = 100_000
MAX_BYTES = 2 * MEGABYTE
"""A form spells a character with up to twelve bytes."""

ENGLISHES = {
    "en": "English",
    "en-US": "English (US)",
    "en-GB": "English (GB)",
    "en-AU": "English (Australian)",
    "en-CA": "English (Canadian)",
    "en-IE": "English (Irish)",
    "en-IN": "English (Indian)",
    "en-NZ": "English (New Zealand)",
    "en-ZA": "English (South African)",
}
_SPELLINGS: dict[str, Spelling] = {"en-GB": "british", "en-US": "american"}
_UNESCAPED = re.compile(r"text=(?P<text>.*)&(?P<rest>language=[\w-]+(?:&username=.*)?)", re.DOTALL)
_NEVER_IN_A_FORM = re.compile(r"[^!-~]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class Refusal(RedraftError):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True, slots=True)
class Question:
    text: Annotated
    english: str
    """One of `ENGLISHES`."""
    spelling: Spelling
    detection: Detection
    explain_in: str
    disabled: frozenset[str]
    """Rules and categories, in capitals."""
    only: frozenset[str] | None
    is_second_copy: bool
    """The browser add-on sends each text twice, once for rules that span a whole text. We have none."""

    def wants(self, *names: str) -> bool:
        own = {name.upper() for name in names}
        return self.disabled.isdisjoint(own) and (self.only is None or not self.only.isdisjoint(own))


class _Settings(msgspec.Struct, frozen=True):
    """What concerns us of the learner's window's settings. Their file is the window's to mend."""

    spelling: Spelling = "either"
    detection: Detection = Detection()
    language: str = ENGLISH


class _Annotation(msgspec.Struct, frozen=True, rename="camel"):
    text: str | None = None
    markup: str | None = None
    interpret_as: str | None = None


class _Data(msgspec.Struct, frozen=True):
    text: str | None = None
    annotation: list[_Annotation] | None = None


def read_form(query: bytes, body: bytes, user_agent: str = "") -> dict[str, str]:
    """The body is a form whatever its label says: ltex-ls calls it JSON."""
    try:
        form, fields = body.decode(), dict(parse_qsl(query.decode(), True, errors="strict"))
        # LibreOffice 7.4 escapes nothing, so "&", "+" and "%" are the writer's. By hand, they are the form's.
        raw = None if user_agent.startswith("curl/") else _UNESCAPED.fullmatch(form)
        if raw and _NEVER_IN_A_FORM.search(raw["text"]):
            return fields | dict(parse_qsl(raw["rest"])) | {"text": raw["text"]}
        return fields | dict(parse_qsl(form, True, errors="strict"))
    except UnicodeDecodeError:
        raise _bad("The request is not in UTF-8.") from None


def read_question(form: Mapping[str, str]) -> Question:
    def names(*keys: str) -> frozenset[str]:
        return frozenset(name.strip().upper() for key in keys for name in form.get(key, "").split(","))

    settings, english = _settings(), _english(form.get("language", ""))
    is_picky, is_only = form.get("level") == "picky", form.get("enabledOnly") in ("true", "yes")
    return Question(
        _text(form),
        english,
        _SPELLINGS.get(english, settings.spelling),
        replace(settings.detection, sensitivity="more") if is_picky else settings.detection,
        _explained_in(form.get("motherTongue", "")) or _explained_in(settings.language) or ENGLISH,
        disabled=names("disabledRules", "disabledCategories"),
        only=names("enabledRules", "enabledCategories") if is_only else None,
        is_second_copy=form.get("mode") == "textLevelOnly",
    )


def _settings() -> _Settings:
    try:
        stored = (config_dir() / "settings.json").read_text("utf-8-sig")
        return msgspec.json.decode(stored, type=_Settings)
    except (OSError, ValueError):
        return _Settings()


def _tags(code: str) -> list[str]:
    """`pt_BR` gives `pt-br`, and then `pt`."""
    parts = code.strip().lower().replace("_", "-").split("-", 3)
    return ["-".join(parts[:count]) for count in range(len(parts), 0, -1)]


def _english(code: str) -> str:
    if not code:
        raise _bad("The request needs a language: en, en-GB, en-US or auto.")
    known = {english.lower(): english for english in ENGLISHES} | {"auto": "en"}
    if english := next(filter(None, map(known.get, _tags(code))), None):
        return english
    raise _bad("Redraft checks only English. Set the language to en, en-GB, en-US or auto.")


def _explained_in(code: str) -> str | None:
    known = {_tags(language)[0]: language for language in languages()}
    return next(filter(None, map(known.get, _tags(code))), None)


def _text(form: Mapping[str, str]) -> Annotated:
    if ("text" in form) == ("data" in form):
        raise _bad("The request needs either text or data.")
    parts = [Part(form["text"])] if "text" in form else _parts(form["data"])
    if sum(max(len(part.source), len(part.read_as or "")) for part in parts) > MAX_CHARACTERS:
        too_large = TooLarge("The text", f"{MAX_CHARACTERS:,} characters")
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(too_large))
    return Annotated.of(parts)


def _parts(encoded: str) -> list[Part]:
    try:
        # Unlike msgspec, json lets in half an emoji, which JavaScript leaves when it cuts a text.
        data = msgspec.convert(json.loads(encoded), _Data)
    except (ValueError, RecursionError) as error:
        raise _bad(f"The request's data is not valid: {error}") from None
    if (data.text is None) == (data.annotation is None):
        raise _bad("The request's data needs either text or annotation.")
    return list(map(_part, [_Annotation(data.text)] if data.annotation is None else data.annotation))


def _part(item: _Annotation) -> Part:
    def whole(text: str | None) -> str:
        return _HALF_A_CHARACTER.sub("\ufffd", text or "")

    if (item.text is None) == (item.markup is None):
        raise _bad("Each annotation needs either text or markup.")
    return (
        Part(whole(item.text)) if item.markup is None else Part(whole(item.markup), whole(item.interpret_as))
    )


def _bad(reason: str) -> Refusal:
    return Refusal(HTTPStatus.BAD_REQUEST, reason)

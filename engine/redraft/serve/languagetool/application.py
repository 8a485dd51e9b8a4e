"""The WSGI application: who is let in, and what each path answers."""

import re
import threading
from collections.abc import Callable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec

from redraft.errors import RedraftError
from redraft.protocol import Checked, Skipped
from redraft.serve.languagetool.answer import Json, answer, languages_answer
from redraft.serve.languagetool.question import Question, Refusal, read_form, read_question
from redraft.serve.scheduler import log_failure
from redraft.session.ignored import Ignored
from redraft.terminal import warn
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence

Check = Callable[[Question, Sentence, Callable[[], bool]], Checked | Skipped]
"""Waits for the engine, until its last argument says that the editor has left."""

MAX_WAITING = 16
_LOCAL_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:chrome|moz|safari-web)-extension://[\w-]+", re.ASCII)
_METHODS = "GET, POST, OPTIONS"


class Application:
    def __init__(self, check: Check) -> None:
        self._check = check
        self._places = threading.BoundedSemaphore(MAX_WAITING)

    def __call__(self, request: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # A failure is plain text: clients that ignore the status would read any JSON as an answer.
        status, kind = HTTPStatus.INTERNAL_SERVER_ERROR, "text/plain; charset=utf-8"
        try:
            _admit(request)
            body = msgspec.json.encode(self._route(request))
            status, kind = HTTPStatus.OK, "application/json"
        except RedraftError as error:
            status = error.status if isinstance(error, Refusal) else status
            body = str(error).encode(errors="replace")
        except Exception as error:
            log_failure(error)
            body = f"Redraft failed on this text ({type(error).__name__}).".encode()
        start_response(f"{status.value} {status.phrase}", [("Content-Type", kind), *_headers(request)])
        return [body]

    def _route(self, request: WSGIEnvironment) -> Json | list[Json]:
        method, path = request["REQUEST_METHOD"], re.sub("/+", "/", request["PATH_INFO"]).rstrip("/")
        if path not in ("/v2/check", "/v2/languages"):
            raise Refusal(HTTPStatus.NOT_FOUND, "This is Redraft. It answers at /v2/check and /v2/languages.")
        if method not in _METHODS.split(", "):
            raise Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET or POST.")
        if method == "OPTIONS":
            return {}
        if path == "/v2/languages":
            return languages_answer()
        if not self._places.acquire(blocking=False):
            busy = f"The text was not checked: {MAX_WAITING} others are waiting. Try again soon."
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, busy)
        try:
            return self._answer(request)
        finally:
            self._places.release()

    def _answer(self, request: WSGIEnvironment) -> Json:
        query, body = request["QUERY_STRING"].encode("latin-1"), request["wsgi.input"].read()
        question = read_question(read_form(query, body, request.get("HTTP_USER_AGENT", "")))
        sentences = [] if question.is_second_copy else find_sentences(question.text.prose)
        has_left = request["waitress.client_disconnected"]
        outcomes = [(sentence, self._check(question, sentence.at(0), has_left)) for sentence in sentences]
        return answer(question, outcomes, Ignored(warn))


def _admit(request: WSGIEnvironment) -> None:
    """Any web page can make a browser call the loopback address, even under the page's own host name."""
    if not _LOCAL_HOST.fullmatch(request.get("HTTP_HOST", "")):
        raise Refusal(HTTPStatus.FORBIDDEN, "Redraft answers only as localhost or 127.0.0.1.")
    # A page's picture or link comes with no origin, but the browser says that a site asked for it.
    is_browsed = "HTTP_ORIGIN" in request or request.get("HTTP_SEC_FETCH_SITE", "none") != "none"
    if is_browsed and not _EXTENSION.fullmatch(request.get("HTTP_ORIGIN", "")):
        raise Refusal(HTTPStatus.FORBIDDEN, "Redraft answers editors and browser extensions, not web pages.")


def _headers(request: WSGIEnvironment) -> list[tuple[str, str]]:
    headers = {"Allow": _METHODS, "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    if _EXTENSION.fullmatch(origin := request.get("HTTP_ORIGIN", "")):
        headers["Access-Control-Allow-Origin"] = origin
        headers["Access-Control-Allow-Methods"] = _METHODS
        headers["Access-Control-Allow-Headers"] = "*"
    return list(headers.items())

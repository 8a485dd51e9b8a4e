"""The messages between a window and the engine process: one JSON object a line.

A request is about one sentence. It gets one final reply, with its `id` and `revision`, unless it is
cancelled first. Offsets in a reply count from the same origin as the sentence's `start`.
"""

from typing import Annotated

from msgspec import Meta, Struct

from redraft.text.edits import Edit
from redraft.text.options import Degree, Detection, Search, Spelling
from redraft.text.results import Candidate, Evidence, Finding
from redraft.text.spans import Sentence, Span

USUAL_PORT, MAX_PORT = 8081, 65535


class Message(Struct, frozen=True, tag=True, tag_field="message", kw_only=True):
    pass


class Request(Message, frozen=True, kw_only=True):
    id: int
    revision: int
    sentence: Sentence
    priority: int = 0
    """Lower goes first. Equals go in the order sent."""
    spelling: Spelling = "either"


class CheckRequest(Request, frozen=True, kw_only=True):
    detection: Detection = Detection()
    early: bool = False
    """Asks for the plainest underlines first, without suggestions."""


class CorrectRequest(Request, frozen=True, kw_only=True):
    degree: Degree = "auto"
    n: int = 1
    search: Search = "local"


class EvidenceRequest(Request, frozen=True, kw_only=True):
    span: Span


class DescribeRequest(Request, frozen=True, kw_only=True):
    """Asks for the type, message and point of edits that a person made. They may not overlap."""

    edits: tuple[Edit, ...]


class SuggestRequest(Request, frozen=True, kw_only=True):
    """Asks what might be written in place of some words, or in the gap that an empty span stands for."""

    span: Span
    begun: str = ""
    """The whole words that every suggestion must start with."""


class Cancel(Message, frozen=True, kw_only=True):
    ids: tuple[int, ...]


class Listen(Message, frozen=True, kw_only=True):
    """Answer other editors too, on this port of the loopback address. 0 is any free port, and None stops."""

    port: Annotated[int, Meta(ge=0, le=MAX_PORT)] | None


class Listening(Message, frozen=True, kw_only=True):
    """The reply to `Listen`."""

    address: str = ""
    """What an editor should be given. Empty if no port is open."""
    problem: str = ""
    in_use: bool = False
    """Whether the problem is that another program has the port."""


class Loading(Message, frozen=True, kw_only=True):
    """Progress in getting the models ready. `total` is 0 where it is not known."""

    step: str
    done: int
    total: int


class Ready(Message, frozen=True, kw_only=True):
    """The models are loaded. Sent again if the device changes, with the reason in `notice`."""

    device: str
    notice: str = ""


class Fatal(Message, frozen=True, kw_only=True):
    """The engine cannot start, and exits. Starting it again will not help until the cause is mended."""

    reason: str


class Started(Message, frozen=True, kw_only=True):
    """Work on a request has begun, so that if the engine dies the window knows on which sentence."""

    id: int


class Reply(Message, frozen=True, kw_only=True):
    id: int
    revision: int


class Checked(Reply, frozen=True, kw_only=True):
    findings: tuple[Finding, ...]
    final: bool = True
    """False for the early underlines, which the final ones replace."""


class Corrected(Reply, frozen=True, kw_only=True):
    candidates: tuple[Candidate, ...]
    final: bool = True
    """False for the first candidate, which is sent as soon as it is known."""


class Explained(Reply, frozen=True, kw_only=True):
    evidence: Evidence


class Described(Reply, frozen=True, kw_only=True):
    edits: tuple[Edit, ...]


class Suggested(Reply, frozen=True, kw_only=True):
    suggestions: tuple[str, ...]


class Skipped(Reply, frozen=True, kw_only=True):
    """The sentence was not checked."""

    reason: str


AnyRequest = CheckRequest | CorrectRequest | EvidenceRequest | DescribeRequest | SuggestRequest
ToEngine = AnyRequest | Cancel | Listen
FromEngine = (
    Loading
    | Listening
    | Ready
    | Fatal
    | Started
    | Checked
    | Corrected
    | Explained
    | Described
    | Suggested
    | Skipped
)

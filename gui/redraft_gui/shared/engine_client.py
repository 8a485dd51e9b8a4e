"""The window's side of the engine process: starts it, sends it requests, and brings it back if it dies."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from PySide6.QtCore import QCoreApplication, QObject, QProcess, QProcessEnvironment, QTimer, Signal

from redraft import protocol
from redraft.child import redraft_command
from redraft.protocol import Reply, Request
from redraft.session.requests import is_answer, is_final
from redraft.text.options import Device
from redraft_gui.shared.timer import Timer

OnReply = Callable[[Reply], None]

MAX_LINE_BYTES = 1 << 23
DEATHS_TO_SET_ASIDE = 2
SET_ASIDE = "Redraft stops when it reads this sentence, so it was left out."
NONSENSE = "The checker gave an answer that made no sense."

_DECODER = msgspec.json.Decoder(protocol.FromEngine)


@dataclass(frozen=True, slots=True)
class EngineState:
    phase: Literal["stopped", "loading", "ready", "restarting", "failed"] = "stopped"
    message: str = ""
    """The step while loading, the cause after a fault, and when ready why the device changed, if it did."""
    done: int = 0
    total: int = 0
    device: str = ""


@dataclass(frozen=True, slots=True)
class Patience:
    """All in seconds."""

    working: float = 60
    """The silence after which an engine that has work to do counts as hung."""
    loading: float = 600
    delays: tuple[float, ...] = (0.2, 0.5, 1, 2, 4, 8)
    """The waits before successive restarts. When they run out with nothing answered, we give up."""
    recovered: float = 60
    """An engine that ran this long counts as having worked, even if it was asked nothing."""


class EngineClient(QObject):
    """Requests may be made in any phase. Each is kept, and sent again, until it is answered or cancelled."""

    state_changed = Signal(EngineState)
    started = Signal()
    """Afresh, with no sentence set aside."""
    listening_changed = Signal()

    def __init__(
        self,
        parent: QObject | None = None,
        *,
        command: Sequence[str] | None = None,
        patience: Patience | None = None,
    ) -> None:
        super().__init__(parent)
        self.state = EngineState()
        self.port: int | None = None
        """The port that is wanted for other editors. Each new engine is asked to open it."""
        self.listening = protocol.Listening()
        self._command = list(command or [*redraft_command(), "serve"])
        self._patience = patience or Patience()
        self._device: Device = "auto"
        self._models: Path | str | None = None
        self._ids = itertools.count(1)
        self._pending: dict[int, tuple[Request, OnReply]] = {}
        self._process: QProcess | None = None
        self._running: Request | None = None
        self._ready_since: float | None = None
        self._last_words = b""
        self._failures = 0
        self._deaths: Counter[str] = Counter()
        self._watchdog = Timer(self, lambda: self._fail("The checker stopped answering."))
        self._restart = Timer(self, self._launch)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)

    @property
    def process_id(self) -> int | None:
        return (self._process.processId() or None) if self._process else None

    def start(self, device: Device = "auto", models: Path | str | None = None) -> None:
        self._end_process()
        self._device, self._models, self._failures = device, models, 0
        self._deaths.clear()
        self._launch()
        self.started.emit()

    def try_again(self) -> None:
        self.start(self._device, self._models)

    def stop(self) -> None:
        self._end_process()
        self._enter(EngineState())

    def listen(self, port: int | None) -> None:
        self.port = port
        self._write(msgspec.json.encode(protocol.Listen(port=port)))
        self._hear(protocol.Listening())

    def new_id(self) -> int:
        return next(self._ids)

    def send(self, request: Request, on_reply: OnReply) -> None:
        self._pending[request.id] = request, on_reply
        self._send(request)
        self._watch()

    def cancel(self, ids: Iterable[int]) -> None:
        """No reply to these is delivered from now on."""
        cancelled = tuple(each for each in list(ids) if self._pending.pop(each, None))
        if cancelled:
            self._write(msgspec.json.encode(protocol.Cancel(ids=cancelled)))
            self._watch()

    def _send(self, request: Request) -> None:
        if self._deaths[request.sentence.text] >= DEATHS_TO_SET_ASIDE:
            self._skip(request, SET_ASIDE)
            return
        try:
            self._write(msgspec.json.encode(request))
        except UnicodeEncodeError:
            self._skip(request, "This sentence holds a broken character.")

    def _skip(self, request: Request, reason: str) -> None:
        # Never at once: the caller may be in the middle of asking for more.
        reply = protocol.Skipped(id=request.id, revision=request.revision, reason=reason)
        QTimer.singleShot(0, self, lambda: self._deliver(reply))

    def _write(self, line: bytes) -> None:
        if self._process:
            self._process.write(line + b"\n")

    def _launch(self) -> None:
        process = self._process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        if self._models:
            environment.insert("REDRAFT_MODELS", str(self._models))
        process.setProcessEnvironment(environment)
        process.readyReadStandardOutput.connect(self._read)
        process.readyReadStandardError.connect(self._read_errors)
        process.finished.connect(self._finished)
        process.errorOccurred.connect(self._not_started)
        self._last_words = b""
        process.start(self._command[0], [*self._command[1:], "--device", self._device])
        if process is not self._process:
            return  # It failed on the spot.
        if self.port is not None:
            self.listen(self.port)
        for request, _ in list(self._pending.values()):
            self._send(request)
        self._enter(self.state if self._failures else EngineState("loading", "Starting the checker"))

    def _end_process(self) -> None:
        process, self._process = self._process, None
        self._running = self._ready_since = None
        self._watchdog.stop()
        self._restart.stop()
        if process:
            # The engine holds nothing that needs saving.
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(2000)
            process.deleteLater()
            self._hear(protocol.Listening())

    def _hear(self, listening: protocol.Listening) -> None:
        self.listening = listening
        self.listening_changed.emit()

    def _read(self) -> None:
        # A reply's handler may stop or restart the engine.
        process = self._process
        while process and process is self._process:
            if not process.canReadLine():
                if process.bytesAvailable() > MAX_LINE_BYTES:
                    self._fail(NONSENSE)
                return
            try:
                message = _DECODER.decode(process.readLine().data())
            except (ValueError, RecursionError):
                self._fail(NONSENSE)
            else:
                self._watchdog.stop()
                self._receive(message)
                self._watch()

    def _receive(self, message: protocol.FromEngine) -> None:
        match message:
            case protocol.Loading():
                # A restart goes on saying that it is one, unless it has long work to show.
                if self.state.phase != "restarting" or message.total:
                    self._enter(EngineState("loading", message.step, message.done, message.total))
            case protocol.Listening():
                self._hear(message)
            case protocol.Ready():
                self._ready_since = self._ready_since or time.monotonic()
                self._enter(EngineState("ready", message.notice, device=message.device))
            case protocol.Fatal():
                self._end_process()
                self._enter(EngineState("failed", message.reason))
            case protocol.Started():
                self._running = self._pending[message.id][0] if message.id in self._pending else None
            case Reply():
                self._receive_reply(message)

    def _receive_reply(self, reply: Reply) -> None:
        if reply.id in self._pending and not is_answer(reply, self._pending[reply.id][0]):
            self._fail(NONSENSE)
            return
        if is_final(reply):
            if self._running:
                del self._deaths[self._running.sentence.text]
            self._running, self._failures = None, 0
        self._deliver(reply)

    def _deliver(self, reply: Reply) -> None:
        if reply.id in self._pending:
            _, on_reply = self._pending.pop(reply.id) if is_final(reply) else self._pending[reply.id]
            self._watch()
            on_reply(reply)

    def _read_errors(self) -> None:
        if self._process:
            self._last_words = (self._last_words + self._process.readAllStandardError().data())[-1000:]

    def _finished(self, code: int, status: QProcess.ExitStatus) -> None:
        process = self._process
        self._read()
        if process is not self._process:
            return
        self._read_errors()
        last_line = self._last_words.decode(errors="replace").strip().rpartition("\n")[2]
        if status == QProcess.ExitStatus.NormalExit and code and last_line:
            self._fail(f"The checker stopped. {last_line.removeprefix('redraft: ')}")
        else:
            self._fail("The checker stopped.")

    def _not_started(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart and self._process:
            self._fail(f"The checker could not start ({self._process.errorString()}).")

    def _fail(self, cause: str) -> None:
        if self._running and self._running.id in self._pending:
            self._deaths[self._running.sentence.text] += 1
        if self._ready_since and time.monotonic() - self._ready_since > self._patience.recovered:
            self._failures = 0
        self._end_process()
        if self._failures == len(self._patience.delays):
            self._enter(EngineState("failed", f"{cause} Starting it again did not help."))
            return
        self._restart.start(round(1000 * self._patience.delays[self._failures]))
        self._failures += 1
        self._enter(EngineState("restarting", f"{cause} Starting it again."))

    def _enter(self, state: EngineState) -> None:
        changed, self.state = state != self.state, state
        self._watch()
        if changed:
            self.state_changed.emit(state)

    def _watch(self) -> None:
        """The watchdog runs only while the engine owes us something, so an idle window never wakes."""
        if not self._process or (self._ready_since and not self._pending):
            self._watchdog.stop()
        elif not self._watchdog.isActive():
            seconds = self._patience.working if self._ready_since else self._patience.loading
            self._watchdog.start(round(1000 * seconds))

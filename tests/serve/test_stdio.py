"""The real engine process, spoken to over its pipes, and its queue by itself."""

import subprocess
import sys

import msgspec
import pytest

from redraft import protocol
from redraft.child import redraft_command
from redraft.protocol import Cancel, Checked, CheckRequest, Corrected, CorrectRequest, Skipped, Started
from redraft.serve.scheduler import Jobs
from redraft.text.spans import Sentence

LONG = (
    "Last summer me and my {} has went to the mountains, where we sleeped in a old tent and "
    "was eating many kind of food what we never seen before, even the weather were very bad all the days."
)


def check(id, priority=0, text="She go home."):
    return CheckRequest(id=id, revision=id + 100, priority=priority, sentence=Sentence(10, text))


def correct(id, text, n=20, priority=5):
    return CorrectRequest(id=id, revision=0, priority=priority, sentence=Sentence(0, text), degree=3, n=n)


class Engine:
    def __init__(self, process):
        self.process = process

    def send(self, *messages):
        lines = (each if isinstance(each, bytes) else msgspec.json.encode(each) for each in messages)
        self.process.stdin.write(b"\n".join(lines) + b"\n")
        self.process.stdin.flush()

    def until(self, kind, id=None):
        """Every message up to the first that is of this kind and, if it is a reply, final."""
        heard = []
        for line in self.process.stdout:
            heard.append(message := msgspec.json.decode(line, type=protocol.FromEngine))
            if (
                isinstance(message, kind)
                and getattr(message, "final", True)
                and (id is None or message.id == id)
            ):
                return heard
        raise AssertionError(f"The engine ended after {heard}")


def serve():
    return subprocess.Popen([*redraft_command(), "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@pytest.fixture(scope="module")
def served(models):
    with serve() as process:
        engine = Engine(process)
        engine.until(protocol.Ready)
        yield engine
    assert process.returncode == 0


def test_the_queue_goes_by_priority_then_arrival_and_drops_the_cancelled():
    jobs = Jobs()
    for id, priority in enumerate([5, 0, 5, 0, 1]):
        jobs.add(check(id, priority))
    jobs.cancel((3, 99))
    assert [jobs.take().request.id for _ in range(4)] == [1, 4, 0, 2]


def test_a_running_job_yields_only_to_a_more_urgent_one_and_keeps_its_place():
    jobs = Jobs()
    jobs.add(check(1, 5))
    running = jobs.take()
    jobs.add(check(2, 5))
    assert not jobs.should_yield(running)
    jobs.add(check(3, 0))
    assert jobs.should_yield(running)
    jobs.put_back(running)
    assert [jobs.take().request.id for _ in range(3)] == [3, 1, 2]


def test_a_reply_carries_its_revision_and_the_sentence_s_origin(served):
    served.send(check(1))
    reply = served.until(Checked, 1)[-1]
    assert reply.revision == 101
    assert [(finding.start, finding.text) for finding in reply.findings] == [(14, "go")]


def test_the_first_candidate_comes_early(served):
    served.send(correct(2, "She gave me many informations.", n=5))
    early, final = [message for message in served.until(Corrected, 2) if isinstance(message, Corrected)]
    assert not early.final and len(early.candidates) == 1
    assert early.candidates[0].edits == final.candidates[0].edits


def test_an_urgent_request_interrupts_a_correction_which_is_still_answered(served):
    served.send(correct(3, LONG.format("brother")))
    served.until(Started, 3)
    served.send(check(4))
    assert not any(isinstance(each, Corrected) and each.final for each in served.until(Checked, 4))
    assert served.until(Corrected, 3)[-1].candidates


def test_a_running_correction_can_be_cancelled(served):
    served.send(correct(5, LONG.format("sister")))
    served.until(Started, 5)
    served.send(Cancel(ids=(5,)), check(6, priority=9))
    assert not any(isinstance(each, Corrected) and each.final for each in served.until(Checked, 6))


@pytest.mark.parametrize(
    ("line", "id"),
    [
        (b"hello", -1),
        (b'"\xff\xfe"', -1),
        (b"[" * 100_000, -1),
        (b'{"message": "CheckRequest", "id": 7, "revision": 1}', 7),
        (b'{"message": "Dance", "id": 7}', 7),
        (correct(7, "She go home.", n=0), 7),
    ],
    ids=["word", "bytes", "deep", "no sentence", "unknown", "no candidates"],
)
def test_a_malformed_line_is_answered_and_the_engine_goes_on(served, line, id):
    served.send(line, check(8, priority=9))
    [refusal] = [each for each in served.until(Checked, 8) if isinstance(each, Skipped)]
    assert refusal.id == id and refusal.reason.startswith("Not a valid request")


def test_the_engine_leaves_when_its_input_closes_even_while_loading():
    with serve() as process:
        Engine(process).until(protocol.Loading)
        process.stdin.close()
        assert b"Ready" not in process.stdout.read()
    assert process.returncode == 0


def test_missing_models_are_fatal(tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODELS", str(tmp_path))
    with serve() as process:
        assert "holds no models" in Engine(process).until(protocol.Fatal)[-1].reason
        assert process.wait() == 2


def test_the_log_of_an_unexpected_failure_holds_none_of_the_essay(models):
    script = (
        "from redraft.pipeline import sentence\nfrom redraft.serve import stdio\n"
        "sentence.read = lambda toolkit, sentence, spelling: int(sentence.text)\n"
        "stdio.serve('cpu')"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        engine = Engine(process)
        engine.send(check(1, text="My secret is here."))
        reason = engine.until(Skipped, 1)[-1].reason
        log = process.communicate()[1].decode()
    assert "ValueError" in log and "ValueError" in reason
    assert "secret" not in log + reason


def test_early_underlines_come_only_when_asked_for_and_change_no_answer(served):
    plain = check(901, text="My sister have two beutiful cats.")
    served.send(msgspec.structs.replace(plain, id=900, early=True))
    early, final = (one for one in served.until(Checked, 900) if isinstance(one, Checked))
    assert [(one.text, one.suggestions) for one in early.findings] == [("have", ()), ("beutiful", ())]
    assert [one.start for one in early.findings] == [one.start for one in final.findings]
    served.send(plain)
    assert [one.findings for one in served.until(Checked, 901) if isinstance(one, Checked)] == [
        final.findings
    ]

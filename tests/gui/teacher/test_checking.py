"""The review window with a running engine."""

from PySide6.QtWidgets import QAbstractButton

from redraft.classroom.decisions import corrections
from redraft.protocol import CheckRequest
from redraft.text.edits import apply_edits
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.teacher.checking import AT_ONCE, PRIORITY

from ...classroom.essays import mark_on, on_disk, verdicts

LONG = 120_000


def finish(qtbot, window):
    qtbot.waitUntil(lambda: not window.marking.reading and not window.checking.remaining, timeout=LONG)


def test_essays_are_checked_in_the_background_and_explained_on_request(qtbot, open_folder, engine, tmp_path):
    (tmp_path / "ana.txt").write_text("Yesterday I recieved a letter and my sister were happy.")
    (tmp_path / "ben.txt").write_text("It is cold today. " * (2 * AT_ONCE) + "He have a dog.")
    window = open_folder(tmp_path, engine)
    finish(qtbot, window)
    assert mark_on(on_disk(tmp_path, "ben.txt"), "have").correction == "has"
    assert window.status.text().startswith("Essays checked: 2 of 2.")

    inspector, advice = window.page.inspector, window.page.advice
    assert inspector.correction.text() == "received"
    qtbot.waitUntil(lambda: bool(advice.evidence and advice.candidates), timeout=LONG)
    assert "here, usually" in inspector.why.text()
    best = advice.candidates[0]
    assert len(best.edits) > 1
    inspector.pick(next(n for n, choice in enumerate(inspector.choices, 1) if "sister" in choice.text()))
    review = on_disk(tmp_path, "ana.txt")
    edits = corrections(review.text, [mark for mark in review.marks if mark.verdict == "confirmed"])
    assert apply_edits(review.text, edits.values()) == best.text


def test_the_real_models_find_a_plain_error_and_explain_it(qtbot, open_folder, real_engine, tmp_path):
    (tmp_path / "ana.txt").write_text("Yesterday I recieved a letter.")
    window = open_folder(tmp_path, real_engine)
    finish(qtbot, window)
    assert mark_on(on_disk(tmp_path, "ana.txt"), "recieved").correction == "received"
    advice = window.page.advice
    qtbot.waitUntil(lambda: bool(advice.evidence and advice.candidates), timeout=LONG)
    assert advice.candidates[0].text == "Yesterday I received a letter."


def test_answers_about_an_old_draft_never_reach_the_new_one(qtbot, open_folder, engine, tmp_path):
    (tmp_path / "ana.txt").write_text("My frend lives here. " * 20)
    window = open_folder(tmp_path, engine)
    (tmp_path / "ana.txt").write_text("We are very happy becouse it is sunny.")
    window.marking.read()
    finish(qtbot, window)
    assert verdicts(on_disk(tmp_path, "ana.txt")) == {"becouse": "unreviewed"}


def test_checking_can_be_paused_and_goes_on_where_it_stopped(qtbot, open_folder, engine, tmp_path):
    window = open_folder(tmp_path, engine)
    window.checking.pause(True)
    (tmp_path / "ana.txt").write_text("She have a cat.")
    window.marking.read()
    qtbot.waitUntil(lambda: not window.marking.reading)
    # The engine answers in order, so a check that was sent earlier would be answered by now.
    replies = []
    sentence = window.mark_cursor.review.sentences[0]
    last = CheckRequest(id=engine.new_id(), revision=0, sentence=sentence, priority=PRIORITY + 1)
    engine.send(last, replies.append)
    qtbot.waitUntil(lambda: bool(replies), timeout=LONG)
    assert window.mark_cursor.review.unchecked
    window.checking.pause(False)
    finish(qtbot, window)
    assert "have" in verdicts(window.mark_cursor.review)


def test_a_teacher_can_start_a_failed_engine_again(qtbot, open_folder, faulty_command, tmp_path):
    (tmp_path / "ana.txt").write_text("It is cold today.")
    engine = EngineClient(command=faulty_command("fatal"))
    window = open_folder(tmp_path, engine)
    engine.start()
    qtbot.waitUntil(lambda: "engine" in window.notices.open, timeout=LONG)
    next(each for each in window.findChildren(QAbstractButton) if each.text() == "Try again").click()
    finish(qtbot, window)
    engine.stop()
    assert not window.notices.open


def test_a_long_essay_takes_its_answers_in_batches_and_misses_none(qtbot, open_folder, engine, tmp_path):
    window = open_folder(tmp_path, engine)
    updates = []
    window.marking.changed.connect(updates.append)
    (tmp_path / "ana.txt").write_text(("My " + "frend and " * 10 + "I met. ") * 120)
    window.marking.read()
    finish(qtbot, window)
    review = on_disk(tmp_path, "ana.txt")
    assert (len(review.marks), review.unchecked) == (1200, ())
    assert len(updates) < 50

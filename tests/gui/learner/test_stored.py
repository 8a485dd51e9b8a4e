"""Each stored format opens from a committed file, and damaged or newer ones are never overwritten."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from redraft.session.stored import digest
from redraft.text.results import Finding

STORED = Path(__file__).parent / "stored"
PLACES = {
    "settings": "config/settings.json",
    "words": "data/words.json",
    "dismissed": "data/dismissed.json",
    "draft": "data/drafts/one.json",
    "progress": "data/progress/one.json",
    "practice": "data/practice.json",
}


@pytest.fixture
def places(redraft_home):
    paths = {name: redraft_home / place for name, place in PLACES.items()}
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    return paths


def use_everything(writer):
    writer.window.begin()
    writer.session.ignored.change_words(add=["Oulu"])
    writer.session.ignored.dismiss("A b", Finding(0, 1, "A", "UNK", 1, "", ()))
    writer.session.progress.history()
    writer.session.deck.all()
    assert writer.window.close()


def test_version_1_of_every_format_opens(arrive, places):
    for name, path in places.items():
        shutil.copy(STORED / f"{name}-1.json", path)
    writer = arrive()
    writer.window.begin()
    session = writer.session
    assert (session.settings.degree, session.settings.detection.tau, session.settings.zoom) == (3, 8, 120)
    assert session.ignored.knows("Pierogi") and not session.ignored.knows("tuvshin")
    assert session.ignored.hides("He go to school.", Finding(3, 5, "go", "UNK", 1, "", ()))
    [record] = session.progress.history()
    assert (record.words, record.tally()) == (200, {("", "R:VERB:SVA"): 3, ("", "M:DET"): 1})
    [exercise] = session.deck.all()
    assert (exercise.answer, exercise.point, exercise.due.day) == ("He goes home.", "third-person-s", 3)
    writer.click("Bring it back")
    assert writer.text == "My lost essay 🎉" and writer.window.isWindowModified()
    assert not places["draft"].exists() and session.drafts.path.exists()


def test_version_1_settings_are_saved_as_version_2_with_nothing_lost(arrive, places):
    shutil.copy(STORED / "settings-1.json", places["settings"])
    arrive().session.preferences.change(spelling="british")
    assert json.loads(places["settings"].read_bytes()) == json.loads(
        (STORED / "settings-2.json").read_bytes()
    )


def test_version_2_settings_open(arrive, places):
    shutil.copy(STORED / "settings-2.json", places["settings"])
    assert arrive().session.settings.spelling == "british"


def test_version_2_progress_opens(arrive, places):
    shutil.copy(STORED / "progress-2.json", places["progress"])
    [record] = arrive().session.progress.history()
    assert record.tally() == {("third-person-s", "R:VERB:SVA"): 3, ("", "M:DET"): 1}
    assert record.begun.year == 2025


def test_version_1_progress_is_saved_as_version_2_with_nothing_lost(learner, places, tmp_path):
    (essay := tmp_path / "essay.txt").write_text("He go home.")
    path = places["progress"].with_stem(digest(str(essay.resolve())))
    old = json.loads((STORED / "progress-1.json").read_bytes())
    old["mistakes"][f"R:VERB:SVA {digest('go')}"] = 1
    path.write_text(json.dumps(old))
    os.utime(path, (86_400, 86_400))
    learner.window.open(essay)
    learner.settle()
    learner.session.keep_progress()
    new = json.loads(path.read_bytes())
    assert (new["version"], new["begun"]) == (2, "1970-01-02T00:00:00Z")
    assert (new["first_draft"], new["mistakes"]) == (old["first_draft"], old["mistakes"])


def test_damaged_files_are_kept_aside(arrive, places):
    for path in places.values():
        path.write_text('{"version": 1, "te')
    writer = arrive()
    use_everything(writer)
    for path in places.values():
        aside = path.with_name(f"{path.name}.damaged-1")
        assert aside.read_text() == '{"version": 1, "te' and str(aside) in writer.notices


def test_files_from_a_newer_redraft_are_left_alone(arrive, places):
    for path in places.values():
        path.write_text('{"version": 99}')
    writer = arrive()
    use_everything(writer)
    assert all(path.read_text() == '{"version": 99}' for path in places.values())
    assert writer.notices.count("newer Redraft") == len(places)
    assert writer.session.ignored.knows("Oulu")


def test_a_draft_put_off_until_later_is_offered_again(arrive, places):
    shutil.copy(STORED / "draft-1.json", places["draft"])
    first = arrive()
    first.window.begin()
    first.click("Later")
    first.window.close()
    assert arrive().session.drafts.orphans


def test_two_windows_keep_each_others_words_and_settings(arrive):
    first, second = arrive(), arrive()
    first.session.ignored.change_words(add=["Oulu"])
    first.session.preferences.change(zoom=150)
    second.session.ignored.change_words(add=["Tuvshin"])
    second.session.preferences.change(learning=True)
    session = arrive().session
    assert (session.ignored.words, session.settings.zoom, session.settings.learning) == (
        {"Oulu", "Tuvshin"},
        150,
        True,
    )


TYPIST = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from redraft_gui import launch
from redraft_gui.learner.window import LearnerWindow

def begin(window, path, begin=LearnerWindow.begin):
    begin(window, path)
    QTest.keyClicks(window.area.editor, "Unsaved. ")
    QTimer.singleShot(0, lambda: print(window.session.drafts.path, flush=True))

LearnerWindow.begin = begin
sys.exit(launch.run(Path(sys.argv[1])))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_work_is_offered_back_after_the_program_is_ended(arrive, qtbot, tmp_path, monkeypatch, ending):
    essay = tmp_path / "essay.txt"
    essay.write_text("My essay.")
    # So that its engine gives up at once: this is about the window.
    monkeypatch.setenv("REDRAFT_MODELS", str(tmp_path / "none"))
    with subprocess.Popen([sys.executable, "-c", TYPIST, essay], stdout=subprocess.PIPE, text=True) as typist:
        draft = Path(typist.stdout.readline().strip())
        if ending == "SIGKILL":
            qtbot.waitUntil(draft.is_file, timeout=60_000)
        typist.send_signal(getattr(signal, ending))
    writer = arrive()
    writer.window.begin()
    assert "essay.txt" in writer.notices
    writer.click("Bring it back")
    writer.choose("Save")
    assert essay.read_text() == "Unsaved. My essay."

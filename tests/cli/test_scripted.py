"""What the command line and the API pass on and print, with a table in place of the models."""

import json

import pytest

from redraft import Checker, RedraftError, cli

from ..classroom.essays import on_disk, verdicts
from ..gui.scripted_engine import ScriptedChecker

AGE = "I have twenty years and a frend."


@pytest.fixture(autouse=True)
def scripted(monkeypatch, tmp_path):
    monkeypatch.setattr(Checker, "_sentences", ScriptedChecker())
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys, tmp_path):
    def run(command, text, *options):
        (tmp_path / "a.txt").write_text(text)
        cli.run([command, "a.txt", *options])
        return capsys.readouterr()

    return run


def found(run, text, *options):
    return json.loads(run("check", text, "--format", "json", *options).out)["findings"]


def test_the_json_gains_the_group_and_keeps_its_keys(run):
    findings = found(run, f"Hello. {AGE}")
    assert [finding["group"] for finding in findings] == [9, 9, None]
    keys = "start end text type score message suggestions kind operation hint example gap group point"
    assert list(findings[0]) == keys.split()
    [candidate] = json.loads(run("correct", AGE, "--format", "json").out)["sentences"][0]["candidates"]
    assert [edit["group"] for edit in candidate["edits"]] == [2, 2, None]
    assert list(candidate["edits"][0]) == "start end replacement type message group point".split()


def test_the_reports_say_what_goes_together(run):
    group, lone, _ = run("check", AGE).out.split("\n\n")
    assert group.endswith("these 2 findings go together.") and "together" not in lone
    assert "Only together: [-have-]{+am+} … [-years-]{+years old+}" in run("correct", AGE, "-n", "2").out


def test_every_suggestion_is_listed(run):
    assert "weather | whether | wetter" in run("check", "The wether is bad.").out


def test_an_unfinished_correction_says_what_is_left(run):
    text = "He go much fastly."
    plain = run("correct", text)
    assert plain == ("He goes much fastly.", "redraft: a.txt:1:7: may still be wrong: “much fastly”\n")
    assert run("correct", text, "-o", "b.txt") == ("", plain.err)
    assert "May still be wrong: “much fastly”" in run("correct", text, "-n", "2").out
    assert "No sure correction" in run("correct", "I run much fastly.", "-n", "2").out


def test_the_context_is_read_but_not_with_lines(run):
    text = "Yesterday was hot.\n\nWe swim."
    assert found(run, text) and not found(run, text, "--lines")


@pytest.mark.parametrize(
    ("spelling", "corrected"),
    [("either", "A color, a colour."), ("british", "A colour, a colour."), ("american", "A color, a color.")],
)
def test_the_spelling_is_passed_on(run, spelling, corrected):
    text = "A color, a colour."
    assert run("correct", text, "--spelling", spelling).out == corrected
    assert len(found(run, text, "--spelling", spelling)) == (spelling != "either")


def test_review_checks_again_in_another_spelling(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "ana.txt").write_text("A color, a colour.")
    for options, words in [([], []), (["--spelling", "british"], ["color"]), ([], [])]:
        assert cli.run(["review", "class", "-o", "marked", *options]) == 0
        assert list(verdicts(on_disk(folder, "ana.txt"))) == words


@pytest.mark.parametrize("method", [Checker.check, Checker.correct])
def test_an_unknown_spelling_is_refused(method):
    with pytest.raises(RedraftError, match="spelling must be one of either, british, american"):
        method(Checker(), "Hello.", spelling="french")

from types import SimpleNamespace

import pytest
from rich.text import Text

from redraft import terminal


def test_a_log_hears_only_from_slow_steps(capsys, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: clock.now))
    with terminal.progress_shown() as progress:
        for clock.now, step, done in [(60, "Quick", 0), (61, "Quick", 1), (70, "Slow", 0), (80, "Slow", 1)]:
            progress(step, done, 4)
    assert capsys.readouterr() == ("", "Slow: 25%\n")


@pytest.mark.parametrize("is_old", [False, True])
def test_an_old_windows_console_gets_no_escape_codes(capsys, monkeypatch, is_old):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: is_old)
    terminal.show([Text("cats", "bold")])
    assert (capsys.readouterr().out == "cats\n") == is_old

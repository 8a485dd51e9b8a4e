from types import SimpleNamespace

from redraft.cli import terminal


def test_a_log_hears_only_from_slow_steps(capsys, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: clock.now))
    with terminal.progress_shown() as progress:
        for clock.now, step, done in [(60, "Quick", 0), (61, "Quick", 1), (70, "Slow", 0), (80, "Slow", 1)]:
            progress(step, done, 4)
    assert capsys.readouterr() == ("", "Slow: 25%\n")

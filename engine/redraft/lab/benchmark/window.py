"""The window's rows of the benchmark. `typist` takes the times in a process of its own, since it loads Qt."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from redraft.errors import RedraftError


def window_rows(sentences: Sequence[str], typed: Sequence[str], models: Path) -> Iterator[Sequence[str]]:
    """Open an essay of `sentences`, and type the others into it."""
    essay = "\n\n".join(" ".join(sentences[first : first + 5]) for first in range(0, len(sentences), 5))
    with TemporaryDirectory() as home:
        path = Path(home) / "essay.txt"
        path.write_text(essay, encoding="utf-8")
        environment = os.environ | {"REDRAFT_HOME": home, "REDRAFT_MODELS": str(models.parent)}
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & environment.keys():
            environment["QT_QPA_PLATFORM"] = "offscreen"
        command = [sys.executable, "-m", "redraft.lab.benchmark.typist", str(time.time()), str(path), *typed]
        done = subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8", errors="replace"
        )
    if done.returncode:
        raise RedraftError(f"Timing the window failed: {done.stderr.strip().rpartition(chr(10))[2]}")
    seen = json.loads(done.stdout)
    yield f"Through the window ({seen['platform']}), on {len(essay.split()):,} words", "Measured", "Target"
    yield "Launch to the first keystroke drawn", f"{seen['typing']:.2f} s", "1 s"
    yield "Launch to the first underlines", f"{seen['underlines']:.2f} s", "4 s"
    yield "Launch to the whole essay checked", f"{seen['checked']:.1f} s", ""
    for state, meaning in (("busy", "while the essay is being checked"), ("calm", "after that")):
        yield f"A keystroke drawn, {meaning}", _spread(seen[state].get("keystroke")), "16 ms"
        yield f"Typing pause to the first underlines, {meaning}", _spread(seen[state].get("first")), "150 ms"
        yield f"Typing pause to all the underlines, {meaning}", _spread(seen[state].get("underlined")), ""
        yield f"Typing pause to all the candidates, {meaning}", _spread(seen[state].get("offered")), ""
    yield "Slider to all the candidates, not yet prepared", _spread(seen["calm"].get("unprepared")), "400 ms"
    yield "Slider to all the candidates, prepared", _spread(seen["calm"].get("prepared")), "50 ms"
    yield "The pause itself, from the last keystroke", f"{seen['pause'] * 1000:.0f} ms", ""
    yield "Idle, window and engine", f"{seen['idle']:.1%} of a core", "0"
    yield "Engine memory at the end", f"{seen['memory'] / 1e6:,.0f} MB", "1,500 MB"


def _spread(seconds: Sequence[float] | None) -> str:
    if not seconds:
        return "not measured"
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    return f"median {median:.1f} ms, worst {worst:.1f} ms, of {len(seconds)}"

"""The keyboard and the screen of the trial. Another program's window sends no signal, so we look again."""

import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageGrab

from redraft.errors import RedraftError

PATIENCE_SECONDS = 180
"""Loading the models under Wine, on a busy computer."""


def check(holds: object, claim: str) -> None:
    if not holds:
        raise RedraftError(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def eventually(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)
    return True


@dataclass(frozen=True)
class Screen:
    environment: dict[str, str]
    pictures: Path

    def titles(self) -> dict[str, str]:
        """Of every window that is shown, by its number."""
        numbers = self._xdotool("search", "--onlyvisible", "--name", ".").split()
        return {number: self._xdotool("getwindowname", number).strip() for number in numbers}

    def shown(self, title: str) -> list[str]:
        return [number for number, each in self.titles().items() if re.search(title, each)]

    def focus(self, title: str) -> None:
        if not eventually(lambda: self.shown(title)):
            raise RedraftError(f"FAILED: no window is called {title}, among {[*self.titles().values()]}")
        self._xdotool("windowactivate", "--sync", self.shown(title)[-1])
        self.settle()

    def press(self, *keys: str) -> None:
        self._xdotool("key", "--delay", "200", *keys)

    def type(self, text: str) -> None:
        self._xdotool("type", "--delay", "40", text)

    def settle(self, seconds: float = 2) -> None:
        """Waits until the screen looks as it did that long ago."""
        before = None
        for _ in range(30):
            now = ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).reduce(8).tobytes()
            if now == before:
                return
            before = now
            time.sleep(seconds)

    def photograph(self, name: str) -> None:
        self.settle()
        ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).save(self.pictures / f"{name}.png")

    def _xdotool(self, *arguments: str) -> str:
        # It fails if it finds nothing, or if a window goes while it asks.
        command = ["xdotool", *arguments]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=60
        ).stdout

"""The real models, with their answers kept on disk. Evaluation can then be stopped, and repeated cheaply.

A node's scores depend only on its source, degree, context and ancestors, so all the searches share them.
"""

import hashlib
import pickle
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from redraft.models.bert import Bert, Place, Tags
from redraft.models.corrector import Choices, CorrectorModel, Extend, Step
from redraft.models.judge import Judge, Verdict, Version
from redraft.models.runtime import Runtime
from redraft.text.spans import Span


class Memo:
    """Values by key, apart for each set of weights. Several processes may share it."""

    def __init__(self, folder: Path, weights: Path) -> None:
        with weights.open("rb") as stream:
            name = hashlib.file_digest(stream, "sha256").hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        # The garbage collector may close it from any thread.
        self._database = sqlite3.connect(
            folder / f"{weights.stem}-{name}.db", timeout=60, isolation_level=None, check_same_thread=False
        )
        self._database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
            "CREATE TABLE IF NOT EXISTS memo (key TEXT, value BLOB);"
            "CREATE INDEX IF NOT EXISTS keys ON memo (key);"
        )

    def get(self, key: object) -> dict[Any, Any]:
        rows = self._database.execute("SELECT value FROM memo WHERE key = ? ORDER BY rowid DESC", [repr(key)])
        return {name: value for (blob,) in rows for name, value in pickle.loads(blob).items()}

    def add(self, key: object, values: dict[Any, Any]) -> None:
        self._database.execute("INSERT INTO memo VALUES (?, ?)", [repr(key), pickle.dumps(values)])

    def __del__(self) -> None:
        self._database.close()


class MemoBert(Bert):
    def __init__(self, runtime: Runtime, folder: Path) -> None:
        super().__init__(runtime)
        self._tags = Memo(folder, runtime.folder / "tagger.data")
        self._masked = Memo(folder, runtime.folder / "masked.data")

    def tag(self, text: str, words: Sequence[Span]) -> Tags:
        known = self._tags.get(text)
        if len(words) not in known:
            known[len(words)] = super().tag(text, words)
            self._tags.add(text, known)
        tags: Tags = known[len(words)]
        return tags

    def scores(self, places: Sequence[Place]) -> list[float]:
        known = {ids: self._masked.get(ids) for ids in {ids for ids, _ in places}}
        missing = [(ids, at) for ids, at in places if at not in known[ids]]
        for (ids, at), score in zip(missing, super().scores(missing), strict=True):
            known[ids][at] = score
            self._masked.add(ids, {at: score})
        return [known[ids][at] for ids, at in places]


class MemoJudge(Judge):
    def __init__(self, runtime: Runtime, folder: Path) -> None:
        super().__init__(runtime)
        self._memo = Memo(folder, runtime.folder / "judge.data")

    def _verdicts(self, versions: Sequence[Version], context: tuple[str, ...]) -> list[Verdict]:
        known = {one: self._memo.get(one[0]).get(context) for one in versions}
        if new := [one for one, verdict in known.items() if verdict is None]:
            for one, verdict in zip(new, super()._verdicts(new, context), strict=True):
                known[one] = verdict
                self._memo.add(one[0], {context: verdict})
        return [verdict for verdict in known.values() if verdict]


class MemoCorrector(CorrectorModel):
    def __init__(self, runtime: Runtime, folder: Path) -> None:
        super().__init__(runtime)
        self._memo = Memo(folder, runtime.folder / "decoder.data")

    def start(self, source: Sequence[int], degree: int | None, context: Sequence[int] = ()) -> Extend:
        known = self._memo.get((source, degree, context))
        paths: list[tuple[int, ...]] = []
        watches: dict[tuple[int, ...], int] = {}
        numbers: dict[tuple[int, ...], int] = {}
        real: list[Extend] = []

        def run(wanted: list[tuple[int, ...]]) -> None:
            if not real:
                real.append(CorrectorModel.start(self, source, degree, context))
            needed = dict.fromkeys(path[:length] for path in wanted for length in range(1, len(path) + 1))
            new = [path for path in needed if path not in numbers]
            numbers.update({path: number for number, path in enumerate(new, len(numbers))})
            answers = real[0]([Step(numbers.get(path[:-1]), path[-1], watches[path]) for path in new])
            packed = {
                path: np.array([*one.subwords, *one.scores, one.watched], dtype=np.float32).tobytes()
                for path, one in zip(new, answers, strict=True)
                if path not in known
            }
            self._memo.add((source, degree, context), packed)
            known.update(packed)

        def extend(steps: Sequence[Step]) -> list[Choices]:
            for step in steps:
                paths.append((*(() if step.parent is None else paths[step.parent]), step.subword))
                watches[paths[-1]] = step.watch
            if missing := [path for path in paths[-len(steps) :] if path not in known]:
                run(missing)
            rows = (np.frombuffer(known[path], dtype=np.float32) for path in paths[-len(steps) :])
            return [
                Choices(
                    row[: len(row) // 2].astype(int).tolist(),
                    row[len(row) // 2 : -1].tolist(),
                    float(row[-1]),
                )
                for row in rows
            ]

        return extend

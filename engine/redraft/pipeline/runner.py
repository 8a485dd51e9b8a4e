"""Calls the stages, and remembers their answers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from redraft.pipeline.toolkit import Toolkit

P = ParamSpec("P")
T = TypeVar("T")
REMEMBERED = 8000


class Runner:
    """`run(stage, *values)` is `stage(toolkit, *values)`, worked out once. Any thread may call it."""

    def __init__(self, toolkit: Toolkit) -> None:
        def call(stage: Callable[..., Any], *values: Any, **named: Any) -> Any:
            return stage(toolkit, *values, **named)

        self.toolkit, self._call = toolkit, lru_cache(REMEMBERED)(call)

    def __call__(self, stage: Callable[Concatenate[Toolkit, P], T], *values: P.args, **named: P.kwargs) -> T:
        answer: T = self._call(stage, *values, **named)  # type: ignore[arg-type]
        return answer

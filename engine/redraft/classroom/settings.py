"""How a class is marked. The settings travel with its folder, and the teacher's own start each new one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct, structs

from redraft.classroom.codes import DEFAULT_CODES, Code, code_for, type_to_code
from redraft.classroom.grades import Rubric
from redraft.classroom.review import Mark
from redraft.pipeline.calibration import CALIBRATION
from redraft.storage import config_dir
from redraft.text.grouped import where_any
from redraft.text.kinds import TYPES, category_of
from redraft.text.options import Sensitivity, Spelling
from redraft.text.points import Point

POINT = "point:"


class Settings(Struct, frozen=True, kw_only=True):
    version: int = 2
    teacher: str = ""
    """The author of the comments in Word files."""
    codes: tuple[Code, ...] = DEFAULT_CODES
    sensitivity: Sensitivity = "normal"
    focus: tuple[str, ...] = ()
    """The ids of the codes being taught, and those of the grammar points after `POINT`. Empty means all."""
    spelling: Spelling = "either"
    rubric: Rubric | None = None
    explain_in: str = "en"
    """The language of Redraft's own explanations in what is given back."""
    off_worksheet: tuple[str, ...] = ()
    """The ids of the exercises that the teacher has left out."""

    def code_of(self, mark: Mark) -> Code:
        return code_for(self.codes, type_to_code(mark.type, mark.point), mark.code)

    def point_of(self, mark: Mark) -> Point | None:
        """The engine's point, unless the teacher's choice of another code says that it is not the reason."""
        agrees = not mark.code or self.code_of(mark) == self.code_of(replace(mark, code=""))
        return mark.point if agrees else None

    def type_of(self, mark: Mark) -> str:
        """The engine's type, unless the teacher chose a code that it does not belong to."""
        code = self.code_of(mark)
        if code == code_for(self.codes, type_to_code(mark.type, mark.point)):
            return mark.type
        names = [name if name in TYPES else f"R:{name}" for name in code.types] or ["R:OTHER"]
        return next((name for name in names if category_of(name) == "OTHER"), names[0])

    def topic_of(self, mark: Mark) -> str:
        """What a comment on the mark is about: its grammar point, or else its code."""
        return "remark" if mark.remark else mark.point.id if mark.point else f"code {self.code_of(mark).id}"

    @property
    def focused(self) -> list[Code]:
        return [code for code in self.codes if code.id in self.focus]

    @property
    def focused_points(self) -> list[str]:
        return [key for key in self.focus if key.startswith(POINT)]

    def in_focus(self, mark: Mark) -> bool:
        if not self.focus or not (self.focused_points or self.focused):
            return True
        point = self.point_of(mark)
        return self.code_of(mark).id in self.focus or (point is not None and POINT + point.id in self.focus)

    def shown(self, marks: Iterable[Mark]) -> list[Mark]:
        """The marks that are counted and given back. An undecided near miss is not among them.

        Sensitivity and focus narrow the findings, but hide no teacher's work or part of a group.
        """
        least = CALIBRATION.underline[self.sensitivity]

        def is_shown(mark: Mark) -> bool:
            return (
                mark.finding is None
                or (mark.finding.score >= least and self.in_focus(mark))
                or not mark.untouched
            )

        return where_any(list(marks), is_shown)

    def near_misses(self, marks: Sequence[Mark]) -> list[Mark]:
        """The undecided findings that only the sensitivity keeps from being `shown`."""
        shown = {mark.span for mark in self.shown(marks)}
        return [
            mark for mark in structs.replace(self, sensitivity="more").shown(marks) if mark.span not in shown
        ]


class Teacher(Struct, frozen=True, kw_only=True):
    """What a teacher takes from class to class."""

    version: int = 2
    name: str = ""
    codes: tuple[Code, ...] = DEFAULT_CODES
    comments: tuple[str, ...] = ()
    """The latest first."""
    comments_by_topic: dict[str, tuple[str, ...]] = {}
    """Those of the comments that were written for each `Settings.topic_of`."""
    rubrics: tuple[Rubric, ...] = ()
    explain_in: str = "en"


def teacher_path() -> Path:
    return config_dir() / "teacher.json"

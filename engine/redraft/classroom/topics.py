"""What a mark is about: its grammar point, or else the teacher's code."""

from dataclasses import dataclass

from redraft.classroom.codes import Code
from redraft.classroom.review import Mark
from redraft.classroom.settings import POINT, Settings
from redraft.explain.languages import ENGLISH
from redraft.explain.wording import Lesson, lesson


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    """As in the settings' `focus`: a code's id, or a point's after `POINT`."""
    title: str
    lesson: Lesson | None = None

    @property
    def point(self) -> str:
        return self.key.removeprefix(POINT) if self.lesson else ""


def code_topic(code: Code) -> Topic:
    return Topic(code.id, f"{code.meaning} ({code.short})" if code.meaning else code.short)


def point_topic(point: str, language: str = ENGLISH) -> Topic | None:
    taught = lesson(point, language)
    return Topic(POINT + point, taught.title, taught) if taught else None


def topic_of(mark: Mark, settings: Settings, language: str = ENGLISH) -> Topic:
    point = settings.point_of(mark)
    return (point_topic(point.id, language) if point else None) or code_topic(settings.code_of(mark))


def focused_topics(settings: Settings, language: str = ENGLISH) -> list[Topic]:
    points = (point_topic(key.removeprefix(POINT), language) for key in settings.focused_points)
    return [*map(code_topic, settings.focused), *filter(None, points)]


def focus_of(settings: Settings, language: str = ENGLISH) -> str:
    return "; ".join(topic.title for topic in focused_topics(settings, language))

"""A grammar point's rule, a wrong and a right example, and its exceptions."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel

from redraft.explain.wording import Lesson
from redraft_gui.learner.language.translator import directed, direction
from redraft_gui.shared.widgets import Button, column, fill, label


class LessonView(QFrame):
    def __init__(self, lesson: Lesson, titled: bool = True) -> None:
        super().__init__()
        self.setProperty("role", "lesson")
        examples = QFormLayout(horizontalSpacing=10, verticalSpacing=2)
        examples.addRow(label(self.tr("Wrong:"), "wrong", wrap=False), english_label(lesson.wrong))
        examples.addRow(label(self.tr("Right:"), "right", wrap=False), english_label(lesson.right))
        layout = column(self, margin=10, spacing=5)
        if titled:
            fill(layout, label(directed(lesson.title), "heading"))
        fill(layout, label(directed(lesson.rule)), examples)
        if lesson.exceptions:
            fill(layout, label(directed(lesson.exceptions), "muted"))


class RuleButton(Button):
    def __init__(self, on_click: Callable[[], object], shown: bool = False) -> None:
        super().__init__("", on_click, "quiet")
        self.show_state(shown)

    def show_state(self, shown: bool) -> None:
        self.setText(self.tr("Hide the rule") if shown else self.tr("Show the rule"))


def english_label(text: str) -> QLabel:
    """It reads from left to right, and stands at the side where the window's lines begin."""
    widget = label(text)
    widget.setAlignment(_start_side() | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter)
    return widget


def _start_side() -> Qt.AlignmentFlag:
    leftward = direction() == Qt.LayoutDirection.RightToLeft
    return Qt.AlignmentFlag.AlignRight if leftward else Qt.AlignmentFlag.AlignLeft

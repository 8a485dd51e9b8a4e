"""The choice, when work is given back, of files for the school's own system."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from redraft.classroom.export_names import FEEDBACK, FOR_MOODLE
from redraft.classroom.exports.handback import system_of
from redraft.classroom.exports.job import Format
from redraft.classroom.intake.opening import wants_class_list
from redraft_gui.shared.widgets import column, label
from redraft_gui.teacher.marking import Marking


class HandBackChoice(QWidget):
    """It is shown only for an assignment from Moodle or Canvas."""

    def __init__(self, marking: Marking, wanted: bool, changed: Callable[[], None]) -> None:
        super().__init__()
        system, lacking = system_of(marking.folder.assignment), wants_class_list(marking.folder.assignment)
        files = (
            self.tr("{0} and {1}").format(FEEDBACK, FOR_MOODLE)
            if system == "Moodle" and not lacking
            else FEEDBACK
        )
        self.box = QCheckBox(self.tr("To upload to {0}: {1}").format(system, files))
        self.box.setChecked(wanted and bool(system))
        self.box.toggled.connect(lambda: changed())
        hint = self.tr("For the grades too, first add Moodle's grading worksheet: Class > Add a class list.")
        column(self, self.box, *[label(hint, "muted")] * (lacking == "moodle"), spacing=4)
        if not system:
            self.hide()

    @property
    def formats(self) -> set[Format]:
        return {"handback"} if self.box.isChecked() else set()

"""How much to correct: four stops, or Auto."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSlider, QStyle, QWidget

from redraft.text.options import DEGREES, Degree
from redraft_gui.learner.language.translator import direction
from redraft_gui.shared import theme
from redraft_gui.shared.widgets import column, label, row

HANDLE = 18
RESTING_STOP = 2
"""Where the knob stands while Auto has chosen nothing."""


class StopSlider(QSlider):
    """Shows its stops, and goes straight to the one that is clicked."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(DEGREES[0], DEGREES[-1])
        self.setPageStep(1)
        # A style sheet fills the groove from the left, whichever way the slider runs.
        self.setProperty("mirrored", direction() == Qt.LayoutDirection.RightToLeft)
        # A click leaves the keyboard with the essay or the preview, whose keys must go on working.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            x, span = round(event.position().x()) - HANDLE // 2, self.width() - HANDLE
            ends = self.minimum(), self.maximum()
            self.setValue(QStyle.sliderValueFromPosition(*ends, x, span, self.isRightToLeft()))
            self.triggerAction(QSlider.SliderAction.SliderMove)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for stop in DEGREES:
                if stop != self.value():
                    x = QStyle.sliderPositionFromValue(
                        self.minimum(), self.maximum(), stop, self.width() - HANDLE, self.isRightToLeft()
                    )
                    painter.setBrush(QColor(colours.accent if stop < self.value() else colours.border))
                    painter.drawEllipse(x + HANDLE // 2 - 4, self.height() // 2 - 4, 8, 8)


class DegreeChooser(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.slider = StopSlider()
        self.slider.setValue(RESTING_STOP)
        self.slider.setAccessibleName(self.tr("How much to correct: Safe, Correct, Natural or Fluent"))
        self._names = {1: self.tr("Safe"), 2: self.tr("Correct"), 3: self.tr("Natural"), 4: self.tr("Fluent")}
        self._meanings: dict[int | str, str] = {
            1: self.tr("Only changes that Redraft is very sure of. Some mistakes may stay."),
            2: self.tr("The smallest change that makes the sentence correct."),
            3: self.tr("Correct, and with words that sound more natural."),
            4: self.tr("May write the sentence in a new way, with the same meaning."),
            "auto": self.tr("Auto looks for the smallest change that fixes the sentence."),
        }
        self.meaning = label(role="muted")
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for the longest, so that the candidates below stay still while the slider moves.
        self.meaning.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.auto = QCheckBox(self.tr("Auto"))
        self.auto.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.auto.setToolTip(self.tr("Redraft chooses for each sentence"))
        heading = row(label(self.tr("How much to correct"), "heading", wrap=False), None, self.auto)
        column(self, heading, self.slider, self._stop_names(), self.meaning, spacing=4)
        # A click on Auto's own stop changes no value, and a screen reader's move triggers no action.
        self.slider.actionTriggered.connect(self._slid)
        self.slider.valueChanged.connect(self._slid)
        self.auto.clicked.connect(self._toggled)

    def show_degree(self, degree: Degree, chosen_by_auto: int | None) -> None:
        is_auto = degree == "auto"
        self.auto.setChecked(is_auto)
        stop = chosen_by_auto if degree == "auto" else degree
        name = self._names[stop] if stop else ""
        with QSignalBlocker(self.slider):
            self.slider.setValue(stop or RESTING_STOP)
        choice = self.tr("It chose {degree}.").format(degree=name) if is_auto and name else ""
        self.meaning.setText(f"{self._meanings[degree]} {choice}".strip())
        self.slider.setAccessibleDescription(f"{name} {self._meanings[degree]}".strip())
        if self.slider.property("role") != (role := "quiet" if is_auto else ""):
            self.slider.setProperty("role", role)
            self.slider.style().polish(self.slider)

    def nudge(self, by: int) -> None:
        self.chosen.emit(min(max(self.slider.value() + by, DEGREES[0]), DEGREES[-1]))

    def _stop_names(self) -> QHBoxLayout:
        """The two ends have half the room, which centres the others under their stops."""
        names, align = row(spacing=0), Qt.AlignmentFlag
        sides = {DEGREES[0]: align.AlignLeft, DEGREES[-1]: align.AlignRight}
        for stop in DEGREES:
            name = label(self._names[stop], wrap=False)
            name.setToolTip(self._meanings[stop])
            names.addWidget(name, 1 if stop in sides else 2, sides.get(stop, align.AlignHCenter))
        return names

    def _slid(self) -> None:
        self.chosen.emit(self.slider.sliderPosition())

    def _toggled(self, checked: bool) -> None:
        self.chosen.emit("auto" if checked else self.slider.value())

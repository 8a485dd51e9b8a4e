"""The settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from redraft.explain.languages import language_name, languages
from redraft_gui.learner.language import translator
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, drop_down, label, row
from redraft_gui.shared.wording import spelling_names


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, session: WritingSession) -> None:
        super().__init__(parent, translated=True)
        self._preferences, settings = session.preferences, session.settings
        change, detection = session.preferences.change, settings.detection
        self._form = form = QFormLayout(horizontalSpacing=14, verticalSpacing=9)
        names = {code: language_name(code) for code in languages()}
        self._choice(self.tr("Language"), names, translator.current(), lambda code: change(language=code))
        made_by_a_model = self.tr(
            "For explanations and this window. Redraft's own languages are model-translated: "
            "a computer wrote them, so they may have mistakes."
        )
        form.addRow("", label(made_by_a_model, "muted"))
        themes = {"system": self.tr("Like the system"), "light": self.tr("Light"), "dark": self.tr("Dark")}
        self._choice(self.tr("Colours"), themes, settings.theme, lambda value: change(theme=value))
        spellings = spelling_names(QCoreApplication.translate)
        self._choice(self.tr("Spelling"), spellings, settings.spelling, lambda v: change(spelling=v))
        amounts = {
            "fewer": self.tr("Fewer: only when Redraft is sure"),
            "normal": self.tr("Normal"),
            "more": self.tr("More: some will be wrong"),
        }
        self._sensitivity = self._choice(
            self.tr("Underlines"),
            amounts,
            detection.sensitivity,
            lambda value: self._detect(sensitivity=value),
        )
        remember = QCheckBox(self.tr("Remember my first drafts and my mistakes"))
        remember.setChecked(settings.keep_progress)
        remember.toggled.connect(lambda on: change(keep_progress=on))
        form.addRow("", remember)

        form.addRow(label(self.tr("For experts"), "heading"))
        detectors = {
            "fused": self.tr("Context and dictionary (best)"),
            "dictionary": self.tr("Dictionary alone, as in the paper"),
        }
        self._choice(self.tr("Detector"), detectors, detection.detector, lambda v: self._detect(detector=v))
        self._tau = QDoubleSpinBox(minimum=1, maximum=1000, decimals=1)
        self._tau.setKeyboardTracking(False)
        self._tau.setValue(detection.tau)
        self._tau.setAccessibleName(self.tr("Threshold τ"))
        self._tau.setToolTip(self.tr("A higher τ gives fewer underlines"))
        self._tau.valueChanged.connect(lambda value: self._detect(tau=value))
        form.addRow(self.tr("Threshold τ"), self._tau)
        devices = {
            "auto": self.tr("Auto"),
            "cpu": self.tr("Processor (CPU)"),
            "gpu": self.tr("Graphics card (GPU)"),
        }
        self._choice(self.tr("Run on"), devices, settings.device, lambda value: change(device=value))
        self._models = QLineEdit(settings.models, placeholderText=self.tr("Redraft's own"))
        self._models.setAccessibleName(self.tr("Models folder"))
        self._models.editingFinished.connect(self._keep_models)
        form.addRow(
            self.tr("Models folder"), row(self._models, Button(self.tr("Choose…"), self._choose_models))
        )
        self.lay_out(self.tr("Settings"), form)
        self.fit_height()
        self._detect()

    def _choice(
        self, name: str, options: Mapping[str, str], current: str, choose: Callable[[str], None]
    ) -> QComboBox:
        box = drop_down(name, options, current)
        box.currentIndexChanged.connect(lambda: choose(box.currentData()))
        self._form.addRow(name, box)
        return box

    def _detect(self, **changes: Any) -> None:
        detection = replace(self._preferences.value.detection, **changes)
        self._preferences.change(detection=detection)
        self._tau.setEnabled(detection.detector == "dictionary")
        self._sensitivity.setEnabled(detection.detector == "fused")

    def _choose_models(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, self.tr("Models folder"), self._models.text()):
            self._models.setText(folder)
            self._keep_models()

    def _keep_models(self) -> None:
        self._preferences.change(models=self._models.text().strip())

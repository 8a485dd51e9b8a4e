"""The switch that lets other editors use Redraft, and how to point LibreOffice at it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from redraft.protocol import MAX_PORT
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.settings import MIN_PORT
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named, row


class EditorsDialog(Dialog):
    def __init__(self, parent: QWidget, session: WritingSession) -> None:
        super().__init__(parent, translated=True)
        self._session, change = session, session.preferences.change
        self._switch = QCheckBox(self.tr("Let other editors on this computer use Redraft"))
        self._switch.setChecked(session.settings.editors)
        self._switch.toggled.connect(lambda on: change(editors=on))
        self._state = label()
        self._address = named(QLineEdit(readOnly=True), self.tr("Address"))
        self._address.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self._copy = Button(self.tr("Copy"), lambda: QApplication.clipboard().setText(self._address.text()))
        port = named(QSpinBox(minimum=MIN_PORT, maximum=MAX_PORT), self.tr("Port"))
        port.setKeyboardTracking(False)
        port.setValue(session.settings.editors_port)
        port.valueChanged.connect(lambda number: change(editors_port=number))
        form = QFormLayout(horizontalSpacing=14, verticalSpacing=9)
        form.addRow(self.tr("Address"), row(self._address, self._copy))
        form.addRow(self.tr("Port"), row(port, None))
        steps = (
            self.tr("1. Open Tools → Options → Language Settings → LanguageTool Server Settings."),
            self.tr("2. Tick “Enable LanguageTool”, and paste the address into “Base URL”."),
            self.tr("3. Press OK, and close LibreOffice."),
            self.tr("4. Always open Redraft first, and then LibreOffice."),
            self.tr("5. Set your text's language to English, in Tools → Language → For All Text."),
        )
        self.lay_out(
            self.tr("Other editors"),
            label(self.tr("See Redraft's underlines in LibreOffice. Your writing stays on this computer.")),
            self._switch,
            self._state,
            form,
            label(self.tr("In LibreOffice Writer"), "heading"),
            *map(label, steps),
            label(
                self.tr("Do not leave “Base URL” empty: LibreOffice may send your writing to the internet.")
            ),
            label(self.tr("These are the names in LibreOffice 7.4. Yours may be different."), "muted"),
            label(
                self.tr("Other programs that can use LanguageTool may work with this address too."), "muted"
            ),
        )
        session.editors.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        editors = self._session.editors
        self._address.setText(editors.address)
        self._copy.setEnabled(bool(editors.address))
        self._state.setText(editors.problem or self._status())
        self.fit_height()

    def _status(self) -> str:
        phase = self._session.engine.state.phase
        if not self._session.settings.editors:
            return self.tr("It is off.")
        if phase == "failed":
            return self.tr("The checker has stopped, so other editors are not being checked.")
        if phase == "ready" and self._session.editors.address:
            return self.tr("It is on. Keep Redraft open: when it is closed, nothing is checked.")
        return self.tr("It is starting…")

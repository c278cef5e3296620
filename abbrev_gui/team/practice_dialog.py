"""Making a practice file for a new curator."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from abbrev_core.project.team import handouts, practice_file
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form, number, team_folder
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, tell

_ABOUT = (
    "A new curator reads adjudicated documents in a file of their own, and its Team page shows "
    "where they differ from the gold. None of it is merged, and these documents are never "
    "assigned to them."
)


class PracticeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Make a practice file", 580)
        self._owner, self._session = parent, session
        self.name, self.count = QLineEdit(), number(practice_file.SIZE)
        self.count.setMinimum(1)
        self.folder = FolderField(team_folder(session.store))
        self.blind = QCheckBox("Blind: hide the model’s suggestions")
        fields = {"New curator": self.name, "Documents": self.count, "Folder": self.folder}
        parts = (label(_ABOUT, "muted", wrap=True), form(fields), self.blind)
        self.present(*parts, action="Make the file", then=self._start)
        self.name.setFocus()

    def _start(self) -> None:
        name, folder, owner = self.name.text(), self.folder.path(), self._owner
        count, blind = self.count.value(), self.blind.isChecked()
        # Refuses here what can still be corrected here.
        handouts.places_for(self._session.store, [name], folder, blind=blind, practice=True)
        self._session.jobs.run(
            "Making a practice file",
            lambda store, progress: practice_file.make(
                store, name, folder, count, blind=blind, progress=progress
            ),
            lambda handout: tell(owner, "Ready to practise", "Send them this file.", str(handout)),
        )

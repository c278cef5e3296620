"""Saying who is at work."""

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from abbrev_core.project.storage import curators
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog


def change_curator(session: Session, parent: QWidget) -> None:
    store, curation = session.store, session.curation
    name = QLineEdit(curation.curator.name)
    name.setAccessibleName("Curator’s name")
    name.selectAll()
    renaming = QRadioButton("Rename me: my decisions take this name")
    renaming.setChecked(True)
    switching = QRadioButton("Work as this other curator, new or known")

    def save() -> None:
        if renaming.isChecked():
            curation.curator = curators.rename(store, curation.curator, name.text())
        else:
            curation.curator = curators.make_usual(store, curators.named(store, name.text()))
        session.reload()

    known = ", ".join(sorted(curators.names(store).values())) or "nobody yet"
    about = label(f"Every decision carries a name. In this project: {known}.", "muted", wrap=True)
    Dialog(parent, "Curator").present(about, name, renaming, switching, action="Save", then=save)
    name.setFocus()

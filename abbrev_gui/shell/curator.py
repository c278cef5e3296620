"""Saying who is at work."""

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger import commands, curators
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.review.curation import Curation
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog


def change_curator(session: Session, parent: QWidget) -> None:
    store, curation = session.store, session.curation
    name = QLineEdit(curation.curator.name)
    name.setAccessibleName("Curator’s name")
    name.selectAll()
    switching = QRadioButton("Work as this curator, new or known")
    switching.setChecked(True)
    decisions = counted(activity.decision_count(store, curation.curator.id), "decision")
    renaming = QRadioButton(f"Rename me: give this name to my {decisions} too")

    def save() -> None:
        wanted, is_renaming = curators.tidy(name.text()), renaming.isChecked()
        if is_renaming and curators.ids(store).get(wanted) not in (None, curation.curator.id):
            raise AbbrevError(f"Another curator in this project is already called {wanted}")

        def change(writing: Curation) -> Curator:
            if not is_renaming:
                return curators.make_usual(writing.store, curators.named(writing.store, wanted))
            commands.rename(writing.store, writing.curator, wanted)
            return curators.named(writing.store, wanted)

        session.write(change, become)

    def become(curator: Curator) -> None:
        curation.curator = curator
        session.reload()

    known = ", ".join(sorted(curators.names(store).values())) or "nobody yet"
    about = label(f"Every decision carries a name. In this project: {known}.", "muted", wrap=True)
    Dialog(parent, "Curator").present(about, name, switching, renaming, action="Save", then=save)
    name.setFocus()

"""Choosing the short forms whose uses the project asks about."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QRadioButton, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.uses import limit
from abbrev_core.project.uses.limit import Limit
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog


def ask(session: Session, parent: QWidget, then: Callable[[], object]) -> None:
    if session.store.setting("assignee"):
        session.say("The limit is the main project’s, so that all curators are asked the same")
        return
    now, dialog = limit.read(session.store), Dialog(parent, "Limit the work on uses", 520)
    everything = QRadioButton("&All short forms")
    ambiguous = QRadioButton("Those with &more than one meaning in the glossary")
    listed = QRadioButton("&These, one a line or with commas between them:")
    field = QPlainTextEdit("" if now.ambiguous else "\n".join(now.short_forms))
    field.setAccessibleName("Short forms")
    field.setTabChangesFocus(True)
    field.textChanged.connect(lambda: listed.setChecked(True))
    listed.clicked.connect(lambda: field.setFocus())

    def save() -> None:
        chosen = limit.typed(field.toPlainText()) if listed.isChecked() else Limit()
        if listed.isChecked() and not chosen.is_set:
            raise AbbrevError("Type or paste at least one short form.")
        is_ambiguous = ambiguous.isChecked()

        def change(curation: Curation) -> None:
            store = curation.store
            limit.write(store, limit.to_the_ambiguous(store) if is_ambiguous else chosen)

        session.write(change, lambda _: then())

    note = label("No answer is lost. Curators’ files get the limit with their next batch.", "small")
    dialog.present(everything, ambiguous, listed, field, note, action="Save", then=save, grow=field)
    current = ambiguous if now.ambiguous else listed if now.is_set else everything
    current.setChecked(True)
    current.setFocus()

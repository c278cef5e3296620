"""Choosing what of the glossary to export, and where."""

from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from abbrev_core.project.glossary import exporting
from abbrev_core.project.glossary.exporting import Scope
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import label

_SCOPES: dict[Scope, str] = {
    "decided": "&Decided pairs alone",
    "project": "&All of this project, with suggestions and expanded acronyms",
    "everything": "The same, with the &built-in glossary and the loaded dictionaries",
}
_ADVICE = "Decided pairs keep the curator's exact words. Disputed ones are left out."


def export_glossary(session: Session, parent: QWidget, suffix: str, scope: Scope) -> None:
    """`suffix` and `scope` are what is offered first."""
    dialog = dialogs.Dialog(parent, "Export the glossary", 560)
    choices = {name: QRadioButton(words) for name, words in _SCOPES.items()}
    choices[scope].setChecked(True)

    def choose_file() -> None:
        chosen = next(name for name, choice in choices.items() if choice.isChecked())
        dialogs.choose_new_file(
            parent,
            "Export the glossary",
            f"{suffix.upper()} (*.{suffix})",
            f"{session.store.path.stem}-glossary.{suffix}",
            lambda path: write(path, chosen),
        )

    def write(path: Path, chosen: Scope) -> None:
        jsonl = {".csv": False, ".jsonl": True}.get(path.suffix.lower(), suffix == "jsonl")
        session.jobs.run(
            "Exporting the glossary",
            lambda store, progress: exporting.export(
                store, path, jsonl=jsonl, scope=chosen, progress=progress
            ),
            lambda rows: session.said.emit(f"Wrote {counted(rows, 'row')} to {path}"),
        )

    advice = label(_ADVICE, "muted", wrap=True)
    dialog.present(*choices.values(), advice, action="Export…", then=choose_file)
    choices[scope].setFocus()

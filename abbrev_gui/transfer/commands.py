"""The window's commands for importing and exporting."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from abbrev_gui.session import Session
from abbrev_gui.transfer.export_dialog import ExportDialog
from abbrev_gui.transfer.import_item import ImportItem
from abbrev_gui.transfer.import_run import start_import
from abbrev_gui.transfer.paste_dialog import ask_for_text
from abbrev_gui.transfer.pubmed_dialog import PubMedDialog
from abbrev_gui.widgets import dialogs


def import_files(session: Session, parent: QWidget) -> None:
    # No filter: formats are told by content, and extensions mislead.
    dialogs.choose_files(parent, "Import", "", lambda paths: import_paths(session, parent, paths))


def import_folder(session: Session, parent: QWidget) -> None:
    dialogs.choose_folder(parent, "Import a folder", lambda p: import_paths(session, parent, [p]))


def import_paths(session: Session, parent: QWidget, paths: list[Path]) -> None:
    start_import(session, parent, [ImportItem.of_path(path) for path in paths])


def paste_text(session: Session, parent: QWidget) -> None:
    ask_for_text(parent, lambda item: start_import(session, parent, [item]))


def fetch(session: Session, parent: QWidget) -> None:
    PubMedDialog(session, parent)


def export(session: Session, parent: QWidget) -> None:
    ExportDialog(session, parent)

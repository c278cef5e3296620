"""The File menu's commands for a team."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.storage.store import SUFFIX
from abbrev_core.project.team import merging
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.team.assign_dialog import AssignDialog
from abbrev_gui.team.release_dialog import ReleaseDialog
from abbrev_gui.widgets import dialogs


def assign(session: Session, parent: QWidget) -> None:
    AssignDialog(parent, session)


def release(session: Session, parent: QWidget) -> None:
    ReleaseDialog(parent, session)


def merge(session: Session, parent: QWidget) -> None:
    def start(paths: list[Path]) -> None:
        name = session.curation.curator.name
        session.jobs.run(
            "Merging",
            lambda store, progress: merging.merge(Curation(store, name), paths, progress),
            tell,
        )

    def tell(merged: merging.Merged) -> None:
        session.reload()
        reports = [*merged.problems, *merged.warnings]
        title = f"Merged, with {counted(len(reports), 'warning')}" if reports else "Merged"
        undo = " Undo takes back the whole merge." if merged.notice.changes else ""
        dialogs.tell(parent, title, merged.outcome + undo, "\n".join([*reports, *merged.lines]))

    dialogs.choose_files(parent, "Merge curators’ files", f"Projects (*{SUFFIX})", start)

"""The File menu's commands for a team."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import SUFFIX
from abbrev_core.project.team import merging
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.team.assign_dialog import AssignDialog
from abbrev_gui.team.practice_dialog import PracticeDialog
from abbrev_gui.team.rebuild_dialog import RebuildDialog
from abbrev_gui.team.release_dialog import ReleaseDialog
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import label

_MOST_NAMED = 8


def assign(session: Session, parent: QWidget) -> None:
    AssignDialog(parent, session)


def release(session: Session, parent: QWidget) -> None:
    ReleaseDialog(parent, session)


def practise(session: Session, parent: QWidget) -> None:
    PracticeDialog(parent, session)


def rebuild(session: Session, parent: QWidget) -> None:
    then = partial(RebuildDialog, parent, session)
    dialogs.choose_folder(parent, "The release without texts", then)


def merge(session: Session, parent: QWidget) -> None:
    def look_around(paths: list[Path]) -> None:
        session.jobs.run(
            "Looking for curators’ files",
            lambda store, progress: merging.others_beside(store, paths),
            partial(_offer_others, session, parent, paths),
        )

    dialogs.choose_files(parent, "Merge curators’ files", f"Projects (*{SUFFIX})", look_around)


def _offer_others(
    session: Session, parent: QWidget, chosen: list[Path], others: list[Path]
) -> None:
    if not others:
        _merge(session, parent, chosen)
        return
    names = ", ".join(path.name for path in others[:_MOST_NAMED])
    names += "…" if len(others) > _MOST_NAMED else "."
    also = QCheckBox("Merge those too")
    also.setChecked(True)
    dialogs.Dialog(parent, "Merge").present(
        label(
            f"The folder has {counted(len(others), 'more file')} of this project: {names}",
            wrap=True,
        ),
        also,
        action="Merge",
        then=lambda: _merge(session, parent, [*chosen, *others] if also.isChecked() else chosen),
    )


def _merge(session: Session, parent: QWidget, paths: list[Path]) -> None:
    def tell(merged: merging.Merged) -> None:
        session.reload()
        reports = [*merged.problems, *merged.warnings]
        title = f"Merged, with {counted(len(reports), 'warning')}" if reports else "Merged"
        undo = " Undo takes back the whole merge." if merged.notice.changes else ""
        dialogs.tell(parent, title, merged.outcome + undo, "\n".join([*reports, *merged.lines]))

    name = session.curation.curator.name
    session.jobs.run(
        "Merging",
        lambda store, progress: merging.merge(Curation(store, name), paths, progress),
        tell,
    )

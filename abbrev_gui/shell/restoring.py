"""Getting the work into a new file: restoring a backup, and saving a copy."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.storage import backups
from abbrev_core.project.store import SUFFIX
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, choose_new_file, tell
from abbrev_gui.widgets.table import Table

if TYPE_CHECKING:
    from abbrev_core.project.recovery import Recovered

Opener = Callable[[Path], object]


def offer(window: QWidget, project: Path, open_project: Opener, damage: str = "") -> None:
    """List the backups, the newest with work selected. `damage` is why the project is unusable."""
    title = "The project cannot be used" if damage else "Restore a backup"
    if not (found := backups.available(project)):
        tell(window, title, f"{damage}\n\nIt has no backup yet.".strip())
        return
    table = Table("Backups", ("Taken", "Documents", "Decisions", "Occasion"))
    contents = [backups.contents(backup) for backup in found]
    table.show_rows(
        [
            (
                f"{backup.taken.astimezone():%Y-%m-%d %H:%M}",
                *(held or ("unreadable", "")),
                "before an upgrade" if backup.before_upgrade else "automatic",
            )
            for backup, held in zip(found, contents, strict=True)
        ]
    )
    table.selectRow(next((n for n, held in enumerate(contents) if held and held[1]), 0))
    later = QCheckBox("Add all that was decided, typed or imported after the backup")
    later.setChecked(True)

    def restore() -> None:
        from abbrev_core.project import recovery

        backup, with_later = found[table.currentIndex().row()], later.isChecked()
        restored = _waiting(lambda: recovery.restore(backup, project, with_later=with_later))
        QTimer.singleShot(0, window, lambda: _move_to(window, restored, open_project))

    advice = "The backup opens as a new file beside the project, which is left as it is."
    Dialog(window, title, 600).present(
        label(f"{damage}\n\n{advice}".strip(), wrap=True),
        table,
        later,
        action="Restore",
        then=restore,
        grow=table,
    )


def save_copy(window: QWidget, session: Session, open_project: Opener) -> None:
    """Work goes on in the project or, if that can no longer be written, in the copy."""
    store = session.store

    def save(target: Path) -> None:
        from abbrev_core.project import recovery

        try:
            # On this thread: only the open connection can still read a file that was deleted.
            copy = _waiting(lambda: recovery.save_copy(store, target))
        except AbbrevError as error:
            tell(window, "No copy was saved", str(error))
            return
        if session.cannot_save:
            QTimer.singleShot(0, window, lambda: _move_to(window, copy, open_project))
        else:
            session.said.emit(f"Saved a copy as {target.name}")

    name = f"{store.path.stem} (copy){SUFFIX}"
    choose_new_file(window, "Save a copy", f"Projects (*{SUFFIX})", name, save, may_replace=False)


def _waiting(work: Callable[[], "Recovered"]) -> "Recovered":
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        return work()
    finally:
        QApplication.restoreOverrideCursor()


def _move_to(window: QWidget, recovered: "Recovered", open_project: Opener) -> None:
    if open_project(recovered.path):
        tell(window, "Restored" if recovered.backup else "Your work is safe", str(recovered))

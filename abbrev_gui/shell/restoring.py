"""Choosing a backup, and opening a copy of it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtWidgets import QWidget

from abbrev_core.project.storage import backups
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, tell
from abbrev_gui.widgets.table import Table


def offer(
    window: QWidget, project: Path, open_project: Callable[[Path], object], damage: str = ""
) -> None:
    """List the backups of a project, the newest selected. `damage` is why it cannot be opened."""
    if not (found := backups.available(project)):
        tell(window, "No backups yet", "One is taken every half hour while you work.")
        return
    table = Table("Backups", ("Taken", "Size", "Occasion"))
    table.show_rows(
        [
            (
                f"{backup.taken.astimezone():%Y-%m-%d %H:%M}",
                QLocale().formattedDataSize(backup.path.stat().st_size),
                "before an upgrade" if backup.before_upgrade else "automatic",
            )
            for backup in found
        ]
    )
    table.selectRow(0)

    def restore() -> None:
        copy = backups.restore(found[table.currentIndex().row()], project)
        QTimer.singleShot(0, window, lambda: open_project(copy))

    advice = "The backup opens as a new file beside the project, which is left as it is."
    Dialog(window, "The project is damaged" if damage else "Restore a backup", 560).present(
        label(f"{damage}\n\n{advice}".strip(), wrap=True),
        table,
        action="Restore",
        then=restore,
        grow=table,
    )

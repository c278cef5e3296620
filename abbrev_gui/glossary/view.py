"""What the parts of the Glossary page share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from abbrev_core.progress import Progress
from abbrev_core.project.store import Store
from abbrev_gui.jobs import Job
from abbrev_gui.session import Session
from abbrev_gui.widgets.table import Table

Result = TypeVar("Result")


class View(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._jobs: dict[str, Job] = {}

    def refresh(self) -> None:
        raise NotImplementedError

    def read(
        self, label: str, work: Callable[[Store, Progress], Result], show: Callable[[Result], None]
    ) -> None:
        """In the background. Of the readings with one label, only the latest is shown."""
        self.drop(label)

        def done(result: Result) -> None:
            if not job.cancelled:
                show(result)

        job = self._jobs[label] = self.session.jobs.run(label, work, done, quiet=True)

    def drop(self, label: str) -> None:
        if job := self._jobs.pop(label, None):
            job.cancel()


def current(table: Table, items: Sequence[Result]) -> Result | None:
    number = table.currentIndex().row()
    return items[number] if 0 <= number < len(items) else None


def show_rows(table: Table, rows: Sequence[Sequence[object]], place: int = 0) -> None:
    """With the row at `place` current, or the nearest that there is."""
    table.show_rows(rows)
    if rows:
        table.selectRow(max(0, min(place, len(rows) - 1)))

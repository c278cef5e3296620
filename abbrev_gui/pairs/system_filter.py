"""Narrowing the table to where the systems differ, or to one system's pairs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from abbrev_core.project.ledger.pooling import OURS
from abbrev_core.project.screening import table
from abbrev_core.project.screening.table import Row
from abbrev_gui.widgets import sources

_DIFFERENCES = 1


class SystemFilter(QComboBox):
    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName("Filter by system")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMaximumWidth(260)
        self.offer([])

    @property
    def is_on(self) -> bool:
        return self.currentIndex() > 0

    def offer(self, others: list[str]) -> None:
        """It is hidden in a project that has no other system."""
        chosen = self.currentText()
        self.clear()
        if others:
            self.addItems(["All systems", "Where the systems differ"])
            for name in (OURS, *others):
                self.addItem(f"Pairs of {sources.named([name])}", name)
            self.setCurrentIndex(max(self.findText(chosen), 0))
        self.setVisible(bool(others))

    def turn(self) -> None:
        if self.count():
            self.setCurrentIndex((self.currentIndex() + 1) % self.count())
            self.activated.emit(self.currentIndex())

    def applied_to(self, rows: list[Row]) -> list[Row]:
        if self.currentIndex() == _DIFFERENCES:
            return [row for row in rows if row.differs]
        return table.of_system(rows, self.currentData()) if self.is_on else rows

"""A list of places in their context, each with a tick that Space or a click takes away."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from abbrev_gui import theme
from abbrev_gui.widgets.basics import as_tooltip, one_line
from abbrev_gui.widgets.table import ROOT, Index

_ROLE = Qt.ItemDataRole
_NAME, _BEFORE, _WORDS, _AFTER = range(4)


class Excerpt(NamedTuple):
    name: str
    before: str
    words: str
    after: str


class _Excerpts(QAbstractTableModel):
    def __init__(self, rows: Sequence[Excerpt], parent: QObject) -> None:
        super().__init__(parent)
        self.rows = rows
        self.unticked: set[int] = set()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(Excerpt._fields)

    def data(self, index: Index, role: int = 0) -> Any:
        row, column = index.row(), index.column()
        if role == _ROLE.DisplayRole:
            return one_line(self.rows[row][column])
        if role == _ROLE.ToolTipRole:
            return as_tooltip("".join(self.rows[row][_BEFORE:]))
        if role == _ROLE.CheckStateRole and column == _NAME:
            return Qt.CheckState.Unchecked if row in self.unticked else Qt.CheckState.Checked
        if role == _ROLE.FontRole and column == _WORDS:
            return theme.font(bold=True)
        if role == _ROLE.TextAlignmentRole and column == _BEFORE:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None


class TickList(QTableView):
    changed = Signal()

    def __init__(self, name: str, rows: Sequence[Excerpt]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self._model = _Excerpts(rows, self)
        self.setModel(self._model)
        self.ensurePolished()
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        header = self.horizontalHeader()
        header.hide()
        header.setResizeContentsPrecision(20)
        header.setMaximumSectionSize(420)
        header.setSectionResizeMode(_AFTER, QHeaderView.ResizeMode.Stretch)
        self.resizeColumnsToContents()
        # The style's tick box is wider than the one that was measured.
        self.setColumnWidth(_NAME, self.columnWidth(_NAME) + 20)
        self.selectRow(0)
        self.clicked.connect(lambda index: self._untick(self._model.unticked ^ {index.row()}))

    @property
    def ticked(self) -> list[int]:
        return [row for row in range(len(self._model.rows)) if row not in self._model.unticked]

    def toggle_all(self) -> None:
        self._untick(set() if self._model.unticked else set(self.ticked))

    def _untick(self, rows: set[int]) -> None:
        self._model.unticked = rows
        self.viewport().update()
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._untick(self._model.unticked ^ {self.currentIndex().row()})
        else:
            super().keyPressEvent(event)

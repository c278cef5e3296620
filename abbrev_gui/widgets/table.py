"""A read-only table of plain text, quick with any number of rows."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from abbrev_gui import theme
from abbrev_gui.widgets.basics import as_tooltip, one_line

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class Muted(str):
    """A cell that is drawn fainter, since nobody has decided it."""


class LazyRows(Sequence[Sequence[object]]):
    """Makes an item's cells when its row comes into sight."""

    def __init__(self, items: Sequence[Any], cells: Callable[[Any], Sequence[object]]) -> None:
        self._items, self._cells = items, cells

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, number: Any) -> Any:
        return self._cells(self._items[number])


class _Rows(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: Sequence[Sequence[object]] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.headings[section] if wanted else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole:
            is_muted = isinstance(self.rows[index.row()][index.column()], Muted)
            return QColor(theme.colours().muted) if is_muted else None
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        value = self.rows[index.row()][index.column()]
        text = f"{value:,}" if isinstance(value, int) else one_line(str(value))
        return text if role == Qt.ItemDataRole.DisplayRole else as_tooltip(text)


class Table(QTableView):
    # The number of the row that has become current; and of one that is double-clicked or entered.
    selected = Signal(int)
    opened = Signal(int)

    def __init__(self, name: str, headings: Sequence[str], *, wide: int = -1) -> None:
        """The column `wide` takes the room that the others leave."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self._narrow = [n for n in range(len(headings)) if n != wide % len(headings)]
        self._rows = _Rows(headings, self)
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self._fit_rows()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(wide % len(headings), QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self._announce)
        self.activated.connect(lambda index: self.opened.emit(index.row()))

    @property
    def rows(self) -> Sequence[Sequence[object]]:
        return self._rows.rows

    def show_rows(self, rows: Sequence[Sequence[object]]) -> None:
        self._rows.beginResetModel()
        self._rows.rows = rows
        self._rows.endResetModel()
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self._fit_rows()
            self._fit_columns()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)

    def _fit_columns(self) -> None:
        widest = 20 * self.fontMetrics().height()
        for number in self._narrow:
            self.resizeColumnToContents(number)
            self.setColumnWidth(number, min(self.columnWidth(number), widest))

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid():
            self.selected.emit(index.row())

"""A table that is decided a screen at a time, and whose rows are painted whole."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from abbrev_gui import theme
from abbrev_gui.widgets.table import ROOT, Index

PAD = 8
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Rows that have been on screen for less time than this have not been looked at.
GLANCE_SECONDS = 0.4


def percent(share: float | None) -> str:
    """Rounded down, so that only a sure pair shows as 98%, and with a decimal near either end."""
    if share is None:
        return ""
    tenths = int(share * 1000 + 1e-6)
    return f"{tenths / 10:.1f}%" if 0 < tenths < 100 or 980 <= tenths < 1000 else f"{tenths // 10}%"


class _Model(QAbstractTableModel):
    def __init__(self, view: "ScreenTable") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._view.row_count()

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._view.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section in self._view.numeric_columns else LEFT
        return self._view.headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return self._view.description(index.row())
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self._view.cell(index.row(), index.column()) if wanted else None


class _NoPainting(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The view paints whole rows."""


class ScreenTable(QTableView):
    moved = Signal()

    headings: tuple[str, ...] = ()
    numeric_columns: tuple[int, ...] = ()
    # The width of each column in digits. The one that is not here takes the rest.
    widths: tuple[tuple[int, float], ...] = ()

    def set_up(self, name: str) -> None:
        """To be called once `row_count` can answer."""
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_NoPainting(self))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(10)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, _ in self.widths:
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        self.selectionModel().currentRowChanged.connect(self._follow_cursor)
        self._take_fonts()

    def row_count(self) -> int:
        raise NotImplementedError

    def cell(self, number: int, column: int) -> str:
        raise NotImplementedError

    def description(self, number: int) -> str:
        """What a screen reader says of a row beside its cells."""
        return ""

    @property
    def number(self) -> int:
        """That of the current row, or -1."""
        return self.currentIndex().row()

    @property
    def on_screen(self) -> range:
        """The rows that can be seen from top to bottom."""
        top = max(self.rowAt(0), 0)
        # At the end of the table, Qt lets the top row be cut off. It is then not painted.
        top += self.rowViewportPosition(top) < 0
        return range(top, min(top + self.rows_a_screen, self.row_count()))

    @property
    def rows_a_screen(self) -> int:
        return max(self.viewport().height() // self.verticalHeader().defaultSectionSize(), 1)

    def go_to(self, number: int, *, at_top: bool = False) -> None:
        self.setCurrentIndex(self._model.index(number, 1))
        if at_top:
            self.verticalScrollBar().setValue(number)

    def show_lines(self, number: int = 0, top: int = 0) -> None:
        """Show the rows as they are now, with the cursor on row `number`."""
        self._model.beginResetModel()
        self._model.endResetModel()
        self.updateGeometries()
        self.verticalScrollBar().setValue(top)
        self.go_to(min(number, self.row_count() - 1))
        if self.number < 0:
            self.moved.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """A row that was cut off was not painted, so the old picture cannot be shifted."""
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: self.row_count() - 1}
        if event.key() in ends:
            self.go_to(ends[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._take_fonts()

    def _box_of(self, number: int) -> QRect:
        top, height = self.rowViewportPosition(number), self.rowHeight(number)
        return QRect(0, top, self.viewport().width(), height)

    def _follow_cursor(self) -> None:
        """The table turns a whole screen at a time, so that rows stay where the eye left them."""
        number, seen = self.number, self.on_screen
        if number >= 0 and number not in seen:
            top = number if number >= seen.stop else number - self.rows_a_screen + 1
            self.verticalScrollBar().setValue(top)
        self.moved.emit()

    def _take_fonts(self) -> None:
        self._plain, self._bold = theme.font(1.08), theme.font(1.08, bold=True)
        self._small, metrics = theme.font(0.95), QFontMetricsF(self._plain)
        self.verticalHeader().setDefaultSectionSize(round(metrics.height() * 2))
        for column, digits in self.widths:
            self.setColumnWidth(column, round(digits * metrics.horizontalAdvance("0")))

    def _paint_cursor(self, painter: QPainter, box: QRectF) -> None:
        look = theme.colours()
        painter.setPen(QPen(QColor(look.accent if self.hasFocus() else look.border), 1))
        painter.setBrush(QColor(look.tint))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

"""The list of a queue's documents. Only the rows on screen are ever read."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from abbrev_core.project.documents import queues
from abbrev_core.project.review.curation import Curation
from abbrev_core.wording import counted
from abbrev_gui import theme
from abbrev_gui.tracks.patterns import fill_rounded
from abbrev_gui.widgets.basics import as_tooltip
from abbrev_gui.widgets.table import ROOT, Index

_READ_AHEAD, _MOST_KEPT = 24, 2000


def describe(row: queues.ListedDocument) -> str:
    summary = row.summary
    if summary.removed or summary.excluded:
        return "removed" if summary.removed else "excluded"
    kept = counted(summary.kept, "pair") if summary.kept else "no pairs"
    if row.is_hidden:
        done = "screened" if summary.screened and summary.status != "complete" else summary.status
        state = [f"{done} by a colleague" if done != "new" else "noted by a colleague"]
    elif summary.status == "complete":
        state = [kept, "complete"]
    elif summary.screened:
        state = [kept, "screened", *[f"{summary.open} open"] * bool(summary.open)]
    elif summary.decided:
        state = [f"{summary.decided} of {summary.decided + summary.open} reviewed"]
    else:
        state = [counted(summary.open, "suggestion") if summary.open else "no suggestions"]
    is_disputed = summary.disputed and not row.is_hidden
    notes = {"flagged": summary.flagged, "disputed": is_disputed, "test set": summary.reserved}
    return " · ".join([*state, *(note for note, applies in notes.items() if applies)])


def _sign(row: queues.ListedDocument) -> tuple[str, str]:
    look, summary = theme.colours(), row.summary
    if summary.removed or summary.excluded:
        return "⊘", look.muted
    if summary.flagged:
        return "⚑", look.warning
    if summary.disputed and not row.is_hidden:
        return "⚠", look.warning
    if summary.screened and summary.status != "complete":
        return "◎", look.good
    signs = {"complete": ("✓", look.good), "started": ("◐", look.accent)}
    return signs.get(summary.status, ("○", look.muted))


class _Documents(QAbstractListModel):
    def __init__(self, curation: Curation, parent: QTableView) -> None:
        super().__init__(parent)
        self._curation = curation
        self.keys: list[int] = []
        self.read: dict[int, queues.ListedDocument] = {}

    def row(self, number: int) -> queues.ListedDocument:
        if self.keys[number] not in self.read:
            if len(self.read) > _MOST_KEPT:
                self.read.clear()
            ahead = self.keys[number : number + _READ_AHEAD]
            unread = [key for key in ahead if key not in self.read]
            self.read |= queues.rows(self._curation.store, unread, self._curation.curator.id)
        return self.read[self.keys[number]]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return as_tooltip(self.row(index.row()).opening)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            row = self.row(index.row())
            return f"{row.opening}, {describe(row)}"
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "DocumentList", model: _Documents) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, look = self._model.row(index.row()), theme.colours()
        box = QRectF(self._view.visualRect(index)).adjusted(6, 1, -2, -1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._model.keys[index.row()] == self._view.current:
            fill_rounded(painter, box, QColor(look.tint), 6)
        sign, colour = _sign(row)
        indent = box.height() / 2
        upper = box.adjusted(indent + 6, 5, -6, -box.height() / 2)
        for text, place, tone, scale in (
            (sign, upper.translated(-indent, 0), colour, 1.1),
            (row.opening or row.id, upper, look.text, 1.0),
            (describe(row), upper.translated(0, upper.height()), look.muted, 0.85),
        ):
            painter.setFont(theme.font(scale))
            painter.setPen(QColor(tone))
            width = int(place.width())
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, shown)


# A table, because a QListView visits every row of its model when it lays itself out.
class DocumentList(QTableView):
    chosen = Signal(int)

    def __init__(self, curation: Curation) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName("Documents")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.current: int | None = None
        self._row: int | None = None
        self._model = _Documents(curation, self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._fit_rows()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():
            self._fit_rows()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(2 * QFontMetrics(theme.font()).height() + 16)

    @property
    def keys(self) -> list[int]:
        return self._model.keys

    def show_keys(self, keys: list[int]) -> None:
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.keys, self._model.read, self._row = keys, {}, None
        self._model.endResetModel()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def outdate(self, keys: list[int] | None = None) -> None:
        """Read these rows again, or all."""
        for key in list(self._model.read) if keys is None else keys:
            self._model.read.pop(key, None)
        if keys == [self.current] and self._row is not None:
            self.update(self._model.index(self._row))
        else:
            self.viewport().update()

    def mark(self, key: int | None, row: int | None) -> None:
        self.current, self._row = key, row
        if row is not None:
            # The next one is kept in sight too.
            self.scrollTo(self._model.index(min(row + 1, len(self.keys) - 1)))
            self.scrollTo(self._model.index(row))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The list shrinks when a paper's outline appears."""
        super().resizeEvent(event)
        if self._row is not None and event.size().height() != event.oldSize().height():
            self.scrollTo(self._model.index(self._row))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self.rowAt(round(event.position().y()))) >= 0:
            self.chosen.emit(self.keys[row])

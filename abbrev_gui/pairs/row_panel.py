"""Beside the table: the current row's readings, and the places that a decision applies to."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from abbrev_core.records import Pair
from abbrev_gui import theme
from abbrev_gui.pairs import excerpts
from abbrev_gui.pairs.excerpts import Excerpt
from abbrev_gui.pairs.table_view import percent
from abbrev_gui.pairs.worklist import Line, Worklist
from abbrev_gui.tracks.patterns import fill_rounded
from abbrev_gui.widgets import card_list
from abbrev_gui.widgets.basics import ElidedLabel, column, label, one_line, row
from abbrev_gui.widgets.table import ROOT, Index

_INDENT, _BOX = 28, 16
# The lines of text that each place gets: of a row with one place, and with more.
_LINES_ALONE, _LINES_AMONG_OTHERS = 6, 3


class _Model(QAbstractListModel):
    def __init__(self, view: "PlaceList") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = ROOT) -> int:
        line = self._view.line
        return len(line.places) if line and not parent.isValid() else 0

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        title, _, excerpt = self._view.content(index.row())
        ticked = "ticked" if self._view.is_ticked(index.row()) else "not ticked"
        return f"{title}, {ticked}: {excerpt.words}"


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "PlaceList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = QFontMetricsF(theme.font()).height() * (1 + self._view.lines_each) + 16
        return QSize(100, round(height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, look = self._view, theme.colours()
        whole, ticked = QRectF(view.visualRect(index)), view.is_ticked(index.row())
        title, pair, excerpt = view.content(index.row())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if view.hasFocus() and index == view.currentIndex():
            fill_rounded(painter, whole.adjusted(0, 0, 0, -4), QColor(look.tint), 6)
        metrics = QFontMetricsF(theme.font())
        box = QRectF(whole.left() + 4, whole.top() + 4 + (metrics.height() - _BOX) / 2, _BOX, _BOX)
        painter.setPen(QPen(QColor(look.accent if ticked else look.muted), 1))
        painter.setBrush(QColor(look.accent if ticked else look.surface))
        painter.drawRoundedRect(box, 3, 3)
        if ticked:
            painter.setPen(QPen(QColor(look.on_accent), 1.8))
            corners = QPointF(4, 8.5), QPointF(7, 11.5), QPointF(12, 4.5)
            painter.drawPolyline([box.topLeft() + corner for corner in corners])
        left, width = whole.left() + _INDENT, whole.width() - _INDENT - 4
        painter.setFont(theme.font())
        painter.setPen(QColor(look.text if ticked else look.muted))
        title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, width)
        painter.drawText(QPointF(left, whole.top() + 4 + metrics.ascent()), title)
        painter.setPen(QColor(look.muted))
        layout = _marked(excerpt, pair)
        layout.beginLayout()
        for number in range(view.lines_each):
            if (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(QPointF(0, number * metrics.height()))
        layout.endLayout()
        layout.draw(painter, QPointF(left, whole.top() + 7 + metrics.height()))


def _marked(excerpt: Excerpt, pair: Pair) -> QTextLayout:
    """The excerpt, with the pair's two forms darker than the rest."""
    layout, ranges = QTextLayout(excerpt.words, theme.font(0.92)), []
    for span in pair.spans:
        # Qt counts in UTF-16 units.
        start, end = (
            len(excerpt.words[: excerpt.index(at)].encode("utf-16-le")) // 2 for at in span
        )
        marked, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setForeground(QColor(theme.colours().text))
        marked.start, marked.length, marked.format = start, end - start, look
        ranges.append(marked)
    layout.setFormats(ranges)
    return layout


class PlaceList(QListView):
    ticks_changed = Signal()

    def __init__(self, lines: Worklist) -> None:
        super().__init__()
        self._lines = lines
        self.line: Line | None = None
        self.setAccessibleName("Places")
        self.setUniformItemSizes(True)
        self.setProperty("role", "bare")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))

    @property
    def lines_each(self) -> int:
        return _LINES_ALONE if self._model.rowCount() == 1 else _LINES_AMONG_OTHERS

    def show_line(self, line: Line | None) -> None:
        number = self.currentIndex().row() if line is self.line else 0
        self._model.beginResetModel()
        self.line = line
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(max(number, 0)))

    def content(self, number: int) -> tuple[str, Pair, Excerpt]:
        """A place's title, its pair, and the words around it."""
        assert self.line
        place = self.line.places[number]
        document = self._lines.entry(place.document).document
        standing = self._lines.standing_at(place)
        pair = (
            standing.pair if standing else Pair.at(document.text, place.spans[0], place.spans[1:])
        )
        if number == 0 and self.line.draft:
            pair = self.line.draft
        title = one_line(document.text[:200].strip().partition("\n")[0])
        letter = QFontMetricsF(theme.font(0.92)).averageCharWidth()
        letters = int(0.85 * self.lines_each * (self.viewport().width() - _INDENT) / letter)
        spare = letters - len(pair.short_form) - len(pair.long_form) - 6
        excerpt = excerpts.around(document.text, pair, spare * 2 // 3, max(spare // 3, 1))
        return ("Read in full: " if place.in_complete_document else "") + title, pair, excerpt

    def is_ticked(self, number: int) -> bool:
        return bool(self.line and self.line.places[number] not in self.line.unticked)

    def _toggle(self, number: int) -> None:
        if self.line and number >= 0:
            self.line.unticked ^= {self.line.places[number]}
            self.viewport().update()
            self.ticks_changed.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._toggle(self.indexAt(event.position().toPoint()).row())

    mouseDoubleClickEvent = mousePressEvent


class RowPanel(QFrame):
    def __init__(self, lines: Worklist, take_reading: Callable[[int], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setMinimumWidth(230)
        self._take_reading = take_reading
        self._title = ElidedLabel(role="heading")
        self.readings, self.places = card_list.CardList("Readings"), PlaceList(lines)
        self.readings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._headings = label("Readings", "small"), label(role="small")
        for heading in self._headings:
            heading.setStyleSheet("font-weight: bold")
            heading.setContentsMargins(4, 8, 0, 0)
        parts = (
            row(self._title, margins=(4, 0)),
            self._headings[0],
            self.readings,
            self._headings[1],
            self.places,
        )
        self.setLayout(column(*parts, spacing=6, margins=(12, 14), grow=self.places))
        self.layout().setContentsMargins(12, 14, 2, 8)  # type: ignore[union-attr]
        self.places.ticks_changed.connect(self._count_ticks)

    def show_line(self, line: Line | None, readings: Sequence[Pair]) -> None:
        pair = line.shown if line else None
        self._title.setText(pair.short_form if pair else "")
        for part in (*self._headings, self.readings):
            part.setVisible(pair is not None)
        rows = tuple(
            card_list.Line(
                reading.long_form
                if pair and reading.short_span == pair.short_span
                else f"{reading.short_form} = {reading.long_form}",
                key=str(number),
                aside=percent(reading.confidence),
                wraps=True,
                space_above=5,
                click=partial(self._take_reading, number),
            )
            for number, reading in enumerate(readings, 1)
        )
        self.readings.show_cards([card_list.Card(rows, framed=False)] if rows else [])
        wanted = self.readings.sizeHintForRow(0) + 6 if rows else 0
        self.readings.setFixedHeight(min(wanted, max(self.height() // 2, 100)))
        self.places.show_line(line if pair else None)
        self._count_ticks()

    def _count_ticks(self) -> None:
        line = self.places.line
        total, ticked = (len(line.places), len(line.ticked)) if line else (0, 0)
        count = f" {ticked:,} of {total:,} places" if total > 1 else ""
        self._headings[1].setText(f"The decision applies to{count}")

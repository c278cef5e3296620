"""The table of pairs: each on one line, with its long form starting in one column."""

import time
from itertools import pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QLineF,
    QPointF,
    QRect,
    QRectF,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from abbrev_core.project.screening.worklist import Line, Worklist
from abbrev_core.records import Pair, edges, extent
from abbrev_gui import theme
from abbrev_gui.tracks import excerpts
from abbrev_gui.tracks.excerpts import Excerpt
from abbrev_gui.tracks.marks import runs
from abbrev_gui.tracks.patterns import paint_track
from abbrev_gui.widgets import sources
from abbrev_gui.widgets.basics import one_line
from abbrev_gui.widgets.table import ROOT, Index

MARK, SHORT_FORM, CONTEXT, PLACES, CONFIDENCE = range(5)
_PAD, _READ_AHEAD_MS = 8, 60
# The long form starts at this share of its column's width.
_LONG_FORM_AT = 0.34
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MARKS = {"kept": "✓", "rejected": "✕"}
_GONE = "No longer open: it was decided elsewhere, or the model has changed"


def percent(share: float | None) -> str:
    """Rounded down, so that only a sure pair shows as 98%, and with a decimal near either end."""
    if share is None:
        return ""
    tenths = int(share * 1000 + 1e-6)
    return f"{tenths / 10:.1f}%" if 0 < tenths < 100 or 980 <= tenths < 1000 else f"{tenths // 10}%"


def _cell(line: Line, column: int) -> str:
    if not (line.standing and (pair := line.shown)):
        return _GONE if column == CONTEXT else ""
    return (
        "✎" if line.draft else "⚑" if line.is_flagged else _MARKS.get(line.standing.state, ""),
        one_line(pair.short_form),
        one_line(pair.long_form),
        f"{len(line.places):,}",
        percent(line.confidence),
    )[column]


def _systems(line: Line) -> str:
    return sources.named(line.standing.sources, "ours") if line.standing else ""


class Painted(NamedTuple):
    """What a line last showed."""

    pair: Pair
    width: float
    excerpt: Excerpt
    left: float
    font: QFont
    # When the pair came on screen, by the monotonic clock.
    since: float


class _Model(QAbstractTableModel):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self.lines = view.lines
        self.headings = ["", "Short form", "In context", "Places", "Sure"]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _RIGHT if section >= PLACES else _LEFT
        return self.headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return _systems(self.lines[index.row()])
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return _cell(self.lines[index.row()], index.column()) if wanted else None


class _NoPainting(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The view paints whole rows."""


class TableView(QTableView):
    moved = Signal()

    def __init__(self, lines: Worklist) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.lines = lines
        # The edge of the current pair that the arrow keys move, as an index into its `edges`.
        self.edge: int | None = None
        # Misses at or below this probability are drawn fainter.
        self.stop = 0.0
        self.painted: dict[Line, Painted] = {}
        self._looks: dict[int, tuple[object, ...]] = {}
        self.setAccessibleName("Pairs")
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
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(CONTEXT, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self._follow_cursor)
        self._read_ahead_soon = QTimer(self, singleShot=True, interval=_READ_AHEAD_MS)
        self._read_ahead_soon.timeout.connect(self._read_ahead)
        self._take_fonts()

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
        return range(top, min(top + self._rows_a_screen, len(self.lines)))

    def seconds_shown(self, line: Line) -> float | None:
        """For how long the line's pair has been on screen. None if it is not painted as it is."""
        last = self.painted.get(line)
        is_current = last and line.shown and last.pair.spans == line.shown.spans
        return time.monotonic() - last.since if last and is_current else None

    def shows_whole(self, line: Line) -> bool:
        """The panel beside the table shows all of the current row, however long."""
        last = self.painted[line]
        return excerpts.shows_long_form(last.excerpt, last.pair) or line is self.lines[self.number]

    def go_to(self, number: int, *, at_top: bool = False) -> None:
        self.setCurrentIndex(self._model.index(number, SHORT_FORM))
        if at_top:
            self.verticalScrollBar().setValue(number)

    def show_lines(self, number: int = 0, top: int = 0) -> None:
        """Show the worklist as it is now, with the cursor on row `number`."""
        self._model.beginResetModel()
        self._model.endResetModel()
        self.updateGeometries()
        self.verticalScrollBar().setValue(top)
        self.go_to(min(number, len(self.lines) - 1))
        if self.number < 0:
            self.moved.emit()

    def update_rows(self) -> None:
        """Paint again the rows that have changed. Painting all would double the time of a key."""
        for number in self.on_screen:
            if self._looks.get(number) != self._look_of(number):
                self.viewport().update(self._box_of(number))

    def show_order(self, column: int | None, descending: bool, last_heading: str) -> None:
        headings = ["", "Short form", "In context", "Places", last_heading]
        if column is not None:
            headings[column] += " ▾" if descending else " ▴"
        self._model.headings = headings
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, CONFIDENCE)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """A row that was cut off was not painted, so the old picture cannot be shifted."""
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: len(self.lines) - 1}
        if event.key() in ends:
            self.go_to(ends[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._take_fonts()

    @property
    def _rows_a_screen(self) -> int:
        return max(self.viewport().height() // self.verticalHeader().defaultSectionSize(), 1)

    def _read_ahead(self) -> None:
        """Load the next screen while the curator looks at this one."""
        start = self.on_screen.stop
        if self.isVisible():
            for number in range(start, min(start + self._rows_a_screen, len(self.lines))):
                self.lines[number]

    def _look_of(self, number: int) -> tuple[object, ...]:
        line = self.lines[number]
        cursor = number == self.number and (self.edge, self.hasFocus())
        state = line.last_seen, line.is_flagged, _systems(line)
        return line, state, line.shown, len(line.places), line.confidence, cursor

    def _box_of(self, number: int) -> QRect:
        top, height = self.rowViewportPosition(number), self.rowHeight(number)
        return QRect(0, top, self.viewport().width(), height)

    def _follow_cursor(self) -> None:
        """The table turns a whole screen at a time, so that rows stay where the eye left them."""
        number, seen = self.number, self.on_screen
        if number >= 0 and number not in seen:
            top = number if number >= seen.stop else number - self._rows_a_screen + 1
            self.verticalScrollBar().setValue(top)
        self.moved.emit()

    def _take_fonts(self) -> None:
        self._plain, self._bold = theme.font(1.08), theme.font(1.08, bold=True)
        self._small, self._metrics = theme.font(0.95), QFontMetricsF(self._plain)
        self.painted.clear()
        self.verticalHeader().setDefaultSectionSize(round(self._metrics.height() * 2))
        digit = self._metrics.horizontalAdvance("0")
        for column, digits in {MARK: 3.2, SHORT_FORM: 11, PLACES: 8, CONFIDENCE: 8}.items():
            self.setColumnWidth(column, round(digits * digit))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._read_ahead_soon.start()
        seen = self.on_screen
        lines = [self.lines[number] for number in seen]
        self.painted = {line: self.painted[line] for line in lines if line in self.painted}
        self._looks = {number: self._looks[number] for number in seen if number in self._looks}
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, line in zip(seen, lines, strict=True):
                if event.region().intersects(box := self._box_of(number)):
                    self._paint_line(painter, QRectF(box), line, number == self.number)
                    self._looks[number] = self._look_of(number)

    def _paint_line(self, painter: QPainter, box: QRectF, line: Line, current: bool) -> None:
        look, standing = theme.colours(), line.standing
        state = standing.state if standing else None
        if current:
            painter.setPen(QPen(QColor(look.accent if self.hasFocus() else look.border), 1))
            painter.setBrush(QColor(look.tint))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        faint = state == "rejected" and not line.draft
        past_stop = standing and state == "miss" and (standing.confidence or 0) <= self.stop
        decided = look.bad if faint else look.good
        mark = look.accent if line.draft else look.warning if line.is_flagged else decided
        if systems := _systems(line):
            self._paint_systems(painter, box, systems)
        for column, font, colour, alignment in (
            (MARK, self._plain, mark, Qt.AlignmentFlag.AlignCenter),
            (SHORT_FORM, self._bold, look.muted if faint or past_stop else look.text, _LEFT),
            (CONTEXT, self._plain, look.muted, _LEFT),
            (PLACES, self._small, look.muted, _RIGHT),
            (CONFIDENCE, self._small, look.muted, _RIGHT),
        ):
            left, width = self.columnViewportPosition(column), self.columnWidth(column)
            pad = _PAD if column != MARK else 0
            cell = QRectF(left + pad, box.top(), width - 2 * pad, box.height() - 2)
            if systems and column >= PLACES:
                cell.setHeight(0.6 * box.height())
            painter.setFont(font)
            painter.setPen(QColor(colour))
            if column == CONTEXT and standing and line.shown:
                painted = self._laid_out(line, standing.text, line.shown, cell.width())
                # The edges that were saved, and over them the one that the arrows move.
                is_saved = state == "kept" and not line.draft
                bars = dict.fromkeys(range(len(edges(line.shown)) if is_saved else 0), look.good)
                if current and self.edge is not None:
                    bars[self.edge] = look.accent
                self._paint_context(painter, cell, standing.text, painted, faint, bars)
            else:
                words, room = _cell(line, column), round(cell.width()) + pad
                if column == SHORT_FORM and painter.fontMetrics().horizontalAdvance(words) > room:
                    painter.setFont(theme.font(0.85, bold=True))
                words = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
                painter.drawText(cell, alignment | Qt.TextFlag.TextDontClip, words)

    def _paint_systems(self, painter: QPainter, box: QRectF, systems: str) -> None:
        """Under the numbers, since a column of their own would take room from the text."""
        cell = box.adjusted(self.columnViewportPosition(PLACES), 0.52 * box.height(), -_PAD, -2)
        painter.setFont(theme.font(0.8))
        painter.setPen(QColor(theme.colours().accent))
        elide, room = painter.fontMetrics().elidedText, round(cell.width())
        painter.drawText(cell, _RIGHT, elide(systems, Qt.TextElideMode.ElideRight, room))

    def _laid_out(self, line: Line, text: str, pair: Pair, width: float) -> Painted:
        last = self.painted.get(line)
        if not last or last.pair != pair or last.width != width:
            # A pair that leaves no room for the word before it is set smaller.
            for font in (self._plain, self._small, theme.font(0.8)):
                column, measure = width * _LONG_FORM_AT, QFontMetricsF(font).horizontalAdvance
                excerpt, left = excerpts.on_one_line(text, pair, width, column, measure)
                is_led = not excerpt.lead or excerpt.span[0] < pair.long_spans[0][0]
                if is_led and excerpts.shows_long_form(excerpt, pair):
                    break
            is_same = last and (line.draft or last.pair.spans == pair.spans)
            since = last.since if last and is_same else time.monotonic()
            self.painted[line] = Painted(pair, width, excerpt, left, font, since)
        return self.painted[line]

    def _paint_context(
        self,
        painter: QPainter,
        cell: QRectF,
        text: str,
        painted: Painted,
        faint: bool,
        bars: dict[int, str],
    ) -> None:
        pair, _, excerpt, left, font, _ = painted
        look, metrics = theme.colours(), QFontMetricsF(font)
        baseline = round(cell.center().y() + (metrics.ascent() - metrics.descent()) / 2 - 1)

        def x_at(index: int) -> float:
            return cell.left() + left + metrics.horizontalAdvance(excerpt.words[:index])

        painter.save()
        painter.setFont(font)
        painter.setClipRect(cell.adjusted(-2, 0, 2, 2))
        cuts = [excerpt.index(offset) for span in sorted(pair.long_spans) for offset in span]
        for number, (start, end) in enumerate(pairwise([0, *cuts, len(excerpt.words)])):
            painter.setPen(QColor(look.text if number % 2 and not faint else look.muted))
            painter.drawText(QPointF(x_at(start), baseline), excerpt.words[start:end])
        # With no bracket to point it out, the short form is hard to find.
        first, last = map(excerpt.index, pair.short_span)
        if not faint and not {"(", "["} & set(text[max(extent(pair)[0] - 1, 0) : extent(pair)[1]]):
            painter.setPen(QColor(look.accent))
            painter.drawText(QPointF(x_at(first), baseline), excerpt.words[first:last])
        for state, span in runs(text, pair):
            begins, ends = (x_at(excerpt.index(offset)) for offset in span)
            if state != "LG" and begins < ends:
                top = baseline + round(metrics.descent()) + 1
                track = QRectF(begins, top, ends - begins, 2 if faint else 4)
                if faint:
                    painter.fillRect(track, QColor(look.border))
                else:
                    paint_track(painter, track, state)
        for edge, offset in enumerate(edges(pair)):
            if edge in bars and excerpt.span[0] <= offset <= excerpt.span[1]:
                x = x_at(excerpt.index(offset)) + (1 if edge % 2 else -1)
                painter.setPen(QPen(QColor(bars[edge]), 2))
                painter.drawLine(
                    QLineF(x, baseline - metrics.ascent(), x, baseline + metrics.descent())
                )
        painter.restore()

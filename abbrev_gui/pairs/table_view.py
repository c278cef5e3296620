"""The table of pairs: each on one line, with its long form starting in one column."""

import time
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import (
    QLineF,
    QPointF,
    QRectF,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen

from abbrev_core.project.screening.worklist import PairLine, Worklist
from abbrev_core.records import Pair, edges, extent
from abbrev_gui import theme
from abbrev_gui.tracks import excerpts
from abbrev_gui.tracks.excerpts import Excerpt
from abbrev_gui.tracks.marks import runs
from abbrev_gui.tracks.patterns import paint_track
from abbrev_gui.widgets import sources
from abbrev_gui.widgets.basics import one_line
from abbrev_gui.widgets.screen_table import LEFT, PAD, RIGHT, ScreenTable, percent

MARK, SHORT_FORM, CONTEXT, PLACES, CONFIDENCE = range(5)
_READ_AHEAD_MS = 60
# The long form starts at this share of its column's width.
_LONG_FORM_AT = 0.34
_MARKS = {"kept": "✓", "rejected": "✕"}
_GONE = "No longer open: it was decided elsewhere, or the model has changed"


def _cell(line: PairLine, column: int) -> str:
    if not (line.standing and (pair := line.shown)):
        return _GONE if column == CONTEXT else ""
    return (
        "✎" if line.draft else "⚑" if line.is_flagged else _MARKS.get(line.standing.state, ""),
        one_line(pair.short_form),
        one_line(pair.long_form),
        f"{len(line.places):,}",
        percent(line.confidence),
    )[column]


def _systems(line: PairLine) -> str:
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


class TableView(ScreenTable):
    headings: tuple[str, ...] = ("", "Short form", "In context", "Places", "Sure")
    numeric_columns = (PLACES, CONFIDENCE)
    widths = ((MARK, 3.2), (SHORT_FORM, 11), (PLACES, 8), (CONFIDENCE, 8))

    def __init__(self, lines: Worklist) -> None:
        super().__init__()
        self.lines = lines
        # The edge of the current pair that the arrow keys move, as an index into its `edges`.
        self.edge: int | None = None
        # Misses at or below this probability are drawn fainter.
        self.stop = 0.0
        self.painted: dict[PairLine, Painted] = {}
        self._looks: dict[int, tuple[object, ...]] = {}
        self._read_ahead_soon = QTimer(self, singleShot=True, interval=_READ_AHEAD_MS)
        self._read_ahead_soon.timeout.connect(self._read_ahead)
        self.set_up("Pairs")

    def row_count(self) -> int:
        return len(self.lines)

    def cell(self, number: int, column: int) -> str:
        return _cell(self.lines[number], column)

    def description(self, number: int) -> str:
        return _systems(self.lines[number])

    def seconds_shown(self, line: PairLine) -> float | None:
        """For how long the line's pair has been on screen. None if it is not painted as it is."""
        last = self.painted.get(line)
        is_current = last and line.shown and last.pair.spans == line.shown.spans
        return time.monotonic() - last.since if last and is_current else None

    def shows_whole(self, line: PairLine) -> bool:
        """The panel beside the table shows all of the current row, however long."""
        last = self.painted[line]
        return excerpts.shows_long_form(last.excerpt, last.pair) or line is self.lines[self.number]

    def update_rows(self) -> None:
        """Paint again the rows that have changed. Painting all would double the time of a key."""
        for number in self.on_screen:
            if self._looks.get(number) != self._look_of(number):
                self.viewport().update(self._box_of(number))

    def show_order(self, column: int | None, descending: bool, last_heading: str) -> None:
        headings = ["", "Short form", "In context", "Places", last_heading]
        if column is not None:
            headings[column] += " ▾" if descending else " ▴"
        self.headings = tuple(headings)
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, CONFIDENCE)

    def _read_ahead(self) -> None:
        """Load the next screen while the curator looks at this one."""
        start = self.on_screen.stop
        if self.isVisible():
            for number in range(start, min(start + self.rows_a_screen, len(self.lines))):
                self.lines[number]

    def _look_of(self, number: int) -> tuple[object, ...]:
        line = self.lines[number]
        cursor = number == self.number and (self.edge, self.hasFocus())
        state = line.last_seen, line.is_flagged, _systems(line)
        return line, state, line.shown, len(line.places), line.confidence, cursor

    def _take_fonts(self) -> None:
        super()._take_fonts()
        self.painted.clear()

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

    def _paint_line(self, painter: QPainter, box: QRectF, line: PairLine, current: bool) -> None:
        look, standing = theme.colours(), line.standing
        state = standing.state if standing else None
        if current:
            self._paint_cursor(painter, box)
        faint = state == "rejected" and not line.draft
        past_stop = standing and state == "miss" and (standing.confidence or 0) <= self.stop
        decided = look.bad if faint else look.good
        mark = look.accent if line.draft else look.warning if line.is_flagged else decided
        if systems := _systems(line):
            self._paint_systems(painter, box, systems)
        for column, font, colour, alignment in (
            (MARK, self._plain, mark, Qt.AlignmentFlag.AlignCenter),
            (SHORT_FORM, self._bold, look.muted if faint or past_stop else look.text, LEFT),
            (CONTEXT, self._plain, look.muted, LEFT),
            (PLACES, self._small, look.muted, RIGHT),
            (CONFIDENCE, self._small, look.muted, RIGHT),
        ):
            left, width = self.columnViewportPosition(column), self.columnWidth(column)
            pad = PAD if column != MARK else 0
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
        cell = box.adjusted(self.columnViewportPosition(PLACES), 0.52 * box.height(), -PAD, -2)
        painter.setFont(theme.font(0.8))
        painter.setPen(QColor(theme.colours().accent))
        elide, room = painter.fontMetrics().elidedText, round(cell.width())
        painter.drawText(cell, RIGHT, elide(systems, Qt.TextElideMode.ElideRight, room))

    def _laid_out(self, line: PairLine, text: str, pair: Pair, width: float) -> Painted:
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

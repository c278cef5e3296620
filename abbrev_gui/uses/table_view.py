"""The table of uses: one line a document, with the short form starting in one column."""

import time
from math import inf

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent

from abbrev_core.project.uses.deciding import CANNOT_TELL, NO_ACRONYM, in_words
from abbrev_core.project.uses.section import UseLine
from abbrev_core.project.uses.worklist import Worklist
from abbrev_gui import theme
from abbrev_gui.tracks import excerpts
from abbrev_gui.widgets.basics import one_line
from abbrev_gui.widgets.screen_table import LEFT, PAD, RIGHT, ScreenTable, percent

MARK, CONTEXT, SENSE, CONFIDENCE = range(4)
# The short form starts at this share of its column's width.
_SHORT_FORM_AT = 0.45
_REACH = 120
_MARKS = {None: "", NO_ACRONYM: "✕", CANNOT_TELL: "?"}
_ELIDE = Qt.TextElideMode


class TableView(ScreenTable):
    headings = ("", "In context", "Sense", "Sure")
    numeric_columns = (CONFIDENCE,)
    widths = ((MARK, 3.2), (SENSE, 24), (CONFIDENCE, 7))

    def __init__(self, worklist: Worklist) -> None:
        super().__init__()
        self.worklist = worklist
        # For each line on screen: its sense as last painted, and since when it has had that.
        self._painted: dict[UseLine, tuple[str | None, float]] = {}
        # When each of them last changed its guess while it was on screen.
        self._changed_at: dict[UseLine, float] = {}
        self.set_up("Uses")

    @property
    def line(self) -> UseLine | None:
        return self.worklist.lines[self.number] if 0 <= self.number < self.row_count() else None

    def row_count(self) -> int:
        return len(self.worklist)

    def cell(self, number: int, column: int) -> str:
        line = self.worklist.lines[number]
        if column == CONTEXT:
            return excerpts.around(line.text, line.spans[0], _REACH, _REACH).words
        if column == SENSE:
            return "No guess" if line.shown is None else one_line(in_words(line.shown))
        if column == MARK:
            return _MARKS.get(line.sense, "✓")
        if line.reserved and line.is_open:
            return "test set"
        return percent(line.confidence) if line.is_open and line.guess is not None else ""

    def seconds_shown(self, line: UseLine) -> float:
        """For how long the line has been on screen with the sense that it has now."""
        sense, since = self._painted.get(line, (None, inf))
        return time.monotonic() - since if sense == line.shown else -inf

    def seconds_unchanged(self, line: UseLine) -> float:
        """How long ago the line's guess changed before the curator's eyes."""
        if line in self._painted and self._painted[line][0] != line.shown:
            return 0
        return time.monotonic() - self._changed_at.get(line, -inf)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, now = self.worklist.lines, time.monotonic()
        before, self._painted = self._painted, {}
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number in self.on_screen:
                line = lines[number]
                sense, since = before.get(line, (line.shown, now))
                if sense != line.shown:
                    since = now
                    if line.is_open:
                        self._changed_at[line] = now
                self._painted[line] = line.shown, since
                if event.region().intersects(box := self._box_of(number)):
                    self._paint_line(painter, QRectF(box), number)

    def _paint_line(self, painter: QPainter, box: QRectF, number: int) -> None:
        look, lines = theme.colours(), self.worklist.lines
        line, above = lines[number], lines[max(number - 1, 0)]
        is_new_group = (above.short_form, above.shown) != (line.short_form, line.shown)
        if is_new_group:
            painter.setPen(QColor(look.border))
            painter.drawLine(QLineF(box.topLeft(), box.topRight()).translated(0, 0.5))
        if number == self.number:
            self._paint_cursor(painter, box)
        mark = {NO_ACRONYM: look.bad, CANNOT_TELL: look.warning}.get(line.shown or "", look.good)
        is_heading = line.shown is not None and (is_new_group or number == self.on_screen.start)
        for column, font, colour, alignment in (
            (MARK, self._plain, mark, Qt.AlignmentFlag.AlignCenter),
            (SENSE, self._small, look.text if is_heading else look.muted, LEFT),
            (CONFIDENCE, self._small, look.muted, RIGHT),
        ):
            cell = self._cell_box(box, column)
            words = self.cell(number, column)
            if column == SENSE and QFontMetricsF(font).horizontalAdvance(words) > cell.width():
                font = theme.font(0.8)
                alignment |= Qt.TextFlag.TextWordWrap
                words = QFontMetricsF(font).elidedText(words, _ELIDE.ElideRight, 1.7 * cell.width())
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(
                cell.adjusted(-PAD * (column == CONFIDENCE), 0, 0, 0), alignment, words
            )
        self._paint_context(painter, self._cell_box(box, CONTEXT), line)

    def _cell_box(self, box: QRectF, column: int) -> QRectF:
        left, width = self.columnViewportPosition(column), self.columnWidth(column)
        pad = PAD if column != MARK else 0
        return QRectF(left + pad, box.top(), width - 2 * pad, box.height())

    def _paint_context(self, painter: QPainter, cell: QRectF, line: UseLine) -> None:
        look, metrics = theme.colours(), QFontMetricsF(self._plain)
        excerpt = excerpts.around(line.text, line.spans[0], _REACH, _REACH)
        start, end = map(excerpt.index, line.spans[0])
        before, word, after = excerpt.words[:start], excerpt.words[start:end], excerpt.words[end:]
        left = cell.left() + cell.width() * _SHORT_FORM_AT
        right = left + QFontMetricsF(self._bold).horizontalAdvance(word)
        if (fitting := metrics.elidedText(before, _ELIDE.ElideLeft, left - cell.left())) != before:
            before = f"… {fitting.partition(' ')[2]}" if " " in fitting else fitting
        if (fitting := metrics.elidedText(after, _ELIDE.ElideRight, cell.right() - right)) != after:
            after = f"{fitting.rpartition(' ')[0]} …" if " " in fitting else fitting
        baseline = round(cell.center().y() + (metrics.ascent() - metrics.descent()) / 2)
        around = look.text if line.is_open else look.muted
        pieces: tuple[tuple[float, str, QFont, str], ...] = (
            (left - metrics.horizontalAdvance(before), before, self._plain, around),
            (left, word, self._bold, look.accent if line.is_open else look.muted),
            (right, after, self._plain, around),
        )
        painter.save()
        painter.setClipRect(cell)
        for x, words, font, colour in pieces:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(QPointF(x, baseline), words)
        painter.restore()

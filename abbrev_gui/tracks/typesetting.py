"""A text set in lines with room for tracks, addressed by code point.

A long text is set a piece at a time, as it comes into view. Until then a piece's height is an
estimate. Correcting one moves the pieces on its far side from the view, and never those in view.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextLine, QTextOption

from abbrev_core.records import Block, Span, with_block_breaks
from abbrev_gui.tracks.positions import Positions, printable

# Qt's cost for each line grows with its paragraph, so an endless one is cut into pieces.
_RUN = r"[^\n\u2029]{1,4000}"
_PIECE = re.compile(rf"{_RUN}(?=[\n\u2029]|\Z)|{_RUN}\. |{_RUN} |{_RUN}")
_LONGEST_TITLE = 400
_PIECES_SET_AT_ONCE, _LENGTH_SET_AT_ONCE = 60, 12_000
# In line heights.
_GAP, _TAB_STOP = 0.57, 6


class _Style(NamedTuple):
    scale: float = 1.0
    bold: bool = False
    italic: bool = False
    # In gaps between lines.
    space_above: float = 0.3
    has_columns: bool = False


_PLAIN, _TITLE = _Style(), _Style(1.04, bold=True)
_SECTION, _SUBSECTION = _Style(1.1, True, space_above=1.6), _Style(bold=True, space_above=1.1)
_STYLES = {
    "title": _TITLE,
    "paragraph": _Style(space_above=0.7),
    "caption": _Style(0.92, italic=True, space_above=1),
    "note": _Style(0.92),
    "table_row": _Style(0.92, space_above=0, has_columns=True),
    "list_entry": _Style(space_above=0, has_columns=True),
}


def _style_of(block: Block) -> _Style:
    if block.kind == "heading":
        return _SUBSECTION if (block.level or 1) > 1 else _SECTION
    return _STYLES[block.kind]


@dataclass(frozen=True)
class _Line:
    # Qt's line lives only as long as its layout.
    layout: QTextLayout
    line: QTextLine
    piece_start: int
    positions: Positions
    # From the top of its piece.
    top: float
    height: float

    @cached_property
    def span(self) -> Span:
        first = self.line.textStart()
        return self.offset(first), self.offset(first + self.line.textLength())

    def offset(self, position: int) -> int:
        return self.piece_start + self.positions.from_qt(position)

    def x(self, offset: int) -> float:
        found = self.line.cursorToX(self.positions.to_qt(offset - self.piece_start))
        return float(found[0])  # type: ignore[index]


@dataclass(slots=True)
class _Piece:
    start: int
    end: int
    style: _Style
    # The number of the page that begins with this piece.
    page: int | None = None
    # Empty until it is set.
    lines: Sequence[_Line] = ()


def _pieces(text: str, blocks: Sequence[Block], *, title: bool) -> Iterator[_Piece]:
    title_end = text.find("\n", 0, _LONGEST_TITLE) if title and not blocks else -1
    starts = [block.span[0] for block in blocks]
    last_page = None
    for match in _PIECE.finditer(with_block_breaks(text, blocks)):
        if match[0].isspace():
            continue
        piece = _Piece(*match.span(), _TITLE if match.end() == title_end else _PLAIN)
        if number := bisect_right(starts, match.end() - 1):
            block = blocks[number - 1]
            piece.style = _style_of(block)
            if block.page not in (None, last_page):
                piece.page = last_page = block.page
        yield piece


class Typeset:
    def __init__(
        self,
        text: str,
        font: QFont,
        width: float,
        *,
        title: bool = True,
        blocks: Sequence[Block] = (),
    ) -> None:
        self._text, self._font, self.width = text, font, width
        metrics = QFontMetricsF(font)
        self.gap = round(metrics.height() * _GAP)
        self.line_pitch = round(metrics.height()) + self.gap
        self._pieces = list(_pieces(text, blocks, title=title))
        self._starts = [piece.start for piece in self._pieces]
        # The piece whose top stays where it is.
        self._anchor = 0
        if len(self._pieces) <= _PIECES_SET_AT_ONCE and len(text) <= _LENGTH_SET_AT_ONCE:
            heights = [self._set(piece) for piece in self._pieces]
        else:
            per_line = max(width / metrics.horizontalAdvance("the cell line") * 13, 1)
            heights = [ceil((p.end - p.start) / per_line) * self.line_pitch for p in self._pieces]
        # Of each piece, and lastly of the space below the text.
        self._tops = list(accumulate(heights, initial=0))

    @property
    def top(self) -> int:
        """It can be above or below zero, once estimates have been corrected."""
        return self._tops[0]

    @property
    def height(self) -> int:
        """Where the text ends."""
        return self._tops[-1]

    def hold(self, offset: int) -> None:
        """Keep the piece with this offset in its place while others are set."""
        self._anchor = max(bisect_right(self._starts, offset) - 1, 0)

    def set_between(self, top: float, bottom: float) -> None:
        """Set all that is between two heights, and keep it in its place from now on."""
        while unset := [n for n in self._numbers(top, bottom) if not self._pieces[n].lines]:
            self._lines_of(min(unset, key=lambda number: abs(number - self._anchor)))
        self._anchor = self._number_at(top)

    def span_between(self, top: float, bottom: float) -> Span:
        lines = [line for _, line in self._between(top, bottom)]
        return (lines[0].span[0], lines[-1].span[1]) if lines else (0, 0)

    def pages_between(self, top: float, bottom: float) -> Iterator[tuple[int, float]]:
        """Each page that begins there, and the top of its first line."""
        for number in self._numbers(top, bottom):
            if (page := self._pieces[number].page) is not None:
                first = self._lines_of(number)[0]
                yield page, self._tops[number] + first.top

    def boxes(self, span: Span) -> Iterator[QRectF]:
        """The rectangles that the span's characters fill, one for each line."""
        first = max(bisect_right(self._starts, span[0]) - 1, 0)
        for number in range(first, bisect_right(self._starts, span[1] - 1)):
            lines = self._lines_of(number)
            skipped = max(bisect_right(lines, span[0], key=lambda line: line.span[0]) - 1, 0)
            for line in lines[skipped:]:
                if line.span[0] >= span[1]:
                    return
                start, end = max(span[0], line.span[0]), min(span[1], line.span[1])
                if start < end:
                    left, right = sorted((line.x(start), line.x(end)))
                    yield QRectF(left, self._tops[number] + line.top, right - left, line.height)

    def offset_at(self, point: QPointF) -> int:
        """The nearest place between two characters."""
        if not self._pieces:
            return 0
        if point.y() >= self.height:
            line = self._lines_of(len(self._pieces) - 1)[-1]
        else:
            _, line = next(self._between(point.y(), point.y()))
        return line.offset(line.line.xToCursor(point.x()))

    def character_at(self, point: QPointF) -> int | None:
        """The character at the point, or above it if the point is on a track."""
        offset = self.offset_at(point)
        for start in (offset, offset - 1):
            for box in self.boxes((start, start + 1)):
                if box.adjusted(0, -self.gap / 3, 0, self.gap * 2 / 3).contains(point):
                    return start
        return None

    def draw(self, painter: QPainter, top: float, bottom: float) -> None:
        for piece_top, line in self._between(top, bottom):
            line.line.draw(painter, QPointF(0, piece_top))

    def _number_at(self, y: float) -> int:
        return max(min(bisect_right(self._tops, y), len(self._pieces)) - 1, 0)

    def _numbers(self, top: float, bottom: float) -> range:
        return range(self._number_at(top), self._number_at(bottom) + bool(self._pieces))

    def _between(self, top: float, bottom: float) -> Iterator[tuple[int, _Line]]:
        """The lines between two heights, each with the top of its piece."""
        for number in self._numbers(top, bottom):
            lines, origin = self._lines_of(number), self._tops[number]
            first, last = (
                max(bisect_right(lines, y - origin + self.gap / 3, key=lambda line: line.top), 1)
                for y in (top, bottom)
            )
            yield from ((origin, line) for line in lines[first - 1 : last])

    def _lines_of(self, number: int) -> Sequence[_Line]:
        piece, tops = self._pieces[number], self._tops
        if not piece.lines and (growth := self._set(piece) - (tops[number + 1] - tops[number])):
            if number < self._anchor:
                tops[: number + 1] = [top - growth for top in tops[: number + 1]]
            else:
                tops[number + 1 :] = [top + growth for top in tops[number + 1 :]]
        return piece.lines

    def _set(self, piece: _Piece) -> int:
        """Break a piece into lines, and give its height."""
        text, style, font = self._text[piece.start : piece.end], piece.style, QFont(self._font)
        font.setBold(style.bold)
        font.setItalic(style.italic)
        font.setPointSizeF(font.pointSizeF() * style.scale)
        metrics = QFontMetricsF(font)
        height, ascent = metrics.height(), metrics.ascent()
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(_TAB_STOP * height)
        cells = text.split("\t") if style.has_columns else [text]
        layout = QTextLayout("\t".join(map(printable, cells)), font)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        lines, positions = [], Positions(text)
        y = round(self.gap * (style.space_above if piece.start else 0.5))
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.width)
            # A fallback font can make one line taller; the baselines stay evenly spaced.
            line.setPosition(QPointF(0, round(y + ascent) - line.ascent()))
            lines.append(_Line(layout, line, piece.start, positions, y, height))
            y += round(height) + self.gap
        layout.endLayout()
        piece.lines = lines
        return y

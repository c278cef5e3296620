"""What is drawn on a text, and how."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from abbrev_core.records import GOLD_STATUSES, Pair, Span, State, Step, edges, overlap
from abbrev_gui import theme
from abbrev_gui.tracks.patterns import fill_rounded, paint_dashes, paint_track
from abbrev_gui.tracks.typesetting import Typeset

_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Marks:
    pairs: Sequence[Pair] = ()
    current: Pair | None = None
    misses: Sequence[Span] = ()
    # Other uses of the current short form.
    tinted: Sequence[Span] = ()
    selection: Span | None = None
    # The edge of the current pair that the arrow keys move, as an index into `edges(current)`.
    edge: int | None = None
    # What a search has found, in text order.
    hits: Sequence[Span] = ()


def handle(typeset: Typeset, pair: Pair, edge: int) -> QLineF | None:
    offset, is_end = edges(pair)[edge], edge % 2
    for box in typeset.boxes((offset - is_end, offset - is_end + 1)):
        x = box.right() + 1 if is_end else box.left() - 1
        return QLineF(x, box.top() - 1, x, box.bottom() + 1)
    return None


def steps_within_edges(pair: Pair) -> list[Step]:
    """The alignment, in which all that the long form holds is part of the definition.

    The model would call a first word that gives no letter a leading gap, whatever the edges say.
    """
    return [
        replace(step, state="IG")
        if step.state == "LG" and any(overlap(step.long, span) for span in pair.long_spans)
        else step
        for step in pair.alignment
    ]


def is_punctuation(short: str, long: str) -> bool:
    """Whether a step only passes over a space, a hyphen, a bracket or the like."""
    return not short and not any(map(str.isalnum, long))


def runs(text: str, pair: Pair) -> Iterator[tuple[State | None, Span]]:
    """The stretches of track: one for each word, or for each part of it that has its own state."""
    merged: list[tuple[State | None, Span]] = []
    for step in steps_within_edges(pair):
        if is_punctuation(text[slice(*step.short)], text[slice(*step.long)]):
            continue
        if merged and merged[-1][0] == step.state and merged[-1][1][1] == step.long[0]:
            merged[-1] = step.state, (merged[-1][1][0], step.long[1])
        elif step.long[0] < step.long[1]:
            merged.append((step.state, step.long))
    for state, span in merged:
        yield from ((state, word.span()) for word in _WORD.finditer(text, *span))
    if not merged:
        yield from ((None, span) for span in pair.long_spans)


def _lanes(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """Pairs whose long forms overlap get a lane each."""
    lanes: list[list[Pair]] = []
    for pair in pairs:
        free = next((lane for lane in lanes if not _collides(pair.long_spans, lane)), None)
        if free is None:
            lanes.append(free := [])
        free.append(pair)
    return lanes


def _collides(spans: Sequence[Span], pairs: Iterable[Pair]) -> bool:
    return any(overlap(a, b) for pair in pairs for a in pair.long_spans for b in spans)


class MarkPainter:
    """Paints the lines between two heights, with their marks."""

    def __init__(self, painter: QPainter, typeset: Typeset, top: float, bottom: float) -> None:
        self._painter, self._typeset, self._heights = painter, typeset, (top, bottom)
        self._seen = typeset.span_between(top, bottom)
        self._look = theme.colours()

    def paint(self, text: str, marks: Marks) -> None:
        look, current = self._look, marks.current
        first, last = self._seen
        pairs = [p for p in marks.pairs if any(a < last and first < b for a, b in p.spans)]
        hits = slice(
            max(bisect_left(marks.hits, (first,)) - 1, 0), bisect_left(marks.hits, (last,))
        )
        self._fill([*marks.tinted, *(current.long_spans if current else ())], QColor(look.tint))
        for pair in pairs:
            if pair is not current:
                self._mark_short_form(pair)
        self._fill(marks.hits[hits], QColor(look.found))
        if marks.selection and marks.selection in marks.hits[hits]:
            self._outline(marks.selection, QPen(QColor(look.accent), 2))
        elif marks.selection:
            self._fill([marks.selection], theme.faded(look.accent, 0.3))
        self._write(look.text)
        if current:
            self._emphasise(current, marks.edge)
        self._draw_tracks(text, [p for p in pairs if p.status != "rejected" or p is current])
        for box in self._boxes(marks.misses):
            y = box.bottom() + 2
            paint_dashes(self._painter, QLineF(box.left(), y, box.right(), y))

    def _boxes(self, spans: Iterable[Span]) -> Iterator[QRectF]:
        first, last = self._seen
        for start, end in spans:
            if start < last and first < end:
                yield from self._typeset.boxes((max(start, first), min(end, last)))

    def _fill(self, spans: Iterable[Span], colour: QColor) -> None:
        for box in self._boxes(spans):
            fill_rounded(self._painter, box.adjusted(-1, -1, 1, 1), colour, 4)

    def _write(self, colour: str, within: QRectF | None = None) -> None:
        self._painter.save()
        self._painter.setPen(QColor(colour))
        if within:
            self._painter.setClipRect(within, Qt.ClipOperation.IntersectClip)
        heights = (within.center().y(),) * 2 if within else self._heights
        self._typeset.draw(self._painter, *heights)
        self._painter.restore()

    def _mark_short_form(self, pair: Pair) -> None:
        if pair.status in GOLD_STATUSES:
            self._fill([pair.short_span], theme.faded(theme.STATE_COLOURS["M"], 0.24))
        elif pair.status == "rejected":
            for box in self._boxes([pair.short_span]):
                self._strike(box, self._look.bad)
        else:
            self._outline(
                pair.short_span, QPen(QColor(self._look.accent), 1.2, Qt.PenStyle.DashLine)
            )

    def _outline(self, span: Span, pen: QPen) -> None:
        self._painter.setPen(pen)
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in self._boxes([span]):
            self._painter.drawRoundedRect(box.adjusted(-1, -1, 1, 1), 4, 4)

    def _strike(self, box: QRectF, colour: str) -> None:
        self._painter.setPen(QPen(QColor(colour), 1.6))
        self._painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))

    def _emphasise(self, pair: Pair, active_edge: int | None) -> None:
        painter, look = self._painter, self._look
        self._fill([pair.short_span], QColor(look.accent))
        for box in self._boxes([pair.short_span]):
            self._write(look.on_accent, box)
            if pair.status == "rejected":
                self._strike(box, look.on_accent)
        if active_edge is not None and (line := handle(self._typeset, pair, active_edge)):
            painter.setPen(QPen(QColor(look.accent), 2))
            painter.setBrush(QColor(look.accent))
            painter.drawLine(line)
            painter.drawEllipse(line.p1() - QPointF(0, 2), 2.2, 2.2)

    def _draw_tracks(self, text: str, pairs: list[Pair]) -> None:
        lanes = _lanes(pairs)
        pitch = self._typeset.gap / max(len(lanes), 2)
        for number, lane in enumerate(lanes):
            for pair in lane:
                others = [span for other in lane if other is not pair for span in other.spans]
                for state, span in runs(text, pair):
                    # A leading gap is no part of the long form, and gives way to another pair.
                    if state == "LG" and any(overlap(span, other) for other in others):
                        continue
                    for box in self._boxes([span]):
                        top = round(box.bottom() + 1 + number * pitch)
                        track = QRectF(box.left(), top, box.width(), round(max(pitch * 0.8, 2)))
                        paint_track(self._painter, track, state)

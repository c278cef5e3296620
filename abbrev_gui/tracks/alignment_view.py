"""One alignment, large: each letter of the short form tied to its source."""

from dataclasses import dataclass, replace
from itertools import groupby

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from abbrev_core.records import Pair, State
from abbrev_core.wording import counted
from abbrev_gui import theme
from abbrev_gui.tracks.marks import is_punctuation, steps_within_edges
from abbrev_gui.tracks.patterns import STATE_NAMES, fill_rounded, paint_track
from abbrev_gui.tracks.positions import printable
from abbrev_gui.widgets.basics import as_tooltip, one_line

_CENTRE = Qt.AlignmentFlag.AlignCenter
_SCALES = (1.5, 1.3, 1.1, 1.0)
_SCALE_WITH_ROOM = 1.1
_LEADING_WORDS, _GAP_LETTERS = 3, 6
_SPACE = 3
# From the top of a row, in line heights.
_CHIP, _WORD_TOP, _WORD, _TRACK_TOP, _TRACK, _STATE_TOP, _ROW = 1.2, 1.6, 1.35, 3.1, 0.3, 3.4, 4.2
_LABEL_WIDTH = 2.8


@dataclass(frozen=True)
class Cell:
    # None for a long form that does not align.
    state: State | None
    op: str
    short: str
    long: str

    @property
    def is_punctuation(self) -> bool:
        return bool(self.state) and is_punctuation(self.short, self.long)


def cells_of(text: str, pair: Pair) -> list[Cell]:
    if not pair.alignment:
        words = pair.long_form.split()
        return [Cell(None, "", "" if n else pair.short_form, w) for n, w in enumerate(words)]
    cells: list[Cell] = []
    end = None
    for step in steps_within_edges(pair):
        cell = Cell(step.state, step.op, text[slice(*step.short)], text[slice(*step.long)].strip())
        if not (cell.short.strip() or cell.long):
            continue
        joins = end == step.long[0] and not cell.short and cell.long.isalnum()
        if joins and replace(cells[-1], long="") == replace(cell, long=""):
            cell = replace(cell, long=cells.pop().long + cell.long)
        cells.append(cell)
        end = step.long[1]
    inside = min(pair.long_spans)[0]
    outside = sum(bool(text[slice(*s.long)].strip()) for s in pair.alignment if s.long[0] < inside)
    leading = next((n for n, cell in enumerate(cells) if cell.state != "LG" or cell.short), 0)
    return cells[max(min(leading, outside) - _LEADING_WORDS, 0) :]


def condensed(cells: list[Cell]) -> list[Cell]:
    """Each run that gives nothing to the short form as one short cell, which names the whole."""
    result: list[Cell] = []
    for is_gap, run in groupby(cells, lambda cell: bool(cell.state and not cell.short)):
        parts = list(run)
        if not is_gap or len(parts) == 1:
            result += parts
            continue
        whole = "".join(
            " " * (before.long[-1:] + part.long[:1]).isalnum() + part.long
            for before, part in zip([Cell(None, "", "", ""), *parts], parts, strict=False)
        ).strip()
        state = next((part.state for part in parts if part.state != "M"), parts[0].state)
        shown = whole if len(whole) <= _GAP_LETTERS + 1 else f"{whole[:_GAP_LETTERS]}…"
        result.append(Cell(state, whole, "", shown))
    return result


def summary_of(text: str, pair: Pair) -> str:
    if not pair.alignment:
        return "No alignment; it can still be gold"
    cells = cells_of(text, pair)
    matched = sum(len(cell.short) for cell in cells if cell.state == "M")
    skipped = sum(cell.state == "IG" and cell.long.isalnum() for cell in cells)
    unmatched = sum(c.isalnum() for cell in cells if cell.state != "M" for c in cell.short)
    parts = [f"{matched} matched"]
    parts += [f"{counted(skipped, 'word')} skipped"] if skipped else []
    parts += [f"{unmatched} with no source"] if unmatched else []
    return ", ".join(parts)


class AlignmentView(QAbstractScrollArea):
    """A long alignment is set smaller, then with its gaps shortened, and then in several rows."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Alignment")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cells: list[Cell] = []
        self._whole: list[Cell] = []
        self._boxes: list[QRectF] = []
        self._advice, self._scale, self._unit = "", _SCALES[0], 0.0
        self._make_room()

    def _make_room(self) -> None:
        self.setMinimumHeight(round(_ROW * QFontMetricsF(theme.font(_SCALE_WITH_ROOM)).height()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.minimumHeight():
            self._make_room()
            self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(400, self.minimumHeight())

    def show_pair(self, text: str, pair: Pair | None, advice: str = "") -> None:
        """`advice` is shown where there is no pair."""
        self._whole, self._advice = cells_of(text, pair) if pair else [], advice
        ties = (f"{cell.short} from {cell.long}" for cell in self._whole if cell.short)
        self.setAccessibleDescription(", ".join(ties) or advice)
        self._arrange()

    def _arrange(self) -> None:
        settings = [(scale, self._whole) for scale in _SCALES]
        settings.append((_SCALES[-1], condensed(self._whole)))
        for setting in settings:
            self._scale, self.cells = setting
            self._boxes = self._flow()
            height = self._boxes[-1].bottom() if self._boxes else 0
            if height <= self.height() + 1:
                break
        bar = self.verticalScrollBar()
        bar.setRange(0, max(round(height) - self.viewport().height() - 1, 0))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(round(self._unit))
        self.viewport().update()

    def _flow(self) -> list[QRectF]:
        words = QFontMetricsF(theme.font(self._scale))
        chips = QFontMetricsF(theme.font(self._scale, bold=True))
        unit = self._unit = words.height()
        right = self.width() - self.verticalScrollBar().sizeHint().width()
        boxes: list[QRectF] = []
        left = _LABEL_WIDTH * unit
        x, y = left, 0.0
        for cell in self.cells:
            widest = max(words.horizontalAdvance(cell.long), chips.horizontalAdvance(cell.short))
            padded = widest + 2 if cell.is_punctuation else max(widest + 0.6 * unit, _CHIP * unit)
            width = min(padded, right - left)
            if boxes and x + width > right:
                x, y = left, y + _ROW * unit
            boxes.append(QRectF(x, y, width, _ROW * unit))
            x += width + _SPACE
        return boxes

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.colours()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), look.surface)
            painter.setPen(QColor(look.muted))
            if not self.cells:
                flags = _CENTRE | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(30, 0, -30, 0), flags, self._advice
                )
            painter.translate(0, -self.verticalScrollBar().value())
            painter.setFont(theme.font(0.9))
            for top in {box.top() for box in self._boxes}:
                names = QRectF(0, top, _LABEL_WIDTH * self._unit, 0)
                bands = ("Short", 0, _CHIP), ("Long", _WORD_TOP, _WORD), ("State", _TRACK_TOP, 1.1)
                for name, start, height in bands:
                    place = self._band(names, start, height)
                    painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, name)
            for cell, box in zip(self.cells, self._boxes, strict=True):
                self._paint_cell(painter, cell, box)

    def _band(self, box: QRectF, top: float, height: float) -> QRectF:
        return QRectF(box.left(), box.top() + top * self._unit, box.width(), height * self._unit)

    def _paint_cell(self, painter: QPainter, cell: Cell, box: QRectF) -> None:
        look, word = theme.colours(), self._band(box, _WORD_TOP, _WORD)
        if cell.is_punctuation:
            painter.setPen(QColor(look.muted))
            painter.setFont(theme.font(self._scale))
            painter.drawText(word, _CENTRE, printable(cell.long))
            return
        fill_rounded(painter, word, theme.faded(theme.STATE_COLOURS[cell.state or "LG"], 0.15), 5)
        paint_track(painter, self._band(box, _TRACK_TOP, _TRACK), cell.state)
        painter.setPen(QColor(look.text))
        painter.setFont(theme.font(0.68 * self._scale, bold=True))
        painter.drawText(self._band(box, _STATE_TOP, 0.8), _CENTRE, cell.state or "")

        painter.setFont(theme.font(self._scale))
        metrics = QFontMetricsF(painter.font())
        shown = metrics.elidedText(printable(cell.long), Qt.TextElideMode.ElideMiddle, word.width())
        literal = cell.state == "M" and shown.casefold().startswith(cell.short.casefold())
        source = shown[: len(cell.short)] if literal else shown if cell.state == "M" else ""
        source = source if cell.short else ""
        left = word.center().x() - metrics.horizontalAdvance(shown) / 2
        baseline = word.center().y() + (metrics.ascent() - metrics.descent()) / 2
        source_width = metrics.horizontalAdvance(source)
        painter.setPen(QColor(look.muted if cell.state == "LG" else look.text))
        painter.drawText(QPointF(left + source_width, baseline), shown[len(source) :])
        painter.setPen(QPen(QColor(look.accent), 1.5))
        painter.drawText(QPointF(left, baseline), source)
        if source:
            x = left + source_width / 2
            painter.drawLine(QLineF(x, box.top() + _CHIP * self._unit, x, word.top() + 4))
        if cell.short.strip():
            self._paint_chip(painter, cell, box, left + source_width / 2 if source else None)

    def _paint_chip(self, painter: QPainter, cell: Cell, box: QRectF, tie: float | None) -> None:
        look, chip = theme.colours(), self._band(box, 0, _CHIP)
        painter.setFont(theme.font(self._scale, bold=True))
        short = one_line(printable(cell.short))
        needed = QFontMetricsF(painter.font()).horizontalAdvance(short) + 0.5 * self._unit
        chip.setWidth(min(max(needed, chip.height()), box.width()))
        centre = box.center().x() if tie is None else tie
        chip.moveLeft(min(max(centre - chip.width() / 2, box.left()), box.right() - chip.width()))
        sourced = tie is not None or cell.state is None
        fill_rounded(painter, chip, QColor(look.accent if sourced else look.tint), 5)
        painter.setPen(QColor(look.on_accent if sourced else look.accent))
        painter.drawText(chip, _CENTRE, short)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        from abbrev_core.extraction import OPERATION_DESCRIPTIONS

        point = QPointF(event.x(), event.y() + self.verticalScrollBar().value())
        tips = (
            f"{STATE_NAMES[cell.state]}: {OPERATION_DESCRIPTIONS.get(cell.op, cell.op)}"
            for cell, box in zip(self.cells, self._boxes, strict=True)
            if cell.state and box.contains(point)
        )
        QToolTip.showText(event.globalPos(), as_tooltip(next(tips, "")), self)
        return True

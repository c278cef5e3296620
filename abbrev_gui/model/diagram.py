"""The HMM's states, and the learned probability of each transition."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from abbrev_core.extraction.tables.operations import STATES
from abbrev_gui import theme
from abbrev_gui.tracks.patterns import STATE_NAMES, paint_track

# It is drawn in these units, and scaled to fit.
_WIDTH, _HEIGHT, _RADIUS = 470, 300, 33
_PLACES = {
    "start": (36, 190),
    "LG": (130, 100),
    "M": (262, 190),
    "IG": (362, 100),
    "end": (434, 226),
}
_BENDS = {("M", "IG"): 30, ("IG", "M"): 30}


def probability(value: float) -> str:
    return "–" if not value else "<0.001" if value < 0.0005 else f"{value:.3f}"


class StateDiagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("State diagram")
        self.setMinimumSize(300, 190)
        self.transitions: dict[tuple[str, str], float] = {}

    def show_transitions(self, table: np.ndarray) -> None:
        self.transitions = {
            (source, target): value
            for source, values in zip((*STATES, "start"), table.tolist(), strict=True)
            for target, value in zip((*STATES, "end"), values, strict=True)
            if value
        }
        words = (f"{a} to {b} {probability(p)}" for (a, b), p in self.transitions.items())
        self.setAccessibleDescription(", ".join(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT, 1.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.rect().center())
            painter.scale(scale, scale)
            painter.translate(-_WIDTH / 2, -_HEIGHT / 2)
            for (source, target), value in self.transitions.items():
                path = _loop(source) if source == target else _arc(source, target)
                _paint_arrow(painter, path, value)
            for name in _PLACES:
                _paint_node(painter, name)


def _towards(name: str, point: QPointF) -> QPointF:
    line = QLineF(QPointF(*_PLACES[name]), point)
    line.setLength(_RADIUS + 3 if name in STATES else 26)
    return line.p2()


def _arc(source: str, target: str) -> QPainterPath:
    line = QLineF(QPointF(*_PLACES[source]), QPointF(*_PLACES[target]))
    side = line.normalVector().unitVector()
    control = line.center() + QPointF(side.dx(), side.dy()) * _BENDS.get((source, target), 0)
    path = QPainterPath(_towards(source, control))
    path.quadTo(control, _towards(target, control))
    return path


def _loop(name: str) -> QPainterPath:
    centre, rise = QPointF(*_PLACES[name]), 85 if name == "M" else -85
    left, right = centre + QPointF(-42, rise), centre + QPointF(42, rise)
    path = QPainterPath(_towards(name, left))
    path.cubicTo(left, right, _towards(name, right))
    return path


def _write(painter: QPainter, centre: QPointF, text: str, size: int, *, bold: bool = False) -> None:
    font = theme.font(bold=bold)
    font.setPixelSize(size)
    painter.setFont(font)
    painter.setPen(QColor(theme.colours().text))
    box = QRectF(0, 0, 80, 20)
    box.moveCenter(centre)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_arrow(painter: QPainter, path: QPainterPath, value: float) -> None:
    look = theme.colours()
    pen = QPen(QColor(look.muted), 1 + 2 * value, c=Qt.PenCapStyle.RoundCap)
    painter.strokePath(path, pen)
    painter.setPen(pen)
    for turn in (155, 205):
        barb = QLineF.fromPolar(9, path.angleAtPercent(0.98) + turn)
        painter.drawLine(barb.translated(path.pointAtPercent(1)))
    middle = path.pointAtPercent(0.5)
    painter.fillRect(QRectF(middle.x() - 21, middle.y() - 8, 42, 16), QColor(look.surface))
    _write(painter, middle, probability(value), 13)


def _paint_node(painter: QPainter, name: str) -> None:
    centre = QPointF(*_PLACES[name])
    state = next((state for state in STATES if state == name), None)
    if state is None:
        _write(painter, centre, name, 14)
        return
    painter.setPen(QPen(QColor(theme.STATE_COLOURS[state]), 2))
    painter.setBrush(theme.faded(theme.STATE_COLOURS[state], 0.12))
    painter.drawEllipse(centre, _RADIUS, _RADIUS)
    _write(painter, centre + QPointF(0, -14), name, 15, bold=True)
    _write(painter, centre + QPointF(0, 2), STATE_NAMES[state], 10)
    paint_track(painter, QRectF(centre.x() - 15, centre.y() + 13, 30, 6), state)

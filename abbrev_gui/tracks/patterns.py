"""The track of each state. A pattern goes with each colour, which is never the only sign."""

from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from abbrev_core.records import State
from abbrev_gui import theme

STATE_NAMES: dict[State, str] = {"LG": "leading gap", "M": "match", "IG": "inner gap"}
_TILE, _FINENESS = 5, 4


@cache
def _brush(state: State) -> QBrush:
    colour = theme.STATE_COLOURS[state]
    if state == "M":
        return QBrush(QColor(colour))
    tile = QImage(_TILE * _FINENESS, _TILE * _FINENESS, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(theme.faded(colour, 0.3 if state == "LG" else 1))
    with QPainter(tile) as painter:
        painter.scale(_FINENESS, _FINENESS)
        if state == "LG":
            painter.setPen(QPen(QColor(colour), 1.4))
            for shift in (-_TILE, 0, _TILE):
                painter.drawLine(QLineF(shift, _TILE, shift + _TILE, 0))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor("#FFF3D6"))
            painter.drawEllipse(QPointF(_TILE / 2, _TILE / 2), 1.3, 1.3)
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(1 / _FINENESS, 1 / _FINENESS))
    return brush


def fill_rounded(painter: QPainter, box: QRectF, fill: QBrush | QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def paint_track(painter: QPainter, box: QRectF, state: State | None) -> None:
    """With no state, the track is an outline: the long form is there, but does not align."""
    if state is None:
        painter.setPen(QPen(QColor(theme.colours().muted), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)
    else:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setBrushOrigin(box.topLeft())
        fill_rounded(painter, box, _brush(state), 2)


def paint_dashes(painter: QPainter, line: QLineF) -> None:
    pen = QPen(QColor(theme.colours().muted), 1.6, c=Qt.PenCapStyle.FlatCap)
    pen.setDashPattern([2.5, 1.5])
    painter.setPen(pen)
    painter.drawLine(line)

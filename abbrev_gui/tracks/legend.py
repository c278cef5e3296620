"""What the tracks mean."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from abbrev_core.records import State
from abbrev_gui.tracks.patterns import STATE_NAMES, paint_dashes, paint_track
from abbrev_gui.widgets.basics import label, row


class _Swatch(QWidget):
    def __init__(self, state: State | None) -> None:
        super().__init__()
        self._state = state
        self.setFixedSize(18, 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._state:
                paint_track(painter, QRectF(self.rect()), self._state)
            else:
                paint_dashes(painter, QLineF(0, 4, self.width(), 4))


class Legend(QWidget):
    def __init__(self, *, misses: bool = False) -> None:
        super().__init__()
        entries: list[tuple[State | None, str]] = [
            (state, f"{state} {name}") for state, name in STATE_NAMES.items()
        ]
        if misses:
            entries.append((None, "possible miss"))
        parts = [row(_Swatch(state), label(name, "small"), spacing=5) for state, name in entries]
        self.setLayout(row(*parts, None, spacing=12))

"""Places in documents, each with the words around it and, if wanted, a tick."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from abbrev_core.records import Span
from abbrev_gui import theme
from abbrev_gui.tracks import excerpts
from abbrev_gui.tracks.excerpts import Excerpt
from abbrev_gui.tracks.patterns import fill_rounded
from abbrev_gui.widgets.basics import one_line
from abbrev_gui.widgets.table import ROOT, Index

_PAD, _BOX, _TICK_WIDTH = 6, 16, 24
_TEXT_SCALE = 0.92


class InContext(NamedTuple):
    """What the list shows of a place."""

    title: str
    text: str
    # The words in question.
    spans: Sequence[Span]
    # A word or two at the right of the title, such as the place's status.
    aside: str = ""


def title_of(text: str) -> str:
    return one_line(text[:200].strip().partition("\n")[0])


class PlaceList(QListView):
    """A place is any hashable value. It is described only when it comes into sight."""

    ticks_changed = Signal()
    # Carries the place, after Enter or a double click in a list without ticks.
    opened = Signal(object)

    def __init__(self, name: str, lines: int = 1) -> None:
        super().__init__()
        # The lines of text that each place gets below its title.
        self.lines = lines
        self.places: Sequence[Any] = ()
        self.unticked: set[Any] | None = None
        self.describe: Callable[[Any], InContext] = lambda place: place
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setProperty("role", "bare")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))

    def show_places(
        self,
        places: Sequence[Any],
        describe: Callable[[Any], InContext],
        unticked: set[Any] | None = None,
    ) -> None:
        """With `unticked` the places have ticks, and Space or a click changes that very set."""
        number = self.currentIndex().row() if places == self.places else 0
        self._model.beginResetModel()
        self.places, self.describe, self.unticked = places, describe, unticked
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(max(number, 0)))

    @property
    def current(self) -> Any:
        """The place with the cursor, or None."""
        number = self.currentIndex().row()
        return self.places[number] if number >= 0 else None

    @property
    def ticked(self) -> list[Any]:
        return [place for place in self.places if place not in (self.unticked or ())]

    def excerpt(self, shown: InContext) -> Excerpt:
        """As many words around the place as there is room for."""
        letter = QFontMetricsF(theme.font(_TEXT_SCALE)).averageCharWidth()
        letters = int(0.85 * self.lines * (self.viewport().width() - _TICK_WIDTH) / letter)
        start, end = min(shown.spans, default=(0, 0))[0], max(shown.spans, default=(0, 0))[1]
        spare = letters - (end - start) - 4
        return excerpts.around(shown.text, (start, end), spare // 2, max(spare // 2, 1))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        has_ticks = self.unticked is not None
        if self.places and has_ticks and event.key() == Qt.Key.Key_Space:
            self._toggle({self.current})
        elif self.places and not has_ticks and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self.current)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.unticked is None:
            super().mousePressEvent(event)
        elif (number := self.indexAt(event.position().toPoint()).row()) >= 0:
            self._toggle({self.places[number]})

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.unticked is not None:
            self.mousePressEvent(event)
        elif self.indexAt(event.position().toPoint()).isValid():
            self.opened.emit(self.current)

    def _toggle(self, places: set[Any]) -> None:
        if self.unticked is not None:
            self.unticked ^= places
            self.viewport().update()
            self.ticks_changed.emit()


class _Model(QAbstractListModel):
    def __init__(self, view: PlaceList) -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._view.places)

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        view = self._view
        shown = view.describe(place := view.places[index.row()])
        tick = "" if view.unticked is None else "not ticked" if place in view.unticked else "ticked"
        heading = ", ".join(filter(None, (shown.title, shown.aside, tick)))
        return f"{heading}: {view.excerpt(shown).words}"


class _Painter(QStyledItemDelegate):
    def __init__(self, view: PlaceList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, round(QFontMetricsF(theme.font()).height() * (1 + self._view.lines) + 14))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, look, metrics = self._view, theme.colours(), QFontMetricsF(theme.font())
        whole, place = QRectF(view.visualRect(index)), view.places[index.row()]
        shown, is_ticked = view.describe(place), place not in (view.unticked or ())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index == view.currentIndex() and (view.hasFocus() or view.unticked is None):
            fill_rounded(painter, whole.adjusted(0, 0, 0, -3), QColor(look.tint), 6)
        room = whole.adjusted(_PAD, 4, -_PAD, 0)
        if view.unticked is not None:
            top = room.top() + (metrics.height() - _BOX) / 2
            _paint_tick(painter, QRectF(room.left(), top, _BOX, _BOX), is_ticked)
            room.setLeft(room.left() + _TICK_WIDTH)
        painter.setFont(theme.font())
        painter.setPen(QColor(look.muted))
        painter.drawText(room, Qt.AlignmentFlag.AlignRight, shown.aside)
        width = room.width() - (metrics.horizontalAdvance(shown.aside) + 8 if shown.aside else 0)
        painter.setPen(QColor(look.text if is_ticked else look.muted))
        title = metrics.elidedText(one_line(shown.title), Qt.TextElideMode.ElideRight, width)
        painter.drawText(QPointF(room.left(), room.top() + metrics.ascent()), title)
        painter.setPen(QColor(look.muted))
        layout = _marked(view.excerpt(shown), shown.spans)
        layout.beginLayout()
        for number in range(view.lines):
            if (line := layout.createLine()).isValid():
                line.setLineWidth(room.width())
                line.setPosition(QPointF(0, number * metrics.height()))
        layout.endLayout()
        layout.draw(painter, QPointF(room.left(), room.top() + 2 + metrics.height()))


def _paint_tick(painter: QPainter, box: QRectF, is_ticked: bool) -> None:
    look = theme.colours()
    painter.setPen(QPen(QColor(look.accent if is_ticked else look.muted), 1))
    painter.setBrush(QColor(look.accent if is_ticked else look.surface))
    painter.drawRoundedRect(box, 3, 3)
    if is_ticked:
        painter.setPen(QPen(QColor(look.on_accent), 1.8))
        corners = QPointF(4, 8.5), QPointF(7, 11.5), QPointF(12, 4.5)
        painter.drawPolyline([box.topLeft() + corner for corner in corners])


def _marked(excerpt: Excerpt, spans: Sequence[Span]) -> QTextLayout:
    """The excerpt, with the words in question darker and heavier than the rest."""
    layout, ranges = QTextLayout(excerpt.words, theme.font(_TEXT_SCALE)), []
    for span in spans:
        # Qt counts in UTF-16 units.
        start, end = (
            len(excerpt.words[: excerpt.index(at)].encode("utf-16-le")) // 2 for at in span
        )
        marked, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setForeground(QColor(theme.colours().text))
        look.setFontWeight(QFont.Weight.DemiBold)
        marked.start, marked.length, marked.format = start, end - start, look
        ranges.append(marked)
    layout.setFormats(ranges)
    return layout

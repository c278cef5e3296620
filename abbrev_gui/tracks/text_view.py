"""A text with its pairs and their tracks. It reports what the mouse does, and edits nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from abbrev_core.records import Span
from abbrev_gui import theme
from abbrev_gui.tracks.marks import MarkPainter, Marks, edges, handle
from abbrev_gui.tracks.typesetting import Typeset
from abbrev_gui.widgets.basics import as_tooltip

_MARGIN, _GRIP = 6, 4
_TEXT_SCALE = 1.15
_DESCRIBED = 2000


class TextView(QAbstractScrollArea):
    # The offset of the character, or -1 beside the text.
    clicked = Signal(int)
    # Start and end of what is being dragged over, and whether it is meant to the character.
    selected = Signal(int, int, bool)
    # An edge of the current pair, where it is held, whether to the character, whether let go.
    edge_dragged = Signal(int, int, bool, bool)

    def __init__(self, name: str = "Abstract", *, title: bool = True) -> None:
        """With `title`, a short first line is set as one."""
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        self.text, self.marks = "", Marks()
        # Gives the tooltip for the character at an offset.
        self.explain: Callable[[int], str] = lambda offset: ""
        self._title, self._zoom = title, 1.0
        self._typeset: Typeset | None = None
        self._in_view: Span | None = None
        self._pressed: QPointF | None = None
        self._grabbed: int | None = None
        self._dragging = False

    def show_text(self, text: str, marks: Marks) -> None:
        self.marks = marks
        if text != self.text:
            self.text, self._in_view = text, None
            self.setAccessibleDescription(text[:_DESCRIBED])
            self._set_again()
            self.verticalScrollBar().setValue(0)
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        """Set this text larger or smaller than the others."""
        self._zoom = zoom
        self._set_again()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.text:
            self._set_again()

    def scroll_to(self, span: Span) -> None:
        """Bring a span into view, and keep it there if the view changes its size."""
        self._in_view = span
        if not self._typeset or not (boxes := list(self._typeset.boxes(span))):
            return
        bar, height, gap = self.verticalScrollBar(), self.viewport().height(), self._typeset.gap
        top, bottom = boxes[0].top() - gap / 3, boxes[-1].bottom() + gap
        if top < bar.value() or bottom > bar.value() + height:
            bar.setValue(round(min(top, (top + bottom - height) / 2)))

    def point_of(self, offset: int, across: float = 0.5) -> QPoint:
        """Where in the viewport a character is; `across` runs from its left edge to its right."""
        assert self._typeset
        box = next(self._typeset.boxes((offset, offset + 1)))
        inside = QPointF(box.left() + across * box.width(), box.center().y())
        return (inside + self._origin()).toPoint()

    def _origin(self) -> QPointF:
        return QPointF(_MARGIN, -self.verticalScrollBar().value())

    def _text_width(self) -> int:
        # Room for the scroll bar is always left, so that its coming and going moves no word.
        return max(self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN, 50)

    def _set_again(self) -> None:
        font = theme.font(_TEXT_SCALE * self._zoom)
        self._typeset = Typeset(self.text, font, self._text_width(), title=self._title)
        self._fit_scroll_bar()
        self.viewport().update()

    def _fit_scroll_bar(self) -> None:
        assert self._typeset
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(round(self._typeset.height) - height, 0))
        bar.setSingleStep(round(self._typeset.gap))
        bar.setPageStep(max(height - round(3 * self._typeset.gap), 1))
        if self._in_view:
            self.scroll_to(self._in_view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._typeset and self._typeset.width == self._text_width():
            self._fit_scroll_bar()
        else:
            self._set_again()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colours().surface)
            if self._typeset:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(self._origin())
                top = self.verticalScrollBar().value()
                bottom = top + self.viewport().height()
                MarkPainter(painter, self._typeset, top, bottom).paint(self.text, self.marks)

    def _edge_at(self, point: QPointF) -> int | None:
        pair = self.marks.current
        if pair and self._typeset and self.marks.edge is not None:
            for edge in range(len(edges(pair))):
                line = handle(self._typeset, pair, edge)
                level = line and line.y1() - 2 * _GRIP <= point.y() <= line.y2()
                if line and level and abs(line.x1() - point.x()) <= _GRIP:
                    return edge
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position() - self._origin()
            self._grabbed, self._dragging, self._in_view = self._edge_at(self._pressed), False, None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            on_edge = self._edge_at(event.position() - self._origin()) is not None
            shapes = Qt.CursorShape
            self.viewport().setCursor(shapes.SizeHorCursor if on_edge else shapes.IBeamCursor)
            return
        bar, y = self.verticalScrollBar(), round(event.position().y())
        bar.setValue(bar.value() + min(y, 0) + max(y - self.viewport().height(), 0))
        self._drag(event, finished=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and self._typeset:
            self._drag(event, finished=True)
            if not self._dragging:
                character = self._typeset.character_at(self._pressed)
                self.clicked.emit(-1 if character is None else character)
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position() - self._origin()
        if self._typeset and (character := self._typeset.character_at(point)) is not None:
            self.selected.emit(character, character + 1, False)

    def _drag(self, event: QMouseEvent, *, finished: bool) -> None:
        assert self._pressed is not None and self._typeset
        point = event.position() - self._origin()
        distance = (point - self._pressed).manhattanLength()
        self._dragging |= distance >= QApplication.startDragDistance() / 2
        if not self._dragging:
            return
        exact = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        offset = self._typeset.offset_at(point)
        if self._grabbed is None:
            self.selected.emit(*sorted((self._typeset.offset_at(self._pressed), offset)), exact)
        else:
            self.edge_dragged.emit(self._grabbed, offset, exact, finished)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._typeset:
            character = self._typeset.character_at(QPointF(event.pos()) - self._origin())
            tip = "" if character is None else self.explain(character)
            QToolTip.showText(event.globalPos(), as_tooltip(tip), self)
            return True
        return super().viewportEvent(event)

"""A text with its pairs and their tracks. It reports what the mouse does, and edits nothing."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from abbrev_core.records import Block, Span, edges
from abbrev_gui import theme
from abbrev_gui.tracks.marks import MarkPainter, Marks, handle
from abbrev_gui.tracks.typesetting import Typeset
from abbrev_gui.widgets.basics import as_tooltip

_MARGIN, _GRIP = 6, 4
_TEXT_SCALE, _PAGE_SCALE = 1.0, 0.8
# In characters: what a screen reader is given, and how much of a span is brought into view.
_DESCRIBED = _MOST_IN_VIEW = 2000


class TextView(QAbstractScrollArea):
    # The offset of the character, or -1 beside the text.
    clicked = Signal(int)
    # Start and end of what is being dragged over, and whether it is meant to the character.
    selected = Signal(int, int, bool)
    # An edge of the current pair, where it is held, and whether to the character.
    edge_dragged = Signal(int, int, bool)
    # Another part of the text may be in view.
    scrolled = Signal()

    def __init__(self, name: str = "Document", *, title: bool = True) -> None:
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
        self._dragging = self._scrolling = self._has_pages = False
        self._blocks: Sequence[Block] = ()
        self.verticalScrollBar().sliderPressed.connect(self._let_go)

    def show_text(self, text: str, marks: Marks, blocks: Sequence[Block] = ()) -> None:
        self.marks = marks
        if text != self.text or len(blocks) != len(self._blocks):
            self.text, self._blocks, self._in_view, self._typeset = text, blocks, None, None
            self._has_pages = any(block.page is not None for block in blocks)
            self.setAccessibleDescription(text[:_DESCRIBED])
            self._set_again()
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        """Set this text larger or smaller than the others."""
        self._zoom = zoom
        self._set_again()

    @property
    def visible_span(self) -> Span:
        return self._typeset.span_between(*self._heights()) if self._typeset else (0, 0)

    def scroll_to(self, span: Span) -> None:
        """Bring a span into view, and keep it there if the view changes its size."""
        self._in_view = span
        if not self._typeset:
            return
        if boxes := list(self._typeset.boxes((span[0], min(span[1], span[0] + _MOST_IN_VIEW)))):
            (first, last), gap = self._heights(), self._typeset.gap
            top, bottom = boxes[0].top() - gap / 2, boxes[-1].bottom() + gap
            if top < first or bottom > last:
                centred = min(top, (top + bottom + first - last) / 2)
                on_first_screen = bottom - self._typeset.top <= last - first
                self._scroll(span[0], self._typeset.top if on_first_screen else centred)

    def put_at_top(self, offset: int) -> None:
        self._in_view = None
        if self._typeset and (box := next(self._typeset.boxes((offset, offset + 80)), None)):
            self._scroll(offset, box.top() - self._typeset.gap / 2)

    def scroll_pages(self, direction: int) -> None:
        self._in_view = None
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep())

    def point_of(self, offset: int, across: float = 0.5) -> QPoint:
        """Where in the viewport a character is; `across` runs from its left edge to its right."""
        assert self._typeset
        box = next(self._typeset.boxes((offset, offset + 1)))
        inside = QPointF(box.left() + across * box.width(), box.center().y())
        return (inside + self._origin()).toPoint()

    def _origin(self) -> QPointF:
        return QPointF(_MARGIN, -self.verticalScrollBar().value())

    def _heights(self) -> tuple[int, int]:
        top = self.verticalScrollBar().value()
        return top, top + self.viewport().height()

    def _text_width(self) -> int:
        # Room for the scroll bar is always left, so that its coming and going moves no word.
        beside = self.verticalScrollBar().sizeHint().width() + 2 * _MARGIN
        if self._has_pages:
            beside += QFontMetrics(theme.font(_PAGE_SCALE)).horizontalAdvance(" p. 999")
        return max(self.width() - beside, 50)

    def _set_again(self) -> None:
        """Break the text into lines anew, and keep the first line that was in view."""
        bar = self.verticalScrollBar()
        first = self.visible_span[0] if bar.value() > bar.minimum() and not self._in_view else 0
        font, width = theme.font(_TEXT_SCALE * self._zoom), self._text_width()
        self._typeset = Typeset(self.text, font, width, title=self._title, blocks=self._blocks)
        box = next(self._typeset.boxes((first, first + 80)), None) if first else None
        self._scroll(first, box.top() - self._typeset.gap / 2 if box else 0)
        if self._in_view:
            self.scroll_to(self._in_view)

    def _scroll(self, held: int, top: float) -> None:
        """Show the text from a height that was measured from the character at `held`."""
        assert self._typeset
        self._typeset.hold(held)
        self._typeset.set_between(top, top + self.viewport().height())
        self._scrolling = True
        self._fit_scroll_bar()
        self.verticalScrollBar().setValue(round(top))
        self._scrolling = False
        self._follow_scroll_bar()

    def _fit_scroll_bar(self) -> None:
        typeset, bar, height = self._typeset, self.verticalScrollBar(), self.viewport().height()
        assert typeset
        bar.setRange(typeset.top, max(typeset.height - height, typeset.top))
        bar.setSingleStep(typeset.line_pitch)
        bar.setPageStep(max(height - 2 * typeset.line_pitch, 1))

    def _follow_scroll_bar(self) -> None:
        if self._typeset and not self._scrolling:
            self._typeset.set_between(*self._heights())
            self._fit_scroll_bar()
            self.viewport().update()
            self.scrolled.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._follow_scroll_bar()

    def _let_go(self) -> None:
        """The curator scrolls, so nothing is kept in view any longer."""
        self._in_view = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._let_go()
        super().wheelEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.text:
            self._set_again()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._typeset or self._typeset.width != self._text_width():
            self._set_again()
            return
        self._follow_scroll_bar()
        if self._in_view:
            self.scroll_to(self._in_view)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colours().surface)
            if not (typeset := self._typeset):
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self._origin())
            MarkPainter(painter, typeset, *self._heights()).paint(self.text, self.marks)
            painter.setFont(theme.font(_PAGE_SCALE))
            painter.setPen(QColor(theme.colours().muted))
            for page, top in typeset.pages_between(*self._heights()):
                baseline = top + typeset.line_pitch / 2
                painter.drawText(QPointF(typeset.width + _MARGIN, baseline), f"p. {page}")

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
        self._drag(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and self._typeset:
            self._drag(event)
            if not self._dragging:
                character = self._typeset.character_at(self._pressed)
                self.clicked.emit(-1 if character is None else character)
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position() - self._origin()
        if self._typeset and (character := self._typeset.character_at(point)) is not None:
            self.selected.emit(character, character + 1, False)

    def _drag(self, event: QMouseEvent) -> None:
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
            self.edge_dragged.emit(self._grabbed, offset, exact)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._typeset:
            character = self._typeset.character_at(QPointF(event.pos()) - self._origin())
            tip = "" if character is None else self.explain(character)
            QToolTip.showText(event.globalPos(), as_tooltip(tip), self)
            return True
        return super().viewportEvent(event)

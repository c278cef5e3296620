"""A column of painted cards, which stays quick with hundreds of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPen,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from abbrev_gui import theme
from abbrev_gui.widgets.basics import as_tooltip, one_line
from abbrev_gui.widgets.table import ROOT, Index

_PAD, _BETWEEN = 10, 6
_LONGEST_WRAPPED = 500
_MOST_SIZES = 500

Click = Callable[[], object]


@dataclass(frozen=True)
class CardLine:
    text: str
    # What stands before the text, and at the right.
    key: str = ""
    aside: str = ""
    # Names of the theme's colours.
    tone: str = "text"
    aside_tone: str = "muted"
    scale: float = 1.0
    bold: bool = False
    wraps: bool = False
    space_above: int = 2
    click: Click | None = None

    @property
    def shape(self) -> tuple[object, ...]:
        """What its height depends on."""
        return (
            self.scale,
            self.bold,
            self.space_above,
            self.wraps and (self.text, self.key, self.aside),
        )


@dataclass(frozen=True)
class Card:
    lines: tuple[CardLine, ...]
    current: bool = False
    framed: bool = True
    click: Click | None = None


def _wrapped(text: str, font: QFont, width: float) -> QTextLayout:
    layout = QTextLayout(one_line(text[:_LONGEST_WRAPPED]), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    y = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, y))
        y += line.height()
    layout.endLayout()
    return layout


class _Cards(QAbstractListModel):
    cards: tuple[Card, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        lines = self.cards[index.row()].lines
        words = "\n".join(one_line(f"{line.key} {line.text} {line.aside}") for line in lines)
        return as_tooltip(words) if role == Qt.ItemDataRole.ToolTipRole else words


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "CardList") -> None:
        super().__init__(view)
        self._view = view
        self._fonts: dict[tuple[float, bool], tuple[QFont, QFontMetricsF]] = {}
        self._sizes: dict[tuple[object, ...], QSize] = {}

    def _font(self, scale: float, bold: bool) -> tuple[QFont, QFontMetricsF]:
        if (scale, bold) not in self._fonts:
            font = theme.font(scale, bold=bold)
            self._fonts[scale, bold] = font, QFontMetricsF(font)
        return self._fonts[scale, bold]

    def forget(self) -> None:
        self._fonts.clear()
        self._sizes.clear()

    def placed(self, card: Card, top: float = 0) -> Iterator[tuple[CardLine, QRectF]]:
        pad = _PAD if card.framed else 4
        width, y = self._view.card_width - 2 * pad, top + (6 if card.framed else 0)
        for line in card.lines:
            font, metrics = self._font(line.scale, line.bold)
            height = metrics.height()
            if line.wraps:
                room = width - sum(self._widths_beside(line, width))
                height = max(_wrapped(line.text, font, room).boundingRect().height(), height)
            yield line, QRectF(pad, y + line.space_above, width, height)
            y += line.space_above + height

    def _widths_beside(self, line: CardLine, width: float) -> tuple[float, float]:
        """The room that the key takes at the left, and the aside at the right."""
        metrics = self._font(0.9, False)[1]
        aside = min(metrics.horizontalAdvance(line.aside) + 1, width * 0.65) + _BETWEEN
        return 1.2 * metrics.height() * bool(line.key), aside * bool(line.aside)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        card = self._view.cards[index.row()]
        shape = self._view.card_width, card.framed, *(line.shape for line in card.lines)
        if shape not in self._sizes:
            if len(self._sizes) > _MOST_SIZES:
                self._sizes.clear()
            *_, (_, last) = self.placed(card)
            height = round(last.bottom()) + _BETWEEN + 8 * card.framed
            self._sizes[shape] = QSize(self._view.card_width, height)
        return self._sizes[shape]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, look = self._view.cards[index.row()], theme.colours()
        whole = QRectF(self._view.visualRect(index))
        whole.setWidth(self._view.card_width)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if card.framed:
            inset = 1 if card.current else 0.5
            painter.setPen(QPen(QColor(look.accent if card.current else look.border), 2 * inset))
            painter.setBrush(QColor(look.surface))
            painter.drawRoundedRect(whole.adjusted(inset, inset, -inset, -inset - _BETWEEN), 7, 7)
        for line, box in self.placed(card, whole.top()):
            self._paint_line(painter, line, box)

    def _paint_line(self, painter: QPainter, line: CardLine, box: QRectF) -> None:
        look, middle = theme.colours(), Qt.AlignmentFlag.AlignVCenter
        font, metrics = self._font(line.scale, line.bold)
        first_row = QRectF(box.left(), box.top(), box.width(), metrics.height())
        left, right = self._widths_beside(line, box.width())
        if line.key:
            painter.setFont(self._font(0.9, True)[0])
            painter.setPen(QColor(look.accent))
            painter.drawText(first_row, middle, line.key)
        if line.aside:
            small, measure = self._font(0.9, False)
            aside = measure.elidedText(line.aside, Qt.TextElideMode.ElideRight, right - _BETWEEN)
            painter.setFont(small)
            painter.setPen(QColor(getattr(look, line.aside_tone)))
            painter.drawText(first_row, middle | Qt.AlignmentFlag.AlignRight, aside)
        box = box.adjusted(left, 0, -right, 0)
        painter.setFont(font)
        painter.setPen(QColor(getattr(look, line.tone)))
        if line.wraps:
            _wrapped(line.text, font, box.width()).draw(painter, box.topLeft())
        else:
            text = one_line(line.text[:_LONGEST_WRAPPED])
            painter.drawText(
                box, middle, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
            )


class CardList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model, self._painter = _Cards(self), _Painter(self)
        self.setModel(self._model)
        self.setItemDelegate(self._painter)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._model.cards

    @property
    def card_width(self) -> int:
        # The scroll bar comes and goes in the margin at the right.
        return self.width() - self.verticalScrollBar().sizeHint().width() - 1

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():
            self._painter.forget()
            self.scheduleDelayedItemsLayout()

    def show_cards(self, cards: list[Card]) -> None:
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.cards = tuple(cards)
        self._model.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setSingleStep(20)
        self.verticalScrollBar().setValue(scrolled)

    def scroll_to_current(self) -> None:
        row = next((n for n, card in enumerate(self.cards) if card.current), 0)
        self.scrollTo(self._model.index(row if row > 1 else 0))
        self.scrollTo(self._model.index(row))

    def put_at_top(self, row: int) -> None:
        self.scrollTo(self._model.index(row), QListView.ScrollHint.PositionAtTop)

    def lines_of(self, row: int) -> list[tuple[CardLine, QRectF]]:
        top = self.visualRect(self._model.index(row)).top()
        return list(self._painter.placed(self.cards[row], top))

    def _click_at(self, point: QPointF) -> Click | None:
        if (row := self.indexAt(point.toPoint()).row()) < 0:
            return None
        hit = (line.click for line, box in self.lines_of(row) if line.click and box.contains(point))
        return next(hit, self.cards[row].click)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        clickable = self._click_at(event.position())
        self.viewport().setCursor(shapes.PointingHandCursor if clickable else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            act := self._click_at(event.position())
        ):
            act()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click opens the card, and the second would land on a reading."""

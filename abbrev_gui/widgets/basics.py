"""Labels, buttons, frames and layouts in the product's look."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from abbrev_gui import theme

# In a row or a column: a widget, a layout, or None for space that stretches.
Part = QWidget | QLayout | None


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_tooltip(text: str) -> str:
    """Tooltips guess at markup, so they are given markup that shows exactly `text`."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget one of the looks that `style.qss` defines."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


class ElidedLabel(QLabel):
    """One line that takes the room that is left, and ends in an ellipsis where it must."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(one_line(text))
        self.setToolTip(as_tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class KeyButton(QPushButton):
    """A button with its key after its label."""

    _GAP = 8

    def __init__(self, text: str, key: str = "", role: str = "") -> None:
        super().__init__()
        self._key = key
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text.replace("&", "&&"))

    def hide_key(self) -> None:
        """Move the key to the tooltip, where there is no room for it."""
        self.setToolTip(f"{self.toolTip()} ({self._key})")
        self._key = ""

    def _key_width(self) -> int:
        metrics = QFontMetrics(theme.font(0.85, bold=True, zoomed=False))
        return metrics.horizontalAdvance(self._key) + self._GAP if self._key else 0

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_width(), 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        width = self._key_width()
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            option.rect = self.rect().adjusted(0, 0, -width, 0)
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)
            look = theme.colours()
            primary = self.property("role") == "primary" and self.isEnabled()
            painter.setPen(QColor(look.on_accent if primary else look.muted))
            painter.setFont(theme.font(0.85, bold=True, zoomed=False))
            words = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
            place = self.rect().adjusted((self.width() - width + words) // 2 + self._GAP, 0, 0, 0)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, self._key)


def button(text: str, clicked: Callable[[], object], role: str = "") -> KeyButton:
    result = KeyButton(text, role=role)
    result.clicked.connect(lambda: clicked())
    return result


def _box(
    direction: QBoxLayout.Direction,
    parts: tuple[Part, ...],
    spacing: int,
    margins: tuple[int, int],
    grow: Part,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(*margins, *margins)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def row(
    *parts: Part, spacing: int = 8, margins: tuple[int, int] = (0, 0), grow: Part = None
) -> QBoxLayout:
    """`margins` are those at the sides, and above and below. `grow` takes the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, spacing, margins, grow)


def column(
    *parts: Part, spacing: int = 8, margins: tuple[int, int] = (0, 0), grow: Part = None
) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, spacing, margins, grow)


def frame(role: str, layout: QLayout) -> QFrame:
    result = QFrame()
    result.setProperty("role", role)
    result.setLayout(layout)
    return result


def card(*parts: Part, grow: Part = None) -> QFrame:
    return frame("card", column(*parts, margins=(18, 14), grow=grow))


class EmptyState(QWidget):
    """What a page shows in place of content that it does not have yet, and the way to get it."""

    def __init__(self, title: str = "", advice: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.advice = (
            label(title, "title", wrap=True),
            label(advice, "muted", wrap=True),
        )
        for text in (self.title, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = (None, self.title, self.advice, row(None, *buttons, None), None)
        self.setLayout(column(*parts, spacing=14, margins=(60, 20)))

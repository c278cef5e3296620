"""Places in documents, each with its context. Enter or a double click goes there."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QFrame, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from abbrev_core.project.glossary.examples import Example
from abbrev_gui import theme
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.view import show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import ElidedLabel, column, label, row
from abbrev_gui.widgets.table import Index, Table

_PADDING = 8


class _Rows(Sequence[Sequence[object]]):
    """Reads an example when it first comes into sight."""

    def __init__(self, count: int, example: Callable[[int], Example]) -> None:
        self._count, self.example = count, cache(example)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: Any) -> Any:
        example = self.example(number)
        return example.id, example.verdict, "".join(example.context)


class _Context(QStyledItemDelegate):
    """Draws the words in question in bold."""

    def __init__(self, examples: "ExampleList") -> None:
        super().__init__(examples)
        self._examples = examples

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, room = theme.colours(), option.rect.adjusted(_PADDING, 0, -_PADDING, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(look.tint))
        for place, part in enumerate(self._examples.rows.example(index.row()).context):
            font = QFont(option.font)
            font.setBold(place == 1)
            painter.setFont(font)
            painter.setPen(QColor(look.text if place == 1 else look.muted))
            metrics, words = painter.fontMetrics(), re.sub(r"\s+", " ", part)
            shown = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)
            if shown != words:
                break
            room.setLeft(room.left() + metrics.horizontalAdvance(words))
        painter.restore()


class ExampleList(QFrame):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self.table = Table("Examples", ("Document", "Status", "In context"))
        self.table.setItemDelegateForColumn(2, _Context(self))
        self.table.opened.connect(lambda _: self.reveal())
        self._note, self._reveal = ElidedLabel(role="muted"), keys.button("reveal")
        heading = row(label("Examples", "heading"), self._note, self._reveal, grow=self._note)
        self.setLayout(column(heading, self.table, margins=(18, 14), grow=self.table))
        self.show_examples([], "")

    def show_examples(
        self, items: Sequence[Any], note: str, example: Callable[[Any], Example] = lambda item: item
    ) -> None:
        self.rows = _Rows(len(items), lambda number: example(items[number]))
        show_rows(self.table, self.rows)
        self._note.setText(note)
        self._reveal.setEnabled(bool(items) and self.rows.example(0).document is not None)

    def reveal(self) -> None:
        if (number := self.table.currentIndex().row()) >= 0:
            example = self.rows.example(number)
            if example.document is not None:
                self._session.reveal(example.document, example.span)

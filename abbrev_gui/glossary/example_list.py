"""A sense's places in documents. Enter or a double click goes there."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from PySide6.QtWidgets import QFrame

from abbrev_core.project.glossary.examples import Example
from abbrev_gui.commands import Commands
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import ElidedLabel, column, label, row
from abbrev_gui.widgets.places import InContext, PlaceList


def _in_context(example: Example) -> InContext:
    return InContext(example.id, example.text, example.marked, example.verdict)


class ExampleList(QFrame):
    def __init__(self, session: Session, keys: Commands, title: str = "Examples") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self.list = PlaceList(title)
        self.list.opened.connect(lambda _: self.reveal())
        self._note, self._reveal = ElidedLabel(role="muted"), keys.button("reveal", "Open")
        heading = row(label(title, "heading"), self._note, self._reveal, grow=self._note)
        self.setLayout(column(heading, self.list, margins=(18, 14), grow=self.list))
        self.show_examples([], "")

    def show_examples(
        self, items: Sequence[Any], note: str, example: Callable[[Any], Example] = lambda item: item
    ) -> None:
        self._example = read = cache(lambda number: example(items[number]))
        self.list.show_places(range(len(items)), lambda number: _in_context(read(number)))
        self._note.setText(note)
        self._reveal.setEnabled(bool(items) and read(0).document is not None)

    def reveal(self) -> None:
        if self.list.current is not None:
            example = self._example(self.list.current)
            if example.document is not None:
                self._session.reveal(example.document, example.span)

"""Beside the table: the senses on offer for the current line, and its document's uses."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from abbrev_core.project.uses.section import UseLine
from abbrev_core.records import Span
from abbrev_gui.commands import Commands
from abbrev_gui.widgets import card_list
from abbrev_gui.widgets.basics import ElidedLabel, column, label, row
from abbrev_gui.widgets.places import InContext, PlaceList, title_of
from abbrev_gui.widgets.screen_table import percent

# The lines of text that each use gets: where it is the document's only one, and among others.
_LINES_ALONE, _LINES_AMONG_OTHERS = 18, 6
_LONGEST_TITLE, _LETTERS_A_LINE = 120, 15
_OTHER_ANSWERS = ("type_sense", "cannot_tell", "reject")


class LinePanel(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setMinimumWidth(230)
        self._commands = commands
        self._title, self._document = ElidedLabel(role="heading"), label(role="small", wrap=True)
        self.senses, self.places = card_list.CardList("Senses"), PlaceList("Uses in the document")
        self.places.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.senses.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._document.setStyleSheet("font-weight: bold")
        self._document.setContentsMargins(4, 8, 8, 0)
        parts = (row(self._title, margins=(4, 0)), self.senses, self._document, self.places)
        layout = column(*parts, spacing=6, grow=self.places)
        layout.setContentsMargins(12, 14, 2, 8)
        self.setLayout(layout)

    def show_line(self, line: UseLine | None, offered: list[str]) -> None:
        self._title.setText(line.short_form if line else "")
        self._document.setText(
            shorten(title_of(line.text), _LONGEST_TITLE, placeholder=" …") if line else ""
        )
        self.senses.setVisible(line is not None)
        if not line:
            self.places.show_places((), lambda place: place)
            return
        chances = {each.expansion: each.confidence for each in line.candidates if line.is_open}
        notes = {
            c.expansion: f" ({c.source})" for c in line.candidates if c.source == "model-written"
        }
        rows = [
            self._row(
                f"sense_{number}",
                sense + notes.get(sense, ""),
                percent(chances.get(sense)),
                sense == line.shown,
            )
            for number, sense in enumerate(offered, 1)
        ]
        rows += (self._row(name, self._commands.rows[name].label) for name in _OTHER_ANSWERS)
        self.senses.show_cards([card_list.Card(tuple(rows), framed=False)])
        self.senses.setFixedHeight(min(self.senses.sizeHintForRow(0) + 6, self.height() * 2 // 3))
        most = _LINES_ALONE if len(line.spans) == 1 else _LINES_AMONG_OTHERS
        self.places.lines = min(most, len(line.text) // _LETTERS_A_LINE + 2)
        self.places.show_places(line.spans, partial(_in_context, line))

    def _row(
        self, command: str, words: str, aside: str = "", bold: bool = False
    ) -> card_list.CardLine:
        return card_list.CardLine(
            words,
            key=self._commands.rows[command].key_hint,
            aside=aside,
            tone="muted" if command in _OTHER_ANSWERS else "text",
            bold=bold,
            wraps=True,
            space_above=10 if command == _OTHER_ANSWERS[0] else 5,
            click=lambda: self._commands.actions[command].trigger(),
        )


def _in_context(line: UseLine, span: Span) -> InContext:
    number = f"{line.spans.index(span) + 1} of {len(line.spans)}" if len(line.spans) > 1 else ""
    # A use in the title is shown with the text that follows it.
    return InContext(line.id, line.text.replace("\n", " "), [span], number)

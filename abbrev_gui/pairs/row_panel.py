"""Beside the table: the current row's readings, and the places that a decision applies to."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from abbrev_core.project.ledger import rules
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.screening.table import Place
from abbrev_core.project.screening.worklist import PairLine, Worklist
from abbrev_gui.commands import Commands
from abbrev_gui.editor import notes
from abbrev_gui.editor.edge_buttons import EdgeButtons
from abbrev_gui.pairs.deciding import Decider
from abbrev_gui.widgets import card_list, sources
from abbrev_gui.widgets.basics import ElidedLabel, column, label, row, set_role
from abbrev_gui.widgets.places import InContext, PlaceList, title_of
from abbrev_gui.widgets.screen_table import percent

# The lines of text that each place gets: of a row with one place, and with more.
_LINES_ALONE, _LINES_AMONG_OTHERS = 6, 3


def _saved(line: PairLine | None) -> str:
    if not (line and line.standing and not line.is_open):
        return ""
    verb = "Saved" if line.standing.state == "kept" else "Rejected"
    return f"{verb}: {rules.in_words(line.standing.pair)}"


def _notes(line: PairLine | None, document: CuratorDocument) -> str:
    if not (line and line.pair):
        return ""
    said = "\n".join(text for text, _ in notes.lines(document, line.pair.spans))
    if line.is_flagged and "⚑" not in said:
        return (
            "⚑ A colleague has flagged this. V shows their work here, and leaves your reading of "
            "this document out of the agreement figures."
        )
    return said


class RowPanel(QFrame):
    def __init__(self, lines: Worklist, decider: Decider, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setMinimumWidth(230)
        self._lines, self._decider = lines, decider
        self._title = ElidedLabel(role="heading")
        self.sources = label(role="small", wrap=True)
        self.sources.setContentsMargins(4, 0, 10, 0)
        self.readings, self.places = card_list.CardList("Readings"), PlaceList("Places")
        self.places.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.readings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._headings = label("Readings", "small"), label(role="small")
        for heading in self._headings:
            heading.setStyleSheet("font-weight: bold")
            heading.setContentsMargins(4, 8, 0, 0)
        self.edges, self.prompt = EdgeButtons(commands), label(wrap=True)
        self.notes = label(role="warning", wrap=True)
        for words in (self.prompt, self.notes):
            words.setContentsMargins(4, 0, 10, 0)
        parts = (
            row(self._title, margins=(4, 0)),
            self.sources,
            row(self.edges, None),
            self.prompt,
            self.notes,
            self._headings[0],
            self.readings,
            self._headings[1],
            self.places,
        )
        self.setLayout(column(*parts, spacing=6, margins=(12, 14), grow=self.places))
        self.layout().setContentsMargins(12, 14, 2, 8)  # type: ignore[union-attr]
        self.places.ticks_changed.connect(self._count_ticks)

    def show_row(self) -> None:
        line, readings, editor = self._decider.line, self._decider.readings, self._decider.editor
        pair = line.shown if line else None
        self._title.setText(pair.short_form if pair else "")
        here = line.standing if line else None
        said = sources.sentences(here.pair, here.rivals) if here else []
        self.sources.setText("\n".join(said))
        self.sources.setVisible(bool(said))
        self.edges.show_edge(editor)
        self.prompt.setText(editor.prompt or _saved(line))
        set_role(self.prompt, "warning" if editor.prompt else "")
        self.notes.setText(_notes(line, self._decider.document))
        for words in (self.prompt, self.notes):
            words.setVisible(bool(words.text()))
        for part in (*self._headings, self.readings, self.edges):
            part.setVisible(pair is not None)
        rows = tuple(
            card_list.CardLine(
                reading.long_form
                if pair and reading.short_span == pair.short_span
                else f"{reading.short_form} = {reading.long_form}",
                key=str(number),
                aside=percent(reading.confidence),
                wraps=True,
                space_above=5,
                click=partial(self._decider.take_reading, number),
            )
            for number, reading in enumerate(readings, 1)
        )
        self.readings.show_cards([card_list.Card(rows, framed=False)] if rows else [])
        wanted = self.readings.sizeHintForRow(0) + 6 if rows else 0
        self.readings.setFixedHeight(min(wanted, max(self.height() // 2, 100)))
        line = line if line and pair else PairLine(("miss", ""), [])
        self.places.lines = _LINES_ALONE if len(line.places) == 1 else _LINES_AMONG_OTHERS
        self.places.show_places(line.places, partial(self._in_context, line), line.unticked)
        self._count_ticks()

    def _in_context(self, line: PairLine, place: Place) -> InContext:
        text = self._lines.entry(place.document).document.text
        standing = self._lines.at_place(place)
        pair = line.draft if line.draft and place == line.places[0] else standing and standing.pair
        aside = "read in full" if place.in_complete_document else ""
        return InContext(title_of(text), text, pair.spans if pair else place.spans, aside)

    def _count_ticks(self) -> None:
        total, ticked = len(self.places.places), len(self.places.ticked)
        count = f" {ticked:,} of {total:,} places" if total > 1 else ""
        self._headings[1].setText(f"The decision applies to{count}")

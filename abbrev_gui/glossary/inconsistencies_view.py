"""Where the gold contradicts itself, with the places to go and mend."""

from abbrev_core.project.glossary import inconsistencies
from abbrev_core.project.glossary.inconsistencies import Inconsistency
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.example_list import ExampleList
from abbrev_gui.glossary.view import View, show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import ElidedLabel, card, column, label, row
from abbrev_gui.widgets.table import Table

_COMPARING = "Comparing decisions"


class InconsistenciesView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self._found: list[Inconsistency] = []
        self.table = Table("Inconsistencies", ("Short form", "Kind", "What differs"))
        self.examples = ExampleList(session, keys)
        self._note = ElidedLabel(role="muted")
        heading = row(label("Inconsistencies in the gold", "heading"), self._note, grow=self._note)
        parts = column(spacing=12)
        for part in (card(heading, self.table, grow=self.table), self.examples):
            parts.addWidget(part, 1)
        self.setLayout(parts)
        self.setFocusProxy(self.table)
        self.table.selected.connect(self._show_examples)
        self.table.opened.connect(lambda _: self.examples.list.setFocus())

    def refresh(self) -> None:
        self._note.setText(f"{_COMPARING}…")
        self.read(_COMPARING, inconsistencies.find, self._show)

    def _show(self, found: list[Inconsistency]) -> None:
        self._found = found
        self._note.setText(
            f"{len(found):,} found. Some may be right: the same words can mean different things."
            if found
            else "None: no pair is both accepted and rejected, or given two different edges."
        )
        self.examples.show_examples([], "")
        rows = [(each.short_form, each.kind, each.summary) for each in found]
        show_rows(self.table, rows, self.table.currentIndex().row())

    def _show_examples(self, number: int) -> None:
        self.examples.show_examples(self._found[number].examples, "The rarer decision first")

"""Beside the table: the short forms, commonest first, and what is open of each."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from abbrev_core.expansion.language.spellings import glossary_key
from abbrev_core.project.uses.overview import ShortForm
from abbrev_gui.commands import Commands
from abbrev_gui.widgets.basics import column
from abbrev_gui.widgets.filter_field import FilterField
from abbrev_gui.widgets.table import Table


class _Rows(Sequence[Sequence[object]]):
    """Makes a row when it comes into sight, so that it follows the answers."""

    def __init__(self, forms: Sequence[ShortForm]) -> None:
        self._forms = forms

    def __len__(self) -> int:
        return len(self._forms)

    def __getitem__(self, number: Any) -> Any:
        form = self._forms[number]
        return form.text, len(form.documents) - len(form.answered) or "✓"


class FormList(QFrame):
    # Carries the short form that was clicked.
    chosen = Signal(str)

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setMinimumWidth(176)
        self.forms: list[ShortForm] = []
        self._numbers: dict[str, int] = {}
        self.search = FilterField("Filter")
        self.table = Table("Short forms", ("Short form", "Open"), wide=0)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.clicked.connect(lambda index: self.chosen.emit(self.forms[index.row()].text))
        self.limit = commands.button("limit")
        parts = self.search, self.table, self.limit
        self.setLayout(column(*parts, margins=(8, 12), grow=self.table))

    def show_forms(self, forms: Sequence[ShortForm]) -> None:
        """Those that the filter lets through, with the very one that it names first."""
        typed = glossary_key(self.search.text())
        found = [form for form in forms if not typed or typed in glossary_key(form.text)]
        self.forms = sorted(found, key=lambda f: glossary_key(f.text) != typed) if typed else found
        self._numbers = {form.text: number for number, form in enumerate(self.forms)}
        self.table.show_rows(_Rows(self.forms))

    def point_at(self, short_form: str) -> None:
        if short_form in self._numbers:
            self.table.selectRow(self._numbers[short_form])
        self.table.viewport().update()

    def step(self, way: int) -> None:
        if 0 <= (number := self.table.currentIndex().row() + way) < len(self.forms):
            self.table.selectRow(number)
            self.chosen.emit(self.forms[number].text)

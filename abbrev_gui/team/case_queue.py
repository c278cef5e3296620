"""The list of disagreements, grouped by kind."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame

from abbrev_core.project.team.adjudication import DISAGREEMENT_KINDS, Case
from abbrev_gui.widgets.basics import column, label
from abbrev_gui.widgets.table import Table

_OPEN, _RULED = "open", "adjudicated"
_GROUPS = (_OPEN, *DISAGREEMENT_KINDS, _RULED)


def _groups_of(case: Case) -> tuple[str, ...]:
    return (_RULED,) if case.disagreement.ruling else (_OPEN, case.kind)


class CaseQueue(QFrame):
    # The current case, or None.
    chosen = Signal(object)
    # How many cases are open.
    counted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFixedWidth(360)
        self._cases: dict[tuple[int, str], Case] = {}
        self._listed: list[Case] = []
        self.group = QComboBox()
        self.group.setAccessibleName("Which disagreements to list")
        self.group.addItems(_GROUPS)
        self.table = Table("Disagreements", ("Short form", "Kind", "Document"))
        heading = label("Disagreements", "heading")
        self.setLayout(column(heading, self.group, self.table, margins=(18, 14), grow=self.table))
        self.group.currentIndexChanged.connect(lambda _: self._list(0))
        self.group.activated.connect(lambda _: self.table.setFocus())
        self.table.selected.connect(lambda number: self.chosen.emit(self._listed[number]))

    def show_cases(self, cases: Sequence[Case]) -> None:
        ordered = sorted(cases, key=lambda case: DISAGREEMENT_KINDS.index(case.kind))
        self._cases = {case.identity: case for case in ordered}
        self._list(self.table.currentIndex().row(), self._current())

    def update_cases(self, cases: Sequence[Case]) -> None:
        """Stay in place, but go to a case that an undo brings back."""
        rulings = {key: case.disagreement.ruling for key, case in self._cases.items()}
        changed = (c for c in cases if c.disagreement.ruling != rulings.get(c.identity))
        self._cases |= {case.identity: case for case in cases}
        self._list(self.table.currentIndex().row(), next(changed, self._current()))

    def _current(self) -> Case | None:
        number = self.table.currentIndex().row()
        return self._listed[number] if number >= 0 else None

    def _list(self, place: int, wanted: Case | None = None) -> None:
        counts = Counter(group for case in self._cases.values() for group in _groups_of(case))
        self.counted.emit(counts[_OPEN])
        for number, group in enumerate(_GROUPS):
            name = f"Open: {group}" if group in DISAGREEMENT_KINDS else group.capitalize()
            self.group.setItemText(number, f"{name} ({counts[group]:,})")
        group = _GROUPS[self.group.currentIndex()]
        self._listed = [case for case in self._cases.values() if group in _groups_of(case)]
        places = {case.identity: number for number, case in enumerate(self._listed)}
        place = places.get(wanted.identity, place) if wanted else place
        self.table.show_rows([(c.short_form, c.kind, c.document.id) for c in self._listed])
        if self._listed:
            self.table.selectRow(max(min(place, len(self._listed) - 1), 0))
        else:
            self.chosen.emit(None)

"""Where a new curator's reading differs from the gold."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from abbrev_core.project.team import practice
from abbrev_core.project.team.adjudication import Case
from abbrev_gui.session import Session
from abbrev_gui.team.case_panel import VersionCard
from abbrev_gui.tracks.legend import Legend
from abbrev_gui.widgets.basics import EmptyState, card, column, label, row
from abbrev_gui.widgets.table import Table


def _in_words(case: Case) -> str:
    versions = case.disagreement.pairs
    if not versions[practice.GOLD]:
        return "not in the gold"
    return f"you {case.kind} it" if not versions[practice.YOU] else case.kind


class PracticeView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cases: list[Case] = []
        self._result = label(wrap=True)
        self.table = Table("Differences", ("Short form", "Difference", "Document"))
        self.table.selected.connect(self._show_case)
        self.table.opened.connect(self._reveal)
        self.cards = VersionCard(), VersionCard()
        versions = row(*self.cards)
        listed = card(label("Where you differ", "heading"), self.table, grow=self.table)
        listed.setFixedWidth(380)
        compared = card(versions, Legend(), grow=versions)
        self._content, self._empty = QWidget(), EmptyState()
        self._content.setLayout(row(listed, compared, spacing=12, grow=compared))
        self._stack = QStackedLayout()
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self._content)
        about = label("Nothing that you decide in this file goes into the team’s gold.", "muted")
        top = card(row(label("Practice", "heading"), None, about), self._result)
        self.setLayout(column(top, self._stack, spacing=12, margins=(12, 12), grow=self._stack))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        result, place = practice.result(self._session.store), self.table.currentIndex().row()
        self._result.setText(f"{result}.")
        self._cases = result.differences
        self._empty.title.setText("No difference so far" if result.complete else "Nothing read yet")
        self._empty.advice.setText(
            "Complete a document on the Review page, and it is compared with the gold here."
        )
        self._stack.setCurrentWidget(self._content if self._cases else self._empty)
        self.table.show_rows([(c.short_form, _in_words(c), c.document.id) for c in self._cases])
        self.table.selectRow(max(min(place, len(self._cases) - 1), 0))

    def _show_case(self, number: int) -> None:
        case = self._cases[number]
        for shown, (name, version) in zip(self.cards, case.versions.items(), strict=True):
            shown.show_version(case, name, version)

    def _reveal(self, number: int) -> None:
        self._session.reveal(self._cases[number].key, self._cases[number].disagreement.site)

"""How far the curators agree, and the queue in which their disagreements are settled."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from abbrev_core.project.ledger import entries
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.team import adjudication, sense_agreement
from abbrev_core.project.team.agreement import COLUMNS, Report
from abbrev_core.records import Mention, Pair
from abbrev_gui.commands import Commands
from abbrev_gui.session import Session
from abbrev_gui.team import third_version
from abbrev_gui.team.case_panel import CasePanel
from abbrev_gui.team.case_queue import CaseQueue
from abbrev_gui.team.fields import fit_height
from abbrev_gui.team.keys import VERSION_KEYS
from abbrev_gui.widgets.basics import ElidedLabel, EmptyState, as_tooltip, card, column, row
from abbrev_gui.widgets.table import Table

_MOST_ROWS = 3
_METHOD = (
    "Over the documents that both curators completed, before adjudication. F1 compares their "
    "pairs; kappa, whether they found a definition at each bracket or other candidate site."
)


class AgreementView(QWidget):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__()
        self._session = session
        self.figures = Table("Agreement of each two curators", COLUMNS, wide=0)
        self.figures.setToolTip(as_tooltip(_METHOD))
        self.sense_figures = Table("Agreement on senses", sense_agreement.COLUMNS, wide=0)
        self._caveat = ElidedLabel(role="warning")
        self.queue = CaseQueue()
        self.panel = CasePanel(keys, back_to=self.queue.table)
        self.queue.chosen.connect(self.panel.show_case)
        self.queue.chosen.connect(self._note_seen)
        below = row(self.queue, self.panel, spacing=12, grow=self.panel)
        self._content, self._above = QWidget(), card(self.figures, self.sense_figures, self._caveat)
        self._content.setLayout(column(self._above, below, spacing=12, grow=below))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(
            EmptyState(
                "Nothing has been read by two curators yet",
                "Give some documents to two curators, or assign what one has completed for a "
                "second reading. Then merge their files.",
            )
        )
        self._stack.addWidget(self._content)
        keys.bind(
            self._content,
            {f"take_{n}": partial(self._take, n - 1) for n in VERSION_KEYS}
            | {
                "neither": self._take_neither,
                "third": self._enter_third,
                "note": self.panel.note.setFocus,
                "reopen": self._reopen,
                "reveal": self._reveal,
            },
        )

    def show_report(self, report: Report) -> None:
        self.figures.show_rows([pair.row() for pair in report.pairs])
        self.sense_figures.show_rows([pair.row() for pair in report.senses])
        for table, rows in ((self.figures, report.pairs), (self.sense_figures, report.senses)):
            fit_height(table, _MOST_ROWS)
            table.setVisible(bool(rows))
        caveats = [
            *(pair.caveat for pair in report.pairs),
            *(pair.caveat for pair in report.senses),
        ]
        self._above.setVisible(bool(caveats))
        self._caveat.setText("\n".join(filter(None, caveats)))
        self._caveat.setVisible(bool(self._caveat.text()))
        self.queue.show_cases(report.cases)
        had_focus, filled = self.hasFocus(), bool(caveats or report.cases)
        self._stack.setCurrentIndex(int(filled))
        self.setFocusProxy(self.queue.table if filled else None)  # type: ignore[arg-type]
        if had_focus:
            self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._note_seen()

    def _note_seen(self) -> None:
        """Whoever has seen a disagreement can no longer read its document independently."""
        session, case = self._session, self.panel.case
        if case and self.isVisible() and session.store.is_writable:
            show = Curation.show_senses if case.kind == "sense" else Curation.show_colleagues
            session.write(partial(show, key=case.key))

    def follow_rulings(self, keys: Sequence[int]) -> None:
        changed = entries.load(self._session.store, keys, suggestions=False)
        self.queue.update_cases([case for e in changed for case in adjudication.cases_of(e)])

    def _rule(self, case: adjudication.Case, verdict: Sequence[Pair] | Mention) -> None:
        session, note = self._session, self.panel.note.text()

        def tell(_: object) -> None:
            session.say(f"Adjudicated {case.short_form}")
            self.queue.table.setFocus()

        session.write(lambda curation: adjudication.rule(curation, case, verdict, note), tell)

    def _take(self, number: int) -> None:
        if (case := self.panel.case) and number < len(case.versions):
            self._rule(case, list(case.versions.values())[number])

    def _take_neither(self) -> None:
        if case := self.panel.case:
            refused = Mention(case.short_form, case.disagreement.site, status="rejected")
            self._rule(case, refused if case.kind == "sense" else ())

    def _enter_third(self) -> None:
        if case := self.panel.case:
            third_version.ask(self, self._session, case, partial(self._rule, case))

    def _reopen(self) -> None:
        if (case := self.panel.case) and case.disagreement.ruling:
            self._session.write(lambda curation: adjudication.reopen(curation, case))

    def _reveal(self) -> None:
        if case := self.panel.case:
            self._session.reveal(case.key, case.disagreement.site)

"""How far the curators agree, and the queue in which their disagreements are settled."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedLayout, QWidget

from abbrev_core.project.decisions.edits import Notice
from abbrev_core.project.documents import entries as documents
from abbrev_core.project.team import adjudication, agreement
from abbrev_core.project.team.agreement import COLUMNS, Report
from abbrev_core.records import Mention, Pair
from abbrev_gui.commands import Commands
from abbrev_gui.jobs import Job
from abbrev_gui.page import Page
from abbrev_gui.session import Session
from abbrev_gui.team import third_version
from abbrev_gui.team.case_panel import CasePanel
from abbrev_gui.team.case_queue import CaseQueue
from abbrev_gui.team.keys import ADJUDICATING, VERSION_KEYS
from abbrev_gui.widgets.basics import EmptyState, as_tooltip, card, column, label, row
from abbrev_gui.widgets.table import Table

_MEASURING = "Measuring agreement"
_MOST_ROWS = 3
_METHOD = (
    "Over the abstracts that both curators completed, before adjudication. F1 compares their "
    "pairs; kappa, whether they found a definition at each bracket or other candidate site."
)


class AgreementPage(Page):
    own_commands = ADJUDICATING

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        session.edited.disconnect(self.outdate)
        session.edited.connect(self._follow)
        self._job: Job | None = None
        keys = Commands(self.own_commands)
        self.figures = Table("Agreement of each two curators", COLUMNS, wide=0)
        self.figures.setToolTip(as_tooltip(_METHOD))
        self.queue = CaseQueue()
        self.panel = CasePanel(keys, back_to=self.queue.table)
        self.queue.chosen.connect(self.panel.show_case)
        self.setFocusProxy(self.queue.table)

        heading = label("Agreement", "heading")
        team = (commands.button(name) for name in ("assign", "merge", "release"))
        below = row(self.queue, self.panel, spacing=12, grow=self.panel)
        above = card(row(heading, None, *team), self.figures)
        self._content = QWidget()
        self._content.setLayout(column(above, below, spacing=12, margins=(12, 12), grow=below))
        self._empty = EmptyState(
            "Nothing has been read by two curators yet",
            "Assign abstracts to your colleagues, and send each their file. Merge the files as "
            "they come back: the agreement and the disagreements then appear here.",
            commands.button("assign", role="primary"),
            commands.button("merge"),
            commands.button("release"),
        )
        self._stack = QStackedLayout(self)
        for widget in (EmptyState(advice=f"{_MEASURING}…"), self._empty, self._content):
            self._stack.addWidget(widget)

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

    def refresh(self) -> None:
        if self._job:
            self._job.cancel()

        def done(report: Report) -> None:
            if job is self._job:
                self._job = None
                self._show(report)

        job = self._job = self.session.jobs.run(_MEASURING, agreement.measure, done, quiet=True)

    def _show(self, report: Report) -> None:
        self.figures.show_rows([pair.row() for pair in report.pairs])
        rows = (
            min(len(report.pairs), _MOST_ROWS) * self.figures.verticalHeader().defaultSectionSize()
        )
        self.figures.setFixedHeight(self.figures.horizontalHeader().sizeHint().height() + rows)
        self.queue.show_cases(report.cases)
        shown = self._content if report.pairs or report.cases else self._empty
        if self._stack.currentWidget() is not shown:
            self._stack.setCurrentWidget(shown)
            self.setFocus()

    def _follow(self, notice: Notice) -> None:
        """A ruling changes no figure, so the next case shows without measuring again."""
        if {slot.kind for slot in notice.changes} != {"adjudication"}:
            self.outdate()
            return
        entries = documents.load(self.session.store, notice.documents, suggestions=False)
        self.queue.update_cases([case for e in entries for case in adjudication.cases_of(e)])
        if self._job:
            self.outdate()

    def _rule(self, case: adjudication.Case, verdict: Sequence[Pair] | Mention) -> bool:
        session, note = self.session, self.panel.note.text()
        saved = session.edit(lambda: adjudication.rule(session.curation, case, verdict, note))
        if saved:
            session.said.emit(f"Adjudicated {case.short_form}")
            self.queue.table.setFocus()
        return saved

    def _take(self, number: int) -> None:
        if (case := self.panel.case) and number < len(case.versions):
            self._rule(case, list(case.versions.values())[number])

    def _take_neither(self) -> None:
        if case := self.panel.case:
            refused = Mention(case.short_form, case.disagreement.site, status="rejected")
            self._rule(case, refused if case.kind == "sense" else ())

    def _enter_third(self) -> None:
        if case := self.panel.case:
            third_version.ask(self, self.session, case, partial(self._rule, case))

    def _reopen(self) -> None:
        if (case := self.panel.case) and case.disagreement.ruling:
            self.session.edit(lambda: adjudication.reopen(self.session.curation, case))

    def _reveal(self) -> None:
        if case := self.panel.case:
            self.session.reveal(case.key, case.disagreement.site)

"""The Team page: the curators' work, their agreement and its disputes; or a trainee's practice."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QStackedLayout, QStackedWidget, QWidget

from abbrev_core.progress import Progress
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.store import Store
from abbrev_core.project.team import agreement, practice, workload
from abbrev_core.project.team.agreement import Report
from abbrev_core.project.team.workload import Workload
from abbrev_gui.commands import Commands
from abbrev_gui.jobs import Job
from abbrev_gui.page import Page
from abbrev_gui.session import Session
from abbrev_gui.team.agreement_view import AgreementView
from abbrev_gui.team.curators_view import CuratorsView
from abbrev_gui.team.keys import ADJUDICATING, VIEWS
from abbrev_gui.team.practice_view import PracticeView
from abbrev_gui.widgets.basics import EmptyState, column, row

_MEASURING = "Measuring agreement"
_BUTTONS = {
    "assign": "Assign…",
    "merge": "Merge…",
    "practise": "Practice…",
    "release": "Release…",
}


def _measure(store: Store, progress: Progress) -> tuple[Report, list[Workload]]:
    return agreement.measure(store, progress), workload.gather(store)


class TeamPage(Page):
    own_commands = (*VIEWS, *ADJUDICATING)

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self._stack = QStackedLayout(self)
        self.practice = PracticeView(session) if practice.is_practice(session.store) else None
        if self.practice:
            self._stack.addWidget(self.practice)
            self.setFocusProxy(self.practice)
            return
        session.edited.disconnect(self.outdate)
        session.edited.connect(self._follow)
        self._job: Job | None = None
        self._ruled_since_measuring = False
        keys = Commands(self.own_commands)
        self.curators, self.agreement = CuratorsView(session), AgreementView(session, keys)
        self._views, self._tabs = QStackedWidget(), QButtonGroup(self)
        views = {"curators": self.curators, "agreement": self.agreement}
        for name, view in views.items():
            tab = keys.button(name)
            tab.setCheckable(True)
            self._tabs.addButton(tab, self._views.addWidget(view))
        keys.bind(self, {name: partial(self._show_view, view) for name, view in views.items()})
        self.agreement.queue.counted.connect(self._count_open)

        # A curator's own file hands nothing out.
        names = ("merge",) if session.store.setting("assignee") else _BUTTONS
        actions = (commands.button(name, _BUTTONS[name]) for name in names)
        top = row(*self._tabs.buttons(), None, *actions)
        self._content = QWidget()
        self._content.setLayout(
            column(top, self._views, spacing=12, margins=(12, 12), grow=self._views)
        )
        self._empty = EmptyState(
            "Nobody has any documents yet",
            "Assign documents to your colleagues, and send each their file. Merge the files as "
            "they come back: their progress, agreement and disagreements then appear here.",
            commands.button("assign", role="primary"),
            commands.button("merge"),
        )
        for widget in (EmptyState(advice=f"{_MEASURING}…"), self._empty, self._content):
            self._stack.addWidget(widget)

    def refresh(self) -> None:
        if self.practice:
            self.practice.refresh()
            return
        if self._job:
            self._job.cancel()

        def done(measured: tuple[Report, list[Workload]]) -> None:
            if job is self._job:
                self._job = None
                self._show(*measured)

        self._ruled_since_measuring = False
        job = self._job = self.session.jobs.run(_MEASURING, _measure, done, quiet=True)

    def _show(self, report: Report, loads: list[Workload]) -> None:
        self.curators.show_team(loads, report.pairs)
        self.agreement.show_report(report)
        shown = self._content if loads else self._empty
        if self._stack.currentWidget() is not shown:
            self._stack.setCurrentWidget(shown)
            self._show_view(self.agreement if report.open else self.curators)

    def _show_view(self, view: QWidget) -> None:
        self._views.setCurrentWidget(view)
        self._tabs.button(self._views.currentIndex()).setChecked(True)
        self.setFocusProxy(view)
        view.setFocus()
        if view is self.curators and self._ruled_since_measuring:
            self.outdate()

    def _count_open(self, count: int) -> None:
        tab = self._tabs.button(self._views.indexOf(self.agreement))
        tab.setText(f"Agreement: {count:,} open" if count else "Agreement")

    def _follow(self, notice: Notice) -> None:
        """A ruling changes no figure, so the next case shows without measuring again."""
        only_rulings = {slot.kind for slot in notice.changes} == {"adjudication"}
        if only_rulings:
            self._ruled_since_measuring = True
            self.agreement.follow_rulings(notice.documents)
        if not only_rulings or self._job or not self.agreement.isVisible():
            self.outdate()

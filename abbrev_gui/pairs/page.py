"""The Pairs page: five steps that finish a project without reading every document."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QStackedWidget, QWidget

from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.models import suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import outcome, overview, screen, spot_check, table
from abbrev_core.project.screening.outcome import Outcome
from abbrev_core.project.screening.overview import Overview
from abbrev_core.project.screening.table import Listing, Row
from abbrev_core.project.store import Store
from abbrev_core.records import Pair
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.page import Page
from abbrev_gui.pairs import closing, steps
from abbrev_gui.pairs.keys import PAIRS_COMMANDS, STEP_KEYS
from abbrev_gui.pairs.sample_bar import SampleBar
from abbrev_gui.pairs.table_panel import TablePanel
from abbrev_gui.review.page import ReviewPage
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, column, row

_LISTINGS: dict[int, Listing] = {
    steps.SURE: "sure",
    steps.DOUBTFUL: "doubtful",
    steps.MISSES: "misses",
    steps.DECIDED: "decided",
    steps.FLAGGED: "flagged",
}
# Counting waits for a pause in the typing.
_RECOUNT_MS = 200
_COUNTING = "Counting pairs"


class _Counted(NamedTuple):
    overview: Overview
    outcome: Outcome | None
    rows: list[Row] | None


class PairsPage(Page):
    own_commands = PAIRS_COMMANDS

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self.step = steps.SURE
        # What was last counted; None while the page waits for counts that are up to date.
        self.counted: _Counted | None = None
        # Counts up with each change, so that counts from before it can be told apart.
        self._changes = 0
        self._chosen = False
        own = Commands(PAIRS_COMMANDS)
        self.steps, self.table = steps.StepList(), TablePanel(session, own)
        self.sample_bar = SampleBar(session, own, self.table)
        self.spot_check, self.finish = closing.SpotCheckPanel(own), closing.FinishPanel(commands)
        self._lay_out()
        handlers: dict[str, Callable[[], object]] = {
            "go_on": partial(session.when_saved, self._go_on),
            "stop": self._stop_here,
            "judge_sample": self._judge_sample,
            "sample_errors": self.sample_bar.list_errors,
            "hand_over": self._hand_over,
        }
        handlers |= {f"step_{n}": partial(self.show_step, n - 1) for n in STEP_KEYS}
        own.bind(self._work, handlers)

        self._recount_soon = QTimer(self, singleShot=True, interval=_RECOUNT_MS)
        self._recount_soon.timeout.connect(self._recount)
        self.steps.group.idClicked.connect(self.show_step)
        self.spot_check.width_chosen.connect(self._want_width)
        self.sample_bar.accepted.connect(self._leave_sample)
        self.table.decider.exhausted.connect(self._finish_listing)
        session.edited.connect(self.table.follow)
        session.reloaded.connect(lambda: self.table.follow(None))
        session.undone_or_redone.connect(self._follow_undo)

    def refresh(self) -> None:
        self._changes += 1
        self.counted = None
        store = self.session.store
        if self.session.curation.blind:
            self._absence.title.setText("This project is blind")
            self._absence.advice.setText("It has no suggestions. Read each document in Review.")
        else:
            self._absence.title.setText("No documents yet")
            self._absence.advice.setText("Import some, and their pairs are listed here.")
        usable = not self.session.curation.blind and not entries.is_empty(store)
        self._stack.setCurrentWidget(self._work if usable else self._absence)
        if usable and not self._chosen:
            self._show_first_step()
        if usable:
            self._recount_soon.start()

    def show_step(self, number: int, search: str = "") -> None:
        self.drop_unsaved()
        self.step, self._chosen = number, True
        self.steps.steps[number].setChecked(True)
        if number in _LISTINGS:
            self._panels.setCurrentWidget(self.table)
            self.table.view.stop = screen.stop(self.session.store)
            self.table.show_listing(_LISTINGS[number], search)
        else:
            self._panels.setCurrentWidget(
                self.finish if number == steps.FINISH else self.spot_check
            )
        self.sample_bar.set_wanted(number == steps.SURE and not search)
        self._take_focus()
        self._changes += 1
        self.counted = None
        self._recount()

    def reveal(self, pair: Pair) -> None:
        """Show the row of this pair: an open one if there is one."""
        if self.session.curation.blind:
            return
        spelling, curator = spelling_of(pair), self.session.curation.curator.id
        if listed := table.listing_of(self.session.store, spelling, curator):
            listing, state = listed
            step = next(number for number, each in _LISTINGS.items() if each == listing)
            self.show_step(step, pair.short_form)
            self.table.go_to_row((state, spelling))
        else:
            self.session.said.emit(f"{pair.short_form} is not listed with this long form")

    def drop_unsaved(self) -> bool:
        decider = self.table.decider
        if is_changed := decider.editor.is_changed:
            decider.drop_draft()
            decider.show_again()
        return is_changed

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.table.decider.show_again()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._recount_soon.isActive():
            self._recount_soon.stop()
            self._stale = True

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._take_focus()

    def _take_focus(self) -> None:
        if self._stack.currentWidget() is self._work:
            if self.step in _LISTINGS:
                self.table.take_focus()
            elif panel := self._panels.currentWidget():
                panel.setFocus()

    def _lay_out(self) -> None:
        self._panels, self._work, self._absence = QStackedWidget(), QWidget(), EmptyState()
        for panel in (self.table, self.spot_check, self.finish):
            self._panels.addWidget(panel)
        right = column(
            self.sample_bar, self._panels, spacing=10, margins=(12, 12), grow=self._panels
        )
        self._work.setLayout(row(self.steps, right, spacing=0, grow=right))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._work)
        self._stack.addWidget(self._absence)

    def _show_first_step(self) -> None:
        """The first step that has work in it."""
        self.show_step(steps.SURE)
        if not len(self.table.lines):
            found = overview.gather(self.session.store)
            waiting = {
                steps.DOUBTFUL: found.doubtful,
                steps.MISSES: found.misses,
                steps.SPOT_CHECK: found.outlook[screen.READY] or found.sample_due,
                steps.FINISH: found.progress.complete + found.progress.screened,
            }
            self.show_step(next((step for step, count in waiting.items() if count), steps.SURE))

    def _recount(self) -> None:
        if self.session.jobs.is_running(_COUNTING):
            self._recount_soon.start()
            return
        self._recount_soon.stop()
        step, changes, curator = self.step, self._changes, self.session.curation.curator.id
        listing = _LISTINGS.get(step) if self.table.incomplete and not self.table.chosen else None

        def count(store: Store, progress: object) -> _Counted:
            with store.snapshot():
                ending = outcome.gather(store) if step not in _LISTINGS else None
                # While suggestions are being renewed, the rows would be out of date at once.
                is_due = listing and not suggestions.any_stale(store)
                rows = table.rows(store, listing, curator) if listing and is_due else None
                return _Counted(
                    ending.overview if ending else overview.gather(store, curator), ending, rows
                )

        self.session.jobs.run(_COUNTING, count, partial(self._show_counts, changes), quiet=True)

    def _show_counts(self, changes: int, found: _Counted) -> None:
        self.steps.show_statuses(steps.statuses(found.overview))
        self.table.show_yield()
        if changes != self._changes:
            return
        self.counted = found
        if found.outcome:
            self.spot_check.show_outcome(found.outcome)
            self.finish.show_outcome(found.outcome)
        if found.rows is not None:
            self.table.take_rows(found.rows)

    def _follow_undo(self, notice: Notice) -> None:
        if self.isVisible() and self.step in _LISTINGS:
            self.table.go_to_change(notice)

    def _finish_listing(self) -> None:
        # Places that arrived after their row was decided are still to be listed.
        self.table.incomplete = True
        onward = "clears the filter" if self.table.search.text() else "goes on to the next step"
        if not self.table.chosen:
            onward = f" Enter {onward}." if self.step < steps.DECIDED else ""
            self.session.say(f"No row here is waiting.{onward}")

    def _go_on(self) -> None:
        if self.spot_check.wanted.hasFocus():
            self.spot_check.setFocus()
        elif self.step in _LISTINGS and self.table.decider.editor.is_changed:
            self.table.decider.accept()
        elif self.step == steps.SPOT_CHECK:
            self._leave_spot_check()
        elif self.step == steps.FINISH or self.sample_bar.go_on():
            return
        elif self.step < steps.DECIDED and not self.table.has_work():
            is_filtered = bool(self.table.search.text())
            self.show_step(self.step if is_filtered else self.step + 1)
        elif self.step < steps.DECIDED:
            self.session.said.emit(f"Rows are still open here. Alt+{self.step + 2} goes on anyway.")

    def _stop_here(self) -> None:
        """The current miss and all that are less likely stay undecided."""
        if self.step == steps.MISSES and (line := self.table.decider.line):
            if not (line.standing and line.is_open):
                self.session.said.emit(
                    "Go to the first miss that you want to leave, then Shift+Enter"
                )
            else:
                stop = line.standing.confidence or 0.0
                self.session.write(
                    lambda curation: screen.set_stop(curation.store, stop),
                    lambda _: self.show_step(steps.SPOT_CHECK),
                )

    def _want_width(self, width: float) -> None:
        self.session.write(
            lambda curation: spot_check.want_width(curation.store, width), lambda _: self.outdate()
        )

    def _judge_sample(self) -> None:
        if self.step != steps.SPOT_CHECK:
            self.sample_bar.list_sample()
        elif self.counted and self.counted.outcome and self.counted.outcome.to_read:
            self._screen(screen.prepare_spot_check, self._read_sample)

    def _leave_spot_check(self) -> None:
        """Only once the panel shows what that will do."""
        if not (found := self.counted and self.counted.outcome):
            return
        finish = partial(self.show_step, steps.FINISH)
        then = self._read_sample if closing.is_reading_due(found) else finish
        self._screen(screen.screen, then) if found.ready else then()

    def _screen(
        self, change: Callable[[Curation], Notice | None], then: Callable[[], object]
    ) -> None:
        def go_on(screening: Notice | None) -> None:
            if self.isVisible():
                then()
            if screening:
                screened = counted(len(screening.documents), "document")
                self.session.say(f"Screened {screened}; Ctrl+Z takes that back")

        self.counted = None
        self.session.write(change, go_on, slow=True)

    def _read_sample(self) -> None:
        ReviewPage.of(self).open_queue(queues.SPOT_CHECK)

    def _hand_over(self) -> None:
        from abbrev_gui.pairs.hand_over_dialog import HandOverDialog

        if self.step == steps.SPOT_CHECK:
            HandOverDialog(self, self.session)

    def _leave_sample(self, accepting: Notice) -> None:
        if self.step == steps.SURE:
            self.show_step(steps.SURE)
            if not len(self.table.lines):
                self.show_step(steps.DOUBTFUL)
        self.session.say(f"Done: {accepting.label}. Ctrl+Z takes that back")

"""What the keys do to the rows of the table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from abbrev_core.project.gold import same_site
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review import reshaping
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.findings import worth_offering
from abbrev_core.project.screening import verdicts
from abbrev_core.project.screening.table import Standing
from abbrev_core.project.screening.verdicts import Action, Verdict
from abbrev_core.project.screening.worklist import Line
from abbrev_core.records import Pair, edges, extent
from abbrev_core.wording import counted
from abbrev_gui.pairs.keys import READING_KEYS
from abbrev_gui.pairs.table_view import TableView
from abbrev_gui.session import Session

# Rows that have been on screen for less time than this have not been looked at.
GLANCE_SECONDS = 0.4


class Decider(QObject):
    # The current row, or what is offered for it, has changed.
    changed = Signal()
    # No open row is left.
    exhausted = Signal()

    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(view)
        self._session, self._view, self._lines = session, view, view.lines
        # The current row's own reading, and then the others.
        self.readings: list[Pair] = []
        # The last edit that this table has saved.
        self.own_edit: Notice | None = None
        # The misses that the curator has been warned against accepting all at once.
        self._warned_of: list[Line] = []
        view.moved.connect(self._turn_to_row)

    @property
    def line(self) -> Line | None:
        number = self._view.number
        return self._lines[number] if 0 <= number < len(self._lines) else None

    def show_again(self) -> None:
        line = self.line
        self.readings = self._readings_at(line.standing) if line and line.standing else []
        self._view.update_rows()
        self.changed.emit()

    def accept(self) -> None:
        self._decide_row("Accept", self.line.draft if self.line else None)

    def reject(self) -> None:
        self._decide_row("Reject")

    def withdraw(self) -> None:
        """As on the review page, an open row can only be got rid of by rejecting it."""
        self._decide_row("Reject" if self.line and self.line.is_open else "Withdraw")

    def take_reading(self, number: int) -> None:
        if number > len(self.readings):
            self._session.said.emit(f"There is no reading {number} here")
        else:
            self._decide_row("Accept", self.readings[number - 1] if number > 1 else None)

    def decide_screen(self, action: Action) -> None:
        """Decide the open rows that are on screen, and of those only what has been shown whole."""
        view, numbers = self._view, self._view.on_screen
        waiting = [line for number in numbers if (line := self._lines[number]).is_open]
        times = map(view.seconds_shown, waiting)
        if any(seconds is None or seconds < GLANCE_SECONDS for seconds in times):
            self._session.said.emit("These rows have only just appeared. Look, then press again.")
            return
        misses = [line for line in waiting if line.key[0] == "miss" and action == "Accept"]
        if misses and misses != self._warned_of:
            self._warned_of = misses
            self._session.said.emit("Most misses are not real. Press again to accept all of these.")
            return
        partial = [
            (n, line.key) for n in numbers if (line := self._lines[n]).unticked or line.draft
        ]
        chosen = [
            Verdict(action, line.standing, line.ticked, line.draft if action == "Accept" else None)
            for line in waiting
            if line.standing and line.ticked and view.shows_whole(line)
        ]

        def go_on() -> None:
            done = f"{action}ed {counted(len(chosen), 'pair')}; Ctrl+Z takes that back"
            self._session.said.emit(done)
            # The places that a decision left out come next, on lines of their own.
            splits = [self._lines.split(n, former) for n, former in reversed(partial)]
            if any(splits):
                view.show_lines(view.number, numbers.start)
            is_finished = len(chosen) == len(waiting) and not partial
            self._advance(numbers.stop if is_finished else numbers.start, turn=True)

        if chosen:
            self._save(chosen, go_on, is_whole=not partial, at_a_glance=True)
        elif waiting:
            self._session.said.emit("What is left here is unticked or cut off: decide it by itself")
        else:
            self._session.said.emit("Nothing on this screen is open")

    def move_edge(self, direction: int, *, by_word: bool) -> None:
        def moved(text: str, pair: Pair) -> Pair | None:
            edge = self._view.edge = self._edge_of(pair)
            return reshaping.moved(text, pair, edge, direction, by_word=by_word)

        self._reshape(moved)

    def step_edge(self, direction: int) -> None:
        if self.line and (pair := self.line.shown):
            self._view.edge = (self._edge_of(pair) + direction) % len(edges(pair))
            self._view.update_rows()

    def swap(self) -> None:
        self._view.edge = None
        self._reshape(reshaping.swapped)

    def drop_draft(self) -> None:
        if line := self.line:
            line.draft = None
            self._turn_to_row()

    def _turn_to_row(self) -> None:
        self._view.edge = None
        self.show_again()

    def _edge_of(self, pair: Pair) -> int:
        return reshaping.far_edge(pair) if self._view.edge is None else self._view.edge

    def _reshape(self, change: Callable[[str, Pair], Pair | None]) -> None:
        if not ((line := self.line) and line.standing and line.shown):
            return
        if pair := change(line.standing.text, line.shown):
            unchanged = pair.spans == line.standing.pair.spans
            line.draft = None if unchanged else self._session.aligned(line.standing.text, pair)
            self._session.said.emit("" if unchanged else "A accepts these edges; Esc drops them")
        self._view.update_rows()
        self.changed.emit()

    def _readings_at(self, standing: Standing) -> list[Pair]:
        pair, entry = standing.pair, standing.entry
        sites = [miss.readings for miss in entry.misses]
        text = entry.document.text_with_breaks
        if engine := self._session.engine_for(text):
            found = engine.sites(text, within=extent(pair), aligned=False)
            sites = [*(site.readings for site in found), *sites]
        near = (own for own in sites if any(same_site(pair, other) for other in own))
        others = worth_offering(each for each in next(near, ()) if each.spans != pair.spans)
        return [pair, *others][: len(READING_KEYS)]

    def _decide_row(self, action: Action, reading: Pair | None = None) -> None:
        if not ((line := self.line) and line.standing):
            return
        number, former = self._view.number, line.key
        if number not in self._view.on_screen:
            self._view.go_to(number, at_top=True)
            self._session.said.emit("This is the current row. Press the key again to decide it.")
            return
        if time.monotonic() - line.replaced_at < GLANCE_SECONDS:
            self._session.said.emit("The model has just changed this row. Look, then press again.")
            return
        if not line.ticked:
            self._session.said.emit("No place is ticked. Tick those that the decision applies to.")
            return

        is_whole = not line.unticked and not (reading and len(line.places) > 1)

        def go_on() -> None:
            line.draft = None
            line.unticked = {place for place in line.unticked if place.in_complete_document}
            if not is_whole and self._lines.split(number, former):
                self._view.show_lines(number + 1, self._view.on_screen.start)
                left = counted(len(self._lines[number + 1].places), "place")
                self._session.said.emit(f"This row holds the {left} that the decision left out")
            elif action == "Withdraw" or self._lines[number].is_open:
                self.show_again()
            elif former[0] in ("kept", "rejected"):
                self._view.go_to(min(number + 1, len(self._lines) - 1))
                self.show_again()
            else:
                self._advance(number)

        self._save([Verdict(action, line.standing, line.ticked, reading)], go_on, is_whole=is_whole)

    def _save(
        self,
        chosen: Sequence[Verdict],
        then: Callable[[], None],
        *,
        is_whole: bool,
        at_a_glance: bool = False,
    ) -> None:
        """Where a verdict may leave places out, only the file can say which, so `then` waits."""
        align = self._session.aligned

        def change(curation: Curation) -> Notice:
            self.own_edit = verdicts.decide(curation, chosen, align, at_a_glance=at_a_glance)
            return self.own_edit

        def preview(curation: Curation) -> Notice:
            on_screen = [replace(verdict, places=verdict.places[:1]) for verdict in chosen]
            return verdicts.decide(curation, on_screen, align, at_a_glance=at_a_glance)

        def finish(_: Notice) -> None:
            # Also where nothing was saved: another program may have decided these places first.
            self._lines.outdate(verdict.shown.entry.key for verdict in chosen)
            self._view.setFocus()
            then()

        self._session.write(change, finish, preview=preview if is_whole else None)

    def _advance(self, start: int, *, turn: bool = False) -> None:
        number = next(self._lines.open_from(start), None)
        if number is None:
            self.show_again()
            self.exhausted.emit()
        elif number == self._view.number:
            self.show_again()
        else:
            was_above = not self._is_past_stop()
            self._view.go_to(number, at_top=turn and number not in self._view.on_screen)
            if was_above and self._is_past_stop():
                self._session.said.emit("The misses from here on are unlikely. S stops here.")

    def _is_past_stop(self) -> bool:
        line = self.line
        return bool(line and line.confidence is not None and line.confidence <= self._view.stop)

"""What the keys do to the rows of the table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review import reshaping
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.editor import PairEditor
from abbrev_core.project.review.findings import Findings
from abbrev_core.project.review.review_state import NO_DOCUMENT
from abbrev_core.project.screening import verdicts
from abbrev_core.project.screening.verdicts import Action, Verdict
from abbrev_core.project.screening.worklist import PairLine
from abbrev_core.records import Pair, Remark
from abbrev_core.wording import counted
from abbrev_gui.editor import notes
from abbrev_gui.pairs.table_view import TableView
from abbrev_gui.session import Session
from abbrev_gui.widgets.screen_table import GLANCE_SECONDS

_MOST_PREVIEWED = 40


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
        self._readings_of: object = None
        self.document = NO_DOCUMENT
        self.editor = PairEditor(session.aligned, session.say, self._show_edit)
        # The line that the editor holds.
        self._edited: PairLine | None = None
        # The last edit that this table has saved.
        self.own_edit: Notice | None = None
        # The misses that the curator has been warned against accepting all at once.
        self._warned_of: list[PairLine] = []
        view.moved.connect(self._turn_to_row)

    @property
    def line(self) -> PairLine | None:
        number = self._view.number
        return self._lines[number] if 0 <= number < len(self._lines) else None

    def show_again(self) -> None:
        line, session = self.line, self._session
        if line is not self._edited:
            self.drop_draft()
        self._edited, self.document = line, NO_DOCUMENT
        if line and (standing := line.standing):
            self.document = document = session.curation.view_of(standing.entry)
            if self._readings_of != (source := (document, standing.pair, session.engine)):
                findings = Findings(document, session.engine_for(document.text), blind=False)
                self.readings, self._readings_of = findings.readings_for(standing.pair), source
        else:
            self.readings, self._readings_of = [], None
        self.editor.follow(self.document.document, line.pair if line else None)
        self._show_edit()

    def drop_draft(self) -> None:
        self.editor.open(self.editor.document, self.editor.original)
        if self._edited:
            self._edited.draft = None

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
            self._decide_row("Accept", self.readings[number - 1])

    def decide_screen(self, action: Action) -> None:
        """Decide the open rows that are on screen, and of those only what has been shown whole."""
        view, numbers = self._view, self._view.on_screen
        waiting = [line for number in numbers if self._lines.waits(line := self._lines[number])]
        times = map(view.seconds_shown, waiting)
        if any(seconds is None or seconds < GLANCE_SECONDS for seconds in times):
            self._session.said.emit("These rows have only just appeared. Look, then press again.")
            return
        misses = [line for line in waiting if line.key[0] == "miss" and action == "Accept"]
        if misses and misses != self._warned_of:
            self._warned_of = misses
            self._session.said.emit("Most misses are not real. Press again to accept all of these.")
            return
        in_part = [
            (n, line.key) for n in numbers if (line := self._lines[n]).unticked or line.draft
        ]
        chosen = [
            Verdict(action, line.standing, line.ticked, line.draft if action == "Accept" else None)
            for line in waiting
            if line.standing and line.ticked and view.shows_whole(line)
            if action != "Accept"
            or not reshaping.with_lone_bracket(line.draft or line.standing.pair)
        ]

        def go_on() -> None:
            done = f"{action}ed {counted(len(chosen), 'pair')}; Ctrl+Z takes that back"
            self._session.said.emit(done)
            # The places that a decision left out come next, on lines of their own.
            splits = [self._lines.split(n, former) for n, former in reversed(in_part)]
            if any(splits):
                view.show_lines(view.number, numbers.start)
            is_finished = len(chosen) == len(waiting) and not in_part
            self._advance(numbers.stop if is_finished else numbers.start, turn=True)

        if self.editor.is_changed and not any(verdict.reading for verdict in chosen):
            self.editor.may_leave()
        elif chosen:
            self._save(chosen, go_on, [self._lines[n] for n, _ in in_part], at_a_glance=True)
        elif waiting:
            self._session.said.emit(
                "What is left is unticked, cut off or has a lone bracket: decide it alone"
            )
        else:
            self._session.said.emit("Nothing on this screen is open")

    def flag(self) -> None:
        """Raising a flag leaves the row for later, and goes on."""
        if not ((line := self.line) and line.standing and self.editor.may_leave()):
            return
        remark, number = (
            notes.flag_toggled(self.document, line.standing.pair.spans),
            self._view.number,
        )

        def go_on() -> None:
            if line.is_open and not self._lines.waits(line):
                self._advance(number)
                self._session.say("Flagged. The row waits under “Flagged rows”")

        self._remark(self.document, remark, go_on)

    def note(self) -> None:
        if (line := self.line) and line.standing:
            save = partial(self._remark, self.document)
            notes.ask(self._view, self.document, line.standing.pair.spans, save)

    def _remark(
        self, document: CuratorDocument, remark: Remark, then: Callable[[], None] = lambda: None
    ) -> None:
        def show(_: Notice) -> None:
            self._lines.outdate([document.key])
            self.show_again()
            then()

        change = partial(Curation.remark, document=document, remark=remark)
        self._session.write(change, show, preview=change)

    def _turn_to_row(self) -> None:
        edited = self._edited
        if edited is not self.line:
            number = next((n for n, line in self._lines.looked_at() if line is edited), None)
            if number is not None and not self.editor.may_leave():
                self._view.go_to(number)
                return
        self.show_again()

    def _show_edit(self) -> None:
        editor = self.editor
        if self._edited:
            self._edited.draft = editor.pair if editor.is_changed else None
        self._view.edge = editor.edge
        self._session.follow_editor(editor)
        self._view.update_rows()
        self.changed.emit()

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

        kept = reading or line.standing.pair
        reading = kept if kept.spans != line.standing.pair.spans else None
        is_new = reading or line.standing.state != "kept"
        if action == "Accept" and is_new and not self.editor.may_save(kept):
            return
        is_whole = not line.unticked and not (reading and len(line.places) > 1)

        def go_on() -> None:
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

        self._save(
            [Verdict(action, line.standing, line.ticked, reading)],
            go_on,
            [] if is_whole else [line],
        )

    def _save(
        self,
        chosen: Sequence[Verdict],
        then: Callable[[], None],
        in_part: Sequence[PairLine],
        *,
        at_a_glance: bool = False,
    ) -> None:
        """`then` needs to know which places of the lines `in_part` a verdict has left out.

        So those are previewed at every place or, if that would take long, not at all.
        """
        align, keys = self._session.aligned, {line.key for line in in_part}
        is_quick = sum(len(line.places) for line in in_part) <= _MOST_PREVIEWED

        def change(curation: Curation) -> Notice:
            self.own_edit = verdicts.decide(curation, chosen, align, at_a_glance=at_a_glance)
            return self.own_edit

        def preview(curation: Curation) -> Notice:
            on_screen = [
                each if each.shown.row_key in keys else replace(each, places=each.places[:1])
                for each in chosen
            ]
            return verdicts.decide(curation, on_screen, align, at_a_glance=at_a_glance)

        def finish(_: Notice) -> None:
            # Also where nothing was saved: another program may have decided these places first.
            self._lines.outdate(verdict.shown.entry.key for verdict in chosen)
            self.drop_draft()
            self._view.setFocus()
            then()

        self._session.write(change, finish, preview=preview if is_quick else None)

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
                self._session.said.emit(
                    "The misses from here on are unlikely. Shift+Enter stops here."
                )

    def _is_past_stop(self) -> bool:
        line = self.line
        return bool(line and line.confidence is not None and line.confidence <= self._view.stop)

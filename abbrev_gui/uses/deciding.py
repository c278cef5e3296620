"""What the keys do to the lines of the table."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.uses import deciding
from abbrev_core.project.uses.deciding import NO_ACRONYM
from abbrev_core.project.uses.section import UseLine
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.uses.table_view import TableView
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.screen_table import GLANCE_SECONDS


class Decider(QObject):
    # Answers have changed, and with them perhaps the guesses.
    changed = Signal()

    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(view)
        self._session, self._view, self._worklist = session, view, view.worklist
        # The edits of this table that have been saved and not yet announced.
        self.own_edits: list[Notice] = []
        # The next open line is yet to be read.
        self.is_waiting = False

    @property
    def offered(self) -> list[str]:
        line = self._view.line
        return self._worklist.section_of(line).offered(line) if line else []

    def accept(self) -> None:
        if not (line := self._current()):
            return
        if line.shown is None:
            self._session.say(f"There is no guess for {line.short_form}: take a number, or T")
        elif not line.is_open:
            self._view.go_to(min(self._view.number + 1, len(self._worklist) - 1))
        elif self._view.seconds_unchanged(line) < GLANCE_SECONDS:
            self._session.say("This line's guess has just changed. Look, then press again.")
        else:
            self._save([line], line.guess)

    def take_sense(self, number: int) -> None:
        if number <= len(self.offered):
            self.answer(self.offered[number - 1])
        elif self._view.line:
            self._session.say(f"There is no sense {number} here; T lets you type one")

    def answer(self, sense: str | None) -> None:
        if line := self._current():
            self._save([line], sense)

    def type_sense(self) -> None:
        if not (line := self._current()):
            return
        section = self._worklist.section_of(line)

        def save(text: str) -> None:
            self._save([line], section.known_spelling(deciding.typed(text)))

        question = f"What does {line.short_form} stand for in this text?"
        dialogs.ask_text(self._view, "Sense", question, save, line.shown or "")

    def decide_group(self, *, rejecting: bool) -> None:
        """The open lines on screen that have the current line's short form and sense."""
        if not (line := self._current()):
            return
        group = self._worklist.group(line, self._view.on_screen)
        lines = [each for each in group if not each.reserved]
        if line.shown is None and not rejecting:
            self._session.say("There is no guess for these lines: take a number, or T")
        elif not lines:
            reserved = "The test set is decided line by line"
            self._session.say(reserved if group else "No line of this group is open on this screen")
        elif min(map(self._view.seconds_shown, lines)) < GLANCE_SECONDS:
            self._session.say("These lines have only just appeared. Look, then press again.")
        else:
            sense = NO_ACRONYM if rejecting else line.shown or NO_ACRONYM
            done = f"{line.short_form} in {counted(len(lines), 'document')}"
            self._session.say(f"{done}: {deciding.in_words(sense)}. Ctrl+Z takes that back")
            self._save(lines, sense)

    def advance(self, after: int) -> None:
        view = self._view
        number = self._worklist.next_open(after, view.on_screen)
        self.is_waiting = number is None and self._worklist.has_unread
        if number is not None:
            view.go_to(number, at_top=number not in view.on_screen)
        elif not self.is_waiting:
            self._session.say("No line is open any more")

    def _current(self) -> UseLine | None:
        view = self._view
        if view.line and view.number not in view.on_screen:
            view.go_to(view.number, at_top=True)
            self._session.say("This is the current line. Press the key again to decide it.")
            return None
        return view.line

    def _save(self, lines: Sequence[UseLine], sense: str | None) -> None:
        answers = [line.answer(sense, bulk=len(lines) > 1) for line in lines]

        def change(curation: Curation) -> Notice:
            self.own_edits.append(notice := deciding.decide(curation, answers))
            return notice

        def show(_: Notice) -> None:
            view, was_open = self._view, lines[0].is_open
            listed = [line for line in lines if line in self._worklist]
            self._worklist.answer(((line, sense) for line in listed), view.on_screen.stop)
            if was_open and sense is not None:
                self.advance(view.number if len(lines) == 1 else view.on_screen.start - 1)
            view.setFocus()
            self.changed.emit()

        self._session.write(change, show, preview=lambda c: deciding.rehearse(c, answers))

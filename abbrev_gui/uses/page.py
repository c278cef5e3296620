"""The short forms, the table of their uses, and the senses on offer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from abbrev_core.progress import Progress
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.uses import deciding, finding, limit, overview, worklist
from abbrev_core.project.uses.deciding import CANNOT_TELL, NO_ACRONYM
from abbrev_core.project.uses.limit import Limit
from abbrev_core.project.uses.overview import ShortForm
from abbrev_core.project.uses.section import Section
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.jobs import Job
from abbrev_gui.page import Page
from abbrev_gui.session import Session
from abbrev_gui.uses import limit_dialog
from abbrev_gui.uses.deciding import Decider
from abbrev_gui.uses.form_list import FormList
from abbrev_gui.uses.indexing import Indexer
from abbrev_gui.uses.keys import SENSE_KEYS, USES_COMMANDS
from abbrev_gui.uses.line_panel import LinePanel
from abbrev_gui.uses.table_view import TableView
from abbrev_gui.widgets.basics import ElidedLabel, EmptyState, column, frame, row

# The table appears once so many documents are indexed. The rest follow in the background.
_INDEXED_FIRST = 1000
_SCREENS_READ_AHEAD = 2


class _Survey(NamedTuple):
    forms: list[ShortForm]
    limit: Limit
    # The documents with nothing open that are not finished, and those that are yet to be indexed.
    ready: list[int]
    unindexed: int


def _survey(name: str, store: Store, progress: Progress) -> _Survey:
    curation = Curation(store, name)
    unindexed = len(finding.stale(curation))
    if unindexed and (unindexed <= _INDEXED_FIRST or not finding.has_begun(store)):
        unindexed = finding.refresh(curation, progress, _INDEXED_FIRST)
        limit.renew(store)
    with store.snapshot():
        forms = overview.short_forms(curation)
        ready = deciding.ready_to_finish(curation, forms)
        return _Survey(forms, limit.read(store), [*ready], unindexed)


class UsesPage(Page):
    own_commands = USES_COMMANDS

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        keys = Commands(USES_COMMANDS)
        self.worklist = worklist.Worklist()
        self.view, self.side, self.forms = TableView(self.worklist), LinePanel(keys), FormList(keys)
        self.decider = Decider(session, self.view)
        self.summary = ElidedLabel(role="muted")
        self._indexer = Indexer(session, self.outdate)
        self._found: _Survey | None = None
        self._surveying: Job | None = None
        self._reading: Job | None = None
        # The short form with which the next survey starts the table afresh, "" for the first.
        self._start_at: str | None = ""
        self._curator = session.curation.curator.id
        self._lay_out(keys)
        self._bind(keys)

        session.edited.disconnect(self.outdate)
        session.edited.connect(self._follow)
        session.undone_or_redone.connect(self._go_to_change)
        self.decider.changed.connect(self._show_answers)
        self.view.moved.connect(self._show_line)
        self.view.verticalScrollBar().valueChanged.connect(lambda _: self._read_ahead())
        self.view.doubleClicked.connect(lambda _: self._open_document())
        self.side.places.opened.connect(lambda _: self._open_document())
        self.forms.chosen.connect(self._start)
        self.forms.search.changed.connect(self._filter)
        self.forms.search.left.connect(self._take_focus)
        self._show_state()

    def refresh(self) -> None:
        if self._curator != self.session.curation.curator.id:
            self._curator, self._start_at = self.session.curation.curator.id, ""
            self.worklist.start([])
            self.view.show_lines()
        self.worklist.read_answers(self.session.curation)
        self._show_answers()
        self._cancel(self._surveying)
        work = partial(_survey, self.session.curation.curator.name)
        job = self._surveying = self.session.jobs.run(
            "Listing the uses",
            work,
            lambda found: None if job.cancelled else self._take_survey(found),
            quiet=self._found is not None,
        )

    def reveal(self, short_form: str) -> None:
        """Begin the table with this short form, its answered uses included."""
        self.forms.search.clear()
        self._start_at = short_form
        self.outdate()

    def _lay_out(self, keys: Commands) -> None:
        labels = {"accept": "Accept", "accept_group": "Accept this group", "open": "Open"}
        self._buttons = [
            keys.button(name, words, "primary" if name == "accept" else "")
            for name, words in labels.items()
        ]
        self._finish = keys.button("finish")
        self._empty, self._body = EmptyState(), QStackedWidget()
        self._empty.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._body.addWidget(self._empty)
        self._body.addWidget(self.view)
        top = row(self.summary, margins=(6, 4), grow=self.summary)
        buttons = row(*self._buttons, None, self._finish, spacing=6, margins=(6, 0))
        centre = frame("card", column(top, self._body, buttons, margins=(8, 12), grow=self._body))
        centre.setMinimumWidth(420)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=12)
        for part in (self.forms, centre, self.side):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([180, 800, 240])
        self.setLayout(row(splitter, margins=(12, 12)))

    def _bind(self, keys: Commands) -> None:
        decider = self.decider
        handlers: dict[str, Callable[[], object]] = {
            "accept": decider.accept,
            "accept_group": partial(decider.decide_group, rejecting=False),
            "reject_group": partial(decider.decide_group, rejecting=True),
            "reject": partial(decider.answer, NO_ACRONYM),
            "cannot_tell": partial(decider.answer, CANNOT_TELL),
            "delete": partial(decider.answer, None),
            "type_sense": decider.type_sense,
            "open": self._open_document,
            "places": self._switch_focus,
            "next_form": partial(self.forms.step, 1),
            "previous_form": partial(self.forms.step, -1),
            "limit": partial(limit_dialog.ask, self.session, self, partial(self.reveal, "")),
            "search": self.forms.search.setFocus,
            "cancel": self._clear_filter,
            "renew": self._renew,
            "finish": self._finish_documents,
        }
        handlers |= {f"sense_{n}": partial(decider.take_sense, n) for n in SENSE_KEYS}
        keys.bind(self, handlers)

    @staticmethod
    def _cancel(job: Job | None) -> None:
        if job:
            job.cancel()

    def _stop_reading(self) -> None:
        self._cancel(self._reading)
        self._reading = None

    def _follow(self, notice: Notice) -> None:
        if any(notice is own for own in self.decider.own_edits):
            self.decider.own_edits[:] = [own for own in self.decider.own_edits if own is not notice]
        else:
            self.outdate()

    def _go_to_change(self, notice: Notice) -> None:
        places = {(slot.document, slot.item) for slot in notice.changes if slot.kind == "mention"}
        for number, line in enumerate(self.worklist.lines):
            if (line.key, "{}-{}".format(*line.spans[0])) in places:
                self.view.go_to(number)
                break
        self._show_answers()

    def _take_survey(self, found: _Survey) -> None:
        self._found, self._surveying = found, None
        self.forms.show_forms(found.forms)
        if self._start_at is not None:
            self._start(self._start_at)
        else:
            self._stop_reading()
            self._keeping_the_cursor(partial(self.worklist.follow, self.forms.forms))
        if found.unindexed:
            self._indexer.start()

    def _start(self, short_form: str) -> None:
        self._stop_reading()
        self._start_at, self.decider.is_waiting = None, False
        self.worklist.start(self.forms.forms, short_form)
        self.view.show_lines()
        self.forms.point_at(short_form)
        self._show_answers()

    def _renew(self) -> None:
        self._start_at = ""
        self._indexer.allow()
        self.outdate()

    def _filter(self) -> None:
        if self._found:
            self.forms.show_forms(self._found.forms)
            is_filtered = self.forms.forms and self.forms.search.text().strip()
            self._start(self.forms.forms[0].text if is_filtered else "")

    def _clear_filter(self) -> None:
        if self.forms.search.text():
            self.forms.search.clear()
            self._filter()

    def _read_ahead(self) -> None:
        view, name = self.view, self.session.curation.curator.name
        ahead = len(self.worklist) - view.on_screen.stop
        is_short = ahead < _SCREENS_READ_AHEAD * view.rows_a_screen or self.decider.is_waiting
        if self._reading or not (self.worklist.has_unread and is_short):
            return
        parts = self.worklist.next_parts()
        job = self._reading = self.session.jobs.run(
            "Reading the uses",
            lambda store, progress: worklist.read(Curation(store, name), parts, progress),
            lambda sections: None if job.cancelled else self._take_sections(parts, sections),
            quiet=True,
        )

    def _take_sections(self, parts: list[worklist.Part], sections: list[Section]) -> None:
        self._reading = None
        self._keeping_the_cursor(partial(self.worklist.take, parts, sections))
        if self.decider.is_waiting:
            self.decider.advance(self.view.number)

    def _keeping_the_cursor(self, change: Callable[[], object]) -> None:
        view = self.view
        line, number, top = view.line, view.number, view.on_screen.start
        change()
        is_listed = line and line in self.worklist
        view.show_lines(
            self.worklist.lines.index(line) if is_listed and line else max(number, 0), top
        )
        self._show_answers()

    def _show_answers(self) -> None:
        self.view.viewport().update()
        self._show_line()
        self._show_state()
        self._read_ahead()

    def _show_line(self) -> None:
        line = self.view.line
        self.side.show_line(line, self.decider.offered)
        if line:
            self.forms.point_at(line.short_form)

    def _show_state(self) -> None:
        found, has_lines = self._found, bool(len(self.worklist))
        had_focus = self.hasFocus()
        shown = self.view if has_lines else self._empty
        self._body.setCurrentWidget(shown)
        self.setFocusProxy(shown)
        if had_focus:
            self._take_focus()
        for button in self._buttons:
            button.setEnabled(has_lines)
        is_filtered = self.forms.search.text().strip()
        title, advice = self._why_empty()
        self._empty.title.setText(title)
        self._empty.advice.setText(advice)
        self._finish.setVisible(
            bool(found and found.ready and not (self.worklist.open or is_filtered))
        )
        if not found:
            return
        self._finish.setText(f"Finish {counted(len(found.ready), 'document')} with nothing open")
        parts = [
            f"{self.worklist.open:,} open of {self.worklist.total:,}",
            counted(
                len(self.forms.forms),
                "ambiguous short form" if found.limit.ambiguous else "short form",
            ),
        ]
        if found.limit.short_forms and not found.limit.ambiguous:
            parts[1] += f" of the {len(found.limit.short_forms):,} listed"
        if found.unindexed:
            parts.append(f"{counted(found.unindexed, 'document')} not yet searched")
        self.summary.setText(" · ".join(parts))

    def _why_empty(self) -> tuple[str, str]:
        found = self._found
        if not found or self.worklist.has_unread:
            return "Finding the acronyms…", ""
        if self.forms.forms:
            return "No use is open", "Choose a short form on the left to see your answers again."
        if found.forms:
            return "No short form matches", ""
        if found.limit.is_set:
            return "No use lies within the limit", "L changes the limit."
        return "No uses", "Acronyms that a document uses without defining them are listed here."

    def _take_focus(self) -> None:
        self.setFocus()

    def _switch_focus(self) -> None:
        self.side.places.setFocus() if self.view.hasFocus() else self._take_focus()

    def _open_document(self) -> None:
        if line := self.view.line:
            self.session.reveal(line.key, self.side.places.current or line.spans[0])

    def _finish_documents(self) -> None:
        if self.side.places.hasFocus():
            self._open_document()
        elif self._found and self._finish.isVisible():
            change = partial(deciding.finish, keys=self._found.ready)
            self.session.write(
                change, lambda _: self.session.say("Finished; Ctrl+Z takes that back")
            )

"""The review page: the queue beside the open document, and the way between documents."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import entries, slots
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review import reshaping
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import NO_DOCUMENT, ReviewState
from abbrev_core.project.team import practice
from abbrev_core.records import Span
from abbrev_gui.commands import Commands
from abbrev_gui.page import Page
from abbrev_gui.review.actions import deciding, pointing
from abbrev_gui.review.actions.table import Handlers, handlers_for
from abbrev_gui.review.document.view import DocumentView
from abbrev_gui.review.queue import dialogs
from abbrev_gui.review.queue.panel import QueuePanel
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, column, row
from abbrev_gui.widgets.folding import Fold

_REMEMBER_MS = 2000


class Scope(NamedTuple):
    """Some documents that the page has singled out, such as the queue."""

    label: str
    keys: list[int]


class ReviewPage(Page):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self.state = state = ReviewState(session)
        self._remembered = session.store.setting(self._place_name, [queues.DEFAULT, None])
        self.queue = QueuePanel(session.curation, self._remembered[0])
        self.view = DocumentView(state, commands)
        self.panel, self.cards = self.view.panel, self.view.cards
        # A new model that the curator has asked for may change the open document's suggestions.
        self._expects_model = False
        self._lay_out()
        self._bind()
        self._remember_soon = QTimer(self, singleShot=True, interval=_REMEMBER_MS)
        self._remember_soon.timeout.connect(self._remember_place)

        self.queue.list.chosen.connect(self._choose)
        self.queue.renewed.connect(self._open_first)
        self.queue.left.connect(self.take_focus)
        self.setFocusProxy(self.panel.text)
        commands.actions["retrain"].triggered.connect(self._expect_model)
        session.previewed.connect(self._follow_preview)
        session.edited.connect(self._follow_edit)
        session.reloaded.connect(self._catch_up)
        session.undone_or_redone.connect(self._show_step)
        session.jobs.changed.connect(self._show_emptiness)
        key = self._remembered[1]
        self._open(key) if self.queue.row_of(key) is not None else self._open_first()

    @staticmethod
    def of(widget: QWidget) -> "ReviewPage":
        """The review page of the workspace that is, or holds, this widget."""
        while not (page := widget.findChild(ReviewPage)):
            parent = widget.parentWidget()
            assert parent, "no project is open"
            widget = parent
        return page

    @property
    def document_key(self) -> int | None:
        return self.state.document.key or None

    def scopes(self) -> list[Scope]:
        """The document, the queue and the search, where each is less than the whole project."""
        queue, searched = self.queue.queue, self.queue.searched
        found = []
        if key := self.document_key:
            found.append(Scope(f"This document: {self.state.document.document.id}", [key]))
        if queue.name not in (queues.DEFAULT, queues.REMOVED):
            found.append(Scope(f"Queue: {queue.label}", self.queue.unsearched_keys()))
        if searched:
            found.append(Scope(f"Search: {searched}", list(self.queue.keys)))
        return found

    def open_queue(self, name: str) -> None:
        """Bring the page to the front, at the first document of this queue that needs work."""
        self.commands.actions["Review"].trigger()
        self.queue.search.clear()
        self.queue.renew(name)
        self.take_focus()

    @property
    def is_empty(self) -> bool:
        return self.state.document is NO_DOCUMENT

    @property
    def _place_name(self) -> str:
        return f"place of {self.session.curation.curator.name}"

    def refresh(self) -> None:
        """The page follows each change as it is made, seen or not."""

    def drop_unsaved(self) -> bool:
        if is_changed := self.state.editor.is_changed:
            self.state.go_to(self.state.focus)
        return is_changed

    def take_focus(self) -> None:
        (self._empty if self.is_empty else self.panel.text).setFocus()

    def reveal(self, key: int, span: Span | None) -> None:
        self._open(key, span)
        self.take_focus()

    def shut(self) -> None:
        self._remember_soon.stop()
        self.view.shut()
        self.queue.shut()
        for fold in self._folds.values():
            fold.remember()
        self._remember_place()

    def _lay_out(self) -> None:
        button = self.commands.button
        self._ways_in = QWidget()
        ways = button("import_files", role="primary"), button("fetch"), button("paste_text")
        self._ways_in.setLayout(row(*ways))
        self._empty = EmptyState("", "", self._ways_in)
        self._centre = QStackedWidget()
        self._centre.setContentsMargins(2, 4, 0, 4)
        self._centre.addWidget(self.view)
        self._centre.addWidget(self._empty)
        whole = QSplitter(handleWidth=4)
        whole.addWidget(self.queue)
        whole.addWidget(self._centre)
        self.queue.lists.addWidget(self.view.outline)
        self.queue.lists.setStretchFactor(0, 1)
        self.queue.lists.setStretchFactor(1, 3)
        self.setLayout(column(whole))
        self._folds = {
            "queue": Fold("queue", whole, 0, 180),
            "cards": Fold("cards", self.view, 1, 270),
            "alignment": Fold("alignment", self.panel.splitter, 1, 1),
        }

    def _bind(self) -> None:
        session, view = self.session, self.view
        self._on_document: Handlers = {
            **handlers_for(self.state, session, self),
            "complete": self._complete,
            "cancel": lambda: (
                view.stop_finding() if view.is_finding else pointing.cancel(self.state)
            ),
            "remove": self._remove,
        }
        self._on_page: Handlers = {
            "find": self._find,
            "search": self._search,
            "choose_queue": self._choose_queue,
            "renew_queue": self.queue.renew,
            "sample": lambda: dialogs.SampleDialog(session, self.queue),
            "remove_queue": partial(dialogs.remove_queue, session, self.queue),
            **{f"fold_{name}": fold.toggle for name, fold in self._folds.items()},
        }
        for order, side, way in (("previous", "up", -1), ("next", "down", 1)):
            self._on_document[f"{order}_document"] = partial(self._step, way)
            self._on_document[f"{order}_section"] = partial(view.step_section, way)
            self._on_document[f"scroll_{side}"] = partial(view.text.scroll_pages, way)
            self._on_page[f"{order}_hit"] = partial(self._step_hit, way)
        # Not on the whole page, so that the fields keep every key.
        self.commands.bind(view.text, self._on_document)
        self.commands.bind(self, self._on_page, anywhere=True)

    def _find(self) -> None:
        self._search() if self.is_empty else self.view.start_finding(self.queue.searched)

    def _step_hit(self, direction: int) -> None:
        if not self.is_empty:
            self.view.step_hit(direction, self.queue.searched)

    def _search(self) -> None:
        self._folds["queue"].unfold()
        self.queue.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _choose_queue(self) -> None:
        self._folds["queue"].unfold()
        self.queue.choice.showPopup()

    def _enable_commands(self) -> None:
        for handlers, usable in ((self._on_page, True), (self._on_document, not self.is_empty)):
            for name in handlers:
                self.commands.actions[name].setEnabled(usable and self.isVisible())

    def showEvent(self, event: QShowEvent) -> None:
        self._enable_commands()

    def hideEvent(self, event: QHideEvent) -> None:
        self._enable_commands()

    def _open(self, key: int | None, at: Span | None = None) -> None:
        if key != self.state.document.key:
            self.session.turning.emit()
        self._expects_model = False
        self.state.open(key, at, on_miss=self.queue.queue.name == queues.MISSES)
        self.queue.list.mark(key, self.queue.row_of(key))
        self._remember_soon.start()
        if self._centre.currentWidget() is not (
            wanted := self._empty if self.is_empty else self.view
        ):
            typing = self.queue.search.hasFocus()
            self._centre.setCurrentWidget(wanted)
            self.setFocusProxy(self._empty if self.is_empty else self.panel.text)
            self._enable_commands()
            self.queue.search.setFocus() if typing else self.take_focus()
        self._show_emptiness()

    def _choose(self, key: int) -> None:
        if self.state.editor.may_leave():
            self.reveal(key, None)
        else:
            here = self.state.document.key
            self.queue.list.mark(here, self.queue.row_of(here))

    def _open_first(self) -> None:
        keys, store = self.queue.keys, self.session.store
        first = None
        if not self.queue.search.text().strip():
            plain = self.queue.queue.name == queues.DEFAULT
            first = queues.first_to_do(store, keys, with_suggestion=plain)
            first = first or (queues.first_to_do(store, keys) if plain else None)
        self._open(first or next(iter(keys), None))

    def _step(self, direction: int) -> None:
        if not self.state.editor.may_leave():
            return
        here = self.queue.row_of(self.state.document.key)
        wanted = 0 if here is None else here + direction
        if 0 <= wanted < len(self.queue.keys):
            self._open(self.queue.keys[wanted])
        elif direction > 0 and self.queue.queue.name == queues.SPOT_CHECK:
            self.state.say("This is the end of the sample. Ctrl+2 shows what it found.")
        else:
            self.state.say(
                f"This is the {'last' if direction > 0 else 'first'} document of the queue"
            )

    def _complete(self) -> None:
        state, document = self.state, self.state.document
        if self.view.is_finding:
            self.view.step_hit(1)
        elif state.draft or state.editor.is_changed:
            deciding.accept(state)
        elif document.review.complete:
            self._step(1)
        elif lone := next(filter(reshaping.with_lone_bracket, document.questions), None):
            state.go_to(lone)
            state.say("This pair has a lone bracket, so it needs a decision of its own")
        elif document.open_pairs and not state.confirming:
            state.announce(confirming=True)
        else:
            state.save(
                partial(Curation.complete, open_pairs="accepted"),
                partial(self._go_on_from, document.key),
            )

    def _tell_verdict(self, key: int) -> None:
        if verdict := practice.verdict(self.session.store, key):
            self.state.say(verdict)

    def _first_to_do(self, keys: Sequence[int]) -> int | None:
        unsaved = self.session.curation.unsaved
        done = {slot.document for slot in unsaved if slot.kind == "complete" and unsaved[slot]}
        while (key := queues.first_to_do(self.session.store, keys)) in done:
            keys = keys[keys.index(key) + 1 :]
        return key

    def _go_on_from(self, completed: int) -> None:
        keys = self.queue.keys
        here = self.queue.row_of(completed) or 0
        if after := self._first_to_do(keys[here:]) or self._first_to_do(keys[:here]):
            self._open(after)
        elif self.queue.queue.name == queues.SPOT_CHECK:
            self.state.say(
                "The spot check is read. Ctrl+2 shows the estimate, and Enter there finishes"
            )
        else:
            self.state.say("Every document in this queue is complete")
        if practice.is_practice(self.session.store):
            self.session.when_saved(partial(self._tell_verdict, completed))

    def _remove(self) -> None:
        document = self.state.document
        done = f"{'Restored' if document.removed else 'Removed'}; Ctrl+Z takes that back"
        self.session.write(
            lambda curation: curation.set_removed([document.key], not document.removed),
            lambda _: self.state.say(done),
        )

    def _follow_preview(self, notice: Notice) -> None:
        if self.state.document.key in notice.documents:
            self.state.reread()

    def _follow_edit(self, notice: Notice) -> None:
        key = self.state.document.key
        may_hide = any(slot.kind in slots.HIDING for slot in notice.changes)
        before = self.queue.row_of(key) if may_hide else None
        self.queue.follow(notice)
        keys = self.queue.keys
        if before is not None and self.queue.row_of(key) is None:
            self._open(keys[min(before, len(keys) - 1)] if keys else None)
        elif self.is_empty:
            self._open_first()
        elif key in notice.documents:
            # A decision that was shown before it was saved needs no second painting.
            shown = self.state.document
            if self.session.curation.document(key, as_in=shown) != shown:
                self.state.reread()
        elif self.isVisible() and not notice.documents:
            self.state.reread()

    def _show_step(self, notice: Notice) -> None:
        """After an undo or a redo, go to what it has changed."""
        if not notice.documents:
            return
        slot = next(slot for slot in notice.changes if slot.document)
        if slot.kind in (*slots.HIDING, "reserved") and self.queue.row_of(slot.document) is None:
            return
        spans = slots.spans_of(slot.item) if slot.kind in ("pair", "mention", "remark") else ()
        self._open(slot.document, spans[0] if spans else None)

    def _catch_up(self) -> None:
        self.queue.catch_up()
        if self.is_empty:
            self._open_first()
        else:
            # A model that was trained in the background waits for the next document.
            is_first = self.state.findings.engine is None
            self.state.reread(renew=is_first or self._expects_model or not self.isVisible())

    def _expect_model(self) -> None:
        self._expects_model = True

    def _show_emptiness(self) -> None:
        if not self.is_empty:
            return
        bare = entries.is_empty(self.session.store)
        busy = bare and any(not job.quiet for job in self.session.jobs.running)
        if busy:
            title, advice = "Reading…", "The documents appear here when the import has finished."
            if not self.session.engine:
                advice += " On the very first run, preparing the model takes about half a minute."
        elif bare:
            title = "Bring in some abstracts or papers"
            advice = (
                "Drop files here: exports from PubMed or a reference manager, tables, or papers."
            )
        else:
            title, advice = "Nothing here", self.queue.why_empty
        self._empty.title.setText(title)
        self._empty.advice.setText(advice)
        self._ways_in.setVisible(bare and not busy)

    def _remember_place(self) -> None:
        place = [self.queue.queue.name, self.state.document.key or None]
        if place != self._remembered:
            name, self._remembered = self._place_name, place
            self.session.write(lambda curation: curation.store.set_setting(name, place), quiet=True)

"""The review page: its three panels, the commands that act on them, and the way between sheets."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QAbstractSlider, QSplitter, QStackedWidget, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.decisions.edits import Notice
from abbrev_core.project.documents import queues
from abbrev_core.project.storage import slots
from abbrev_core.records import Span
from abbrev_gui import preferences
from abbrev_gui.commands import Commands
from abbrev_gui.page import Page
from abbrev_gui.review import bulk_dialogs, correcting, deciding, pointing, remarking, same_pair
from abbrev_gui.review.cards import CardWriter
from abbrev_gui.review.desk import NO_SHEET, Desk
from abbrev_gui.review.keys import READING_KEYS
from abbrev_gui.review.queue_panel import QueuePanel
from abbrev_gui.review.sheet_panel import SheetPanel
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, column, row
from abbrev_gui.widgets.card_list import CardList

Handlers = dict[str, Callable[[], object]]
_REMEMBER_MS = 2000


def _sheet_handlers(desk: Desk, parent: QWidget) -> Handlers:
    handlers: Handlers = {
        "accept": partial(deciding.accept, desk),
        "reject": partial(deciding.reject, desk),
        "delete": partial(deciding.delete, desk),
        "new_pair": partial(deciding.new_pair, desk),
        "type_sense": partial(deciding.type_sense, desk, parent),
        "accept_everywhere": partial(same_pair.decide_everywhere, desk, parent, "accepted"),
        "reject_everywhere": partial(same_pair.decide_everywhere, desk, parent, "rejected"),
        "set_short": partial(correcting.set_form, desk, short=True),
        "set_long": partial(correcting.set_form, desk, short=False),
        "swap": partial(correcting.swap, desk),
        "add_fragment": partial(correcting.add_fragment, desk),
        "drop_fragment": partial(correcting.drop_fragment, desk),
        "copy": partial(pointing.copy, desk),
        "cancel": partial(pointing.cancel, desk),
        "reopen": lambda: desk.save(lambda: desk.curation.reopen(desk.sheet)),
        "history": partial(remarking.show_history, desk, parent),
        "exclude": partial(remarking.exclude, desk, parent),
        "pubmed": partial(remarking.open_pubmed, desk),
    }
    for suffix, whole in (("", False), ("_abstract", True)):
        handlers[f"flag{suffix}"] = partial(remarking.flag, desk, whole=whole)
        handlers[f"note{suffix}"] = partial(remarking.note, desk, parent, whole=whole)
    for side, order, way in (("left", "previous", -1), ("right", "next", 1)):
        handlers[f"edge_{side}"] = partial(correcting.move_edge, desk, way, by_word=True)
        handlers[f"nudge_{side}"] = partial(correcting.move_edge, desk, way, by_word=False)
        handlers[f"extend_{side}"] = partial(pointing.extend_selection, desk, way)
        handlers[f"select_{order}"] = partial(pointing.select_word, desk, way)
        handlers[f"{order}_edge"] = partial(correcting.step_edge, desk, way)
        handlers[f"{order}_miss"] = partial(pointing.step_miss, desk, way)
        handlers[f"{order}_item"] = partial(pointing.step_item, desk, way)
    return handlers | {
        f"reading_{n}": partial(deciding.take_reading, desk, n) for n in READING_KEYS
    }


class Scope(NamedTuple):
    """Some documents that the page has singled out, such as the queue."""

    label: str
    keys: list[int]


class ReviewPage(Page):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self.desk = desk = Desk(session, self)
        self._remembered = session.store.setting(self._place_name, [queues.DEFAULT, None])
        self.queue = QueuePanel(session.store, self._remembered[0])
        self.panel, self.cards = SheetPanel(desk, commands), CardList("Pairs and acronyms")
        self._writer = CardWriter(desk, commands)
        self._lay_out()
        self._bind()
        self._remember_soon = QTimer(self, singleShot=True, interval=_REMEMBER_MS)
        self._remember_soon.timeout.connect(self._remember_place)

        text = self.panel.text
        text.explain = partial(pointing.explain, desk)
        text.clicked.connect(partial(pointing.click, desk))
        text.selected.connect(partial(pointing.drag_over, desk))
        text.edge_dragged.connect(partial(correcting.drag_edge, desk))
        desk.changed.connect(self._show_desk)
        desk.moved.connect(self._bring_into_view)
        self.queue.list.chosen.connect(self._choose)
        self.queue.renewed.connect(self._open_first)
        self.queue.left.connect(self.take_focus)
        self.cards.setFocusProxy(text)
        self.setFocusProxy(text)
        session.edited.connect(self._follow_edit)
        session.reloaded.connect(self._catch_up)
        session.travelled.connect(self._show_step)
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
        return self.desk.sheet.key or None

    def scopes(self) -> list[Scope]:
        """The document, the queue and the search, where each is less than the whole project."""
        queue, searched = self.queue.queue, self.queue.searched
        found = []
        if key := self.document_key:
            found.append(Scope(f"This document: {self.desk.sheet.document.id}", [key]))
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
        return self.desk.sheet is NO_SHEET

    @property
    def _place_name(self) -> str:
        return f"place of {self.session.curation.curator.name}"

    def refresh(self) -> None:
        """The page follows each change as it is made, seen or not."""

    def take_focus(self) -> None:
        (self._empty if self.is_empty else self.panel.text).setFocus()

    def reveal(self, key: int, span: Span | None) -> None:
        self._open(key, span)
        self.take_focus()

    def shut(self) -> None:
        for ticking in (self._remember_soon, self.desk, self.queue):
            ticking.stop()
        self._remember_place()
        for name, splitter in self._splitters.items():
            preferences.keep_layout(name, splitter.saveState())

    def _lay_out(self) -> None:
        button = self.commands.button
        self._ways_in = QWidget()
        ways = button("import_files", role="primary"), button("fetch"), button("paste_text")
        self._ways_in.setLayout(row(*ways))
        self._empty = EmptyState("", "", self._ways_in)
        self.cards.setMinimumWidth(240)
        self._work = QSplitter(childrenCollapsible=False, handleWidth=12)
        self._centre = QStackedWidget()
        self._centre.setContentsMargins(8, 12, 0, 12)
        whole = QSplitter(childrenCollapsible=False, handleWidth=4)
        for splitter, parts, sizes, stretching in (
            (self._work, (self.panel, self.cards), [700, 315], 0),
            (whole, (self.queue, self._centre), [260, 1000], 1),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setStretchFactor(stretching, 1)
            splitter.setSizes(sizes)
        self._centre.addWidget(self._work)
        self._centre.addWidget(self._empty)
        self.setLayout(column(whole))
        self._splitters = {"queue": whole, "cards": self._work, "alignment": self.panel}
        for name, splitter in self._splitters.items():
            splitter.restoreState(preferences.layout(name))

    def _bind(self) -> None:
        session, bar, steps = (
            self.session,
            self.panel.text.verticalScrollBar(),
            QAbstractSlider.SliderAction,
        )
        self._on_sheet: Handlers = {
            **_sheet_handlers(self.desk, self),
            "complete": self._complete,
            "remove": self._remove,
            "next_abstract": partial(self._step, 1),
            "previous_abstract": partial(self._step, -1),
            "scroll_down": partial(bar.triggerAction, steps.SliderPageStepAdd),
            "scroll_up": partial(bar.triggerAction, steps.SliderPageStepSub),
        }
        self._on_page: Handlers = {
            "search": partial(self.queue.search.setFocus, Qt.FocusReason.ShortcutFocusReason),
            "choose_queue": self.queue.choice.showPopup,
            "renew_queue": self.queue.renew,
            "accept_above": partial(bulk_dialogs.accept_above, session, self),
            "sample": partial(bulk_dialogs.choose_sample, session, self.queue),
            "remove_queue": partial(bulk_dialogs.remove_queue, session, self.queue),
        }
        # Not on the whole page, so that the search field keeps every key.
        self.commands.bind(self._work, self._on_sheet)
        self.commands.bind(self, self._on_page, anywhere=True)

    def _enable_commands(self) -> None:
        for handlers, usable in ((self._on_page, True), (self._on_sheet, not self.is_empty)):
            for name in handlers:
                self.commands.actions[name].setEnabled(usable and self.isVisible())

    def showEvent(self, event: QShowEvent) -> None:
        self._enable_commands()

    def hideEvent(self, event: QHideEvent) -> None:
        self._enable_commands()

    def _open(self, key: int | None, at: Span | None = None) -> None:
        self.session.jobs.give_way()
        self.desk.open(key, at)
        self.queue.list.mark(key, self.queue.row_of(key))
        self._remember_soon.start()
        if self._centre.currentWidget() is not (
            wanted := self._empty if self.is_empty else self._work
        ):
            typing = self.queue.search.hasFocus()
            self._centre.setCurrentWidget(wanted)
            self.setFocusProxy(self._empty if self.is_empty else self.panel.text)
            self._enable_commands()
            self.queue.search.setFocus() if typing else self.take_focus()
        self._show_emptiness()

    def _choose(self, key: int) -> None:
        self.reveal(key, None)

    def _open_first(self) -> None:
        keys, store = self.queue.keys, self.session.store
        first = None
        if not self.queue.search.text().strip():
            plain = self.queue.queue.name == queues.DEFAULT
            first = queues.first_to_do(store, keys, with_suggestion=plain)
            first = first or (queues.first_to_do(store, keys) if plain else None)
        self._open(first or next(iter(keys), None))

    def _step(self, direction: int) -> None:
        here = self.queue.row_of(self.desk.sheet.key)
        wanted = 0 if here is None else here + direction
        if 0 <= wanted < len(self.queue.keys):
            self._open(self.queue.keys[wanted])
        else:
            self.desk.say(
                f"This is the {'last' if direction > 0 else 'first'} abstract of the queue"
            )

    def _complete(self) -> None:
        desk, sheet = self.desk, self.desk.sheet
        if desk.draft:
            deciding.accept(desk)
        elif sheet.review.complete:
            self._step(1)
        elif sheet.open_pairs and not desk.confirming:
            desk.announce(confirming=True)
        elif desk.save(lambda: desk.curation.complete(sheet, open_pairs="accepted")):
            keys, store = self.queue.keys, self.session.store
            here = self.queue.row_of(sheet.key) or 0
            if after := queues.first_to_do(store, keys[here:]) or queues.first_to_do(
                store, keys[:here]
            ):
                self._open(after)
            else:
                desk.say("Every abstract in this queue is complete")

    def _remove(self) -> None:
        sheet = self.desk.sheet
        if self.desk.save(lambda: self.desk.curation.set_removed([sheet.key], not sheet.removed)):
            self.desk.say(f"{'Restored' if sheet.removed else 'Removed'}; Ctrl+Z takes that back")

    def _follow_edit(self, notice: Notice) -> None:
        key = self.desk.sheet.key
        before = (
            self.queue.row_of(key) if any(s.kind == "removed" for s in notice.changes) else None
        )
        self.queue.follow(notice)
        keys = self.queue.keys
        if before is not None and self.queue.row_of(key) is None:
            self._open(keys[min(before, len(keys) - 1)] if keys else None)
        elif self.is_empty:
            self._open_first()
        else:
            self.desk.reread()

    def _show_step(self, notice: Notice) -> None:
        """After an undo or a redo, go to what it has changed."""
        if not notice.changes:
            return
        slot = next(iter(notice.changes))
        if slot.kind in ("removed", "reserved") and self.queue.row_of(slot.document) is None:
            return
        spans = slots.spans_of(slot.item) if slot.kind in ("pair", "mention", "remark") else ()
        self._open(slot.document, spans[0] if spans else None)

    def _catch_up(self) -> None:
        self.queue.catch_up()
        if self.is_empty:
            self._open_first()
        else:
            self.desk.reread(renew=True)

    def _show_desk(self) -> None:
        self.panel.show_desk()
        self.cards.show_cards(self._writer.cards())

    def _bring_into_view(self) -> None:
        if span := self.desk.span:
            self.panel.text.scroll_to(span)
        self.cards.scroll_to_current()

    def _show_emptiness(self) -> None:
        if not self.is_empty:
            return
        bare = not self.session.store.value("SELECT 1 FROM imported LIMIT 1")
        busy = bare and any(not job.quiet for job in self.session.jobs.running)
        if busy:
            title, advice = "Reading…", "The abstracts appear here when the import has finished."
            if not self.session.engine:
                advice += " On the very first run, preparing the model takes about half a minute."
        elif bare:
            title = "Bring in some abstracts"
            advice = "Drop files here: PubMed XML, MEDLINE, RIS, tables, BioC, JSONL or plain text."
        else:
            title, advice = "Nothing here", self.queue.why_empty
        self._empty.title.setText(title)
        self._empty.advice.setText(advice)
        self._ways_in.setVisible(bare and not busy)

    def _remember_place(self) -> None:
        place = [self.queue.queue.name, self.desk.sheet.key or None]
        if place != self._remembered:
            # The place is a convenience; a file that cannot be written is reported at a decision.
            with suppress(AbbrevError):
                self.session.store.set_setting(self._place_name, place)
                self._remembered = place

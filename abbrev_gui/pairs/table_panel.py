"""The table with its filter, its buttons and the panel beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from abbrev_core.project.ledger import slots
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.models import suggestions
from abbrev_core.project.screening import overview, table
from abbrev_core.project.screening.table import Listing, Order, Row, RowKey
from abbrev_core.project.screening.worklist import Worklist
from abbrev_core.records import overlap
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.editor import notes
from abbrev_gui.editor.keys import READING_KEYS, SHAPING
from abbrev_gui.pairs import table_view
from abbrev_gui.pairs.deciding import Decider
from abbrev_gui.pairs.row_panel import RowPanel
from abbrev_gui.pairs.system_filter import SystemFilter
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import ElidedLabel, EmptyState, column, frame, row
from abbrev_gui.widgets.filter_field import FilterField

_ORDERS: dict[int, Order] = {
    table_view.SHORT_FORM: "short form",
    table_view.CONTEXT: "long form",
    table_view.PLACES: "places",
    table_view.CONFIDENCE: "confidence",
}
_WHEN_EMPTY: dict[Listing, str] = {
    "sure": "No sure pair is open",
    "doubtful": "No doubtful pair is open",
    "misses": "No likely miss is open",
    "flagged": "No row is flagged",
    "decided": "You have not decided a pair yet",
}


class TablePanel(QSplitter):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self._session = session
        self.listing: Listing = "sure"
        # Whether the rows may lack some that the project now has.
        self.incomplete = False
        # Gives the rows in place of the listing's, as for a sample.
        self.chosen: Callable[[], list[Row]] | None = None
        self._rows: list[Row] = []
        self._counts = ""
        self._rows_outdated = False
        # None while chosen rows are in their own order.
        self._column: int | None = table_view.CONFIDENCE
        self._descending = True
        self.lines = Worklist(session.curation, session.aligned)
        self.view = table_view.TableView(self.lines)
        self.decider = Decider(session, self.view)
        self.side = RowPanel(self.lines, self.decider, commands)
        self.search = FilterField("Filter by either form")
        self.search.setFixedWidth(240)
        self.systems = SystemFilter()
        self.summary = ElidedLabel(role="muted")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._bind(commands)
        self._lay_out(commands)

        self.search.changed.connect(self._arrange)
        self.search.left.connect(self.take_focus)
        self.systems.activated.connect(lambda _: self._filter_by_system())
        self.view.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.view.doubleClicked.connect(lambda _: self._open_document())
        self.decider.changed.connect(self._show_row)
        self.splitterMoved.connect(lambda *_: self._show_row())

    def show_listing(
        self, listing: Listing, search: str = "", chosen: Callable[[], list[Row]] | None = None
    ) -> None:
        self.listing, self.chosen = listing, chosen
        self._column, self._descending = None if chosen else table_view.CONFIDENCE, True
        self.search.setText(search)
        misses, decided = listing == "misses", listing == "decided"
        self._buttons["reject"].setText("Dismiss" if misses else "Reject")
        for name, shown in {
            "accept_screen": listing not in ("misses", "decided", "flagged"),
            "reject_screen": misses,
            "stop": misses,
            "delete": decided,
        }.items():
            self._buttons[name].setVisible(shown)
        self.renew()

    def renew(self) -> None:
        """List what is there now, from the top. Rows that were decided leave the table."""
        store, curator = self._session.store, self._session.curation.curator.id
        self._rows = self.chosen() if self.chosen else table.rows(store, self.listing, curator)
        # No system has a pair at a miss, and a sample is judged whole.
        is_whole = self.listing in ("misses", "flagged") or self.chosen
        self.systems.offer([] if is_whole else [*systems.names(store)])
        waiting = table.flagged(store, curator) if self.listing == "flagged" else {}
        self.lines.flagged_places = {key: place for key, (_, place) in waiting.items()}
        self.incomplete = self._rows_outdated = False
        self.lines.outdate()
        self._fill()

    def take_rows(self, rows: list[Row]) -> None:
        """Bring the rows below the screen up to date, and move nothing that can be seen."""
        view, self._rows, self.incomplete = self.view, rows, False
        line, seen = self.decider.line, view.on_screen
        self.lines.fill(self._arranged(), keep=max(seen.stop, view.number + 1))
        number = next((n for n, each in self.lines.looked_at() if each is line), None)
        view.show_lines(max(view.number, 0) if number is None else number, seen.start)
        self._show_emptiness()

    def follow(self, notice: Notice | None) -> None:
        """Show an edit or, with no notice, whatever else may have changed."""
        self._rows_outdated = True
        self.lines.outdate(notice.documents if notice else None)
        if not (notice and notice is self.decider.own_edit):
            self.incomplete = True
        if self.isVisible():
            self.decider.show_again()

    def sort_by(self, number: int) -> None:
        if number in _ORDERS:
            same = number == self._column
            self._descending = not self._descending if same else number >= table_view.PLACES
            self._column = number
            self._arrange()

    def go_to_row(self, key: RowKey) -> bool:
        if (number := self.lines.number_of(key)) is not None:
            self.view.go_to(number)
        return number is not None

    def go_to_change(self, notice: Notice) -> None:
        """After an undo or a redo, go to the first row that it has changed."""
        changed = {s.document: slots.spans_of(s.item) for s in notice.changes if s.kind == "pair"}
        for number, line in self.lines.looked_at():
            if any(
                overlap(place.spans[0], span)
                for place in line.places
                for span in changed.get(place.document, ())
            ):
                self.view.go_to(number)
                break

    def show_yield(self) -> None:
        recent = None
        if self.listing == "misses":
            recent = overview.recent_yield(self._session.store, self._session.curation.curator.id)
        self.summary.setText(str(recent) if recent and recent.decided else self._counts)

    def has_work(self) -> bool:
        """Whether a row is open. Misses past the curator's stop do not count."""
        if self.listing == "misses" and not self.search.text():
            return overview.gather(self._session.store).misses > 0
        return next(self.lines.open_from(max(self.view.number, 0)), None) is not None

    def take_focus(self) -> None:
        (self.view if len(self.lines) else self._empty).setFocus()

    def _bind(self, commands: Commands) -> None:
        decider = self.decider
        handlers: dict[str, Callable[[], object]] = {
            "accept": decider.accept,
            "reject": decider.reject,
            "delete": decider.withdraw,
            "accept_screen": partial(decider.decide_screen, "Accept"),
            "reject_screen": partial(decider.decide_screen, "Reject"),
            "flag": decider.flag,
            "note": decider.note,
            "show_colleagues": lambda: notes.show_colleagues(self._session, decider.document),
            "cancel": self._cancel,
            "open": self._open_document,
            "places": self._switch_focus,
            "search": partial(self.search.setFocus, Qt.FocusReason.ShortcutFocusReason),
            "by_system": self.systems.turn,
            "renew": partial(self._session.when_saved, self.renew),
            **{f"reading_{n}": partial(decider.take_reading, n) for n in READING_KEYS},
        }
        shaping = decider.editor.commands()
        handlers |= {command.name: shaping[command.name] for command in SHAPING}
        commands.bind(self, handlers)

    def _lay_out(self, commands: Commands) -> None:
        labels = {
            "accept": "Accept",
            "reject": "Reject",
            "delete": "Withdraw",
            "accept_screen": "Accept the rest of this screen",
            "reject_screen": "Dismiss rest",
            "flag": "Flag",
            "open": "Open",
            "stop": "Stop here",
        }
        self._buttons = {
            name: commands.button(name, words, "primary" if name == "accept" else "")
            for name, words in labels.items()
        }
        self._go_on = commands.button("go_on", role="primary")
        self._empty = EmptyState("", "", self._go_on)
        self._empty.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._body = QStackedWidget()
        self._body.addWidget(self.view)
        self._body.addWidget(self._empty)
        top = row(self.search, self.systems, self.summary, margins=(6, 0), grow=self.summary)
        buttons = row(*self._buttons.values(), None, spacing=6, margins=(6, 0))
        centre = frame("card", column(top, self._body, buttons, margins=(8, 12), grow=self._body))
        # The buttons may be cut off rather than have the window grow.
        centre.setMinimumWidth(420)
        self.addWidget(centre)
        self.addWidget(self.side)
        self.setStretchFactor(0, 1)
        self.setSizes([760, 290])

    def _arranged(self) -> list[Row]:
        rows = self.systems.applied_to(self._rows)
        if self._column is None and not self.search.text():
            return rows
        order = _ORDERS[self._column or table_view.CONFIDENCE]
        return table.arranged(rows, order, self._descending, self.search.text())

    def _arrange(self) -> None:
        self.renew() if self._rows_outdated else self._fill()

    def _filter_by_system(self) -> None:
        self._arrange()
        self.take_focus()

    def _fill(self) -> None:
        self.lines.fill(self._arranged())
        last_heading = "Likely" if self.listing == "misses" else "Sure"
        self.view.show_order(self._column, self._descending, last_heading)
        self.view.show_lines()
        self._show_emptiness()

    def _show_emptiness(self) -> None:
        had_focus = self.view.hasFocus() or self._empty.hasFocus()
        filtered = bool(self._rows and (self.search.text().strip() or self.systems.is_on))
        self._empty.title.setText("No pair matches" if filtered else _WHEN_EMPTY[self.listing])
        waiting = not len(self.lines) and suggestions.any_stale(self._session.store)
        self._empty.advice.setText("The model is still going through the documents." * waiting)
        self._go_on.setVisible(not filtered and self.listing not in ("decided", "flagged"))
        self._body.setCurrentWidget(self.view if len(self.lines) else self._empty)
        for button in self._buttons.values():
            button.setEnabled(bool(len(self.lines)))
        if had_focus:
            self.take_focus()
        found = self._rows
        if filtered:
            self._counts = f"{len(self.lines):,} of {counted(len(found), 'distinct pair')}"
        elif self.listing == "misses":
            likely, stop = sum(each.confidence > self.view.stop for each in found), self.view.stop
            self._counts = (
                f"{likely:,} above {100 * stop:g}%, then {len(found) - likely:,} unlikely"
            )
        else:
            places = counted(sum(each.places for each in found), "place")
            self._counts = f"{counted(len(found), 'distinct pair')}, {places}"
        self.show_yield()

    def _show_row(self) -> None:
        self.side.show_row()

    def _cancel(self) -> None:
        if not self.decider.editor.cancel() and self.search.text():
            self.search.clear()
            self._arrange()

    def _switch_focus(self) -> None:
        self.side.places.setFocus() if self.view.hasFocus() else self.take_focus()

    def _open_document(self) -> None:
        if (line := self.decider.line) and line.standing and self.decider.editor.may_leave():
            number = self.side.places.currentIndex().row() if self.side.places.hasFocus() else 0
            place = line.places[number]
            span = place.spans[0] if number else line.standing.pair.short_span
            self._session.reveal(place.document, span)

"""What the curator has before them: one sheet, and their place in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from abbrev_core.errors import AbbrevError
from abbrev_core.project.decisions import bulk
from abbrev_core.project.documents.entries import answers
from abbrev_core.project.documents.sheet import Sheet
from abbrev_core.project.models import suggestions, versions
from abbrev_core.records import Document, Pair, Review, Span, overlap
from abbrev_gui.review.findings import Findings, Stop, worth_offering
from abbrev_gui.session import Session
from abbrev_gui.tracks import reshaping
from abbrev_gui.tracks.marks import edges, extent

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

NO_SHEET = Sheet(0, Document("", ""), (), Review(""), False)
# The count of other abstracts with the same pair stops here.
MANY = 100
# In a text this long, even the brackets are looked at only in a pause.
_LONG_TEXT = 20_000
_STEP_MS, _PAUSE_MS, _LONG_PAUSE_MS = 1, 40, 400

Focus = Pair | Stop | None


@dataclass(frozen=True)
class Draft:
    """A pair that is being added. `anchor` is what the curator pointed at."""

    anchor: Span
    pair: Pair
    readings: tuple[Pair, ...]


class Desk(QObject):
    changed = Signal()
    # The curator has moved to something, which should be brought into view.
    moved = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.curation = session, session.curation
        self.sheet = NO_SHEET
        self.findings = Findings(session)
        self.findings.turn_to(NO_SHEET)
        self.focus: Focus = None
        self.selection: Span | None = None
        self.draft: Draft | None = None
        # The pair as it would be if the mouse let go of an edge now.
        self.preview: Pair | None = None
        self.edge = 0
        # Enter has been pressed with suggestions open, and waits to be confirmed.
        self.confirming = False
        # Where the search for the next miss goes on from.
        self.place = -1
        self._elsewhere: tuple[tuple[str, str], int] | None = None
        self._steps: Iterator[None] = iter(())
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._look_further)

    @property
    def text(self) -> str:
        return self.sheet.text

    @property
    def pair(self) -> Pair | None:
        """The pair that the commands act on."""
        if self.draft:
            return self.draft.pair
        return self.focus if isinstance(self.focus, Pair) else None

    @property
    def acronym(self) -> "Undefined | None":
        if isinstance(self.focus, Stop) and not self.focus.site and not self.draft:
            return self.findings.acronym_at(self.focus.span)
        return None

    @property
    def span(self) -> Span | None:
        """What should be in view."""
        if self.selection:
            return self.selection
        if self.pair:
            return extent(self.pair)
        return self.focus.span if isinstance(self.focus, Stop) else None

    @property
    def readings(self) -> list[Pair]:
        """What the number keys offer, unless they offer an acronym's meanings."""
        if self.draft:
            return list(self.draft.readings)
        if isinstance(self.focus, Pair):
            return self.findings.rivals_of(self.focus)
        return worth_offering(self.focus.site.readings) if self.focus and self.focus.site else []

    @property
    def elsewhere(self) -> int:
        """In how many other abstracts the pair is open, up to MANY; 0 until they are counted."""
        known = self._elsewhere
        return known[1] if known and self.pair and known[0] == self.pair.forms else 0

    def say(self, message: str) -> None:
        self.session.said.emit(message)

    def open(self, key: int | None, at: Span | None = None) -> None:
        """Turn to a document: to what is at `at`, or else to its first open suggestion."""
        if key != self.sheet.key:
            self.session.turning.emit()
        self._read(key, renew=True)
        pairs = self.sheet.pairs
        if at:
            there = [p for p in pairs if overlap(p.short_span, at)]
            there += [p for p in pairs if overlap(extent(p), at)]
            self.go_to(there[0] if there else Stop(at))
        else:
            self.go_to(next(iter([*self.sheet.open_pairs, *pairs]), None))
            self.place = -1

    def reread(self, *, renew: bool = False) -> None:
        """Show the document as the file has it now, and keep the place in it."""
        before, text = self.focus, self.text
        self._read(self.sheet.key, renew=renew)
        if self.text != text:
            self.open(self.sheet.key)
            return
        if isinstance(before, Pair):
            same = (p for p in self.sheet.pairs if answers(p, before) or answers(before, p))
            self.focus = self.sheet.pair_at(before.spans) or next(same, None)
        if self.pair:
            self.edge = min(self.edge, len(edges(self.pair)) - 1)
        self.announce()

    def go_to(self, focus: Focus, *, edge: int | None = None) -> None:
        self.focus, self.selection, self.draft = focus, None, None
        if isinstance(focus, Pair):
            self.edge = reshaping.far_edge(focus) if edge is None else edge
        if span := self.span:
            self.place = span[0]
        self.announce(moved=True)

    def advance(self, decided: Span) -> None:
        """On to the next open pair. With none left, the search for misses starts from the top."""
        waiting = self.sheet.open_pairs
        later = [pair for pair in waiting if pair.short_span > decided]
        if waiting:
            self.go_to((later or waiting)[0])
            return
        pair = self.focus
        if not (isinstance(pair, Pair) and pair.status == "added"):
            self.place = -1
        self.announce()

    def select(self, span: Span | None) -> None:
        self.selection = span
        self.announce()

    def announce(self, *, moved: bool = False, confirming: bool = False) -> None:
        """Have the page show the state. Whatever the curator does takes back a pending Enter."""
        self.confirming = confirming
        self.session.jobs.give_way()
        self._steps = self.findings.preparing()
        self._pause.start(_LONG_PAUSE_MS if len(self.text) > _LONG_TEXT else _PAUSE_MS)
        self.changed.emit()
        if moved:
            self.moved.emit()

    def save(self, change: Callable[[], object]) -> bool:
        return self.sheet is not NO_SHEET and self.session.edit(change)

    def stop(self) -> None:
        self._pause.stop()

    def _read(self, key: int | None, *, renew: bool) -> None:
        session = self.session
        if key and renew and session.engine_version == versions.active_version(session.store):
            # A project that cannot be written can still be read, with its old suggestions.
            with suppress(AbbrevError):
                suggestions.refresh(session.store, [key])
        self.sheet = self.curation.sheet(key) if key else NO_SHEET
        self._elsewhere = self._elsewhere if not renew else None
        self.findings.turn_to(self.sheet)
        if len(self.text) <= _LONG_TEXT:
            self.findings.find_sites()

    def _look_further(self) -> None:
        self.session.jobs.give_way()
        for _ in self._steps:
            # A key that has come meanwhile goes first.
            self._pause.start(_STEP_MS)
            return
        self.findings.find_all()
        if (pair := self.pair) and not self.draft:
            others = bulk.documents_with(self.session.store, pair, self.sheet.key, MANY)
            self._elsewhere = pair.forms, len(others)
        self.changed.emit()

"""One sheet, and the curator's place in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger import rules
from abbrev_core.project.ledger.entries import answers
from abbrev_core.project.models import independence, suggestions, versions
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.screening import table
from abbrev_core.records import Document, Pair, Review, Span, edges, overlap
from abbrev_gui.review.state.acronyms import Acronyms
from abbrev_gui.review.state.findings import Findings, Stop
from abbrev_gui.session import Session
from abbrev_gui.tracks import reshaping, words
from abbrev_gui.tracks.marks import extent

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

NO_SHEET = CuratorDocument(0, Document("", ""), (), Review(""), False)
# The count of other documents with the same pair stops here.
MANY = 100
# A longer text has cards only for the part in view, which moves in steps of so many characters.
_LONG_TEXT, _PART_STEP = 10_000, 2000
# Stale suggestions in a longer text than this are left to the job that renews them all.
_LONGEST_RENEWED_AT_ONCE = 150_000
_STEP_MS, _PAUSE_MS, _LONG_PAUSE_MS = 1, 40, 300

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
        self.findings = Findings(NO_SHEET, None, blind=False)
        self.acronyms = Acronyms(session)
        # The stretch of the text that has cards: all of an abstract, or what is in view of a paper.
        self.part: Span = (0, 0)
        self.focus: Focus = None
        self.selection: Span | None = None
        self.draft: Draft | None = None
        # The pair as it would be if the mouse let go of an edge now.
        self.preview: Pair | None = None
        self.edge = 0
        # The spans of the pair's other places that the keys decide with it. None is all of them.
        self.together: set[tuple[Span, ...]] | None = None
        # Enter has been pressed with suggestions open, and waits to be confirmed.
        self.confirming = False
        # The last key would have changed a pair of a complete document.
        self.refused = False
        # Where the search for the next miss goes on from.
        self.place = -1
        self._elsewhere: tuple[tuple[str, str], int] | None = None
        self._steps: Iterator[None] = iter(())
        # Within `in_one_step`: for each change so far, whether it was a move.
        self._unannounced: list[bool] | None = None
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._look_further)

    @property
    def text(self) -> str:
        return self.sheet.text

    @property
    def is_long(self) -> bool:
        return len(self.text) > _LONG_TEXT

    @property
    def pair(self) -> Pair | None:
        """The pair that the commands act on."""
        if self.draft:
            return self.draft.pair
        return self.focus if isinstance(self.focus, Pair) else None

    @property
    def drafted(self) -> Pair | None:
        """The new pair as it would be saved now: with the selection as one of its forms."""
        if not (self.draft and self.selection):
            return self.draft.pair if self.draft else None
        pair = reshaping.with_selection(
            self.text, self.draft.pair, self.draft.anchor, self.selection
        )
        return pair and self.session.aligned(self.text, pair)

    @property
    def repeats(self) -> list[Pair]:
        """The other places in the document that a decision on the pair applies to."""
        if self.draft or not (pair := self.pair):
            return []
        others = [other for other in self.sheet.places_of(pair) if other is not pair]
        return others if self.together is None else [p for p in others if p.spans in self.together]

    @property
    def stop(self) -> Stop | None:
        """The site that the commands act on, if it has no pair."""
        focus = self.focus
        return focus if isinstance(focus, Stop) and focus.site and not self.draft else None

    @property
    def acronym(self) -> "Undefined | None":
        if isinstance(self.focus, Stop) and not self.focus.site and not self.draft:
            return self.acronyms.at(self.focus.span)
        return None

    @property
    def undefined(self) -> "list[Undefined]":
        """The part's undefined acronyms, less those that a likely miss probably defines."""
        sites = (stop.site for stop in self.findings.misses_between(*self.part) if stop.is_likely)
        missed = {site.readings[0].short_form for site in sites if site}
        return [u for u in self.acronyms.undefined if u.decision or u.text not in missed]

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
        if self.pair:
            return self.findings.rivals_of(self.pair)
        return self.findings.readings_at(self.stop) if self.stop else []

    @property
    def elsewhere(self) -> int:
        """In how many other documents the pair is open, up to MANY; 0 until they are counted."""
        known = self._elsewhere
        return known[1] if known and self.pair and known[0] == self.pair.forms else 0

    def say(self, message: str) -> None:
        self.session.said.emit(message)

    def open(self, key: int | None, at: Span | None = None, *, on_miss: bool = False) -> None:
        """Turn to a document: to what is at `at`, its likeliest miss, or its first open pair."""
        if key != self.sheet.key:
            self.session.turning.emit()
        self._load(key)
        if at:
            self.go_to(self._focus_at(at))
        elif on_miss and (misses := self.findings.misses):
            self.go_to(max(misses, key=lambda stop: stop.site.probability if stop.site else 0))
        else:
            self.go_to(next(iter([*self.sheet.questions[:1], *self.sheet.pairs[:1]]), None))
            self.place = -1

    def reread(self, *, renew: bool = False) -> None:
        """Show the decisions as the file has them now, and keep the place.

        The suggestions stay as they are on screen, unless they are to be renewed.
        """
        before, text, key = self.focus, self.text, self.sheet.key
        asked = [pair.spans for pair in self.sheet.open_pairs] if self.confirming else None
        if renew or not key:
            self._load(key)
        elif (sheet := self.curation.sheet(key, as_in=self.sheet)).text == text:
            self.sheet = sheet
            self.findings.follow(sheet)
        else:
            self._load(key)
        if self.text != text:
            self.open(key)
            return
        if isinstance(before, Pair):
            same = (p for p in self.sheet.pairs if answers(p, before) or answers(before, p))
            self.focus = self.sheet.pair_at(before.spans) or next(same, None)
        if self.pair:
            self.edge = min(self.edge, len(edges(self.pair)) - 1)
        # A pending Enter stands only while it would accept the same pairs.
        is_same = asked is not None and asked == [pair.spans for pair in self.sheet.open_pairs]
        self.announce(confirming=is_same)

    def look_at(self, visible: Span) -> bool:
        """Follow the scrolling of a long text. Says whether the part has changed."""
        if not self.is_long:
            return False
        start, end = (offset - offset % _PART_STEP for offset in visible)
        part = words.whole_words(self.text, (start, min(end + _PART_STEP, len(self.text))), 80)
        if part == self.part:
            return False
        self.part = part
        self._look_further_soon()
        return True

    def find_acronyms(self) -> None:
        self.acronyms.find(self.sheet, self.part)

    def hasten_acronyms(self) -> None:
        """For a key that comes before the pause. In a long text it would wait too long."""
        if not self.is_long:
            self.find_acronyms()

    def go_to(
        self,
        focus: Focus,
        *,
        edge: int | None = None,
        together: set[tuple[Span, ...]] | None = None,
    ) -> None:
        self.focus, self.selection, self.draft, self.together = focus, None, None, together
        if isinstance(focus, Pair):
            self.edge = reshaping.far_edge(focus) if edge is None else edge
        if span := self.span:
            self.place = span[0]
        self.announce(moved=True)

    def advance(self, decided: Span) -> None:
        """On to the next open pair. With none left, the search for misses starts from the top."""
        if waiting := self.sheet.questions:
            self.go_to(next((pair for pair in waiting if pair.short_span > decided), waiting[0]))
            return
        if not (self.pair and self.pair.status == "added"):
            self.place = -1
        self.announce()

    def select(self, span: Span | None) -> None:
        self.selection = span
        self.announce()

    def announce(
        self, *, moved: bool = False, confirming: bool = False, refused: bool = False
    ) -> None:
        """Have the page show the state. Whatever the curator does takes back a pending Enter."""
        self.confirming, self.refused = confirming, refused
        self._look_further_soon()
        if self._unannounced is not None:
            self._unannounced.append(moved)
            return
        self.changed.emit()
        if moved:
            self.moved.emit()

    def in_one_step(self, action: Callable[[], object]) -> None:
        """Run an action that may save and then move on, and show only the state that it ends in."""
        moves: list[bool] = []
        self._unannounced = moves
        try:
            action()
        finally:
            self._unannounced = None
            if moves:
                self.announce(moved=any(moves), refused=self.refused)

    def may_change_pairs(self) -> bool:
        """A complete document must be reopened first, so that a stray key cannot alter gold."""
        if self.sheet.review.complete:
            self.announce(refused=True)
        return not self.sheet.review.complete

    def may_keep(self, pair: Pair) -> bool:
        if crosses := rules.crosses_blocks(self.sheet.document, pair):
            self.say("A pair must stay inside one paragraph, heading or row")
        return not crosses

    def save(self, change: Callable[[], object]) -> bool:
        return self.sheet is not NO_SHEET and self.session.edit(change)

    def save_pairs(self, change: Callable[[], object]) -> bool:
        return self.may_change_pairs() and self.save(change)

    def shut(self) -> None:
        self._pause.stop()

    def _focus_at(self, span: Span) -> Focus:
        pairs = self.sheet.pairs
        found: list[Focus] = [
            *(pair for pair in pairs if overlap(pair.short_span, span)),
            *(stop for stop in self.findings.misses if stop.touches(span)),
            *(pair for pair in pairs if overlap(extent(pair), span)),
        ]
        return next(iter(found or self.findings.stops_touching(span)), Stop(span))

    def _load(self, key: int | None) -> None:
        session, store, engine = self.session, self.session.store, self.session.engine
        sheet = self.curation.sheet(key) if key else NO_SHEET
        if key and session.engine_version == versions.active_version(store):
            if len(sheet.text) <= _LONGEST_RENEWED_AT_ONCE and suggestions.stale(store, [key]):
                # A project that cannot be written can still be read, with its old suggestions.
                with suppress(AbbrevError):
                    suggestions.refresh(store, [key])
                    sheet = self.curation.sheet(key)
            if independence.was_trained_on_colleague(store, session.engine_version, sheet.text):
                engine = independence.shipped_engine()
        is_same_text = sheet.text == self.text
        self.sheet, self._elsewhere = sheet, None
        self.findings = Findings(sheet, engine, blind=self.curation.blind)
        if not is_same_text:
            self.acronyms.forget()
            self.part = 0, _PART_STEP if self.is_long else len(self.text)

    def _look_further_soon(self) -> None:
        self.session.jobs.pause_for_ui()
        self._steps = self.acronyms.preparing(self.sheet, self.part)
        self._pause.start(_LONG_PAUSE_MS if self.is_long else _PAUSE_MS)

    def _look_further(self) -> None:
        self.session.jobs.pause_for_ui()
        for _ in self._steps:
            # A key that has come meanwhile goes first.
            self._pause.start(_STEP_MS)
            return
        self.find_acronyms()
        if (pair := self.pair) and not self.draft:
            others = table.documents_with(self.session.store, pair, self.sheet.key, MANY)
            self._elsewhere = pair.forms, len(others)
        self.changed.emit()

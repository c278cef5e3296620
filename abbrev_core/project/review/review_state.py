"""One document, and the curator's place in it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.entries import answers
from abbrev_core.project.ledger.remarks import Conversation
from abbrev_core.project.review import reshaping, words
from abbrev_core.project.review.acronyms import Acronyms
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.editor import PairEditor
from abbrev_core.project.review.findings import Findings, Stop
from abbrev_core.project.review.host import Host
from abbrev_core.records import Document, Pair, Review, Span, extent, overlap

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

NO_DOCUMENT = CuratorDocument(0, Document("", ""), (), Review(""), False)
# A longer text has cards only for the part in view, which moves in steps of so many characters.
_LONG_TEXT, _PART_STEP = 10_000, 2000

Focus = Pair | Stop | None
Edit = Callable[[Curation, CuratorDocument], Notice]


@dataclass(frozen=True)
class Draft:
    """Of a new pair, which the editor holds. `anchor` is what the curator pointed at."""

    anchor: Span
    readings: tuple[Pair, ...]


class ReviewState:
    def __init__(self, session: Host) -> None:
        # Called after each change, with whether something should now be brought into view.
        self.show: Callable[[bool], object] = lambda moved: None
        self.session, self.curation = session, session.curation
        self.document = NO_DOCUMENT
        self.findings = Findings(NO_DOCUMENT, None, blind=False)
        self.acronyms = Acronyms(session)
        # The stretch of the text that has cards: all of an abstract, or what is in view of a paper.
        self.part: Span = (0, 0)
        self.focus: Focus = None
        self.editor = PairEditor(session.aligned, session.say, self.announce)
        self.draft: Draft | None = None
        # The keys decide the current place of the pair, and not its others in the document.
        self.alone = False
        # Enter has been pressed with suggestions open, and waits to be confirmed.
        self.confirming = False
        # The last key would have changed a pair of a complete document.
        self.refused = False
        # Where the search for the next miss goes on from.
        self.place = -1
        # Within `in_one_step`: for each change so far, whether it was a move.
        self._unannounced: list[bool] | None = None

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def is_long(self) -> bool:
        return len(self.text) > _LONG_TEXT

    @property
    def pair(self) -> Pair | None:
        """The pair that the commands act on."""
        if self.draft:
            return self.editor.pair
        return self.focus if isinstance(self.focus, Pair) else None

    @property
    def selection(self) -> Span | None:
        return self.editor.selection

    @property
    def shown(self) -> Pair | None:
        """The pair as A would save it: a new one has the selection as one of its forms."""
        pair = self.editor.pair
        if not (pair and self.draft and self.selection):
            return pair
        pair = reshaping.with_selection(self.text, pair, self.draft.anchor, self.selection)
        return pair and self.session.aligned(self.text, pair)

    @property
    def repeats(self) -> list[Pair]:
        """The other places in the document that a decision on the pair applies to."""
        if self.draft or not (pair := self.pair):
            return []
        others = [other for other in self.document.places_of(pair) if other is not pair]
        return [] if self.alone else others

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
        if self.editor.pair:
            return extent(self.editor.pair)
        return self.focus.span if isinstance(self.focus, Stop) else None

    @property
    def readings(self) -> list[Pair]:
        """What the number keys offer, unless they offer an acronym's meanings."""
        if self.draft:
            return list(self.draft.readings)
        if self.pair:
            return self.findings.readings_for(self.pair)
        return self.findings.readings_at(self.stop) if self.stop else []

    def say(self, message: str) -> None:
        self.session.say(message)

    def open(self, key: int | None, at: Span | None = None, *, on_miss: bool = False) -> None:
        """Turn to a document: to what is at `at`, its likeliest miss, or its first open pair."""
        self._load(key)
        if at:
            self.go_to(self._focus_at(at))
        elif on_miss and (misses := self.findings.misses):
            self.go_to(max(misses, key=lambda stop: stop.site.probability if stop.site else 0))
        else:
            first = chain(self.document.questions, filter(self.has_card, self.document.pairs))
            self.go_to(next(first, None))
            self.place = -1

    def reread(self, *, renew: bool = False) -> None:
        """Show the decisions as the file has them now, and keep the place.

        The suggestions stay as they are on screen, unless they are to be renewed.
        """
        before, text, key = self.focus, self.text, self.document.key
        asked = [pair.spans for pair in self.document.open_pairs] if self.confirming else None
        if renew or not key:
            self._load(key)
        elif (document := self.curation.document(key, as_in=self.document)).text == text:
            self.document = document
            self.findings.follow(document)
        else:
            self._load(key)
        if self.text != text:
            self.open(key)
            return
        if isinstance(before, Pair):
            same = (p for p in self.document.pairs if answers(p, before) or answers(before, p))
            self.focus = self.document.pair_at(before.spans) or next(same, None)
        if not self.draft:
            self.editor.follow(self.document.document, self.pair)
        # A pending Enter stands only while it would accept the same pairs.
        is_same = asked is not None and asked == [pair.spans for pair in self.document.open_pairs]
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
        return True

    def find_acronyms(self) -> None:
        self.acronyms.find(self.document, self.part)

    def hasten_acronyms(self) -> None:
        """For a key that comes before the pause. In a long text it would wait too long."""
        if not self.is_long:
            self.find_acronyms()

    def has_card(self, pair: Pair) -> bool:
        """A dismissed miss, stored as a rejected pair, has one only while it is current."""
        document = self.document
        if pair.status != "rejected" or Conversation.on(document.document, pair.spans).unsettled:
            return True
        return all(r.spans != pair.spans for miss in document.misses for r in miss.readings)

    def go_to(self, focus: Focus) -> None:
        self.focus, self.draft, self.alone = focus, None, False
        self.editor.open(self.document.document, self.pair)
        if span := self.span:
            self.place = span[0]
        self.announce(moved=True)

    def leave_for(self, focus: Focus) -> None:
        """The curator's own move, which unsaved edges hold up."""
        if self.editor.may_leave():
            self.go_to(focus)

    def start_draft(self, draft: Draft, pair: Pair) -> None:
        self.draft = draft
        self.editor.open(self.document.document, pair)
        self.announce(moved=True)

    def advance(self, decided: Span) -> None:
        """On to the next open pair. With none left, the search for misses starts from the top."""
        if waiting := self.document.questions:
            self.go_to(next((pair for pair in waiting if pair.short_span > decided), waiting[0]))
            return
        if not (self.pair and self.pair.status == "added"):
            self.place = -1
        self.announce()

    def select(self, span: Span | None) -> None:
        self.editor.selection = span
        self.announce()

    def announce(
        self, *, moved: bool = False, confirming: bool = False, refused: bool = False
    ) -> None:
        """Have the page show the state. Whatever the curator does takes back a pending Enter."""
        self.confirming, self.refused = confirming, refused
        self.session.follow_editor(self.editor)
        if self._unannounced is not None:
            self._unannounced.append(moved)
            return
        self.show(moved)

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
        if self.document.review.complete:
            self.announce(refused=True)
        return not self.document.review.complete

    def save(self, edit: Edit, then: Callable[[], object] = lambda: None) -> None:
        """Make an edit to the document as it is shown now. `then` runs once that shows."""
        if (document := self.document) is not NO_DOCUMENT:

            def change(curation: Curation) -> Notice:
                return edit(curation, document)

            self.session.write(change, lambda _: then(), preview=change)

    def save_pairs(self, edit: Edit, then: Callable[[], object] = lambda: None) -> None:
        if self.may_change_pairs():
            self.save(edit, then)

    def _focus_at(self, span: Span) -> Focus:
        pairs = self.document.pairs
        found: list[Focus] = [
            *(pair for pair in pairs if overlap(pair.short_span, span)),
            *(stop for stop in self.findings.misses if stop.touches(span)),
            *(pair for pair in pairs if overlap(extent(pair), span)),
        ]
        return next(iter(found or self.findings.stops_touching(span)), Stop(span))

    def _load(self, key: int | None) -> None:
        document = self.session.document(key) if key else NO_DOCUMENT
        engine = self.session.engine_for(document.text)
        is_same_text = document.text == self.text
        self.document = document
        self.findings = Findings(document, engine, blind=self.curation.blind)
        if not is_same_text:
            self.acronyms.forget()
            self.part = 0, _PART_STEP if self.is_long else len(self.text)

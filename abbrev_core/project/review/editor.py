"""The one pair editor, of the Review and Pairs pages and of adjudication.

It changes the spans of one pair on screen and saves nothing: its owner does that when asked.
"""

from collections.abc import Callable
from functools import partial

from abbrev_core.project.ledger import rules
from abbrev_core.project.review import reshaping, words
from abbrev_core.records import Document, Pair, Span, edges

# Gives a pair of a text its alignment.
Align = Callable[[str, Pair], Pair]
# Edges are numbered as in `records.edges`. The arrows begin at the start of the long form.
_FIRST_EDGE = 2
UNSAVED = "These edges are not saved yet. A saves them; Esc puts them back."


class PairEditor:
    def __init__(
        self, align: Align, say: Callable[[str], object], show: Callable[[], object]
    ) -> None:
        """`say` tells why a key did nothing. `show` is called after one that did something."""
        self._align, self._say, self._show = align, say, show
        self.open(Document("", ""), None)

    def open(self, document: Document, pair: Pair | None) -> None:
        self.document = document
        # The pair as it was opened, and as it is shown.
        self.original = self.pair = pair
        self.edge = _FIRST_EDGE
        self.selection: Span | None = None
        # The reading whose lone bracket the curator has just been asked about.
        self._doubted: Pair | None = None

    def follow(self, document: Document, pair: Pair | None) -> None:
        """Take in the file as it is now. Work on the same pair goes on."""
        spans = pair and pair.spans, self.original and self.original.spans
        if document.text != self.document.text or spans[0] != spans[1]:
            self.open(document, pair)
        else:
            self.pair = self.pair if self.is_changed else pair
            self.document, self.original = document, pair

    @property
    def is_changed(self) -> bool:
        return bool(self.pair and self.original and self.pair.spans != self.original.spans)

    @property
    def edge_name(self) -> str:
        side, number = "End" if self.edge % 2 else "Start", self.edge // 2
        if number and self.pair and len(self.pair.long_spans) > 1:
            return f"{side} of fragment {number}"
        return f"{side} of {'long' if number else 'short'} form"

    @property
    def question(self) -> str:
        if not self._doubted:
            return ""
        form = reshaping.with_lone_bracket(self._doubted)
        brief = form if len(form) <= 40 else f"…{form[-39:]}"
        return f"“{brief}” has a lone bracket. Move an edge, or press the key again to keep it."

    @property
    def prompt(self) -> str:
        """What the curator has to answer, or nothing."""
        return self.question or (UNSAVED if self.is_changed else "")

    def may_save(self, pair: Pair) -> bool:
        """Whether to keep this reading now. A lone bracket is kept only at the second asking."""
        if not self._is_sound(pair):
            return False
        is_confirmed = self._doubted and self._doubted.spans == pair.spans
        self._doubted = pair if reshaping.with_lone_bracket(pair) and not is_confirmed else None
        if self._doubted:
            self._show()
        return not self._doubted

    def may_leave(self) -> bool:
        """A correction is neither lost nor saved by a key that only moves on."""
        if self.is_changed:
            self._say("First save these edges with A, or put them back with Esc")
        return not self.is_changed

    def cancel(self) -> bool:
        """Drop the question, else the selection, else the changes. False if there is none."""
        if self._doubted:
            self._doubted = None
        elif self.selection:
            self.selection = None
        elif self.is_changed:
            self.open(self.document, self.original)
        else:
            return False
        self._show()
        return True

    def commands(self) -> dict[str, Callable[[], object]]:
        """What reshapes the pair, by the name of its command."""
        return {
            "edge_left": partial(self._move_edge, -1, by_word=True),
            "edge_right": partial(self._move_edge, 1, by_word=True),
            "nudge_left": partial(self._move_edge, -1, by_word=False),
            "nudge_right": partial(self._move_edge, 1, by_word=False),
            "next_edge": partial(self._step_edge, 1),
            "previous_edge": partial(self._step_edge, -1),
            "set_short": self._set_short,
            "set_long": self._set_long,
            "swap": self._swap,
            "add_fragment": self._add_fragment,
            "drop_fragment": self._drop_fragment,
        }

    def select(self, start: int, end: int, exact: bool) -> None:
        """Whole words, unless `exact`."""
        text = self.document.text
        span = words.trimmed(text, (start, end))
        self.selection = words.whole_words(text, span) if span and not exact else span
        self._show()

    def drag_edge(self, edge: int, offset: int, exact: bool) -> None:
        text = self.document.text
        offset = words.nearest_edge(text, offset, is_end=bool(edge % 2), by_word=not exact)
        new = self.pair and reshaping.with_edge(text, self.pair, edge, offset)
        if new and not rules.fault_of_pair(self.document, new):
            self.become(new, "", edge)

    def become(self, new: Pair | None, otherwise: str, edge: int = _FIRST_EDGE) -> None:
        """Show this reading, if there is one and it can be gold."""
        if not new:
            self._say(otherwise)
        elif self._is_sound(new):
            is_back = self.original and new.spans == self.original.spans
            self.pair = self.original if is_back else self._align(self.document.text, new)
            self.edge, self.selection, self._doubted = edge, None, None
            self._show()

    def _is_sound(self, pair: Pair) -> bool:
        if fault := rules.fault_of_pair(self.document, pair):
            self._say(f"That cannot be kept: the pair {fault}")
        return not fault

    def _move_edge(self, direction: int, *, by_word: bool) -> None:
        if self.pair:
            text, edge = self.document.text, self.edge
            new = reshaping.moved(text, self.pair, edge, direction, by_word=by_word)
            self.become(
                new, f"The {self.edge_name.lower()} can go no further; E takes another", edge
            )

    def _step_edge(self, direction: int) -> None:
        if self.pair:
            self.edge = (self.edge + direction) % len(edges(self.pair))
            self._show()

    def _set_short(self) -> None:
        if self.pair:
            new = reshaping.pair_of(self.document.text, self.selection, self.pair.long_spans)
            self.become(new, "Select the words of the short form first")

    def _set_long(self) -> None:
        if self.pair:
            new = reshaping.pair_of(self.document.text, self.pair.short_span, [self.selection])
            self.become(new, "Select the words of the long form first")

    def _swap(self) -> None:
        if self.pair:
            new = reshaping.swapped(self.document.text, self.pair)
            self.become(new, "A short form cannot have fragments")

    def _add_fragment(self) -> None:
        if pair := self.pair:
            new = reshaping.with_fragment(self.document.text, pair, self.selection)
            if new and (added := set(new.long_spans) - set(pair.long_spans)):
                self.become(new, "", 2 * new.spans.index(min(added)) + 1)
            else:
                self._say("Select the words to add first")

    def _drop_fragment(self) -> None:
        """Cut out the selection or, with none, the fragment whose edge the arrows move."""
        if pair := self.pair:
            span = self.selection or pair.spans[self.edge // 2 or -1]
            new = reshaping.without(self.document.text, pair, span)
            changed = new if new and new.spans != pair.spans else None
            self.become(changed, "Select the words to drop; some of the long form must remain")

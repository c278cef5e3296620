"""Moving decisions from one version of a text to another, where their words are unchanged."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from msgspec import structs

from abbrev_core.formats.annotations import placing
from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries, events, indexes, recording, shapes, slots, state
from abbrev_core.project.ledger.events import HeldEvent
from abbrev_core.project.ledger.slots import PROJECT, SET, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Adjudication, Document, Event, Mention, Pair, Span

_TOKEN = re.compile(r"\w+|[^\w\s]")
# These speak for the whole text: new words may hold a definition that nobody has seen.
OF_THE_WHOLE_TEXT = ("complete", "screened", "uses finished")
# The share of their words that two texts must have in common for a score on one to hold for both.
_MUCH_THE_SAME = 0.8


class _Changed(Exception):
    """The words at a span are not in the new text."""


class TextChange:
    """`old` holds its decisions. White space does not count as a change."""

    def __init__(self, old: Document, text: str, align: Callable[[str, Pair], Pair]) -> None:
        self._text, self._align = text, align
        self._before, self._after = (list(_TOKEN.finditer(each)) for each in (old.text, text))
        self._starts = [token.start() for token in self._before]
        words = [[token[0] for token in tokens] for tokens in (self._before, self._after)]
        self.same_words = words[0] == words[1]
        blocks = SequenceMatcher(None, words[0], words[1]).get_matching_blocks()
        self._moved = {a + n: b + n for a, b, size in blocks for n in range(size)}
        self._is_much_the_same = len(self._moved) >= _MUCH_THE_SAME * max(map(len, words))
        self._completers = gold.completers(old)
        # The basis of a ruling holds offsets, so it moves too.
        self._bases = {found.basis: self._basis(found) for found in gold.settle(old).disagreements}

    def moved(self, history: Sequence[Event]) -> list[Event | None]:
        """Each event as it is in the new text, with its id. None where its slot cannot move."""
        moved = [self._event(event) for event in history]
        left = {state.name_of(old) for old, new in zip(history, moved, strict=True) if not new}
        return [
            None if state.name_of(old) in left else new
            for old, new in zip(history, moved, strict=True)
        ]

    def _event(self, event: Event) -> Event | None:
        if event.kind == "output" and event.value:
            return structs.replace(event, value=self._output(event.value))
        if event.kind not in slots.ON_THE_TEXT:
            return event
        if event.kind in OF_THE_WHOLE_TEXT and not self.same_words:
            return None
        prefix = "mention " if event.item.startswith("mention ") else ""
        try:
            spans = self._spans(slots.spans_of(event.item.removeprefix(prefix)))
            value = event.value and self._value(event.kind, event.value)
        except _Changed:
            return None
        return structs.replace(event, item=prefix + slots.item_of(spans), value=value)

    def _value(self, kind: str, value: str) -> str | None:
        stored = shapes.read_value(kind, value)
        match kind:
            case "pair":
                return shapes.pair_value(self._pair(stored.as_pair(None)))
            case "mention":
                return shapes.mention_value(self._mention(stored))
            case "remark":
                return shapes.remark_value(replace(stored, spans=self._spans(stored.spans)))
            case "adjudication":
                ruling = Adjudication(
                    self._span(stored.site),
                    "",
                    tuple(self._pair(pair.as_pair(None)) for pair in stored.pairs),
                    stored.mention and self._mention(stored.mention),
                    stored.note,
                    self._bases.get(stored.basis, stored.basis),
                )
                return shapes.adjudication_value(ruling)
        return value

    def _output(self, value: str) -> str:
        """A system's pairs are looked for anew where their words have changed."""
        old: shapes.StoredOutput = shapes.read_value("output", value)
        pairs, sought, unplaced = [], [*old.unplaced], []
        for stored in old.pairs:
            try:
                pairs.append(self._pair(stored.as_pair(None)))
            except _Changed:
                sought.append((stored.short_form, stored.long_form))
        for forms in dict.fromkeys(sought):
            found = placing.places(self._text, *forms)
            pairs += [self._align(self._text, pair) for pair in found]
            unplaced += [] if found else [forms]
        of_other_text = old.of_other_text or not self._is_much_the_same
        placed = [*map(shapes.StoredPair.of, pairs)]
        return as_json(shapes.StoredOutput(placed, unplaced, old.senses, of_other_text))

    def _basis(self, found: gold.Disagreement) -> str:
        try:
            if found.mentions:
                return gold.basis_of_senses(map(self._mention, found.positions))
            versions = {name: [*map(self._pair, own)] for name, own in found.pairs.items()}
            return gold.basis_of_pairs(versions, self._completers)
        except _Changed:
            return found.basis

    def _pair(self, pair: Pair) -> Pair:
        short, *fragments = self._spans(pair.spans)
        long_form = Pair.at(self._text, short, fragments).long_form
        try:
            replaces = self._spans(pair.replaces)
        except _Changed:
            replaces = ()
        moved = replace(
            pair,
            short_form=self._text[slice(*short)],
            long_form=long_form,
            short_span=short,
            long_spans=tuple(fragments),
            replaces=replaces,
        )
        return self._align(self._text, moved)

    def _mention(self, mention: Mention) -> Mention:
        span = self._span(mention.span)
        return replace(mention, text=self._text[slice(*span)], span=span)

    def _spans(self, spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(map(self._span, spans))

    def _span(self, span: Span) -> Span:
        start, end = span
        first, last = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) - 1
        if first < 0 or self._before[first].end() <= start:
            first += 1
        places = [self._moved.get(number, -1) for number in range(first, last + 1)]
        if not places or -1 in places or places[-1] - places[0] != last - first:
            raise _Changed
        # An edge may lie inside a token, as in the "TNF" of "TNFα".
        from_start = max(start - self._before[first].start(), 0)
        from_end = max(self._before[last].end() - end, 0)
        return self._after[places[0]].start() + from_start, self._after[places[-1]].end() - from_end


def tally(history: Sequence[Event], moved: Sequence[Event | None]) -> Counter[str]:
    """The decisions that stood, counted as "carried" and "left", and 1 if it is "reopened"."""
    counts: Counter[str] = Counter()
    carried = {event.id for event in moved if event}
    for event in state.standing(history).values():
        if event.value and event.kind in OF_THE_WHOLE_TEXT:
            counts["reopened"] |= event.id not in carried
        elif event.value and event.kind in slots.ON_THE_TEXT:
            counts["carried" if event.id in carried else "left"] += 1
    return +counts


def was_text_of(store: Database, key: int, digest: str) -> bool:
    return bool(state.value_in(store, Slot(key, PROJECT, "former text", digest)))


def copy_decisions(store: Database, key: int, copy: int) -> None:
    """Give the copy of a text all that was decided on it, and hide that copy."""
    history = [e for e in events.histories(store, [key])[key] if e.kind in slots.ON_THE_TEXT]
    history.append(events.new(Slot(copy, PROJECT, "removed"), SET, PROJECT))
    recording.record(store, [HeldEvent(copy, event, "import") for event in history])


def begin_version(
    store: Database, key: int, old_text: str, change: TextChange | None
) -> Counter[str]:
    """Once the text is replaced, let only events derived from the old ones count. Gives a `tally`.

    They keep their ids and batches, so that undo steps and later merges still find them.
    """
    live, rows = events.histories(store, [key])[key], events.with_reverted(store, [key])
    history = [row.event for row in rows]
    moved = change.moved(history) if change else [*history]
    carried = [row._replace(event=new) for row, new in zip(rows, moved, strict=True) if new]
    former = Slot(key, PROJECT, "former text", entries.text_hash(old_text))
    store.write("UPDATE documents SET text_version = text_version + 1 WHERE key = ?", key)
    events.append(store, [*carried, HeldEvent(key, events.new(former, SET, PROJECT), "import")])
    indexes.restate(store, [key])
    return tally(live, moved)

"""Moving decisions from one version of a text to another, where their words are unchanged."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from abbrev_core.project import gold
from abbrev_core.project.decisions.edits import Revision
from abbrev_core.project.storage import slots
from abbrev_core.project.storage.slots import Slot
from abbrev_core.records import Adjudication, Document, Mention, Pair, Span

_TOKEN = re.compile(r"\w+|[^\w\s]")
# These speak for the whole text: new words may hold a definition that nobody has seen.
OF_THE_WHOLE_TEXT = ("complete", "screened")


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
        # The basis of a ruling holds offsets, so it moves too.
        self._bases = {found.basis: self._basis(found) for found in gold.settle(old).disagreements}

    def moved(self, slot: Slot, history: Sequence[Revision]) -> tuple[Slot, list[Revision]] | None:
        """The slot and its revisions in the new text, unless the words there have changed."""
        if slot.kind in OF_THE_WHOLE_TEXT and not self.same_words:
            return None
        prefix = "mention " * slot.item.startswith("mention ")
        try:
            spans = self._spans(slots.spans_of(slot.item.removeprefix(prefix)))
            values = [each.value and self._value(slot, each.value) for each in history]
        except _Changed:
            return None
        revisions = [r._replace(value=value) for r, value in zip(history, values, strict=True)]
        return slot._replace(item=prefix + slots.item_of(spans)), revisions

    def _value(self, slot: Slot, value: str) -> str | None:
        stored = slots.read_value(slot.kind, value)
        match slot.kind:
            case "pair":
                return slots.pair_value(self._pair(stored.as_pair(None)))
            case "mention":
                return slots.mention_value(self._mention(stored))
            case "remark":
                return slots.remark_value(replace(stored, spans=self._spans(stored.spans)))
            case "adjudication":
                ruling = Adjudication(
                    self._span(stored.site),
                    "",
                    tuple(self._pair(pair.as_pair(None)) for pair in stored.pairs),
                    stored.mention and self._mention(stored.mention),
                    stored.note,
                    self._bases.get(stored.basis, stored.basis),
                )
                return slots.adjudication_value(ruling)
        return value

    def _basis(self, found: gold.Disagreement) -> str:
        try:
            if found.mentions:
                return gold.basis_of_senses(map(self._mention, found.mentions.values()))
            return gold.basis_of_pairs([*map(self._pair, own)] for own in found.pairs.values())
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

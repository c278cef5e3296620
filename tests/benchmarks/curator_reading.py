"""The simulated curator on the review page."""

from itertools import pairwise

from abbrev_core.project.gold import same_site
from abbrev_core.records import overlap


class Reader:
    def __init__(self, hands, expert):
        self.hands, self.expert, self.bench = hands, expert, hands.bench
        self.press, self.press_until = hands.press, hands.press_until

    @property
    def desk(self):
        return self.bench.review.desk

    def read_document(self):
        """Read to the end, judge the pairs, visit the misses on offer, add the rest, complete."""
        desk = self.desk
        key, text = desk.sheet.key, desk.text
        bar = self.bench.review.panel.text.verticalScrollBar()
        self.press_until("Space", lambda: bar.value() == bar.maximum())
        self.expert.look(text, (0, len(text)))
        for pair in [pair for pair in desk.sheet.distinct_pairs if pair.status != "rejected"]:
            if (meant := self.expert.verdict(text, pair)) is not pair:
                self._go_to(pair)
                self._make(meant) if meant else self.press("X")
        self._visit_misses()
        for meant in self.expert.pairs_seen(text):
            if not self._has(meant):
                self._add_by_hand(meant)
        self.press("Return")
        if desk.sheet.key == key and not desk.sheet.review.complete:
            self.press("Return")
        assert desk.sheet.key != key or desk.sheet.review.complete, text

    def mend(self, meant):
        """The page has been opened on a pair or a miss that should be this pair."""
        self.expert.look(self.desk.text, (0, len(self.desk.text)))
        self._make(meant)

    def _has(self, meant):
        return any(p.forms == meant.forms and p.status != "rejected" for p in self.desk.sheet.pairs)

    def _go_to(self, pair):
        desk = self.desk

        def key():
            return "Up" if desk.pair and pair.spans < desk.pair.spans else "Down"

        self.press_until(key, lambda: desk.pair and desk.pair.spans == pair.spans)

    def _visit_misses(self):
        """The page counts them, so the curator knows how often to press Tab."""
        desk = self.desk
        for _ in range(len(desk.findings.misses)):
            self.press("Tab")
            if not desk.readings:
                continue
            seen = (p for p in self.expert.pairs_seen(desk.text) if not self._has(p))
            if meant := next((p for p in seen if same_site(p, desk.readings[0])), None):
                self._make(meant)

    def _add_by_hand(self, meant):
        self._select_word_in(meant.short_span)
        self.press("N")
        self._make(meant)

    def _make(self, meant):
        if self._take_reading(meant):
            return
        if not self.desk.pair:
            self.press("N")
            if self._take_reading(meant) or not self.desk.pair:
                return
        self._reshape(meant)
        if self.desk.draft:
            self.press("A")

    def _take_reading(self, meant):
        offered = [reading.forms for reading in self.desk.readings]
        if meant.forms in offered:
            self.press(str(offered.index(meant.forms) + 1))
        return meant.forms in offered

    def _select_word_in(self, span):
        """Word by word, from where the page is. With a mouse this would be one click."""
        desk = self.desk

        def key():
            start = desk.selection or (desk.pair.short_span if desk.pair else desk.span) or (0, 0)
            return "Ctrl+Left" if start[0] > span[0] else "Ctrl+Right"

        self.press_until(key, lambda: desk.selection and overlap(desk.selection, span))

    def _reshape(self, meant):
        desk, spans = self.desk, meant.spans
        if not overlap(desk.pair.short_span, spans[0]) and overlap(desk.pair.spans[1], spans[0]):
            self.press("W")
        if not any(
            overlap(span, fragment) for span in desk.pair.long_spans for fragment in spans[1:]
        ):
            self._select_word_in(spans[-1])
            self.press("L")
        self.press_until("Shift+F", lambda: len(desk.pair.spans) <= len(spans))
        for fragment in spans[1:]:
            is_new = not any(overlap(fragment, span) for span in desk.pair.long_spans)
            if is_new and len(desk.pair.spans) < len(spans):
                self._select_word_in(fragment)
                self.press("F")
        while (count := len(desk.pair.spans)) < len(spans):
            # One stretch covers two fragments: cut a word out between them.
            gaps = [(a[1], b[0]) for a, b in pairwise(spans[1:])]
            inner = [g for g in gaps for s in desk.pair.long_spans if s[0] < g[0] and g[1] < s[1]]
            if inner:
                self._select_word_in(inner[0])
            self.press("Shift+F" if inner else "F")
            if len(desk.pair.spans) == count:
                return
        self.hands.move_edges(desk.text, meant, lambda: desk.pair, lambda: desk.edge)

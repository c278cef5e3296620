"""The simulated curator on the review page."""

from itertools import pairwise

from abbrev_core.project.gold import same_site
from abbrev_core.records import overlap


class Reader:
    def __init__(self, hands, expert):
        self.hands, self.expert, self.bench = hands, expert, hands.bench
        self.press, self.press_until = hands.press, hands.press_until

    @property
    def state(self):
        return self.bench.review.state

    def read_document(self):
        """Read to the end, judge the pairs, visit the misses on offer, add the rest, complete."""
        state = self.state
        key, text = state.document.key, state.text
        self.scroll_through()
        for pair in [pair for pair in state.document.distinct_pairs if pair.status != "rejected"]:
            if (meant := self.expert.verdict(text, pair)) is not pair:
                self._go_to(pair)
                self._make(meant) if meant else self.press("X")
        self._visit_misses()
        for meant in self.expert.pairs_seen(text):
            if not self._has(meant):
                self._add_by_hand(meant)
        self.press("Return")
        if state.document.key == key and not state.document.review.complete:
            self.press("Return")
        assert state.document.key != key or state.document.review.complete, text

    def scroll_through(self):
        bar = self.bench.review.panel.text.verticalScrollBar()
        self.press_until("Space", lambda: bar.value() == bar.maximum())
        assert bar.value() == bar.maximum(), "the end of the text has not been on screen"
        self.expert.look(self.state.text, (0, len(self.state.text)))

    def mend(self, meant):
        """The page has been opened on a pair or a miss that should be this pair."""
        self.expert.look(self.state.text, (0, len(self.state.text)))
        self._make(meant)

    def _has(self, meant):
        return any(
            p.forms == meant.forms and p.status != "rejected" for p in self.state.document.pairs
        )

    def _go_to(self, pair):
        state = self.state

        def key():
            return "Up" if state.pair and pair.spans < state.pair.spans else "Down"

        self.press_until(key, lambda: state.pair and state.pair.spans == pair.spans)

    def _visit_misses(self):
        """The page counts them, so the curator knows how often to press Tab."""
        state = self.state
        for _ in range(len(state.findings.misses)):
            self.press("Tab")
            if not state.readings:
                continue
            seen = (p for p in self.expert.pairs_seen(state.text) if not self._has(p))
            if meant := next((p for p in seen if same_site(p, state.readings[0])), None):
                self._make(meant)

    def _add_by_hand(self, meant):
        self._select_word_in(meant.short_span)
        self.press("N")
        self._make(meant)

    def _make(self, meant):
        if self._take_reading(meant):
            return
        if not self.state.pair:
            self.press("N")
            if self._take_reading(meant) or not self.state.pair:
                return
        self._reshape(meant)
        if self.state.draft or self.state.editor.is_changed:
            self.press("A")

    def _take_reading(self, meant):
        offered = [reading.forms for reading in self.state.readings]
        if meant.forms in offered:
            self.press(str(offered.index(meant.forms) + 1))
        return meant.forms in offered

    def _select_word_in(self, span):
        """Word by word, from where the page is. With a mouse this would be one click."""
        state = self.state

        def key():
            start = (
                state.selection or (state.pair.short_span if state.pair else state.span) or (0, 0)
            )
            return "Ctrl+Left" if start[0] > span[0] else "Ctrl+Right"

        self.press_until(key, lambda: state.selection and overlap(state.selection, span))

    def _reshape(self, meant):
        state, spans = self.state, meant.spans
        if not overlap(state.editor.pair.short_span, spans[0]) and overlap(
            state.editor.pair.spans[1], spans[0]
        ):
            self.press("W")
        if not any(
            overlap(span, fragment)
            for span in state.editor.pair.long_spans
            for fragment in spans[1:]
        ):
            self._select_word_in(spans[-1])
            self.press("L")
        self.press_until("Shift+F", lambda: len(state.editor.pair.spans) <= len(spans))
        for fragment in spans[1:]:
            is_new = not any(overlap(fragment, span) for span in state.editor.pair.long_spans)
            if is_new and len(state.editor.pair.spans) < len(spans):
                self._select_word_in(fragment)
                self.press("F")
        while (count := len(state.editor.pair.spans)) < len(spans):
            # One stretch covers two fragments: cut a word out between them.
            gaps = [(a[1], b[0]) for a, b in pairwise(spans[1:])]
            inner = [
                g for g in gaps for s in state.editor.pair.long_spans if s[0] < g[0] and g[1] < s[1]
            ]
            if inner:
                self._select_word_in(inner[0])
            self.press("Shift+F" if inner else "F")
            if len(state.editor.pair.spans) == count:
                return
        self.hands.move_edges(
            state.text, meant, lambda: state.editor.pair, lambda: state.editor.edge
        )

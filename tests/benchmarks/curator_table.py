"""The simulated curator on the Pairs page."""

from abbrev_core.project.screening.overview import recent_yield
from abbrev_core.records import overlap
from abbrev_gui.pairs import steps

# The curator stops at the likely misses once the page says that so few of the last 50 were real.
POOR_YIELD = 2


class TableCurator:
    def __init__(self, hands, expert, reader):
        self.hands, self.expert, self.reader, self.bench = hands, expert, reader, hands.bench
        self.misses_decided = 0

    @property
    def page(self):
        return self.bench.window.workspace.page

    def decide_tables(self):
        self.hands.press("Ctrl+2")
        self.table = self.page.table
        self.view = self.table.view
        self.table.decider.changed.connect(self._look_beside)
        for step in (steps.SURE, steps.DOUBTFUL, steps.MISSES):
            assert self.page.step == step, "rows were left open"
            while (line := self.table.decider.line) and line.is_open:
                if step == steps.MISSES and self._yield_is_poor():
                    self.hands.press("Shift+Return")
                    return
                self._decide_screen(misses=step == steps.MISSES)
            self.hands.press("Return")

    def screen_and_check(self):
        for _ in (steps.SPOT_CHECK,):
            while not self.page.counted:
                self.bench.idle(0.05)
            size = self.page.counted.overview.sample_size
            self.hands.press("Return")
            self.bench.settle()
        for _ in range(size):
            self.reader.read_document()

    def _yield_is_poor(self):
        session = self.bench.session
        shown = recent_yield(session.store, session.curation.curator.id)
        return shown.decided == 50 and shown.real <= POOR_YIELD

    def _look(self):
        self.bench.app.processEvents()
        for line, painted in self.view.painted.items():
            if line.standing:
                self.expert.look(line.standing.text, painted.excerpt.span)
        self._look_beside()

    def _look_beside(self):
        places = self.table.side.places
        for number in self._places_in_sight():
            document = self.table.lines.entry(places.places[number].document).document
            self.expert.look(
                document.text, places.excerpt(places.describe(places.places[number])).span
            )
            self.expert.look(document.text, (0, min(len(document.text.partition("\n")[0]), 40)))

    def _places_in_sight(self):
        places = self.table.side.places
        count = places.model().rowCount()
        return range(min(count, places.viewport().height() // places.sizeHintForRow(0) + 1))

    def _is_as_usual(self, line, misses):
        """Whether the key for the rest of the screen would do the right thing with this row."""
        meant = self.expert.verdict(line.standing.text, line.pair)
        return self.view.shows_whole(line) and (meant is None if misses else meant is line.pair)

    def _decide_screen(self, misses):
        self._look()
        waiting = [line for n in self.view.on_screen if (line := self.table.lines[n]).is_open]
        assert waiting, "the cursor is off the screen"
        self.misses_decided += len(waiting) * misses
        while waiting := [line for line in waiting if line.is_open]:
            self._look()
            if not all(line in self.view.painted for line in waiting):
                return
            if all(self._is_as_usual(line, misses) for line in waiting):
                self.hands.press("Shift+X" if misses else "Shift+A")
            else:
                self._decide_row()

    def _decide_row(self):
        line = self.table.decider.line
        text = line.standing.text
        meant = self.expert.verdict(text, line.pair)
        offered = [reading.forms for reading in self.table.decider.readings]
        if meant is None or meant is line.pair:
            self._untick_exceptions(line, keeping=meant is not None)
            self.hands.press("X" if meant is None else "A")
        elif meant.forms in offered:
            self.hands.press(str(offered.index(meant.forms) + 1))
        elif len(meant.spans) == len(line.pair.spans):
            if not overlap(meant.short_span, line.pair.short_span):
                self.hands.press("W")
            self.hands.move_edges(text, meant, lambda: line.shown, lambda: self.view.edge)
            self.hands.press("A")
        else:
            # Fragments are added on the review page.
            self.hands.press("O")
            self.reader.mend(meant)
            self.hands.press("Ctrl+2")
            self.hands.press_until("Down", lambda: self._has_moved_on())

    def _has_moved_on(self):
        return self.table.decider.line.is_open or self.view.number == len(self.table.lines) - 1

    def _untick_exceptions(self, line, keeping):
        places, exceptions = self.table.side.places, []
        for number in self._places_in_sight()[1:]:
            text = self.table.lines.entry(line.places[number].document).document.text
            pair = self.table.lines.standing_at(line.places[number]).pair
            meant = self.expert.verdict(text, pair)
            if (meant is not pair) if keeping else (meant is not None):
                exceptions.append(number)
        for number in exceptions:
            self.hands.press_until("D", places.hasFocus)
            self.hands.press_until("Down", lambda n=number: places.currentIndex().row() == n)
            self.hands.press("Space")

"""The simulated curator on the Pairs page."""

import random
from collections import Counter

from abbrev_core.project.screening.overview import recent_yield
from abbrev_core.records import overlap
from abbrev_gui.pairs import steps

# The curator stops at the likely misses once the page says that so few of the last 50 were real.
POOR_YIELD = 2


def slips(look, errs):
    return random.Random(str(look)).random() < errs


class TableCurator:
    """In `errs` of its looks at a row, it keeps a wrong pair or rejects a right one."""

    def __init__(self, hands, expert, reader, *, errs=0.0):
        self.hands, self.expert, self.reader, self.bench = hands, expert, reader, hands.bench
        self._errs = errs
        # Each look at a row, as its step, its spelling and whether it was a second one.
        self._looks = set()
        self._is_looking_again = False

    @property
    def page(self):
        return self.bench.window.workspace.page

    @property
    def rows(self):
        """How many rows it has looked at in each step."""
        return Counter(step for step, *_ in self._looks)

    def decide_tables(self):
        self.hands.press("Ctrl+2")
        self.table = self.page.table
        self.view = self.table.view
        self.table.decider.changed.connect(self._look_beside)
        self._follow_the_sample()
        for step in range(self.page.step, steps.SPOT_CHECK):
            assert self.page.step == step, "rows were left open"
            while self._goes_to_an_open_row():
                if step == steps.MISSES and self._yield_is_poor():
                    self.hands.press("Shift+Return")
                    return
                self._decide_screen(misses=step == steps.MISSES)
            if step == steps.SURE:
                self._wait_for(lambda: self.page.sample_bar.is_current)
            self.hands.press("Return")

    def screen_and_check(self):
        self._wait_for(lambda: self.page.step == steps.SPOT_CHECK and self.page.counted)
        found = self.page.counted.outcome
        self.hands.press("Return")
        self.bench.settle()
        for _ in range(0 if found.is_too_small_to_sample else found.to_read):
            self.reader.read_document()
        self.bench.settle()

    def _goes_to_an_open_row(self):
        """After a visit to the review page, the open rows may all lie above the cursor."""
        line = self.table.decider.line
        if line and not line.is_open and next(self.table.lines.open_from(0), None) is not None:
            self.bench.settle()
            self.hands.press("F5")
            line = self.table.decider.line
        return bool(line and line.is_open)

    def _wait_for(self, condition):
        while not condition():
            self.bench.idle(0.02)

    def _follow_the_sample(self):
        """Enter does what the bar advises: a larger sample, accepting the rest, or skimming."""
        bar, looked_again = self.page.sample_bar, 0
        while self.page.step == steps.SURE:
            self._wait_for(lambda: bar.is_current)
            if not bar.sample:
                return
            if not bar.sample.vouches and len(bar.sample.errors) > looked_again and self._errs:
                self._look_again()
                self._wait_for(lambda: bar.is_current)
                looked_again = len(bar.sample.errors)
            print(bar.words.text())
            self.hands.press("Return")
            self.bench.settle()
            if not self.table.chosen:
                return
            while self.table.has_work():
                self._decide_screen(misses=False)

    def _look_again(self):
        listed = self.table.chosen
        self.hands.press("Shift+Y")
        self._is_looking_again = True
        for number in range(len(self.table.lines) if self.table.chosen is not listed else 0):
            self.hands.press_until("Down", lambda n=number: self.view.number >= n)
            self._look()
            line = self.table.lines[number]
            if self._is_in_sight(line) and self._verdict(line) is line.pair:
                self.hands.press("A")
        self._is_looking_again = False

    def _is_in_sight(self, line):
        return self.expert.has_seen(line.standing.text, line.pair)

    def _verdict(self, line):
        look = self.page.step, line.key[1], self._is_looking_again
        self._looks.add(look)
        meant = self.expert.verdict(line.standing.text, line.pair)
        if slips(look, self._errs):
            return None if meant is line.pair else line.pair
        return meant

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
        return range(min(count, places.viewport().height() // places.sizeHintForRow(0)))

    def _is_as_usual(self, line, misses):
        """Whether the key for the rest of the screen would do the right thing with this row."""
        if not (self._is_in_sight(line) and self.view.shows_whole(line)):
            return False
        return self._verdict(line) is (None if misses else line.pair)

    def _decide_screen(self, misses):
        self._look()
        waiting = [line for n in self.view.on_screen if (line := self.table.lines[n]).is_open]
        assert waiting, "the cursor is off the screen"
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
        if not self._is_in_sight(line):
            self.hands.press("O")
            self.reader.scroll_through()
            self.hands.press("Ctrl+2")
        meant = self._verdict(line)
        offered = [reading.forms for reading in self.table.decider.readings]
        if meant is None or meant is line.pair:
            # One who slips on a row does not notice that in its other places.
            if meant is self.expert.verdict(text, line.pair):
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
            pair = self.table.lines.at_place(line.places[number]).pair
            if not self.expert.has_seen(text, pair):
                continue
            meant = self.expert.verdict(text, pair)
            if (meant is not pair) if keeping else (meant is not None):
                exceptions.append(number)
        for number in exceptions:
            self.hands.press_until("D", places.hasFocus)
            self.hands.press_until("Down", lambda n=number: places.currentIndex().row() == n)
            self.hands.press("Space")

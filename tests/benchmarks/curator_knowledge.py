"""What the simulated curator knows, and a count of the keys that it presses and words it sees."""

import re
from collections import Counter, defaultdict

from abbrev_core.project.gold import same_site
from abbrev_core.project.review import reshaping, words
from abbrev_core.records import Pair, edges, extent

WORD = re.compile(r"\S+")
MOST_KEYS_FOR_ONE_THING = 300


def as_made(text, pair):
    """A gold pair as the window can make it: fragments in text order, without outer spaces."""
    short, *fragments = (words.trimmed(text, span) for span in pair.spans)
    return Pair.at(text, short, sorted(fragments))


class Expert:
    """Recognises a definition once all of it has been on screen, and knows nothing else."""

    def __init__(self, gold):
        self._gold = {d.text: [as_made(d.text, pair) for pair in d.pairs] for d in gold}
        self._shown = defaultdict(set)

    def look(self, text, span):
        self._shown[text].update(range(*span))

    def pairs_seen(self, text):
        shown = self._shown[text]
        return [pair for pair in self._gold[text] if shown.issuperset(range(*extent(pair)))]

    def has_seen(self, text, pair):
        """Its long form, that is. The short form has a column or a card of its own."""
        return all(self._shown[text].issuperset(range(*span)) for span in pair.long_spans)

    def verdict(self, text, pair):
        """The pair that belongs at this one's site, or None."""
        assert self.has_seen(text, pair), f"{pair.long_form} has not been on screen"
        shown = self._shown[text]
        # The gold marks only one of a document's repeated definitions.
        if any(pair.forms == gold.forms for gold in self._gold[text]):
            return pair
        if meant := next((gold for gold in self.pairs_seen(text) if same_site(gold, pair)), None):
            return meant
        # Where the true long form runs out of sight, a suggestion looks right as it is.
        hidden = (g for g in self._gold[text] if not shown.issuperset(range(*extent(g))))
        looks_right = (pair.confidence or 0) > 0.5 and any(same_site(g, pair) for g in hidden)
        return pair if looks_right else None

    def share_of_words_shown(self):
        starts = [(text, word.start()) for text in self._gold for word in WORD.finditer(text)]
        return sum(start in self._shown[text] for text, start in starts) / len(starts)


class Hands:
    """Presses keys and counts every one."""

    def __init__(self, bench):
        self.bench = bench
        self.keys = Counter()

    def press(self, key):
        self.keys["1 to 9" if key.isdigit() else key] += 1
        self.bench.press(key)

    def press_until(self, key, reached):
        for _ in range(MOST_KEYS_FOR_ONE_THING):
            if reached():
                return
            self.press(key() if callable(key) else key)

    def move_edges(self, text, target, current_pair, current_edge):
        """Bring the edges of the current pair to those of `target`, which has as many."""
        wanted = edges(target)
        # One edge can stand in another's way, so there are several rounds.
        for _ in range(3):
            first = current_edge()
            for edge in [(first + n) % len(wanted) for n in range(len(wanted))]:
                self._move_edge(text, edge, wanted[edge], current_pair, current_edge)

    def _move_edge(self, text, edge, offset, current_pair, current_edge):
        for _ in range(MOST_KEYS_FOR_ONE_THING):
            pair = current_pair()
            if not (distance := offset - edges(pair)[edge]):
                return
            way, side = (1, "Right") if distance > 0 else (-1, "Left")
            by_word = reshaping.moved(text, pair, edge, way, by_word=True)
            is_nearer = by_word and abs(offset - edges(by_word)[edge]) < abs(distance)
            if not is_nearer and not reshaping.moved(text, pair, edge, way, by_word=False):
                return
            count = len(edges(pair))
            forward = (edge - current_edge()) % count <= count / 2
            self.press_until("E" if forward else "Shift+E", lambda: current_edge() == edge)
            self.press(side if is_nearer else f"Shift+{side}")

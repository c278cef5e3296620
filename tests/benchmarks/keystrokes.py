"""A scripted curator reproduces the gold corpora in the real window, by keyboard alone.

python tests/benchmarks/keystrokes.py [FOLDS]

Each fold is curated with a model fitted to the other folds. The script knows the gold, as an
expert would, and decides each pair singly. Every key counts but the Enter that ends an abstract.
"""

import sys
from collections import Counter
from itertools import pairwise

from real_window import SHARED, Bench

from abbrev_core import Document, Project
from abbrev_core.evaluation import held_out_models
from abbrev_core.extraction import Model
from abbrev_core.formats import read_documents
from abbrev_core.project.gold import same_site
from abbrev_core.project.importing import importer
from abbrev_core.project.models import versions
from abbrev_core.project.storage.store import Store
from abbrev_core.records import overlap
from abbrev_gui.review import reshaping, words
from abbrev_gui.review.findings import Stop
from abbrev_gui.tracks.marks import edges

MOST_KEYS_FOR_ONE_THING = 400


def spans_of(text, pair):
    """A pair's spans as the window can make them: in text order, and without outer spaces."""
    short, *fragments = (words.trimmed(text, span) for span in pair.spans)
    return (short, *sorted(fragments))


class Curator:
    def __init__(self, bench):
        self.bench = bench
        self.keys = Counter()
        self.ways = Counter()

    @property
    def desk(self):
        return self.bench.review.desk

    def press(self, key):
        self.keys[key if not key.isdigit() else "1 to 9"] += 1
        self.bench.press(key)

    def press_until(self, key, reached):
        for _ in range(MOST_KEYS_FOR_ONE_THING):
            if reached():
                return
            self.press(key() if callable(key) else key)

    def curate(self, document):
        text = document.text
        wanted = {spans_of(text, pair): pair for pair in document.pairs}
        missing = {s: p for s, p in wanted.items() if not self.desk.sheet.pair_at(s)}
        while self.desk.sheet.open_pairs:
            pair = self.desk.pair
            meant = next((s for s, gold in missing.items() if same_site(gold, pair)), None)
            if pair.spans in wanted:
                self.ways["suggested"] += 1
                self.press("A")
            elif meant:
                del missing[meant]
                if not self.take_reading(meant):
                    self.reshape(meant)
                    if self.desk.sheet.open_pairs:
                        self.press("A")
            else:
                self.press("X")
        for spans in sorted(missing):
            self.add(spans)
        self.bench.press("Return")

    def take_reading(self, spans):
        offered = [reading.spans for reading in self.desk.readings]
        if spans not in offered:
            return False
        number = offered.index(spans) + 1
        self.ways["among the first three readings" if number <= 3 else "a later reading"] += 1
        self.press(str(number))
        return True

    def add(self, spans):
        desk, short = self.desk, spans[0]
        desk.findings.find_all()
        stops = desk.findings.stops
        near = [
            stop for stop in stops if stop.site and spans in [r.spans for r in stop.site.readings]
        ]
        near += [stop for stop in stops if overlap(stop.span, short)]
        near += [stop for stop in stops if stop.site and stop.span[0] <= spans[1][0] < stop.span[1]]
        if near:
            self.tab_to(near[0], stops)
            if self.take_reading(spans):
                return
        else:
            self.walk_to(short)
        self.press("N")
        if not self.take_reading(spans):
            self.reshape(spans)
            self.press("A")

    def tab_to(self, stop, stops):
        here, place = stops.index(stop), self.desk.place
        forward = (here - sum(s.span[0] <= place for s in stops)) % len(stops)
        backward = (sum(s.span[0] < place for s in stops) - 1 - here) % len(stops)
        key = "Tab" if forward <= backward else "Shift+Tab"
        self.press_until(key, lambda: self.desk.focus == stop)

    def walk_to(self, span):
        """From the nearest pair or stop, word by word."""
        desk, stops = self.desk, self.desk.findings.stops
        anchors = [(pair.short_span, pair) for pair in desk.sheet.pairs] + [
            (s.span, s) for s in stops
        ]
        outside = [anchor for anchor in anchors if not overlap(anchor[0], span)]
        if outside:
            _, nearest = min(outside, key=lambda anchor: abs(anchor[0][0] - span[0]))
            if isinstance(nearest, Stop):
                self.tab_to(nearest, stops)
            else:
                before = desk.pair and nearest.spans < desk.pair.spans
                self.press_until("Up" if before else "Down", lambda: desk.focus == nearest)
        self.select_word_in(span)

    def select_word_in(self, span):
        desk = self.desk

        def key():
            start = desk.selection or (desk.pair.short_span if desk.pair else desk.span) or (0, 0)
            return "Ctrl+Left" if start[0] > span[0] else "Ctrl+Right"

        self.press_until(key, lambda: desk.selection and overlap(desk.selection, span))

    def reshape(self, spans):
        self.ways["shaped by hand"] += 1
        desk = self.desk
        if not overlap(desk.pair.short_span, spans[0]) and overlap(
            desk.pair.long_spans[0], spans[0]
        ):
            self.press("W")
        self.press_until("Shift+F", lambda: len(desk.pair.spans) <= len(spans))
        for fragment in spans[1:]:
            if len(desk.pair.spans) == len(spans):
                break
            if not any(overlap(fragment, span) for span in desk.pair.long_spans):
                self.select_word_in(fragment)
                self.press("F")
        while len(desk.pair.spans) < len(spans):
            # One stretch covers two fragments: cut a word out between them.
            gaps = [(a[1], b[0]) for a, b in pairwise(spans[1:])]
            inner = [g for g in gaps for s in desk.pair.long_spans if s[0] < g[0] and g[1] < s[1]]
            count = len(desk.pair.spans)
            if inner:
                self.select_word_in(inner[0])
            self.press("Shift+F" if inner else "F")
            if len(desk.pair.spans) == count:
                return
        targets = [offset for span in spans for offset in span]
        for _ in range(3):
            first = desk.edge
            for edge in [(first + n) % len(targets) for n in range(len(targets))]:
                self.move(edge, targets[edge])

    def move(self, edge, target):
        desk = self.desk
        while (distance := target - edges(desk.pair)[edge]) != 0:
            way, side = (1, "Right") if distance > 0 else (-1, "Left")
            by_word = reshaping.moved(desk.text, desk.pair, edge, way, by_word=True)
            is_nearer = by_word and abs(target - edges(by_word)[edge]) < abs(distance)
            if not is_nearer and not reshaping.moved(
                desk.text, desk.pair, edge, way, by_word=False
            ):
                return
            count = len(edges(desk.pair))
            self.press_until(
                "E" if (edge - desk.edge) % count <= count / 2 else "Shift+E",
                lambda: desk.edge == edge,
            )
            self.press(side if is_nearer else f"Shift+{side}")


def main(folds):
    gold = [d for path in sorted(SHARED.glob("gold/*.jsonl")) for d in read_documents(path)]
    bench = Bench()
    curator, pairs, wrong = Curator(bench), 0, []
    for fold, (model, held_out) in enumerate(held_out_models(Model.shipped(), gold, folds)):
        path = bench.folder / f"{fold}.abbrev"
        with Store.create(path) as store:
            versions.activate(store, versions.add(store, model, {}))
            importer.import_documents(store, [Document(d.id, d.text) for d in held_out], "gold")
        bench.window.open_project(path)
        bench.settle()
        by_id = {document.id: document for document in held_out}
        for _ in held_out:
            curator.curate(by_id[curator.desk.sheet.document.id])
        with Project.open(path) as project:
            made = {d.id: {pair.spans for pair in d.pairs} for d in project.documents("gold")}
        for document in held_out:
            wanted = {spans_of(document.text, pair) for pair in document.pairs}
            pairs += len(wanted)
            wrong += [document.id] * (made.get(document.id) != wanted)
    bench.window.close()
    print(f"{len(gold) - len(wrong):,} of {len(gold):,} abstracts reproduced exactly", *wrong)
    print(f"{curator.keys.total() / pairs:.2f} keystrokes for each of {pairs:,} gold pairs")
    for way, count in curator.ways.most_common():
        print(f"{count / pairs:7.1%} {way}")
    print(", ".join(f"{key} {count:,}" for key, count in curator.keys.most_common()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)

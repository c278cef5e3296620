"""How quick the Pairs page is with 200,000 abstracts.

xvfb-run -s "-screen 0 1440x900x24" python tests/benchmarks/pairs_speed.py [PROJECT]

A PROJECT that does not exist is made, and kept for the next run. Beside each time by the clock
stands the time that the window's own thread computed, which a busy machine changes less.
"""

import os
import random
import statistics
import sys
import time
from pathlib import Path

from large_project import large_project
from real_window import Bench

from abbrev_gui import preferences
from abbrev_gui.model import automatic
from abbrev_gui.pairs import table_view

KEYS = 100


def timed(bench, work):
    start = time.thread_time()
    return bench.timed(work), 1000 * (time.thread_time() - start)


def report(bench, what, work):
    print("{}: {:.0f} ms ({:.0f})".format(what, *timed(bench, work)))
    bench.settle()


def type_away(bench, what, keys, count=KEYS, pause=(0.1, 0.3)):
    chance, times = random.Random(0), []
    for _ in range(count):
        bench.idle(chance.uniform(*pause))
        times.append(timed(bench, lambda: bench.press(chance.choice(keys))))
    clock, thread = zip(*times, strict=True)
    medians = "{:.0f} ms ({:.0f})".format(*map(statistics.median, (clock, thread)))
    highs = "{:.0f} ms ({:.0f})".format(
        *(statistics.quantiles(t, n=20)[-1] for t in (clock, thread))
    )
    print(f"key to repaint, {what}: median {medians}, 95th percentile {highs}")


def main(kept):
    bench = Bench()
    preferences.put(automatic.PREFERENCE, False)
    bench.window.open_project(large_project(bench, kept))
    bench.settle()
    # Or the first decisions would wait for the copy and its backup to reach the disk.
    os.sync()
    report(bench, "open the page", lambda: bench.press("Ctrl+2"))
    table = bench.window.workspace.page.table
    print(table.summary.text())
    for name in ("SHORT_FORM", "CONTEXT", "PLACES", "CONFIDENCE"):
        column = getattr(table_view, name)
        report(bench, f"sort by {name.lower()}", lambda column=column: table.sort_by(column))
    type_away(bench, "a screen of sure pairs", ["Shift+A"], 20, (0.5, 0.6))
    for key, name in (("Alt+2", "doubtful pairs"), ("Alt+3", "likely misses")):
        report(bench, f"open {name}", lambda key=key: bench.press(key))
        print(table.summary.text())
        type_away(bench, name, ["A", "A", "A", "X", "2", "Left", "Down"])
    report(bench, "sort after deciding", lambda: table.sort_by(table_view.SHORT_FORM))
    report(bench, "open Screen", lambda: bench.press("Alt+4"))
    start = time.perf_counter()
    bench.press("Return")
    bench.settle()
    print(f"{bench.window.workspace.status.message.text()}: {time.perf_counter() - start:.1f} s")
    bench.window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)

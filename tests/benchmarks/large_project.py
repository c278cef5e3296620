"""How quick the real window is with 200,000 abstracts, and with a full-text article.

xvfb-run -s "-screen 0 1440x900x24" python tests/benchmarks/large_project.py [PROJECT]

A PROJECT that does not exist is made, and kept for the next run. Keys fall due at random moments,
and are timed from then: a window that is busy with something else is late too.
"""

import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from real_window import SHARED, Bench

from abbrev_core import Document
from abbrev_core.formats import read_documents, write_documents
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_gui.transfer.import_item import ImportItem
from abbrev_gui.transfer.import_run import run_import

SIZE, KEYS = 200_000, 300
ARTICLE_LENGTH, ACRONYM = 100_000, r"\([A-Z]{2,5}\)"


def repeated(path, count, prefix):
    """The reference abstracts over and over. Each round swaps two letters, for new pairs."""
    source = list(read_documents(SHARED / "abstracts.jsonl.gz"))
    swaps = [str.maketrans(f"r{x}R{x.upper()}", f"{x}r{x.upper()}R") for x in "rlmpcdgb"]
    texts = (document.text.translate(swap) for swap in cycle(swaps) for document in source)
    renamed = (Document(f"{prefix}{n}", text) for n, text in enumerate(islice(texts, count)))
    write_documents(renamed, path)


def in_another_process(*arguments):
    """So that the memory that is reported is the window's own."""
    subprocess.run([sys.executable, __file__, "--repeat", *map(str, arguments)], check=True)


def type_away(bench, what, while_busy=False):
    chance, times = random.Random(0), []
    while len(times) < KEYS and (bench.session.jobs.running or not while_busy):
        due = time.perf_counter() + chance.uniform(0.1, 0.3)
        bench.idle(due - time.perf_counter())
        is_open = bench.review.state.document.open_pairs
        bench.press(chance.choice(["A", "A", "A", "X", "Left"]) if is_open else "Return")
        times.append(1000 * (time.perf_counter() - due))
    high = statistics.quantiles(times, n=20)[-1]
    print(
        f"key to repaint, {what}: median {statistics.median(times):.0f} ms, "
        f"95th percentile {high:.0f} ms, worst {max(times):.0f} ms ({len(times)} keys)"
    )


def measure_queues(bench):
    panel = bench.review.queue
    for name in ("uncertain", "misses", "sample", "flagged", "new", "all"):
        print(f"queue {name}: {bench.timed(lambda name=name: panel.renew(name)):.0f} ms")
    for query in ("IL-2", "TNF-α", "patients", "the", ""):
        panel.search.setText(query)
        print(f"search {query!r}: {bench.timed(panel.renew):.0f} ms, {len(panel.keys):,} found")


def measure_article(bench):
    abstracts = islice(read_documents(SHARED / "abstracts.jsonl.gz"), 5000)
    text = "\n".join(d.text for d in abstracts if len(re.findall(ACRONYM, d.text)) > 3)
    text = text[:ARTICLE_LENGTH]
    path = bench.folder / "article.abbrev"
    with Store.create(path) as store:
        importer.import_documents(store, [Document("a", "A ward (W)."), Document("b", text)], "two")
    bench.window.open_project(path)
    bench.settle()
    bench.press("K")
    took = bench.timed(lambda: bench.press("J"))
    pairs = len(bench.review.state.document.pairs)
    print(f"article of {len(text):,} characters, {pairs} pairs: {took:.0f} ms")
    bench.idle(1.5)
    frames = [bench.timed(lambda: bench.press("Space")) for _ in range(40)]
    print(f"a page down: median {statistics.median(frames):.0f} ms, worst {max(frames):.0f} ms")
    type_away(bench, "in the article")


def large_project(bench, kept):
    """A copy of the project `kept`, which is made first if there is none."""
    path, texts = bench.folder / "large.abbrev", bench.folder / "texts.jsonl"
    kept = kept or path
    if not kept.exists():
        in_another_process(texts, SIZE, "a")
        subprocess.run(
            [Path(sys.executable).with_name("abbrev"), "import", kept, texts], check=True
        )
    if kept != path:
        shutil.copy(kept, path)
    return path


def main(kept):
    bench = Bench()
    path, more = large_project(bench, kept), bench.folder / "more.jsonl"
    in_another_process(more, 60_000, "b")
    os.sync()

    print(f"open: {bench.timed(lambda: bench.window.open_project(path)):.0f} ms")
    bench.settle()
    type_away(bench, "at rest")
    measure_queues(bench)
    run_import(bench.session, bench.window, [ImportItem.of_path(more)], False)
    type_away(bench, "during an import", while_busy=True)
    bench.settle()
    bench.press("Ctrl+R")
    type_away(bench, "during retraining and the refresh", while_busy=True)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    measure_article(bench)
    bench.window.close()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--repeat"]:
        repeated(sys.argv[2], int(sys.argv[3]), sys.argv[4])
    else:
        main(Path(sys.argv[1]) if sys.argv[1:] else None)

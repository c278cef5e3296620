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
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from many_abstracts import many_abstracts
from PySide6.QtWidgets import QDialog
from real_window import SHARED, Bench

from abbrev_core import Document
from abbrev_core.formats import read_documents, write_documents
from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import merging
from abbrev_gui import preferences
from abbrev_gui.model import automatic
from abbrev_gui.transfer.import_item import ImportItem
from abbrev_gui.transfer.import_run import run_import

SIZE, MERGED, KEYS = 200_000, 5000, 100
ARTICLE_LENGTH, ACRONYM = 100_000, r"\([A-Z]{2,5}\)"


def repeated(path, count, prefix):
    write_documents(many_abstracts(count, prefix), path)


def colleagues_file(path, texts):
    """The first abstracts of the project, all completed by somebody else."""
    with Store.create(path) as store:
        importer.import_documents(store, islice(read_documents(texts), MERGED), "texts")
        curation = Curation(store, "colleague")
        with store.writing():
            for key in range(MERGED // 10, MERGED):
                curation.complete(curation.document(key), open_pairs="accepted")


def in_another_process(function, *arguments):
    """So that the memory that is reported is the window's own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(function, *arguments).result()


def on_review(bench, chance):
    state = bench.review.state
    if state.editor.is_changed:
        return "A"
    return chance.choice(["A", "A", "A", "X", "Left"]) if state.document.open_pairs else "Return"


def on_pairs(bench, chance):
    if bench.window.workspace.page.table.decider.editor.is_changed:
        return "A"
    return chance.choice(["A", "A", "A", "X", "2", "Left", "Down"])


def is_busy(bench):
    return any(not job.quiet for job in bench.session.jobs.running)


def type_away(bench, what, next_key=on_review, *, while_busy=False):
    chance, times, computed = random.Random(0), [], []
    while len(times) < KEYS and (is_busy(bench) or not while_busy or len(times) < 2):
        due = time.perf_counter() + chance.uniform(0.1, 0.3)
        bench.idle(due - time.perf_counter())
        start = time.thread_time()
        bench.press(next_key(bench, chance))
        times.append(1000 * (time.perf_counter() - due))
        computed.append(1000 * (time.thread_time() - start))
    high, high_computed = (statistics.quantiles(each, n=20)[-1] for each in (times, computed))
    print(
        f"key to repaint, {what}: median {statistics.median(times):.0f} ms, 95th percentile "
        f"{high:.0f} ms ({high_computed:.0f} computed), worst {max(times):.0f} ms "
        f"({len(times)} keys, load {os.getloadavg()[0]:.1f})",
        flush=True,
    )


def on_both_pages(bench, what, start=None):
    """The job that `start` begins is begun afresh for each page."""
    for page, keys, next_key in (
        ("Pairs", "Ctrl+2 Alt+2", on_pairs),
        ("Review", "Ctrl+1", on_review),
    ):
        for job in bench.session.jobs.running:
            job.cancel()
        bench.settle()
        for dialog in bench.window.findChildren(QDialog):
            dialog.reject()
        bench.idle(0.5)
        for key in ("Escape", *keys.split()):
            bench.press(key)
        bench.settle()
        if start:
            start()
        type_away(bench, f"{page}, {what}", next_key, while_busy=bool(start))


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
        in_another_process(repeated, texts, SIZE, "a")
        subprocess.run(
            [Path(sys.executable).with_name("abbrev"), "import", kept, texts], check=True
        )
    if kept != path:
        shutil.copy(kept, path)
    return path


def main(kept):
    bench = Bench()
    preferences.put(automatic.PREFERENCE, False)
    path = large_project(bench, kept)
    first, more, theirs = (bench.folder / name for name in ("a.jsonl", "b.jsonl", "theirs.abbrev"))
    in_another_process(repeated, first, MERGED, "a")
    in_another_process(colleagues_file, theirs, first)
    in_another_process(repeated, more, 60_000, "b")
    os.sync()

    print(f"open: {bench.timed(lambda: bench.window.open_project(path)):.0f} ms", flush=True)
    bench.settle()
    session = bench.session

    def merge(store, progress):
        return merging.merge(Curation(store, "script"), [theirs], progress)

    on_both_pages(bench, "at rest")
    measure_queues(bench)
    on_both_pages(bench, "during a merge", lambda: session.jobs.run("Merging", merge))
    items = [ImportItem.of_path(more)]
    on_both_pages(
        bench, "during an import", lambda: run_import(session, bench.window, items, False)
    )
    on_both_pages(bench, "during retraining and the refresh", lambda: bench.press("Ctrl+R"))
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    jobs = ", ".join(job.label for job in session.jobs.running) or "no job"
    print(f"closing, during {jobs}: {bench.timed(bench.window.show_start_page):.0f} ms")
    measure_article(bench)
    bench.window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)

"""How many real abstracts the review page shows whole, and how many stops Tab has in them.

python -m tests.benchmarks.text_fit
"""

import random

from PySide6.QtCore import QEvent

from abbrev_core.formats import read_documents
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from tests.benchmarks.real_window import SHARED, Bench

SAMPLE = 400
# The second is what a maximised window has of such a screen, less its title bar and a task bar.
SIZES = (1440, 900), (1440, 830), (1280, 720)
ARTICLE = SHARED / "formats/jats/pone.0046493.nxml"


def abstracts():
    everything = list(read_documents(SHARED / "abstracts.jsonl.gz"))
    return random.Random(1).sample(everything, SAMPLE)


def main():
    bench = Bench()
    path = bench.folder / "fit.abbrev"
    with Store.create(path) as store:
        importer.import_documents(store, [*abstracts(), *read_documents(ARTICLE)], "sample")
    bench.window.open_project(path)
    bench.settle()
    *keys, article = bench.review.queue.keys
    view, state = bench.review.panel.text, bench.review.state
    for width, height in SIZES:
        bench.window.resize(width, height)
        bench.idle(0.1)
        whole = stops = 0
        for key in keys:
            bench.session.reveal(key)
            bench.app.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            bar = view.verticalScrollBar()
            whole += bar.maximum() == bar.minimum()
            stops += len(state.findings.misses)
        lines = view.viewport().height() // bar.singleStep()
        print(f"{width}x{height}: {whole / len(keys):.1%} of {len(keys)} fit; {lines} lines show")
    bench.session.reveal(article)
    in_article = f"{len(state.findings.misses)} in {ARTICLE.name}"
    print(f"Tab stops: {stops / len(keys):.2f} an abstract; {in_article}")
    bench.window.close()


if __name__ == "__main__":
    main()

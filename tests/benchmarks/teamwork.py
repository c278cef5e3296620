"""Time a round of teamwork on real abstracts, beside the import of the same abstracts.

python tests/benchmarks/teamwork.py ../shared/data/abstracts.jsonl.gz [COUNT]
"""

import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import agreement, assigning, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.team.release import releasing

seconds = {}


@contextmanager
def timed(name):
    start = time.process_time()
    yield
    seconds[name] = time.process_time() - start
    print(
        f"{name:<14}{seconds[name]:6.1f} s of CPU, {seconds[name] / seconds['import']:.1f} × import"
    )


def complete_all(path, every):
    """Accept all suggestions, but for those of every so many abstracts."""
    with Store(path) as store, store.writing():
        curation = Curation(store)
        for key in entries.listed_keys(store):
            verdict = "accepted" if key % every else "rejected"
            curation.complete(curation.document(key), open_pairs=verdict)


def run(folder, file, count=10_000):
    found = list(islice(read_documents(file, ReadReport()), int(count)))
    with Store.create(folder / "main.abbrev") as store:
        chief = Curation(store, "chief")
        versions.engine(store)
        with timed("import"):
            importer.import_documents(store, found, "abstracts")
        with timed("assign"):
            handouts = assigning.assign(chief, Plan(("a", "b", "c")), folder)
        files = [handout.path for handout in handouts]
        for every, path in enumerate(files, 19):
            complete_all(path, every)
        for name in ("merge", "merge again"):
            with timed(name):
                merging.merge(chief, files)
        with timed("agreement"):
            agreement.measure(store)
        with timed("release"):
            releasing.release(store, folder / "release")
        with timed("undo merge"):
            chief.undo()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        run(Path(place), *sys.argv[1:])

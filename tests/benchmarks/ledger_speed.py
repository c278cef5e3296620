"""Screening many documents, and saving one decision in texts of several sizes.

python tests/benchmarks/ledger_speed.py [DOCUMENTS]
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from many_abstracts import many_abstracts

from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.records import Document


def accept_all(curation: Curation, keys: list[int]) -> None:
    for batch in entries.batches(keys, 2000):
        changes = {}
        for entry in entries.load(curation.store, batch):
            for pair in entry.open_suggestions:
                changes |= curation.deciding(entry.key, pair, "accepted", bulk=True)
        curation.apply("Accept", changes)


def saving(store: Store, abstracts: list[Document]) -> None:
    curation, whole = Curation(store, "first"), " ".join(each.text for each in abstracts)
    for size in (2_000, 100_000, 1_000_000):
        summary = importer.import_documents(
            store, [Document(f"{size}", whole[size // 5 :][:size])], "one text"
        )
        assert summary.added
        key = entries.listed_keys(store)[-1]
        pairs, seconds = entries.load_one(store, key).suggestions[:20], []
        accept_all(curation, [key])
        for pair in pairs:
            start = time.process_time()
            curation.apply("Reject", curation.deciding(key, pair, "rejected"))
            seconds.append(time.process_time() - start)
        print(
            f"one decision in {size:9,} characters: CPU {1000 * statistics.median(seconds):.1f} ms"
        )


def screening(store: Store, count: int) -> None:
    importer.import_documents(store, many_abstracts(count), "abstracts", parallel=True)
    curation = Curation(store, "first")
    accept_all(curation, entries.listed_keys(store))
    screen.set_stop(store, 1)
    wall, cpu = time.perf_counter(), time.process_time()
    label = screen.screen(curation).label
    print(f"{label}: {time.perf_counter() - wall:.1f} s, CPU {time.process_time() - cpu:.1f} s")


def main(count: int, folder: Path) -> None:
    abstracts = list(many_abstracts(1000))
    with Store.create(folder / "long.abbrev") as store:
        # As in the window, each decision also goes to the log.
        backups.begin(store.path)
        saving(store, abstracts)
    with Store.create(folder / "large.abbrev") as store:
        backups.begin(store.path)
        screening(store, count)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ABBREV_DATA_DIR"] = scratch
        main(int(sys.argv[1]) if sys.argv[1:] else 67_000, Path(scratch))

"""Import and export of many abstracts, beside extraction alone in the same run.

python tests/benchmarks/import_export_speed.py [ABSTRACTS]
"""

import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from abbrev_core import Document, Extractor
from abbrev_core.formats import WRITERS, read_documents, write_documents
from abbrev_core.project import exporting
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store

ABSTRACTS = Path(__file__).resolve().parents[3] / "shared/data/abstracts.jsonl.gz"
PART = 50_000


@contextmanager
def timed(what: str, count: int) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{what:32} {wall:6.1f} s, CPU {cpu:6.1f} s, {count / wall:7,.0f} a second", flush=True)


def main(count: int, folder: Path) -> None:
    abstracts = list(read_documents(ABSTRACTS))
    extractor = Extractor.load()
    with timed("extraction alone", 10_000):
        extractor.extract_many(document.text for document in abstracts[:10_000])
    # Each round swaps two letters, so that its texts are no twins of the earlier ones.
    swaps = [str.maketrans(f"r{x}R{x.upper()}", f"{x}r{x.upper()}R") for x in "rlmpcdgb"]
    texts = (document.text.translate(swap) for swap in swaps for document in abstracts)
    renamed = (Document(f"copy-{number}", text) for number, text in enumerate(texts))
    with Store.create(folder / "large.abbrev") as store:
        for done in range(0, count, PART):
            size = min(PART, count - done)
            write_documents(islice(renamed, size), folder / "part.jsonl")
            with timed(f"import {size:,} into {done:,}", size):
                importer.import_file(store, folder / "part.jsonl", parallel=True)
            for format in () if done else WRITERS:
                with timed(f"export {size:,} as {format}", size):
                    exporting.export(store, folder / format, format=format, include="all")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 4 * PART, Path(scratch))

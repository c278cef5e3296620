"""Import and export of many abstracts, against extracting the same ones in the same run.

python tests/benchmarks/import_export_speed.py [ABSTRACTS [FORMAT...]]
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from many_abstracts import many_abstracts

from abbrev_core import Extractor
from abbrev_core.formats import write_documents
from abbrev_core.parallel import tune_process
from abbrev_core.project import exporting
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def extraction(count: int) -> float:
    extractor, texts = Extractor.load(), [document.text for document in many_abstracts(count)]
    extractor.extract_many(texts[:10])
    return timed(partial(extractor.extract_many, texts))


def main(count: int, formats: list[str], folder: Path) -> None:
    def report(what: str, seconds: float) -> None:
        print(f"{what:24} {seconds:5.1f} s, {seconds / alone:.2f} times the extraction", flush=True)

    tune_process()
    write_documents(many_abstracts(count), texts := folder / "abstracts.jsonl")
    alone = extraction(count)
    report("extraction alone", alone)
    with Store.create(folder / "large.abbrev") as store:
        report("import", timed(partial(importer.import_file, store, texts, parallel=True)))
        for format in formats:
            export = partial(exporting.export, store, folder / format, format=format, include="all")
            report(f"export as {format}", timed(export))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 53_618, sys.argv[2:] or ["jsonl"], Path(scratch))

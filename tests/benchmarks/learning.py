"""What retraining gains, what one-sided decisions cost, and its time and memory.

python tests/benchmarks/learning.py fields|corpora|weights|one-sided|time|memory
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from abbrev_core.evaluation import evaluate, not_trained_on
from abbrev_core.extraction import Engine, Model, train
from abbrev_core.extraction.model import text_key
from abbrev_core.extraction.training import refit
from abbrev_core.formats import read_documents
from abbrev_core.project import retrain
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from tests.extraction.training.curators import HABITS, as_decided

DATA = Path(__file__).resolve().parents[3] / "shared/data"


def read(pattern):
    return [document for path in sorted(DATA.glob(pattern)) for document in read_documents(path)]


def splits(documents, size, seeds):
    for seed in seeds:
        dealt = random.Random(seed).sample(documents, len(documents))
        yield dealt[:size], dealt[size:]


def is_scored(document):
    """The errors on a third of the legal documents were read while designing."""
    return not document.id.startswith("legal") or text_key(document.text) % 3


def gain(name, base, documents, size):
    # Designs were compared on the splits of seeds below 100.
    scores = [
        [evaluate(model, filter(is_scored, test)).score.f1 for model in (base, train(base, pool))]
        for pool, test in splits(documents, size, range(100, 105))
    ]
    before, after = map(mean, zip(*scores, strict=True))
    each = " ".join(f"{new - old:+.1f}" for old, new in scores)
    print(f"{name}, {size} documents: F1 {before:.1f} to {after:.1f} (splits: {each})")


def fields():
    for name in ("french", "spanish", "legal", "danish", "scientific"):
        gain(name, Model.shipped(), read(f"fields/{name}.jsonl.gz"), 200)


def corpora():
    for name in ("bioadi", "ab3p"):
        documents = read(f"gold/{name}.jsonl")
        gain(name, not_trained_on(documents), documents, 500)


def capitals_only(document):
    """As a project would have it that wants no short form with a small letter or a mark."""
    kept = (p for p in document.pairs if p.short_form.isupper() and p.short_form.isalnum())
    return replace(document, pairs=tuple(kept))


def weights():
    """How much a project's site should weigh, where it keeps to the shipped gold's ways or not."""
    for name in ("bioadi", "ab3p"):
        documents = read(f"gold/{name}.jsonl")
        base = not_trained_on(documents)
        for kind, own in (("as it is", documents), ("capitals", [*map(capitals_only, documents)])):
            scores = {weight: [] for weight in (1 / 3, 1, 3, 9, 27)}
            for (pool, test), weight in product(splits(own, 200, (0, 1)), scores):
                with patch.object(refit, "WEIGHTS", (weight,)):
                    scores[weight].append(evaluate(train(base, pool), test).score.f1)
            print(
                name, kind, *(f"{w:.2g}: {mean(f1):.1f} " for w, f1 in scores.items()), flush=True
            )


def one_sided():
    changes = {habit: [] for habit in HABITS}
    for name in ("bioadi", "ab3p"):
        documents = read(f"gold/{name}.jsonl")
        base = not_trained_on(documents)
        for pool, test in splits(documents, 400, (100, 101)):
            before = evaluate(base, test).score.f1
            for habit, found in changes.items():
                model = train(base, as_decided(pool, Engine(base), habit))
                found.append(evaluate(model, test).score.f1 - before)
    for habit, found in changes.items():
        print(f"{habit}: F1 {mean(found):+.1f}, at worst {min(found):+.1f}")


def project(folder, size, *, unseen=True):
    """Gold abstracts, over and over. A closing sentence makes each new to the shipped model."""
    documents = (
        replace(d, id=str(n), text=d.text + f" This is copy {n}." * unseen)
        for n, d in enumerate(islice(cycle(read("gold/*.jsonl")), size))
    )
    store = Store.create(Path(folder, f"{unseen}.abbrev"))
    importer.import_documents(store, documents, "gold", curator="a")
    return store


def train_time():
    with tempfile.TemporaryDirectory() as folder:
        for name, unseen in (("new gold", True), ("the shipped model's own gold", False)):
            with project(folder, 1000, unseen=unseen) as store:
                start = time.process_time()
                retrain.retrain(store)
                spent = time.process_time() - start
            print(f"1,000 abstracts of {name}, trained, scored and saved: {spent:.1f} s of CPU")
            command(store.path)


def command(path):
    def used():
        return resource.getrusage(resource.RUSAGE_CHILDREN)

    before, start = used(), time.perf_counter()
    program = [sys.executable, "-c", "from abbrev_core.cli import main; main()"]
    subprocess.run([*program, "train", str(path)], check=True, capture_output=True)
    cpu = sum(used()[:2]) - sum(before[:2])
    print(
        f"  abbrev train, with start-up and new suggestions: {time.perf_counter() - start:.1f} s, "
        f"{cpu:.1f} s of CPU, {used().ru_maxrss / 1000:.0f} MB"
    )


def memory():
    with tempfile.TemporaryDirectory() as folder:
        (store := project(folder, 20_000)).close()
        print("20,000 gold abstracts")
        command(store.path)


if __name__ == "__main__":
    parts = {"fields": fields, "corpora": corpora, "weights": weights, "one-sided": one_sided}
    (parts | {"time": train_time, "memory": memory})[sys.argv[1]]()

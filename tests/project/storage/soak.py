"""Kill a process at random moments of its work on a project, and check what it leaves. Then run
every two kinds of work at once.

python -m tests.project.storage.soak [--kills 200] [--seed 1]
"""

import argparse
import itertools
import multiprocessing
import os
import random
import shutil
import signal
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from abbrev_core.project import exporting, retrain
from abbrev_core.project.importing import importer
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import merging
from abbrev_core.records import Pair
from tests.teamwork import AKI, abstracts, annotate, project, state

SIZE = 130
OLD_EXPORT = b"An earlier export\n"


@dataclass(frozen=True)
class Work:
    """`run` does it. `done` says whether it is there, and fails if only a part of it is."""

    folder: Path


def _all_or_nothing(count):
    assert count in (0, SIZE), f"{count} of {SIZE}"
    return count == SIZE


class Import(Work):
    def run(self, store):
        importer.import_documents(store, abstracts(SIZE, start=1000), "more", complete=True)

    def done(self, store):
        return _all_or_nothing(store.value("SELECT count(*) FROM listed WHERE id GLOB 'd1???'"))


class Merge(Work):
    def run(self, store):
        merging.merge(Curation(store, "a"), [self.folder / "b.abbrev"])

    def done(self, store):
        found = state(store)
        done = _all_or_nothing(sum(r.curator == "b" for d in found.values() for r in d.reviews))
        assert (f"d{SIZE}" in found) == done
        return done


class Retraining(Work):
    def run(self, store):
        if versions.active_version(store) == versions.SHIPPED:
            retrain.retrain(store)
        suggestions.refresh(store)

    def done(self, store):
        assert versions.active_version(store) == len(versions.versions(store))
        versions.load(store)
        return versions.active_version(store) > versions.SHIPPED and not suggestions.stale(store)


class Export(Work):
    def run(self, store):
        exporting.export(store, store.path.with_suffix(".jsonl"), include="all")

    def done(self, store):
        written = store.path.with_suffix(".jsonl").read_bytes()
        assert written == OLD_EXPORT or written.count(b"\n") == len(state(store))
        return written != OLD_EXPORT


def decision(number):
    """The key of a document, and spans that no other number gives in it."""
    place = number // SIZE
    return number % SIZE + 1, ((place, place + 1), (place + 1, place + 3))


def decide(curation, number):
    key, (short, long) = decision(number)
    sheet = curation.document(key)
    curation.add(sheet, Pair.at(sheet.text, short, [long]))


def victim(path, work, first, pipe):
    with Store(path) as store:
        curation = Curation(store, "a")
        for number in itertools.count(first):
            decide(curation, number)
            pipe.send(number)
            if work and number == first:
                work.run(store)
                pipe.send("done")


def kill(path, work, first, delay):
    """What the process acknowledged before it died."""
    # Forked, so that the extractor is loaded once. No connection is open here.
    context = multiprocessing.get_context("fork")
    listening, telling = context.Pipe(duplex=False)
    process = context.Process(target=victim, args=(path, work, first, telling))
    process.start()
    telling.close()
    heard = [listening.recv()]
    time.sleep(delay)
    process.kill()
    process.join()
    assert process.exitcode == -9, "it stopped by itself"
    with listening, suppress(EOFError):
        while True:
            heard.append(listening.recv())
    return heard


def check(path, work, heard):
    """Gives the number of decisions that the file holds."""
    acknowledged = max(number for number in heard if number != "done") + 1
    with Store(path) as store:
        assert store.value("PRAGMA integrity_check") == "ok"
        store.write("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
        store.verify()
        keys = dict(store.rows("SELECT id, key FROM documents"))
        pairs = ((keys[id_], pair) for id_, d in state(store).items() for pair in d.pairs)
        held = {(key, pair.spans) for key, pair in pairs if pair.curator == "a"}
        # One more may have been committed just before the kill.
        assert len(held) - acknowledged in (0, 1)
        assert held == set(map(decision, range(len(held))))
        if work and not work.done(store):
            assert "done" not in heard, "acknowledged work is missing"
            work.run(store)
            assert work.done(store), "interrupted work did not resume"
    return len(held)


def _run_with(path, work, barrier):
    with Store(path) as store:
        barrier.wait()
        work.run(store)


def run_together(path, works):
    """Both end well and leave all their work, while a curator decides."""
    context = multiprocessing.get_context("fork")
    barrier = context.Barrier(len(works) + 1)
    processes = [context.Process(target=_run_with, args=(path, w, barrier)) for w in works]
    for process in processes:
        process.start()
    with Store(path) as store:
        barrier.wait()
        for number in range(20):
            decide(Curation(store, "a"), number)
    for process in processes:
        process.join(120)
        process.kill()
    assert [process.exitcode for process in processes] == [0, 0], works
    with Store(path) as store:
        # What came in meanwhile has the suggestions of the model that was active then.
        suggestions.refresh(store)
    for work in works:
        check(path, None if isinstance(work, Export) else work, [19, "done"])


def _die_while_training(path, reports):
    def progress(stage, share):
        if share and not next(countdown, 0):
            os.kill(os.getpid(), signal.SIGKILL)

    countdown = iter(range(reports, 0, -1))
    with Store(path) as store:
        for number in range(20):
            decide(Curation(store, "a"), number)
        retrain.retrain(store, progress)


def kill_in_training(path, work, reports):
    process = multiprocessing.get_context("fork").Process(
        target=_die_while_training, args=(path, reports)
    )
    process.start()
    process.join()
    assert process.exitcode == -9, "the training ended first"
    check(path, work, [19])


def fresh_copy(folder):
    shutil.copy(folder / "base.abbrev", folder / "work.abbrev")
    (folder / "work.jsonl").write_bytes(OLD_EXPORT)
    return folder / "work.abbrev"


def soak(folder, kills, rng):
    project(folder / "base.abbrev", SIZE).close()
    with project(folder / "b.abbrev", SIZE + 1) as store, store.writing():
        for document in abstracts(SIZE, start=1):
            annotate(Curation(store, "b"), document.id, AKI)
    seconds = {None: 0.2}
    # Twice, since the first run also loads code.
    for work in [kind(folder) for kind in (Import, Merge, Retraining, Export)] * 2:
        with Store(fresh_copy(folder)) as store:
            decide(Curation(store, "a"), 0)
            start = time.perf_counter()
            work.run(store)
            seconds[work] = time.perf_counter() - start
    outcomes = Counter()
    while outcomes.total() < kills:
        path, decided = fresh_copy(folder), 0
        for work in rng.sample(list(seconds), len(seconds))[: kills - outcomes.total()]:
            heard = kill(path, work, decided, rng.uniform(0, seconds[work]))
            decided = check(path, work, heard)
            interrupted = work and "done" not in heard
            outcomes[type(work).__name__.lower() if interrupted else "decisions"] += 1
    works = list(filter(None, seconds))
    kill_in_training(fresh_copy(folder), Retraining(folder), rng.randrange(1, 3))
    for couple in itertools.combinations(works, 2):
        run_together(fresh_copy(folder), couple)
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as place:
        found = soak(Path(place), options.kills, random.Random(options.seed))
    during = ", ".join(f"{name} {count}" for name, count in sorted(found.items()))
    print(f"{found.total()} kills, nothing lost. Killed during: {during}, and training.")

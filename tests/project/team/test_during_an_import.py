"""Merging and assigning add documents too, so they must wait for an import that is under way."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning, merging
from abbrev_core.project.team.dealing import Plan
from tests.teamwork import abstracts, annotate, state


@pytest.fixture
def start_import():
    """Starts an import of 100 documents, which pauses until its `progress` is told of a wait."""
    begun, awaited = threading.Event(), threading.Event()

    def found():
        begun.set()
        assert awaited.wait(60)
        yield from abstracts(100, start=100)

    def work(path):
        with Store(path) as store:
            return importer.import_documents(store, found(), "long").added

    def progress(stage, share):
        if stage.startswith("Waiting"):
            awaited.set()

    def start(path):
        running = pool.submit(work, path)
        assert begun.wait(60)
        return running, progress

    with ThreadPoolExecutor(1) as pool:
        yield start
        awaited.set()


def test_a_merge_waits(chief, hand_out, start_import):
    [a] = hand_out("a")
    importer.import_documents(a.store, abstracts(1, start=10), "own")
    running, progress = start_import(chief.store.path)
    merging.merge(chief, [a.store.path], progress)
    assert (running.result(), len(state(chief.store))) == (100, 111)


def test_an_assignment_waits(chief, hand_out, start_import):
    [a] = hand_out("a", limit=4)
    annotate(a, min(state(a.store)))
    running, progress = start_import(a.store.path)
    assigning.assign(chief, Plan(("a",)), a.store.path.parent, progress)
    assert (running.result(), len(state(a.store))) == (100, 110)


def test_nobody_waits_for_an_import_while_holding_the_write_lock(chief, start_import):
    start_import(chief.store.path)
    with pytest.raises(AbbrevError, match="an import is running"), chief.store.writing():
        importer.import_documents(chief.store, abstracts(1, start=10), "more")

"""The file under bad conditions, and in several hands at once."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.paths import sqlite_address
from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import connections
from abbrev_core.project.store import Store
from abbrev_core.records import Remark
from tests.teamwork import AKI, E2, ICU, abstracts, dump, sheet, state

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows protects an open file")


def spans_in(path):
    with Store(path) as store:
        assert store.value("PRAGMA integrity_check") == "ok"
        return {pair.spans for pair in state(store)["d0"].pairs}


def test_a_closed_project_is_one_file(path, tmp_path):
    assert list(path.parent.iterdir()) == [path]
    assert spans_in(shutil.copy(path, tmp_path / "mailed ü #1%.abbrev")) == {E2.spans}


def test_a_copy_of_an_open_project_has_every_decision(path, tmp_path):
    with Store(path) as store, Store(path):
        curation = Curation(store, "a")
        curation.accept(sheet(curation), AKI)
        assert spans_in(shutil.copy(path, tmp_path / "mailed.abbrev")) == {E2.spans, AKI.spans}


def test_a_full_disk_refuses_the_edit_and_work_goes_on_later(path):
    with Store(path) as store:
        curation, before = Curation(store, "a"), dump(store)
        note = Remark(note="long " * 100_000)
        store.value("PRAGMA max_page_count = 1")
        with pytest.raises(AbbrevError, match=r"p\.abbrev: the disk is full"):
            curation.remark(sheet(curation), note)
        with pytest.raises(AbbrevError, match="the disk is full"):
            importer.import_documents(store, abstracts(200), "more")
        assert dump(store) == before
        store.value("PRAGMA max_page_count = 100000")
        curation.remark(sheet(curation), note)
        assert sheet(curation).remark() == note


def test_writes_that_the_system_refuses_lose_no_acknowledged_decision(path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    saved = None
    with Store(path) as store, pytest.raises(AbbrevError, match="the disk is full"):
        curation = Curation(store, "a")
        # The file cannot grow, so the log fills up until it cannot either.
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, limits[1]))
        try:
            for number in range(100):
                curation.remark(sheet(curation), note := Remark(note=f"{number} " * 2000))
                saved = note
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with Store(path) as store:
        assert store.value("PRAGMA integrity_check") == "ok"
        assert sheet(Curation(store, "a")).remark() == saved


def test_a_read_only_file_is_read_but_not_written_and_gets_no_side_files(path):
    path.chmod(0o444)
    content = path.read_bytes()
    with Store(path) as store, pytest.raises(AbbrevError, match="read-only"):
        curation = Curation(store, "a")
        assert sheet(curation).pair_at(E2.spans)
        curation.accept(sheet(curation), AKI)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_a_file_that_turns_read_only_refuses_edits_until_it_turns_back(path):
    with Store(path) as store:
        curation = Curation(store, "a")
        path.chmod(0o444)
        with pytest.raises(AbbrevError, match="read-only"):
            curation.accept(sheet(curation), AKI)
        path.chmod(0o644)
        curation.accept(sheet(curation), ICU)
    assert spans_in(path) == {E2.spans, ICU.spans}


@posix
@pytest.mark.parametrize("being_read", [False, True])
def test_a_moved_file_refuses_edits_and_keeps_all_earlier_ones(path, tmp_path, being_read):
    with Store(path) as store, Store(path) as reader:
        curation = Curation(store, "a")
        with reader.snapshot():
            if being_read:
                state(reader)
            curation.accept(sheet(curation), AKI)
        moved = path.rename(tmp_path / "moved.abbrev")
        with pytest.raises(AbbrevError, match="moved"):
            curation.accept(sheet(curation), ICU)
    assert spans_in(moved) == {E2.spans, AKI.spans}


@posix
def test_a_file_put_in_the_place_of_an_open_one_is_not_harmed(path, tmp_path):
    older = shutil.copy(path, tmp_path / "older.abbrev")
    with Store(path) as store:
        curation = Curation(store, "a")
        curation.accept(sheet(curation), AKI)
        older.replace(path)
        with pytest.raises(AbbrevError, match="replaced"):
            curation.accept(sheet(curation), ICU)
    assert spans_in(path) == {E2.spans}


@pytest.mark.parametrize("worked_on", [False, True])
def test_a_copy_written_over_an_open_project_is_noticed_and_not_harmed(path, tmp_path, worked_on):
    older = shutil.copy(path, tmp_path / "older.abbrev")
    if worked_on:
        with Store(older) as elsewhere:
            importer.import_documents(elsewhere, abstracts(80, start=5), "more")
    with Store(path) as store:
        curation = Curation(store, "a")
        curation.accept(sheet(curation), AKI)
        shown = sheet(curation)
        shutil.copyfile(older, path)
        with pytest.raises(AbbrevError, match="written over"):
            curation.accept(shown, ICU)
    assert path.read_bytes() == older.read_bytes()


@posix
@pytest.mark.parametrize("endings", [["-wal"], ["-shm"], ["-wal", "-shm"]])
def test_nothing_is_written_once_a_side_file_is_deleted(path, endings):
    with Store(path) as store:
        curation = Curation(store, "a")
        curation.accept(sheet(curation), AKI)
        for ending in endings:
            Path(f"{path}{ending}").unlink()
        with pytest.raises(AbbrevError, match="was deleted"):
            importer.import_documents(store, abstracts(2, start=5), "more")
        with pytest.raises(AbbrevError), Store(path) as job:
            job.set_setting("guidelines", "Lost")
    assert spans_in(path) == {E2.spans, AKI.spans}


def test_a_write_is_refused_before_it_would_part_the_file_from_its_log(path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=1e9, free=200_000))
    with Store(path) as store:
        curation = Curation(store, "a")
        curation.accept(sheet(curation), AKI)
        with pytest.raises(AbbrevError, match="the disk is full"):
            importer.import_documents(store, abstracts(200, start=5), "more")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("with_log", [False, True])
def test_a_project_is_read_where_no_side_file_can_grow(path, tmp_path, with_log):
    resource = pytest.importorskip("resource")
    stranded = tmp_path / "stranded.abbrev"
    with Store(path) as store, Store(path) as reader, reader.snapshot():
        state(reader)
        Curation(store, "a").accept(sheet(Curation(store, "a")), AKI)
        for ending in ("", "-wal")[: 1 + with_log]:
            shutil.copy(f"{path}{ending}", f"{stranded}{ending}")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        store = Store(stranded)
        pairs = state(store)["d0"].pairs
        warning = store.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(pairs) == 1 + with_log
    assert ("stranded.abbrev-wal. Keep the two files together" in warning) == with_log


def test_on_a_network_drive_there_is_no_write_ahead_log(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(connections, "is_on_local_disk", lambda _: False)
        with Store(path) as store, Store(path) as other:
            Curation(store, "a").accept(sheet(Curation(store, "a")), AKI)
            Curation(other, "a").accept(sheet(Curation(other, "a")), ICU)
            assert list(path.parent.iterdir()) == [path]
    assert spans_in(path) == {E2.spans, AKI.spans, ICU.spans}
    with Store(path) as store:
        assert connections.journal_mode(store.conn) == "wal"


@pytest.mark.parametrize(
    ("place", "address"),
    [
        (r"\\server\share\a b.abbrev", "file:////server/share/a%20b.abbrev?mode=rw"),
        (r"C:\work\#1?.abbrev", "file:///C:/work/%231%3F.abbrev?mode=rw"),
    ],
)
def test_windows_paths_are_addresses_that_sqlite_takes(place, address):
    assert sqlite_address(PureWindowsPath(place), "mode=rw") == address


def test_a_new_project_does_not_inherit_a_dead_ones_log(path, tmp_path):
    with Store(path) as store, Store(path) as reader, reader.snapshot():
        state(reader)
        store.set_setting("guidelines", "Old")
        shutil.copy(f"{path}-wal", tmp_path / "new.abbrev-wal")
    with Store.create(tmp_path / "new.abbrev") as new:
        assert new.setting("guidelines") is None


def test_a_connection_notices_only_the_changes_of_others(path):
    with Store(path) as ours, Store(path) as theirs:
        seen = ours.outside_changes()
        ours.set_setting("guidelines", "Ours")
        assert ours.outside_changes() == seen
        theirs.set_setting("guidelines", "Theirs")
        assert ours.outside_changes() != seen
        assert ours.setting("guidelines") == "Theirs"


def test_two_windows_that_enrol_one_name_at_once_are_one_curator(path):
    with Store(path) as ours, Store(path) as theirs:
        slow, quick = Curation(ours, "new"), Curation(theirs, "new")
        changes = slow.deciding(1, AKI, "accepted")
        quick.accept(sheet(quick), ICU)
        slow.apply("Accept AKI", changes)
        assert [pair.curator for pair in state(ours)["d0"].pairs] == ["new", "new", "a"]


_WRITER = """
import sys
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.records import Remark

print("ready", flush=True)
for end in range(1, 61):
    with Store(sys.argv[1]) as store:
        curation = Curation(store, "new")
        curation.remark(curation.document(1), Remark(((0, end),), True))
"""


def test_two_windows_and_a_command_lose_nothing(path):
    def window(key):
        with Store(path) as store:
            curation = Curation(store, "new")
            for end in range(1, 61):
                curation.remark(curation.document(key), Remark(((0, end),), True))

    with subprocess.Popen([sys.executable, "-c", _WRITER, path], stdout=subprocess.PIPE) as command:
        command.stdout.readline()
        with ThreadPoolExecutor() as pool:
            list(pool.map(window, (2, 3)))
    assert command.returncode == 0
    with Store(path) as store:
        reviews = [review for document in state(store).values() for review in document.reviews]
    assert [(review.curator, len(review.remarks)) for review in reviews] == [("new", 60)] * 3
    assert list(path.parent.iterdir()) == [path]

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import recovery
from abbrev_core.project.storage import backups
from abbrev_core.project.storage.backups import INTERVAL, Backup
from abbrev_core.project.store import DamagedProject, Store, schema
from tests.teamwork import state


def test_a_damaged_file_is_restored_from_its_newest_backup(path):
    with Store(path) as store:
        assert store.backup_is_due()
        backups.take(store.conn, path)
        store.set_setting("guidelines", "Newest")
        backups.take(store.conn, path)
        before = state(store)
        assert not store.backup_is_due(on_closing=True)
    path.write_bytes(damaged := path.read_bytes()[:5000])
    with pytest.raises(DamagedProject):
        Store(path)
    first, second = (recovery.restore(backups.available(path)[0], path).path for _ in range(2))
    with Store(first) as store:
        assert (state(store), store.setting("guidelines")) == (before, "Newest")
    assert first != second and path.read_bytes() == damaged


def test_a_damaged_project_does_not_become_the_newest_backup(path):
    with Store(path) as store:
        page = store.value("SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)
    with Store(path) as store, pytest.raises(AbbrevError, match="no backup"):
        backups.take(store.conn, path)
    assert list(backups.folder(path).iterdir()) == []


def test_a_backup_ends_though_decisions_keep_coming(path, monkeypatch):
    monkeypatch.setattr(backups, "_PAGES_A_STEP", 5)
    with Store(path) as store, Store(path) as window:
        pages, shares = store.value("PRAGMA page_count"), []

        def decide(stage, share):
            shares.append(share)
            assert len(shares) <= pages
            window.set_setting("guidelines", str(len(shares)))

        backups.take(store.conn, path, progress=decide)
    assert shares[-1] == 1


def test_a_quarter_of_backups_is_thinned_to_a_few_of_every_age():
    start = datetime(2030, 1, 1, tzinfo=UTC)
    upgrade = Backup(Path("upgrade"), start - timedelta(days=1), True)
    kept = [upgrade]
    for number in range(90 * 48):
        now = start + number * INTERVAL
        kept.insert(0, Backup(Path(str(number)), now, False))
        surplus = backups.surplus(kept, now)
        kept = [backup for backup in kept if backup not in surplus]
    assert kept.pop() == upgrade
    ages = [(now - backup.taken) / INTERVAL + 1 for backup in kept]
    assert len(kept) <= 14 and (ages[0], kept[-1].taken) == (1, start)
    assert all(older < 4 * newer for newer, older in pairwise(ages))


@pytest.fixture
def next_version(monkeypatch):
    """Adds the migration of a later release."""
    monkeypatch.setattr(schema, "MIGRATIONS", list(schema.MIGRATIONS))
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)
    return schema.MIGRATIONS.append


def test_the_version_is_the_number_of_migrations(path):
    with Store(path) as store:
        applied = store.value("SELECT count(*) FROM _sqlite_migrations")
        assert applied == store.value("PRAGMA user_version") == schema.VERSION


def test_a_migration_comes_after_a_backup_that_the_old_release_opens(
    path, next_version, monkeypatch
):
    @next_version
    def add_colours(db):
        db.execute("ALTER TABLE curators ADD COLUMN colour TEXT")
        db.execute("CREATE VIEW coloured AS SELECT * FROM curators")
        db.execute(f"PRAGMA user_version = {schema.VERSION}")

    for _ in range(2):
        with Store(path) as store:
            assert store.rows("SELECT name, colour FROM coloured") == [("a", None)]
            upgraded = state(store)
    [backup] = backups.available(path)
    assert backup.before_upgrade
    monkeypatch.setattr(schema, "VERSION", schema.VERSION - 1)
    with Store(backups.copy_to(backup, path.with_name("old.abbrev"))) as store:
        assert state(store) == upgraded


def test_a_migration_that_fails_changes_nothing(path, next_version):
    @next_version
    def fail_halfway(db):
        db.execute("DELETE FROM standing")
        db.execute("SELECT * FROM absent")

    content = path.read_bytes()
    with pytest.raises(AbbrevError, match="absent"):
        Store(path)
    assert path.read_bytes() == content

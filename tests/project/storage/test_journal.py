"""Where the write-ahead log is used, and that no checkpoint meets another connection's write."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.storage import connections
from abbrev_core.project.storage.locks import log_lock
from abbrev_core.project.store import Store

SHARED = "lustre gpfs beegfs ceph afs fuse.gvfsd-fuse fuse.rclone vboxsf virtiofs nfs4 smbfs novel"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows mounts drives, not folders")
@pytest.mark.parametrize("system", [*SHARED.split(), "ext4", "apfs", "NTFS"])
def test_only_a_known_file_system_is_local(system, monkeypatch):
    mounts = {"/": "ext4", "/data": system, "/data/scratch": "xfs"}
    partitions = [SimpleNamespace(mountpoint=at, fstype=kind) for at, kind in mounts.items()]
    monkeypatch.setattr(connections.psutil, "disk_partitions", lambda all: partitions)
    assert connections.is_on_local_disk(Path("/data/a.abbrev")) == (system not in SHARED.split())
    assert connections.is_on_local_disk(Path("/data/scratch/a.abbrev"))
    assert connections.is_on_local_disk(Path("/database/a.abbrev"))


def test_no_checkpoint_starts_while_another_connection_writes(path):
    with Store(path) as writer:
        other, statements = Store(path), []
        with other.snapshot():
            other.setting("name")
            writer.set_setting("name", "kept in the log by the reader")
        other.conn.set_trace_callback(statements.append)
        with writer.writing():
            writer.set_setting("name", "last")
            other.close()
        assert statements and not any("checkpoint" in statement for statement in statements)
        assert not connections.log_holds_work(path)
        assert writer.setting("name") == "last"


def test_no_write_starts_during_a_checkpoint(path, monkeypatch):
    monkeypatch.setattr("abbrev_core.project.storage.database.WAIT_SECONDS", 0.05)
    with Store(path) as store:
        with log_lock(path, 0), pytest.raises(AbbrevError, match="still writing"):
            store.set_setting("name", "too early")
        store.set_setting("name", "afterwards")
        assert store.setting("name") == "afterwards"

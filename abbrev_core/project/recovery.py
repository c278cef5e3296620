"""Getting work back: from a backup, from the log, or from a project whose file is in trouble."""

import sqlite3
from dataclasses import dataclass, replace
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.importing.transfer import Transfer
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.ledger import commands, curators, exchange, slots, state
from abbrev_core.project.ledger.exchange import Receiver
from abbrev_core.project.ledger.safekeeping import decision_log
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups, connections, kept_tables
from abbrev_core.project.storage.backups import Backup
from abbrev_core.project.store import Store
from abbrev_core.records import Document
from abbrev_core.wording import counted


@dataclass(frozen=True)
class Recovered:
    path: Path
    # Decisions that the backup lacked and the log had; and those that could not be put in.
    replayed: int = 0
    lost: int = 0
    backup: Backup | None = None

    def __str__(self) -> str:
        later = f", with {counted(self.replayed, 'later decision')}" if self.replayed else ""
        lost = f" {counted(self.lost, 'decision')} could not be recovered." if self.lost else ""
        if not self.backup:
            return f"The work is now in {self.path.name}."
        return (
            f"{self.path.name} holds the backup of {self.backup.taken.astimezone():%Y-%m-%d %H:%M}"
            f"{later}.{lost}"
        )


def restore(
    backup: Backup,
    project: Path,
    target: Path | None = None,
    *,
    with_later: bool = True,
    progress: Progress = silent,
) -> Recovered:
    """Copy a backup to a new file, and add all that was decided, typed or imported after it."""
    target = backups.copy_to(backup, target or backups.restored_name(backup, project))
    if not with_later:
        return Recovered(target, backup=backup)
    with Store(target) as store, import_turn(store, progress), store.writing():
        log = decision_log.path_of(project, store.created)
        kept_tables.restore(store, log, backup.taken.timestamp())
        receiver = Receiver(store, "recovery")
        lost = _replay(store, decision_log.read(log), receiver, progress)
    return Recovered(target, _decisions_in(receiver), lost, backup)


def bring_back(curation: Curation, progress: Progress = silent) -> str:
    """Add, as one undo step, the work that was done at this place and that the file lacks.

    Gives what to tell the curator, or nothing.
    """
    store = curation.store
    with import_turn(store, progress), store.writing():
        receiver = Receiver(store, "recovery", batch := commands.new_batch(store))
        for path in decision_log.ahead_of(store):
            _replay(store, _for_another_file(decision_log.read(path)), receiver, progress)
        if not receiver.received:
            return ""
        curation.curator = curators.enrol(store, curation.curator)
        commands.push(store, curation.curator, "Bring back decisions", batch, "recovery")
    return (
        f"This file lacked {counted(_decisions_in(receiver), 'decision')} made on this computer, "
        "so another file has been saved over it. All are back; Edit > Undo takes them out again."
    )


def save_copy(store: Store, target: Path, progress: Progress = silent) -> Recovered:
    """All the work of an open project in a new file, even if its own is gone or spoilt."""
    if target.exists():
        raise AbbrevError(f"{target}: already exists; a copy never replaces a file")
    if not store.was_overwritten():
        try:
            backups.write_copy(store.conn, target, progress)
            return Recovered(target)
        except (OSError, sqlite3.OperationalError) as error:
            full = isinstance(error, sqlite3.Error) and connections.error_code(error)
            cause = "the disk is full" if full == sqlite3.SQLITE_FULL else error
            raise AbbrevError(f"{target}: cannot be written: {cause}") from error
        except sqlite3.DatabaseError:
            pass  # It is damaged, so the backups and the log are all that is left.
    if not (newest := next(backups.of_one_project(store.path, store.created), None)):
        raise AbbrevError(f"{store.path}: is spoilt, and has no backup")
    return restore(newest, store.path, target, progress=progress)


def _decisions_in(receiver: Receiver) -> int:
    return sum(slot.kind not in (*slots.OF_THIS_FILE, "former text") for slot in receiver.changes)


def _for_another_file(logged: decision_log.Logged) -> decision_log.Logged:
    def is_absent(document: Document) -> bool:
        standing = state.standing(document.history).values()
        return any(event.kind == "absent" and event.value for event in standing)

    wanted = exchange.is_for_other_files
    documents = [
        replace(document, history=tuple(filter(wanted, document.history)))
        for document in logged.documents
        if not is_absent(document)
    ]
    history = [*filter(wanted, logged.project_history)]
    return replace(logged, documents=documents, project_history=history)


def _replay(
    store: Store, logged: decision_log.Logged, receiver: Receiver, progress: Progress
) -> int:
    """Gives how many decisions could not be put in."""
    transfer = Transfer(store, receiver, progress, takes_corrections=True)
    transfer.bring_project(logged.project_history)
    documents = logged.documents
    transfer.bring_documents(documents, "Recovered", len(documents), digests=logged.digests)
    return logged.unreadable + sum(len(state.standing(d.history)) for d in transfer.differing)

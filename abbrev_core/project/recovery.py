"""Getting the work into a new file: from a backup, or from a project whose file is in trouble."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.decisions import edits
from abbrev_core.project.decisions.edits import Revision
from abbrev_core.project.documents import entries
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.storage import backups, connections, decision_log
from abbrev_core.project.storage.backups import Backup
from abbrev_core.project.storage.decision_log import Logged, Standing, Text
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.project.storage.values import read_stored
from abbrev_core.records import Block, Document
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
            f"{later}.{lost} If you imported files or changed the guidelines or the glossary "
            "after that time, please do so again."
        )


def restore(
    backup: Backup,
    project: Path,
    target: Path | None = None,
    *,
    with_later: bool = True,
    progress: Progress = silent,
) -> Recovered:
    """Copy a backup to a new file, and add the decisions that were logged after it."""
    target = backups.copy_to(backup, target or backups.restored_name(backup, project))
    if not with_later:
        return Recovered(target, backup=backup)
    with Store(target) as store:
        logged = decision_log.read(decision_log.path_of(project, store.conn))
        replayed, lost = _replay(store, logged, backup.taken.timestamp(), progress)
    return Recovered(target, replayed, lost, backup)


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


def _replay(store: Store, logged: Logged, since: float, progress: Progress) -> tuple[int, int]:
    # A text may have been corrected since. Its earlier version is logged again under another id.
    latest = {id_: text for (id_, _), text in logged.texts.items()}
    held = _keys(store)
    texts = [_document(text) for text in latest.values() if (text.id, text.digest) not in held]
    ids = {id_ for id_, _ in held}
    if corrected := [text for text in texts if text.id in ids]:
        asked = importer.import_documents(store, corrected, "Recovered").questions
        if about_texts := [question for question in asked if question.kind == "text"]:
            questions.agree(store, about_texts)
    if texts:
        importer.import_documents(store, texts, "Recovered", progress=progress)
    known, changed, lost = _keys(store), [], logged.unreadable
    with store.writing():
        _enrol(store, logged.names)
        curators = {"", *store.column("SELECT id FROM curators")}
        for line in logged.standing.values():
            named = {line.slot[0], line.revision[4] if line.revision else ""}
            if line.document not in known or not named <= curators:
                id_, digest = line.document
                is_superseded = id_ in latest and latest[id_].digest != digest
                lost += line.logged_at > since and not is_superseded
            elif _put(store, slot := Slot._make((known[line.document], *line.slot)), line, since):
                changed.append(slot.document)
        entries.refresh_summaries(store, set(changed))
    return len(changed), lost


def _keys(store: Store) -> dict[tuple[str, str], int]:
    rows = store.rows("SELECT id, digest, key FROM imported")
    return {(id_, digest): key for id_, digest, key in rows}


def _document(text: Text) -> Document:
    blocks = read_stored(text.blocks, tuple[Block, ...], "a logged structure")
    return Document(text.id, text.text, read_stored(text.meta, dict, "a logged id"), blocks=blocks)


def _enrol(store: Store, names: dict[str, str]) -> None:
    for id_, name in names.items():
        store.write("UPDATE OR IGNORE curators SET name = ? WHERE id = ?", name, id_)
        # The second is for one whose name another curator has in the backup.
        for candidate in (name, f"{name} ({id_[:6]})"):
            store.write("INSERT OR IGNORE INTO curators (id, name) VALUES (?, ?)", id_, candidate)


def _put(store: Store, slot: Slot, line: Standing, since: float) -> bool:
    """Let the logged state stand, unless the backup knows a later one. Says whether it did."""
    wanted = line.revision and Revision(*line.revision)
    history = edits.history_of(store, slot)
    stands = next((key for key, (_, is_standing) in history.items() if is_standing), None)
    current = history[stands][0] if stands else None
    # The log can be older than a backup and still know more, if a copy was put over the project.
    outranks = wanted and (not current or current.rank < wanted.rank)
    if (wanted and wanted.uid) == (current and current.uid) or not (
        outranks or line.logged_at > since
    ):
        return False
    key = None
    if wanted:
        kept = (key for key, (revision, _) in history.items() if revision.uid == wanted.uid)
        key = next(kept, None) or edits.keep(store, slot, wanted, stands)
    edits.let_stand(store, slot, key)
    return True

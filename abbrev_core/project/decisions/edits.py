"""The one door for decisions: each edit is one transaction, one undo step and one notice."""

import time
import uuid
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.project.documents import entries
from abbrev_core.project.storage import curators
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.slots import Changes, Slot, query_columns
from abbrev_core.project.storage.store import Store

_IN_SLOT = "document = ? AND owner = ? AND kind = ? AND item = ?"
# The keys of the revisions that stood before and after a step, be it a decision or a merge.
_MOVES = (
    "SELECT previous, key AS revision FROM revisions WHERE edit = ?1 "
    "UNION ALL SELECT previous, revision FROM merge_moves WHERE edit = ?1"
)
# For each slot, the keys of the revisions that stood before and after.
Moves = dict[Slot, tuple[int | None, int]]


@dataclass(frozen=True)
class Notice:
    """What an edit, an undo or a redo has changed."""

    label: str
    changes: Changes

    @property
    def documents(self) -> list[int]:
        return list(dict.fromkeys(slot.document for slot in self.changes))


class Revision(NamedTuple):
    """What is the same of a revision in every file that holds it."""

    number: int
    at: float
    uid: str
    value: str | None
    author: str

    @property
    def rank(self) -> tuple[int, float, str]:
        """Of two revisions of a slot, the higher stands after a merge."""
        return self.number, self.at, self.uid


class _State(NamedTuple):
    revision: int | None
    value: str | None


def standing_value(store: Store, slot: Slot) -> str | None:
    value: str | None = store.value(f"SELECT value FROM decisions WHERE {_IN_SLOT}", *slot)
    return value


def was_ever_decided(store: Store, slot: Slot) -> bool:
    return bool(store.value(f"SELECT 1 FROM standing WHERE {_IN_SLOT}", *slot))


def history_of(store: Store, slot: Slot) -> dict[int, tuple[Revision, bool]]:
    """A slot's revisions by key, each with whether it stands."""
    rows = store.rows(
        f"SELECT key, {', '.join(Revision._fields)}, key IN (SELECT revision FROM standing "
        f"WHERE {_IN_SLOT}) FROM revisions WHERE {_IN_SLOT}",
        *slot * 2,
    )
    return {key: (Revision(*fields), stands) for key, *fields, stands in rows}


def keep(
    store: Store, slot: Slot, revision: Revision, previous: int | None, edit: int | None = None
) -> int:
    """Add a revision to a slot's history, and give its key."""
    return store.write(
        f"INSERT INTO revisions (document, owner, kind, item, {', '.join(Revision._fields)}, "
        f"edit, previous, short_form, long_form, state) VALUES ({', '.join('?' * 14)})",
        *(*slot, *revision, edit, previous, *query_columns(slot.kind, revision.value)),
    )


def let_stand(store: Store, slot: Slot, revision: int | None) -> None:
    if revision is None:
        store.write(f"DELETE FROM standing WHERE {_IN_SLOT}", *slot)
    else:
        store.write("INSERT OR REPLACE INTO standing VALUES (?, ?, ?, ?, ?)", *slot, revision)


def revise(store: Store, slot: Slot, value: str | None, author: str, edit: int | None) -> None:
    """Add a revision to a slot and let it stand. The caller refreshes the document's summary."""
    previous = store.value(f"SELECT revision FROM standing WHERE {_IN_SLOT}", *slot)
    highest = store.value(f"SELECT max(number) FROM revisions WHERE {_IN_SLOT}", *slot) or 0
    now = time.time()
    # Above all that this file has seen, whatever the clock says. Between copies that were
    # changed apart, such as a restored backup and the file that was sent, the clock decides.
    number = max(highest + 1, int(now * 1e6))
    revision = Revision(number, now, uuid.uuid4().hex, value, author)
    let_stand(store, slot, keep(store, slot, revision, previous, edit))


def begin_step(store: Store, curator: Curator, label: str) -> int:
    """Put a new step on the curator's undo stack, which empties their redo stack."""
    store.write(
        "UPDATE edits SET state = 'dropped' WHERE curator = ? AND state = 'undone'", curator.id
    )
    return store.write(
        "INSERT INTO edits (curator, label, at, state) VALUES (?, ?, ?, 'done')",
        *(curator.id, label, time.time()),
    )


def record_merge(store: Store, curator: Curator, label: str, moves: Moves) -> None:
    """Make a step of a merge, whose undo puts back the revisions that stood.

    New revisions would speak for other curators, and outrank their files at the next merge.
    """
    edit = begin_step(store, curator, label)
    store.write_many(
        "INSERT INTO merge_moves VALUES (?, ?, ?)", [(edit, *m) for m in moves.values()]
    )


def _write(store: Store, curator: Curator, notice: Notice, edit: int | None) -> Notice:
    for slot, value in notice.changes.items():
        revise(store, slot, value, curator.id, edit)
    entries.refresh_summaries(store, notice.documents)
    return notice


def apply(store: Store, curator: Curator, label: str, changes: Changes) -> Notice:
    """Make the changes as one step. Where they change nothing, there is no step."""
    with store.writing():
        # Another window may have enrolled this name since the slots were made.
        known = curators.stored(store, curator)
        changes = {
            slot._replace(owner=known.id) if slot.owner == curator.id else slot: value
            for slot, value in changes.items()
        }
        real = {s: value for s, value in changes.items() if standing_value(store, s) != value}
        if not real:
            return Notice(label, {})
        curator = curators.enrol(store, known)
        return _write(store, curator, Notice(label, real), begin_step(store, curator, label))


def _next_step(store: Store, curator: Curator, undoing: bool) -> tuple[int, str] | None:
    rows = store.rows(
        "SELECT key, label FROM edits WHERE curator = ? AND state = ? "
        f"ORDER BY key {'DESC' if undoing else 'ASC'} LIMIT 1",
        *(curator.id, "done" if undoing else "undone"),
    )
    return rows[0] if rows else None


def next_label(store: Store, curator: Curator, *, undoing: bool) -> str | None:
    """The label of the step that undo or redo would take."""
    step = _next_step(store, curator, undoing)
    return step[1] if step else None


def next_size(store: Store, curator: Curator, *, undoing: bool) -> int:
    """How many revisions that step holds."""
    if not (step := _next_step(store, curator, undoing)):
        return 0
    return int(store.value(f"SELECT count(*) FROM ({_MOVES})", step[0]))


def _ends(store: Store, edit: int) -> tuple[dict[Slot, _State], dict[Slot, _State]]:
    """What stood in each slot of a step before it, and after it."""
    before, after = {}, {}
    for row in store.rows(
        "SELECT new.document, new.owner, new.kind, new.item, "
        f"old.key, old.value, new.key, new.value FROM ({_MOVES}) move "
        "CROSS JOIN revisions new ON new.key = move.revision "
        "LEFT JOIN revisions old ON old.key = move.previous",
        edit,
    ):
        before[Slot(*row[:4])], after[Slot(*row[:4])] = _State(*row[4:6]), _State(*row[6:])
    return before, after


def _undo_or_redo(store: Store, curator: Curator, undoing: bool) -> Notice | None:
    with store.writing():
        if not (step := _next_step(store, curator, undoing)):
            return None
        edit, label = step
        merge = store.value("SELECT 1 FROM merge_moves WHERE edit = ? LIMIT 1", edit)
        before, after = _ends(store, edit)
        expected, wanted = (after, before) if undoing else (before, after)
        untouched = all(standing_value(store, slot) == was.value for slot, was in expected.items())
        # A step that cannot be taken leaves the stack, or it would block all those under it.
        state = "dropped" if not untouched else "undone" if undoing else "done"
        store.write("UPDATE edits SET state = ? WHERE key = ?", state, edit)
        notice = Notice(label, {slot: reached.value for slot, reached in wanted.items()})
        if untouched and merge:
            for slot, reached in wanted.items():
                let_stand(store, slot, reached.revision)
            entries.refresh_summaries(store, notice.documents)
            return notice
        if untouched:
            return _write(store, curator, notice, None)
    verb = "undone" if undoing else "redone"
    raise AbbrevError(f"“{label}” cannot be {verb}, because the item has changed since")


def undo(store: Store, curator: Curator) -> Notice | None:
    return _undo_or_redo(store, curator, undoing=True)


def redo(store: Store, curator: Curator) -> Notice | None:
    return _undo_or_redo(store, curator, undoing=False)

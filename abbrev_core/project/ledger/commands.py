"""The one door for decisions: each edit is one transaction, one undo step and one notice."""

import time
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger import (
    assembly,
    curators,
    entries,
    events,
    recording,
    rules,
    slots,
    state,
)
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.events import HeldEvent, Origin
from abbrev_core.project.ledger.slots import PROJECT, SET, WHOLE_PROJECT, Changes, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.records import GOLD_STATUSES, Document


class Refused(AbbrevError):
    """The edit would break a rule of gold. Nothing is wrong with the file."""


@dataclass(frozen=True)
class Notice:
    """What an edit, an undo or a redo has changed."""

    label: str
    changes: Changes

    @property
    def documents(self) -> list[int]:
        keys = dict.fromkeys(slot.document for slot in self.changes)
        return [key for key in keys if key != WHOLE_PROJECT]


class _Step(NamedTuple):
    batch: int
    label: str
    origin: Origin


def apply(
    store: Database, curator: Curator, label: str, changes: Changes, origin: Origin = "edit"
) -> Notice:
    """Make the changes as one step. Where they change nothing, there is no step.

    With the origin "import", the curator takes what a file says, also in a complete document.
    """
    with store.writing():
        # Another window may have enrolled this name since the slots were made.
        known = curators.stored(store, curator)
        if known.id != curator.id:
            changes = {
                slot._replace(owner=known.id) if slot.owner == curator.id else slot: value
                for slot, value in changes.items()
            }
        now = state.events_in(store, changes)
        changes = recording.differing(changes, now)
        if changes:
            check_gold(store, changes)
            if origin == "edit":
                _check_lock(store, changes)
            curator, batch = curators.enrol(store, known), new_batch(store)
            recording.supersede(store, changes, now, curator.id, origin, batch)
            push(store, curator, label, batch, origin)
        return Notice(label, changes)


def note(store: Database, changes: Changes, origin: Origin = "edit") -> None:
    """Record what is nobody's decision and no undo step, such as a setting."""
    assert not any(slot.kind in slots.ON_THE_TEXT for slot in changes)
    with store.writing():
        recording.revise(store, changes, PROJECT, origin, new_batch(store))


def rename(store: Database, curator: Curator, name: str) -> Notice:
    name = curators.tidy(name)
    with store.writing():
        was_usual = curators.current(store).name == curator.name
        curator = (curators.make_usual if was_usual else curators.enrol)(store, curator)
        if curators.ids(store).get(name, curator.id) != curator.id:
            raise Refused(f"Another curator in this project is already called {name}")
        return apply(store, curator, f"Rename {curator.name}", curators.naming(curator.id, name))


def _values(store: Database, wanted: Changes) -> dict[Slot, str | None]:
    found = state.events_in(store, wanted)
    return {slot: found[slot].value if slot in found else None for slot in wanted}


def check_gold(store: Database, changes: Changes) -> None:
    by_document = defaultdict(list)
    for slot, value in changes.items():
        if value and slot.kind in ("pair", "mention", "adjudication"):
            by_document[slot.document].append(assembly.Decided(slot.kind, "", "", value))
    for batch in entries.batches(by_document, 500):
        for key, bare in entries.bare_documents(store, batch).items():
            if fault := next(iter(faults(assembly.assemble(bare, by_document[key]))), None):
                raise Refused(fault)


def faults(document: Document) -> list[str]:
    """A sentence for each kept pair or use of a document that cannot be gold."""
    rulings = document.adjudications
    pairs = (*document.pairs, *(pair for ruling in rulings for pair in ruling.pairs))
    mentions = (*document.mentions, *(ruling.mention for ruling in rulings if ruling.mention))
    found = []
    for pair in pairs:
        if pair.status in GOLD_STATUSES and (fault := rules.fault_of_pair(document, pair)):
            found.append(f"The pair {rules.in_words(pair)} {fault}")
    for mention in mentions:
        if mention.status in GOLD_STATUSES and (fault := rules.fault_of_mention(document, mention)):
            found.append(f"The use “{mention.text}” {fault}")
    return found


def _check_lock(store: Database, changes: Changes) -> None:
    """A curator's pairs in a document that they have completed change only once it is reopened."""
    completions = {
        slot._replace(kind=slots.LOCKED_BY[slot.kind], item="")
        for slot in changes
        if slot.kind in slots.LOCKED_BY
    }
    for slot, event in state.events_in(store, completions - changes.keys()).items():
        if event.value:
            id_ = store.value("SELECT id FROM documents WHERE key = ?", slot.document)
            raise Refused(f"Document {id_} is complete; reopen it to change it")


def new_batch(store: Database) -> int:
    """The time in microseconds, so that no other copy of the project has this batch."""
    last = store.value("SELECT max(batch) FROM events WHERE batch IS NOT NULL") or 0
    return int(max(last + 1, time.time() * 1e6))


def push(store: Database, curator: Curator, label: str, batch: int, origin: Origin) -> None:
    """Put a batch on the curator's undo stack, which empties their redo stack."""
    store.write(
        "UPDATE batches SET state = 'dropped' WHERE curator = ? AND state = 'undone'", curator.id
    )
    store.write(
        "INSERT INTO batches VALUES (?, ?, ?, ?, ?, 'done')",
        *(batch, curator.id, label, time.time(), origin),
    )


def _next_step(store: Database, curator: Curator, undoing: bool) -> _Step | None:
    rows = store.rows(
        "SELECT key, label, origin FROM batches WHERE curator = ? AND state = ? "
        f"ORDER BY key {'DESC' if undoing else 'ASC'} LIMIT 1",
        *(curator.id, "done" if undoing else "undone"),
    )
    return _Step(*rows[0]) if rows else None


def next_label(store: Database, curator: Curator, *, undoing: bool) -> str | None:
    """The label of the step that undo or redo would take."""
    step = _next_step(store, curator, undoing)
    return step.label if step else None


def _ends(store: Database, batch: int) -> tuple[Changes, Changes]:
    """What stood before a batch and after it, in each slot that it changed."""
    touched = dict.fromkeys(row.slot for row in events.of_batch(store, batch))
    reverted = events.reverted_batches(store)
    histories: defaultdict[Slot, list[HeldEvent]] = defaultdict(list)
    for row in events.with_reverted(store, {slot.document for slot in touched}):
        if row.batch == batch or row.batch not in reverted:
            histories[row.slot].append(row)

    def value_after(rows: list[HeldEvent]) -> str | None:
        stands = state.standing(row.event for row in rows)
        return stands.popitem()[1].value if stands else None

    before, after = {}, {}
    for slot in touched:
        history = histories[slot]
        earlier = history[: [row.batch for row in history].index(batch)]
        own = [row for row in history if row.batch == batch]
        if (old := value_after(earlier)) != (new := value_after(earlier + own)):
            before[slot], after[slot] = old, new
    return before, after


def _revert(store: Database, curator: Curator, batch: int, wanted: Changes, undoing: bool) -> None:
    """Withdrawals would speak for other curators, and outrank those curators' own later files."""
    mark = Slot(WHOLE_PROJECT, PROJECT, "reverted", str(batch))
    recording.revise(store, {mark: SET if undoing else None}, curator.id)
    # An edit that was made since and then undone has left an event of this curator's on top.
    own = [slot for slot, e in state.events_in(store, wanted).items() if e.author == curator.id]
    recording.revise(store, {slot: wanted[slot] for slot in own}, curator.id)


def _undo_or_redo(store: Database, curator: Curator, undoing: bool) -> Notice | None:
    with store.writing():
        if not (step := _next_step(store, curator, undoing)):
            return None
        before, after = _ends(store, step.batch)
        expected, wanted = (after, before) if undoing else (before, after)
        untouched = _values(store, expected) == expected
        # A step that cannot be taken leaves the stack, or it would block all those under it.
        stack = "dropped" if not untouched else "undone" if undoing else "done"
        store.write("UPDATE batches SET state = ? WHERE key = ?", stack, step.batch)
        if untouched:
            if step.origin == "edit":
                _check_lock(store, wanted)
            if step.origin in ("edit", "import"):
                recording.revise(store, wanted, curator.id)
            else:
                _revert(store, curator, step.batch, wanted, undoing)
            return Notice(step.label, wanted)
    verb = "undone" if undoing else "redone"
    raise Refused(f"“{step.label}” cannot be {verb}, because the item has changed since")


def undo(store: Database, curator: Curator) -> Notice | None:
    return _undo_or_redo(store, curator, undoing=True)


def redo(store: Database, curator: Curator) -> Notice | None:
    return _undo_or_redo(store, curator, undoing=False)

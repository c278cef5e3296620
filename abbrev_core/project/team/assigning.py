"""Assigning documents to curators, each of whom gets a project file of their own."""

from dataclasses import replace
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.documents import entries
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.project.team import dealing, handouts
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.team.handouts import Handout, Purpose
from abbrev_core.wording import counted

_ASSIGNED = "FROM decisions WHERE kind = 'assigned' AND value IS NOT NULL"


def assignees(store: Store) -> list[str]:
    owners = f"SELECT owner {_ASSIGNED}"
    return store.column(f"SELECT name FROM curators WHERE id IN ({owners}) ORDER BY name")


def assign(
    curation: Curation, plan: Plan, folder: str | Path, progress: Progress = silent
) -> list[Handout]:
    """Record a batch as one undo step, then make or extend each curator's file.

    The files follow from the record, so running it again finishes an interrupted run.
    """
    store, mark = curation.store, slots.completion_value(plan.blind)
    places = handouts.places_for(store, plan.curators, Path(folder), blind=plan.blind)
    with store.writing():
        places = {curators.enrol(store, curator): path for curator, path in places.items()}
        plan = replace(plan, curators=tuple(curator.name for curator in places))
        hands = dealing.deal(dealing.waiting(store, plan), plan, dealing.barred(store, plan))
        changes = {Slot(key, c.id, "assigned"): mark for c in places for key in hands[c.name]}
        curation.catch_up()
        curation.apply(f"Assign {counted(len({s.document for s in changes}), 'document')}", changes)
        own = f"key IN (SELECT document {_ASSIGNED} AND owner = ? AND value = ?)"
        held = {curator: entries.listed_keys(store, own, curator.id, mark) for curator in places}
        if not any(held.values()):
            raise AbbrevError(f"{store.path}: has no unassigned document among: {plan.pool}")
    return [
        _hand_out(store, curator, keys, places[curator], plan.blind, progress)
        for curator, keys in held.items()
        if keys
    ]


def _hand_out(
    store: Store, curator: Curator, keys: list[int], path: Path, blind: bool, progress: Progress
) -> Handout:
    def theirs_to_see(slot: Slot) -> bool:
        return slot.kind == "reserved" or (slot.owner == curator.id and slot.kind != "assigned")

    with handouts.writing(store, Purpose(curator.id, blind), keys, path, progress) as transfer:
        transfer.bring_revisions(theirs_to_see)
    return handouts.summary_of(transfer, curator, len(keys), path)

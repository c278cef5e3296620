"""Assigning documents to curators, each of whom gets a project file of their own."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import curators, entries, shapes, state
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.ledger.slots import Slot
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen
from abbrev_core.project.store import Store
from abbrev_core.project.team import dealing, handouts
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.team.handouts import Handout, Purpose
from abbrev_core.records import Event
from abbrev_core.wording import counted


def assignees(store: Store) -> list[str]:
    return curators.who_have(store, "assigned")


def assign(
    curation: Curation, plan: Plan, folder: str | Path, progress: Progress = silent
) -> list[Handout]:
    """Record a batch as one undo step, then make or extend each curator's file.

    The files follow from the record, so running it again finishes an interrupted run.
    """
    store, mark = curation.store, shapes.completion_value(plan.blind)
    places = handouts.places_for(store, plan.curators, Path(folder), blind=plan.blind)
    with store.writing():
        places = {curators.enrol(store, curator): path for curator, path in places.items()}
        plan = replace(plan, curators=tuple(curator.name for curator in places))
        hands = dealing.hands_of(store, plan)
        changes = {Slot(key, c.id, "assigned"): mark for c in places for key in hands[c.name]}
        curation.catch_up()
        curation.apply(f"Assign {counted(len({s.document for s in changes}), 'document')}", changes)
        held = _assigned(store, places, mark)
        if not any(held.values()):
            raise AbbrevError(f"{store.path}: has no unassigned document among: {plan.pool}")
        for curator, first in places.items():
            number = activity.rounds(store, "assigned", curator.id, mark)
            purpose = Purpose(curator.id, plan.blind)
            places[curator] = handouts.place_of_batch(first, number, curator, purpose)
    return [
        _hand_out(store, curator, keys, places[curator], plan.blind, progress)
        for curator, keys in held.items()
        if keys
    ]


def check_spot_checker(curation: Curation, name: str, folder: Path) -> None:
    store = curation.store
    if not name:
        raise AbbrevError("Name the colleague")
    [colleague] = handouts.places_for(store, [name], folder, blind=False)
    if colleague.name == curation.curator.name:
        raise AbbrevError("That is your own name; the spot check needs no file if you read it")


def hand_over_spot_check(
    curation: Curation, name: str, folder: Path, progress: Progress = silent
) -> Handout:
    """Screen what is ready, and give a colleague what is unread of the sample."""
    check_spot_checker(curation, name, folder)
    screen.prepare_spot_check(curation)
    plan = Plan((name,), overlap=0, pool=queues.SPOT_CHECK)
    return assign(curation, plan, folder, progress)[0]


def _assigned(store: Store, team: Iterable[Curator], mark: str) -> dict[Curator, list[int]]:
    """Each one's documents, in import order."""
    listed = set(entries.listed_keys(store))
    return {
        curator: [
            each.slot.document
            for each in sorted(state.decisions(store, "assigned", owner=curator.id))
            if each.value == mark and each.slot.document in listed
        ]
        for curator in team
    }


def _hand_out(
    store: Store, curator: Curator, keys: list[int], path: Path, blind: bool, progress: Progress
) -> Handout:
    def theirs_to_see(event: Event) -> bool:
        is_own = event.owner == curator.id and event.kind not in ("assigned", "practised")
        return is_own or event.kind == "reserved"

    purpose = Purpose(curator.id, blind)
    with handouts.writing(store, purpose, keys, path, theirs_to_see, progress) as transfer:
        latest = activity.size_of_last_round(store, "assigned", curator.id)
    return handouts.summary_of(transfer, curator, path, latest, len(keys))

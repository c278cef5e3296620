"""Dealing documents out to curators, each of whom gets a project file of their own."""

import random
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project import guidelines
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.documents import entries
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import SUFFIX, Store
from abbrev_core.project.team.transfer import Transfer
from abbrev_core.wording import counted

POOLS = {"unfinished": "status != 'complete'", "test-set": "reserved", "all": "1"}
_ASSIGNED = "FROM decisions WHERE kind = 'assigned' AND value IS NOT NULL"


@dataclass(frozen=True)
class Plan:
    curators: tuple[str, ...]
    # The share of the documents that goes to two curators.
    overlap: float = 0.2
    seed: int = 1
    pool: str = "unfinished"
    limit: int | None = None
    blind: bool = False
    # Also deal what has been assigned before.
    again: bool = False

    def given_to_two(self, count: int) -> int:
        return round(self.overlap * count) if len(self.curators) > 1 else 0


@dataclass(frozen=True)
class Handout:
    curator: str
    path: Path
    new: int
    total: int
    # Ids under which the curator's file has another text.
    differing: tuple[str, ...]

    def __str__(self) -> str:
        other = f"; it has another text for {', '.join(self.differing)}" if self.differing else ""
        held = f"{counted(self.total, 'document')} for {self.curator}"
        return f"{self.path}: {held}, {self.new:,} of them new{other}"


def waiting(store: Store, plan: Plan) -> list[int]:
    """The documents from which the plan would draw."""
    fresh = "1" if plan.again else f"key NOT IN (SELECT document {_ASSIGNED})"
    return entries.listed_keys(store, f"NOT excluded AND {POOLS[plan.pool]} AND {fresh}")


def assignees(store: Store) -> list[str]:
    owners = f"SELECT owner {_ASSIGNED}"
    return store.column(f"SELECT name FROM curators WHERE id IN ({owners}) ORDER BY name")


def deal(keys: Sequence[int], plan: Plan) -> dict[str, list[int]]:
    """Even loads, with the overlap spread evenly over every two curators."""
    drawn = random.Random(plan.seed).sample(keys, len(keys))[: plan.limit]
    hands: dict[str, list[int]] = {name: [] for name in plan.curators}
    couples = list(combinations(sorted(hands), 2))
    singles = list(combinations(sorted(hands), 1))
    twice = plan.given_to_two(len(drawn))
    turns: Counter[tuple[str, ...]] = Counter()

    def due(names: tuple[str, ...]) -> tuple[int, int]:
        return turns[names] if len(names) > 1 else 0, sum(len(hands[name]) for name in names)

    for place, key in enumerate(drawn):
        readers = min(couples if place < twice else singles, key=due)
        turns[readers] += 1
        for name in readers:
            hands[name].append(key)
    return hands


def assignment_of(store: Store) -> tuple[str, bool] | None:
    """For a file that was handed out: its curator's id, and whether it is blind."""
    assignee = store.setting("assignee")
    return (assignee, bool(store.setting("blind"))) if assignee else None


def _path_for(store: Store, folder: Path, curator: Curator, blind: bool) -> Path:
    name = re.sub(r"[^\w-]+", "_", curator.name)[:40]
    return folder / f"{store.path.stem}-{name}{'-blind' * blind}{SUFFIX}"


def _check(path: Path, curator: Curator, blind: bool) -> None:
    if path.exists():
        with Store(path) as theirs:
            # An empty file is what an interrupted run leaves.
            used = theirs.value("SELECT 1 FROM curators UNION SELECT 1 FROM documents")
            if used and assignment_of(theirs) != (curator.id, blind):
                raise AbbrevError(
                    f"{path}: exists, and was not handed to {curator.name} from this project; "
                    "choose another folder"
                )


def places_for(store: Store, plan: Plan, folder: Path) -> dict[Curator, Path]:
    """Where each curator's file goes. Refuses a plan that cannot be carried out there."""
    if not plan.curators:
        raise AbbrevError("Name at least one curator")
    if assignment_of(store):
        raise AbbrevError(f"{store.path}: is a curator's file; assign from the main project")
    places: dict[Curator, Path] = {}
    for curator in (curators.named(store, name) for name in plan.curators):
        path = _path_for(store, folder, curator, plan.blind)
        if path.name.casefold() in (other.name.casefold() for other in places.values()):
            raise AbbrevError(f"{path}: two of the curators' names give this one file name")
        places[curator] = path
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for curator, path in places.items():
            _check(path, curator, plan.blind)
    except OSError as error:
        raise AbbrevError(f"{folder}: cannot hold the files: {error.strerror}") from error
    return places


def assign(
    curation: Curation, plan: Plan, folder: str | Path, progress: Progress = silent
) -> list[Handout]:
    """Record a batch as one undo step, then make or extend each curator's file.

    The files follow from the record, so running it again finishes an interrupted run.
    """
    store, mark = curation.store, slots.completion_value(plan.blind)
    places = places_for(store, plan, Path(folder))
    with store.writing():
        places = {curators.enrol(store, curator): path for curator, path in places.items()}
        plan = replace(plan, curators=tuple(curator.name for curator in places))
        hands = deal(waiting(store, plan), plan)
        changes = {Slot(key, c.id, "assigned"): mark for c in places for key in hands[c.name]}
        curation.catch_up()
        curation.apply(f"Assign {counted(len({s.document for s in changes}), 'abstract')}", changes)
        held = {
            curator: entries.listed_keys(
                store,
                f"key IN (SELECT document {_ASSIGNED} AND owner = ? AND value = ?)",
                curator.id,
                mark,
            )
            for curator in places
        }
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

    file = Store(path) if path.exists() else Store.create(path)
    with file, import_turn(file, progress), file.writing(), store.snapshot():
        curators.adopt(file, store, curator.id)
        file.set_setting("assignee", curator.id)
        file.set_setting("blind", blind)
        batch = file.value("SELECT count(*) FROM imports") + 1
        transfer = Transfer(file, store, progress)
        transfer.bring_setup(guidelines.read(store), time.time())
        transfer.bring_documents(keys, f"Batch {batch}")
        transfer.bring_revisions(theirs_to_see)
    return Handout(curator.name, path, len(transfer.added), len(keys), tuple(transfer.differing))

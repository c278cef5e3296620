"""Who has which documents, how far each curator is, and when their work was last merged."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import curators
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store

COLUMNS = (
    "Curator",
    "Assigned",
    "Complete",
    "Started",
    "Unassigned",
    "Last decision",
    "Last merged",
)
# In the order in which a curator's documents are listed.
STATES = ("started", "screened", "uses finished", "not begun", "complete", "excluded")


class Task(NamedTuple):
    """One document of one curator's."""

    key: int
    id: str
    title: str
    state: str
    assigned: bool
    shared_with: tuple[str, ...]
    disputed: bool


@dataclass
class Workload:
    curator: str
    tasks: list[Task] = field(default_factory=list)
    last_decision: float | None = None
    last_merged: float | None = None

    def row(self) -> tuple[str, ...]:
        """The cells under `COLUMNS`. An excluded document needs no more work."""
        states = [task.state for task in self.tasks if task.assigned]
        done = states.count("complete") + states.count("excluded")
        besides = sum(task.state == "complete" and not task.assigned for task in self.tasks)
        return (
            self.curator,
            f"{len(states):,}",
            f"{done:,} ({100 * done // len(states)}%)" if states else "–",
            f"{len(states) - done - states.count('not begun'):,}" if states else "–",
            f"{besides:,} complete" if besides else "–",
            _when(self.last_decision),
            _when(self.last_merged),
        )


def _when(at: float | None) -> str:
    if at is None:
        return "never"
    moment = datetime.fromtimestamp(at)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def _state(kinds: set[str]) -> str:
    marked = (
        kind for kind in ("excluded", "complete", "screened", "uses finished") if kind in kinds
    )
    return next(marked, "started" if kinds & {"pair", "mention"} else "not begun")


def gather(store: Store) -> list[Workload]:
    """Each curator who has been assigned a document or has decided in one, by name."""
    with store.snapshot():
        names = curators.names(store)
        loads = {id_: Workload(name) for id_, name in names.items()}
        kinds: defaultdict[int, dict[str, set[str]]] = defaultdict(dict)
        for key, owner, kind, at in activity.last_decided(store):
            if kind in ("remark", "practised", "shown", "senses shown", "removed"):
                continue
            kinds[key].setdefault(owner, set()).add(kind)
            if kind != "assigned":
                loads[owner].last_decision = max(loads[owner].last_decision or 0, at)
        assignee = store.setting("assignee")
        for key, id_, opening, disputed in store.rows(
            "SELECT key, id, substr(text, 1, 150), disputed FROM listed "
            f"JOIN texts ON document = key WHERE ? OR key {AMONG} ORDER BY key",
            *(bool(assignee), as_json([*kinds])),
        ):
            title = opening.strip().partition("\n")[0]
            readers = kinds.get(key, {})
            if assignee in loads:
                readers.setdefault(assignee, set()).add("assigned")
            for owner, own in readers.items():
                others = tuple(sorted(names[other] for other in readers if other != owner))
                task = Task(key, id_, title, _state(own), "assigned" in own, others, bool(disputed))
                loads[owner].tasks.append(task)
        for curator, at in activity.last_merged(store).items():
            loads[curator].last_merged = at
    for load in loads.values():
        load.tasks.sort(key=lambda task: STATES.index(task.state))
    return sorted((load for load in loads.values() if load.tasks), key=lambda load: load.curator)

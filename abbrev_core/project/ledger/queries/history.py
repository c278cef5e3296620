"""Everything that has been decided about one pair, oldest first."""

from dataclasses import dataclass

from abbrev_core.project.ledger import events, shapes, state
from abbrev_core.project.ledger.entries import answers
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Pair


@dataclass(frozen=True)
class PastDecision:
    at: float
    curator: str
    # A pair's status, or "withdrawn".
    verdict: str
    pair: Pair


def of_pair(store: Database, key: int, pair: Pair) -> list[PastDecision]:
    names, found = state.curator_names(store), []
    history = {e.id: e for e in events.histories(store, [key])[key] if e.kind == "pair"}
    last: dict[state.SlotName, str | None] = {}
    for event in sorted(history.values(), key=state.rank):
        value = event.value or last.get(state.name_of(event))
        last[state.name_of(event)] = event.value
        decided = shapes.read_pair(value) if value else None
        if decided and (answers(decided, pair) or answers(pair, decided)):
            verdict = decided.status if event.value else "withdrawn"
            found.append(PastDecision(event.at, names[event.owner], verdict, decided))
    return found

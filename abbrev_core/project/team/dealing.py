"""Which documents an assignment takes, and who gets which."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

from abbrev_core.errors import AbbrevError
from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import curators, entries, papers
from abbrev_core.project.ledger.slots import Kind
from abbrev_core.project.store import Store

# A plan draws from one of these, or from any queue of the review page.
POOLS = {"unfinished": "status != 'complete'", "test-set": "reserved", "all": "1"}
_DRAWN_AT_RANDOM = (queues.SAMPLE, queues.SPOT_CHECK)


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
    search: str = ""
    # Take only what this curator has completed.
    completed_by: str = ""

    @property
    def seeks_second_readings(self) -> bool:
        """Whether a document with one reading is still to be dealt, to someone else."""
        return bool(self.pool not in POOLS or self.search or self.completed_by)

    def given_to_two(self, count: int) -> int:
        return round(self.overlap * count) if len(self.curators) > 1 else 0


def assignable_queues(store: Store) -> list[queues.Queue]:
    left_out = (queues.DEFAULT, queues.REMOVED, "reserved", "excluded")
    return [queue for queue in queues.available(store) if queue.name not in left_out]


def _queue(store: Store, plan: Plan) -> queues.Queue:
    if plan.pool in POOLS:
        return queues.Queue(plan.pool, plan.pool, "", POOLS[plan.pool])
    known = assignable_queues(store)
    for queue in known:
        names = (queue.name, queue.label, queue.label.removeprefix("Import: "))
        if plan.pool.casefold() in map(str.casefold, names):
            return queue
    choices = ", ".join([*POOLS, *(queue.name for queue in known)])
    raise AbbrevError(f"{store.path}: has no queue called {plan.pool} (it has: {choices})")


def _by_paper(store: Store, kind: Kind) -> defaultdict[int, set[str]]:
    """For each document, the curators who have this mark on it or on a twin of it."""
    found, twins = curators.names_by_document(store, kind), papers.of_twins(store)
    shared = defaultdict[int, set[str]](set)
    for key, paper in twins.items():
        shared[paper] |= found[key]
    found.update({key: set(shared[paper]) for key, paper in twins.items()})
    return found


def _readers_of_twins(store: Store, plan: Plan) -> dict[int, set[str]]:
    """A text whose twin has its readers goes to them, unless the plan asks for other readers."""
    if plan.again or plan.seeks_second_readings:
        return {}
    assigned = _by_paper(store, "assigned")
    return {key: assigned[key] for key in papers.of_twins(store) if assigned[key]}


def barred(store: Store, plan: Plan) -> defaultdict[int, set[str]]:
    """Who cannot be a paper's next reader: they have read it, or seen its gold in practice."""
    found = _by_paper(store, "practised")
    if plan.seeks_second_readings:
        for key, names in _by_paper(store, "complete").items():
            found[key] |= names
    return found


def waiting(store: Store, plan: Plan) -> list[int]:
    """The documents from which the plan would draw."""
    queue = _queue(store, plan)
    assigned = curators.names_by_document(store, "assigned")
    completed = curators.names_by_document(store, "complete")
    screened = curators.names_by_document(store, "screened")
    excluded, bars = set(entries.listed_keys(store, "excluded")), barred(store, plan)
    first_reader = plan.completed_by and curators.named(store, plan.completed_by).name
    if first_reader and first_reader not in (known := curators.ids(store)):
        have = ", ".join(sorted(known)) or "none"
        raise AbbrevError(f"{store.path}: no curator is called {first_reader} (it has: {have})")

    bound = _readers_of_twins(store, plan) if plan.curators else {}

    def is_free(key: int) -> bool:
        if queue.name == queues.SPOT_CHECK:
            # It may have been assigned before, to the one who screened it.
            return not completed[key] and assigned[key] <= screened[key]
        if plan.seeks_second_readings and completed[key]:
            return len(assigned[key] | completed[key]) < 2
        return not assigned[key]

    keys = [
        key
        for key in queues.keys(store, queue, plan.search)
        if key not in excluded and (plan.again or is_free(key))
        if not first_reader or first_reader in completed[key]
        if key not in bound or not bound[key].isdisjoint(plan.curators)
        if not (plan.curators and bars[key].issuperset(plan.curators))
    ]
    # A limit takes the head of a queue whose order means something, and a sample of any other.
    return keys[: plan.limit] if queue.order != "key" or queue.name in _DRAWN_AT_RANDOM else keys


def hands_of(store: Store, plan: Plan) -> dict[str, list[int]]:
    """The documents that each of the plan's curators would get."""
    return deal(
        waiting(store, plan),
        plan,
        barred(store, plan),
        papers.of_twins(store),
        _readers_of_twins(store, plan),
    )


def deal(
    keys: Sequence[int],
    plan: Plan,
    bars: Mapping[int, Collection[str]] | None = None,
    twins: Mapping[int, int] | None = None,
    bound: Mapping[int, Collection[str]] | None = None,
) -> dict[str, list[int]]:
    """Even loads, with the overlap spread evenly over every two curators.

    Documents with one paper in `twins` go together, and those in `bound` to the readers named.
    """
    texts: dict[int, list[int]] = {}
    for key in keys:
        texts.setdefault((twins or {}).get(key, key), []).append(key)
    shuffled = random.Random(plan.seed).sample([*texts.values()], len(texts))
    before = accumulate(map(len, shuffled), initial=0)
    drawn = [own for own in shuffled if plan.limit is None or next(before) < plan.limit]
    hands: dict[str, list[int]] = {name: [] for name in plan.curators}
    twice = plan.given_to_two(sum(own[0] not in (bound or {}) for own in drawn))
    turns: Counter[tuple[str, ...]] = Counter()

    def due(names: tuple[str, ...]) -> tuple[int, int]:
        return turns[names] if len(names) > 1 else 0, sum(len(hands[name]) for name in names)

    for own in drawn:
        free = [name for name in sorted(hands) if name not in (bars or {}).get(own[0], ())]
        if bound and own[0] in bound:
            readers = tuple(name for name in free if name in bound[own[0]])
        else:
            readers = min(combinations(free, 2 if twice and len(free) > 1 else 1), key=due)
            twice -= len(readers) - 1
        turns[readers] += 1
        for name in readers:
            hands[name] += own
    return hands

"""How far the work has come, and how fast it goes."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, product
from typing import NamedTuple, get_args

from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.store import Store
from abbrev_core.records import DocumentStatus

# A longer gap between two edits is a break, and counts as only this much work.
BREAK_SECONDS = 180
_RECENT_EDITS = 2000


@dataclass(frozen=True)
class Statistics:
    documents: Counter[str]
    decisions: Counter[str]
    in_bulk: int
    by_sample: int
    # The pairs that stand once curators' decisions are settled, each counted once.
    kept: int
    finished_by_day: dict[date, int]
    seconds_per_document: float | None

    @property
    def seconds_left(self) -> float | None:
        if self.seconds_per_document is None:
            return None
        return self.seconds_per_document * (self.documents["new"] + self.documents["started"])


class ProgressCounts(NamedTuple):
    complete: int
    screened: int
    to_go: int

    def __str__(self) -> str:
        return f"{self.complete:,} read in full · {self.screened:,} screened · {self.to_go:,} to go"


def document_counts(store: Store) -> Counter[str]:
    """The documents by status, or else under "excluded" or "screened". Each counts once."""
    # Counting each stretch of the index is several times quicker than grouping all its rows.
    source = "imported" if store.value("SELECT 1 FROM imports WHERE NOT finished") else "documents"
    query = (
        f"SELECT count(*) FROM {source} "
        "WHERE status = ? AND removed = 0 AND excluded = ? AND screened = ?"
    )
    counts: Counter[str] = Counter()
    for status, excluded, screened in product(get_args(DocumentStatus), (0, 1), (0, 1)):
        unread = screened and status != "complete"
        name = "excluded" if excluded else "screened" if unread else status
        counts[name] += store.value(query, status, excluded, screened)
    return +counts


def progress_counts(store: Store) -> ProgressCounts:
    counts = document_counts(store)
    return ProgressCounts(counts["complete"], counts["screened"], counts["new"] + counts["started"])


def finished_counts(store: Store) -> tuple[int, int, int]:
    """Of the finished documents: how many are gold, are only screened, and are in dispute."""
    [(read, screened, disputed)] = store.rows(
        "SELECT total(status = 'complete' AND NOT disputed), "
        "total(status != 'complete' AND NOT disputed), total(disputed > 0) "
        "FROM listed WHERE NOT excluded AND (status = 'complete' OR screened)"
    )
    return int(read), int(screened), int(disputed)


def _pace(store: Store) -> float | None:
    """Working seconds for each document completed or screened, over the latest edits."""
    recent = activity.recent_steps(store, _RECENT_EDITS)
    seconds, completed = 0.0, 0
    for (curator, earlier, _), (same, later, completes) in pairwise(sorted(recent)):
        if curator == same:
            seconds += min(later - earlier, BREAK_SECONDS)
            completed += completes
    return seconds / completed if completed >= 2 else None


def gather(store: Store) -> Statistics:
    with store.snapshot():
        pairs, days = activity.pair_counts(store), activity.finished_by_day(store)
        return Statistics(
            documents=document_counts(store),
            decisions=Counter({status: count for status, count, _ in pairs}),
            in_bulk=sum(in_bulk for *_, in_bulk in pairs),
            by_sample=len(activity.accepted_by_sample(store)),
            kept=int(store.value("SELECT total(kept) FROM listed WHERE NOT excluded")),
            finished_by_day={date.fromisoformat(day): count for day, count in days},
            seconds_per_document=_pace(store),
        )

"""How far the work has come, and how fast it goes."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, product
from typing import NamedTuple, get_args

from abbrev_core.project.storage.store import Store
from abbrev_core.records import DocumentStatus

# A longer gap between two edits is a break, and counts as only this much work.
BREAK_SECONDS = 180
_RECENT_EDITS = 2000


@dataclass(frozen=True)
class Statistics:
    documents: Counter[str]
    decisions: Counter[str]
    in_bulk: int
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


def _pace(store: Store) -> float | None:
    """Working seconds for each document completed or screened, over the latest edits."""
    recent = store.rows(
        "SELECT curator, at, (SELECT count(*) FROM revisions WHERE edit = edits.key "
        "AND kind IN ('complete', 'screened') AND value IS NOT NULL AND edits.state = 'done') "
        "FROM edits ORDER BY key DESC LIMIT ?",
        _RECENT_EDITS,
    )
    seconds, completed = 0.0, 0
    for (curator, earlier, _), (same, later, completes) in pairwise(sorted(recent)):
        if curator == same:
            seconds += min(later - earlier, BREAK_SECONDS)
            completed += completes
    return seconds / completed if completed >= 2 else None


def gather(store: Store) -> Statistics:
    standing = "FROM decisions JOIN listed ON key = document WHERE value IS NOT NULL AND kind"
    with store.snapshot():
        pairs = store.rows(
            "SELECT state, count(*), "
            f"count(json_extract(value, '$.bulk')) {standing} = 'pair' GROUP BY 1"
        )
        days = store.rows(
            "SELECT date(first, 'unixepoch', 'localtime'), count(*) FROM "
            f"(SELECT min(at) AS first {standing} IN ('complete', 'screened') "
            "GROUP BY document) GROUP BY 1"
        )
        return Statistics(
            documents=document_counts(store),
            decisions=Counter({status: count for status, count, _ in pairs}),
            in_bulk=sum(in_bulk for *_, in_bulk in pairs),
            kept=int(store.value("SELECT total(kept) FROM listed WHERE NOT excluded")),
            finished_by_day={date.fromisoformat(day): count for day, count in days},
            seconds_per_document=_pace(store),
        )

"""Where the work stands in each of the five steps."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.documents import spot_sample, statistics
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.documents.statistics import ProgressCounts
from abbrev_core.project.screening import screen, table
from abbrev_core.project.storage.store import Store

_RECENT_MISSES, _RECENT_REVISIONS = 50, 5000


class Yield(NamedTuple):
    real: int
    decided: int

    def __str__(self) -> str:
        return f"{self.real} of the last {self.decided} {'was' if self.real == 1 else 'were'} real"


@dataclass(frozen=True)
class Overview:
    progress: ProgressCounts
    # The open rows of the first three steps; of the misses, those above the stop.
    sure: int
    doubtful: int
    misses: int
    # The sum of those misses' probabilities, which tends to be too low.
    expected_real: float
    stop: float
    outlook: Counter[str]
    # Screened documents that have something open again.
    unsettled: int
    sample_size: int
    sample_read: int


def gather(store: Store) -> Overview:
    with store.snapshot():
        stop, sample = screen.stop(store), spot_sample.keys(store)
        [(suggested, sure)] = store.rows(
            "SELECT count(*), total(lowest >= ?) FROM (SELECT min(confidence) AS lowest "
            "FROM listed_places WHERE state = 'suggested' AND owner = '' GROUP BY spelling)",
            table.SURE,
        )
        [(misses, expected_real)] = store.rows(
            "SELECT count(*), total(highest) FROM (SELECT max(confidence) AS highest "
            "FROM listed_places WHERE state = 'miss' AND owner = '' AND confidence > ? "
            "GROUP BY spelling)",
            stop,
        )
        read = f"SELECT count(*) FROM documents WHERE key {AMONG} AND status = 'complete'"
        return Overview(
            progress=statistics.progress_counts(store),
            sure=int(sure),
            doubtful=suggested - int(sure),
            misses=misses,
            expected_real=expected_real,
            stop=stop,
            outlook=screen.outlook(store),
            unsettled=screen.unsettled(store),
            sample_size=len(sample),
            sample_read=store.value(read, as_json(sample)),
        )


def recent_yield(store: Store, curator_id: str) -> Yield:
    """How many of the likely misses that this curator decided last were real."""
    # A miss that was kept is an added pair; one that was dismissed is a rejected pair that the
    # model had not suggested. The other places of a row do not count again.
    states = store.column(
        "SELECT state FROM revisions CROSS JOIN standing ON revision = revisions.key "
        "CROSS JOIN documents ON documents.key = revisions.document "
        "WHERE revisions.key > (SELECT max(key) FROM revisions) - ? AND revisions.owner = ? "
        "AND revisions.kind = 'pair' AND status != 'complete' AND (state = 'added' "
        "OR state = 'rejected' AND json_extract(value, '$.confidence') <= 0.5) "
        "GROUP BY short_form, lower(long_form) ORDER BY max(revisions.key) DESC LIMIT ?",
        *(_RECENT_REVISIONS, curator_id, _RECENT_MISSES),
    )
    return Yield(states.count("added"), len(states))

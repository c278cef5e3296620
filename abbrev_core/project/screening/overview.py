"""Where the work stands in each of the five steps."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.documents import spot_sample, statistics
from abbrev_core.project.documents.statistics import ProgressCounts
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.screening import screen, table
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store

_RECENT_MISSES, _RECENT_EVENTS = 50, 5000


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
    flagged: int
    # The sum of those misses' probabilities, which tends to be too low.
    expected_real: float
    stop: float
    outlook: Counter[str]
    # Screened documents that have something open again.
    unsettled: int
    # Finished documents with a disagreement that nobody has ruled on.
    disputed: int
    sample_size: int
    sample_read: int

    @property
    def sample_due(self) -> int:
        """How many the spot check still needs. Nobody has to read all that was screened."""
        unread = self.sample_size - self.sample_read
        return unread if unread < self.progress.screened else 0

    @property
    def is_finished(self) -> bool:
        read, screened, to_go = self.progress
        return bool(read or screened) and not (
            to_go or self.unsettled or self.disputed or self.sample_due
        )


def gather(store: Store, curator_id: str = "") -> Overview:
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
        waiting = [row for row, _ in table.flagged(store, curator_id).values()]
        for row in waiting:
            suggested -= row.state == "suggested"
            sure -= row.state == "suggested" and row.confidence >= table.SURE
            misses -= row.state == "miss" and row.confidence > stop
        read = f"SELECT count(*) FROM documents WHERE key {AMONG} AND status = 'complete'"
        return Overview(
            progress=statistics.progress_counts(store),
            sure=int(sure),
            doubtful=suggested - int(sure),
            misses=misses,
            flagged=len(waiting),
            expected_real=expected_real,
            stop=stop,
            outlook=screen.outlook(store),
            unsettled=screen.unsettled(store),
            disputed=statistics.finished_counts(store)[2],
            sample_size=len(sample),
            sample_read=store.value(read, as_json(sample)),
        )


def recent_yield(store: Store, curator_id: str) -> Yield:
    """How many of the likely misses that this curator decided last were real."""
    states = activity.recent_misses(store, curator_id, _RECENT_MISSES, _RECENT_EVENTS)
    return Yield(states.count("added"), len(states))

"""What a project holds at the end, how good that is, and what is still to be done."""

from dataclasses import dataclass

from abbrev_core.project.documents import spot_sample, statistics
from abbrev_core.project.documents.statistics import Statistics
from abbrev_core.project.ledger import curators, state
from abbrev_core.project.screening import overview, screen, spot_check, vouching
from abbrev_core.project.screening.overview import Overview
from abbrev_core.project.screening.spot_check import Estimate
from abbrev_core.project.store import Store
from abbrev_core.wording import counted

FINISHED = "The work is finished"


@dataclass(frozen=True)
class Outcome:
    overview: Overview
    done: Statistics
    # What the samples of sure pairs showed.
    vouched: list[str]
    estimate: Estimate | None
    why_no_estimate: str
    wanted_width: float
    # The size of the spot check once the documents that are ready have been screened.
    sample_size: int
    # Colleagues who have been handed documents of the spot check that are still unread.
    awaited: list[str]

    @property
    def ready(self) -> int:
        return self.overview.outlook[screen.READY]

    @property
    def to_read(self) -> int:
        return max(self.sample_size - self.overview.sample_read, 0)

    @property
    def is_too_small_to_sample(self) -> bool:
        """Whether only reading every screened document would give the wanted width."""
        return 0 < self.ready + self.overview.progress.screened <= self.to_read

    @property
    def left_to_do(self) -> list[str]:
        found = self.overview
        counts = {
            "ready to screen (step 4)": self.ready,
            **{why: found.outlook[why] for why in screen.OBSTACLES},
            "screened, with something open again (steps 1 to 3)": found.unsettled,
            "finished, but with a disagreement to rule on (Team page)": found.disputed,
            "to read for the spot check (step 4)": found.sample_due,
        }
        return [f"{counted(count, 'document')} {what}" for what, count in counts.items() if count]


def gather(store: Store) -> Outcome:
    with store.snapshot():
        found, ready = overview.gather(store), screen.ready(store)
        is_under_way = not ready and found.sample_read < found.sample_size
        return Outcome(
            found,
            statistics.gather(store),
            vouching.account(store),
            spot_check.estimate(store),
            spot_check.why_none(store),
            spot_check.wanted_width(store),
            found.sample_size if is_under_way else spot_check.planned_size(store, ready),
            _awaited(store),
        )


def _awaited(store: Store) -> list[str]:
    sample, names = spot_sample.keys(store), curators.names(store)
    assigned, screened, read = (
        state.owners(store, kind, documents=sample) for kind in ("assigned", "screened", "complete")
    )
    awaited = (assigned[key] - screened[key] for key in assigned if key not in read)
    return sorted({names[id_] for ids in awaited for id_ in ids})

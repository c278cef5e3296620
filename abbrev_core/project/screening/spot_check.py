"""How good the screened documents are, judged by what reading a random sample of them changed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from abbrev_core.evaluation.intervals import Interval, rate_in_the_rest
from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.documents import spot_sample, statistics
from abbrev_core.project.ledger import choices, entries
from abbrev_core.project.ledger.queries import screenings
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Document
from abbrev_core.wording import counted

_WIDTH, _USUAL_WIDTH = "spot check width", 0.1
_SIZE_STEP, _SMALLEST = 10, 20
# Until some are read, a sample is sized as if screening missed one pair in so many.
_PAIRS_TO_A_MISS = 30


class Finding(NamedTuple):
    """The distinct pairs of one document. One with a wrong edge is both wrong and missed."""

    right: int
    wrong: int
    missed: int


@dataclass(frozen=True)
class Estimate:
    findings: Sequence[Finding]
    # The screened documents that have not been read. The rates are theirs.
    rest: int
    # Those of them whose pairs have been changed since they were screened.
    changed: int = 0
    # Documents of the sample that were excluded or removed. The rest may hold more of their kind.
    left_out: int = 0
    # The width that the curator wants of the intervals.
    wanted: float = _USUAL_WIDTH
    # How many documents each one read, by name and by whether they had screened those too.
    readers: Counter[tuple[str, bool]] = field(default_factory=Counter)
    # Why documents of the sample that have been read do not count yet.
    hold_up: str = ""

    @property
    def read(self) -> int:
        return len(self.findings)

    @property
    def total(self) -> Finding:
        return Finding(*map(sum, zip(*self.findings, strict=True)))

    @cached_property
    def precision(self) -> Interval | None:
        return self._rates()[0]

    @cached_property
    def recall(self) -> Interval | None:
        return self._rates()[1]

    def _rates(self, more: int = 0) -> tuple[Interval | None, Interval | None]:
        kept = [(found.right, found.wrong) for found in self.findings]
        true = [(found.right, found.missed) for found in self.findings]
        return rate_in_the_rest(kept, self.rest, more), rate_in_the_rest(true, self.rest, more)

    def width(self, more: int = 0) -> float:
        """That of the wider interval, now or after reading so many more."""
        return max(rate.width if rate else 1.0 for rate in self._rates(more))

    def size_for_width(self, least: int) -> int:
        """The sample that would give the wanted width, or everything if that is over half."""
        everything = self.read + self.rest
        sizes = range(least, everything // 2 + 1, _SIZE_STEP)
        found = bisect_left(sizes, True, key=lambda n: self.width(n - self.read) <= self.wanted)
        return sizes[found] if found < len(sizes) else everything

    @cached_property
    def more_to_read(self) -> int:
        return self.size_for_width(self.read) - self.read

    @property
    def basis(self) -> str:
        right, wrong, missed = self.total
        return (
            f"Reading a random sample of {counted(self.read, 'screened document')} in full found "
            f"{counted(right, 'pair')} right, {wrong:,} wrong and {missed:,} missed."
        )

    @property
    def remarks(self) -> list[str]:
        found = [*self._who_read(), *filter(None, [self.hold_up])]
        wanted = f"the wider interval from {100 * self.width():.1f} to {100 * self.wanted:g} points"
        if self.more_to_read == self.rest:
            found.append(
                f"No sample of less than half of them would narrow {wanted}; "
                "reading the rest would settle it."
            )
        elif self.more_to_read:
            found.append(f"Reading about {self.more_to_read:,} more would narrow {wanted}.")
        if self.changed:
            found.append(
                "The estimate is of the documents as they were screened; "
                f"pairs have changed since in {self.changed:,} of them."
            )
        if self.left_out:
            found.append(
                f"The sample leaves out {counted(self.left_out, 'document')} "
                "that a curator excluded or removed."
            )
        return found

    def _who_read(self) -> Iterator[str]:
        for (name, has_screened), count in sorted(self.readers.items()):
            share = "The sample was" if count == self.read else f"Of the sample, {count:,} were"
            if has_screened:
                yield (
                    f"{share} read by {name}, who had also screened them and so cannot notice "
                    "where their own conventions differ from other readers'."
                )
            else:
                yield f"{share} read by {name}, who had not screened them."

    def lines(self) -> list[str]:
        rest = counted(self.rest, "other screened document")
        rates = {"precision": self.precision, "recall": self.recall}
        return [
            self.basis,
            *(
                f"Estimated {name} of the {rest}: {rate or 'unknown, for want of pairs'}."
                for name, rate in rates.items()
            ),
            *self.remarks,
        ]

    def to_json(self) -> dict[str, Any]:
        def rounded(rate: Interval | None) -> dict[str, float] | None:
            return {name: round(x, 4) for name, x in rate._asdict().items()} if rate else None

        return {
            "read": self.read,
            "rest": self.rest,
            **self.total._asdict(),
            "precision": rounded(self.precision),
            "recall": rounded(self.recall),
            "more_to_read": self.more_to_read or None,
            "readers": [
                {"name": name, "documents": count, "also_screened": has_screened}
                for (name, has_screened), count in sorted(self.readers.items())
            ],
            "changed_since_screening": self.changed,
            "left_out_of_sample": self.left_out,
        }


def wanted_width(store: Store) -> float:
    return float(choices.read(store, _WIDTH, _USUAL_WIDTH))


def want_width(store: Store, width: float) -> None:
    with store.writing():
        choices.write(store, _WIDTH, width)
        fit_sample(store)


def fit_sample(store: Store) -> None:
    """Size the sample for the wanted width, going by what it has shown so far."""
    with store.writing():
        if size := planned_size(store):
            spot_sample.resize(store, size)


def planned_size(store: Store, to_be_screened: Sequence[int] = ()) -> int:
    """The size of the whole sample. It is all screened documents where no sample would do."""
    found = estimate(store)
    if found and found.read >= _SMALLEST and not to_be_screened:
        return found.read + found.more_to_read
    query = f"SELECT kept FROM listed WHERE screened AND NOT excluded OR key {AMONG}"
    findings, pairs = [], 0
    for kept in store.column(query, as_json(to_be_screened)):
        missed = (pairs + kept) // _PAIRS_TO_A_MISS - pairs // _PAIRS_TO_A_MISS
        findings.append(Finding(kept - missed, 0, missed))
        pairs += kept
    # The sizes are tried on so few of them, for speed.
    some = findings[:2000]
    supposed = Estimate(some, len(findings) - len(some), wanted=wanted_width(store))
    return supposed.size_for_width(_SMALLEST)


def estimate(store: Store) -> Estimate | None:
    """None until the sample's first document is finished, or when no screened one is unread."""
    with store.snapshot():
        keys = spot_sample.read_keys(store)
        if not keys or not (rest := statistics.progress_counts(store).screened):
            return None
        screened = screenings.as_screened(store, keys)
        read = {e.key: e.document for e in entries.load(store, keys, suggestions=False)}
        return Estimate(
            [_finding(screened[key], document) for key, document in read.items()],
            rest,
            screenings.changed_since(store),
            spot_sample.left_out(store, keys[-1]),
            wanted_width(store),
            Counter(
                (review.curator, review.screened)
                for document in read.values()
                for review in document.reviews
                if review.complete
            ),
            hold_up(store),
        )


def account(store: Store) -> list[str]:
    found = estimate(store)
    return found.lines() if found else [why_none(store)]


def why_none(store: Store) -> str:
    """What to say where `estimate` gives nothing."""
    if statistics.progress_counts(store).screened:
        return hold_up(store) or (
            "No random sample of the screened documents has been read, so their precision and "
            "recall are unknown."
        )
    if spot_sample.keys(store):
        return "Every screened document has been read in full, so nothing is left to estimate."
    return "Nothing is screened, so there is no quality to estimate."


def hold_up(store: Store) -> str:
    """What keeps documents of the sample that have been read from counting, if anything."""
    query = f"SELECT count(*), total(disputed > 0) FROM listed WHERE key {AMONG}"
    waiting = spot_sample.keys(store)[len(spot_sample.read_keys(store)) :]
    [(read, disputed)] = store.rows(f"{query} AND status = 'complete'", as_json(waiting))
    if not read:
        return ""
    [(id_, status)] = store.rows("SELECT id, status FROM listed WHERE key = ?", waiting[0])
    opening = f"The estimate leaves out {counted(read, 'document')} read for the spot check"
    if status != "complete":
        return f"{opening}, because document {id_} comes earlier in the sample and is unread."
    return (
        f"{opening}, because curators disagree on {disputed:,.0f} of them, beginning with "
        f"document {id_}. They count once someone has ruled on that, on the Team page."
    )


def _kept_forms(document: Document) -> set[tuple[str, str]]:
    pairs = gold.settle(document).document.pairs
    return {pair.forms for pair in pairs if pair.status in GOLD_STATUSES}


def _finding(screened: Document, read: Document) -> Finding:
    before, after = _kept_forms(screened), _kept_forms(read)
    return Finding(len(before & after), len(before - after), len(after - before))

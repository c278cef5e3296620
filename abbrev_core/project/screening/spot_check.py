"""How good the screened documents are, judged by what reading a random sample of them changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from abbrev_core.evaluation.intervals import Interval, rate_in_the_rest
from abbrev_core.project import gold
from abbrev_core.project.documents import spot_sample, statistics
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.queries import screenings
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Document
from abbrev_core.wording import counted

# "Narrower" means this share of the present width.
_NARROWER = 2 / 3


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

    @property
    def read(self) -> int:
        return len(self.findings)

    @property
    def total(self) -> Finding:
        return Finding(*map(sum, zip(*self.findings, strict=True)))

    @property
    def precision(self) -> Interval | None:
        return self._rates()[0]

    @property
    def recall(self) -> Interval | None:
        return self._rates()[1]

    def _rates(self, more: int = 0) -> tuple[Interval | None, Interval | None]:
        kept = [(found.right, found.wrong) for found in self.findings]
        true = [(found.right, found.missed) for found in self.findings]
        return rate_in_the_rest(kept, self.rest, more), rate_in_the_rest(true, self.rest, more)

    def _width(self, more: int = 0) -> float:
        return max(rate.width if rate else 1.0 for rate in self._rates(more))

    @property
    def more_to_read(self) -> int | None:
        """How many more would narrow the wider interval by a third. None if none would."""
        wanted, step = _NARROWER * self._width(), max(self.read // 100, 1) * 10
        tried = range(step, min(self.rest, 200 * step), step)
        return next((more for more in tried if self._width(more) <= wanted), None)

    @property
    def basis(self) -> str:
        right, wrong, missed = self.total
        return (
            f"Reading a random sample of {counted(self.read, 'screened document')} in full found "
            f"{counted(right, 'pair')} right, {wrong:,} wrong and {missed:,} missed."
        )

    @property
    def remarks(self) -> list[str]:
        found = []
        if more := self.more_to_read:
            found.append(
                f"Reading about {more:,} more would narrow the wider interval "
                f"from {100 * self._width():.1f} to {100 * self._width(more):.1f} points."
            )
        elif self.precision or self.recall:
            found.append(
                "A larger sample would narrow this little; only reading the rest would settle it."
            )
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
            "more_to_read": self.more_to_read,
            "changed_since_screening": self.changed,
            "left_out_of_sample": self.left_out,
        }


def estimate(store: Store) -> Estimate | None:
    """None until the sample's first document has been read, or when no screened one is unread."""
    with store.snapshot():
        read = spot_sample.read_keys(store)
        if not read or not (rest := statistics.progress_counts(store).screened):
            return None
        changed, left_out = screenings.changed_since(store), spot_sample.left_out(store, read[-1])
        return Estimate(list(_findings(store, read)), rest, changed, left_out)


def why_none(store: Store) -> str:
    """What to say where `estimate` gives nothing."""
    if statistics.progress_counts(store).screened:
        return "There is no estimate until the spot check's sample is read, from its beginning."
    if spot_sample.keys(store):
        return "Every screened document has been read in full, so nothing is left to estimate."
    return "Nothing is screened, so there is no quality to estimate."


def _kept_forms(document: Document) -> set[tuple[str, str]]:
    pairs = gold.settle(document).document.pairs
    return {pair.forms for pair in pairs if pair.status in GOLD_STATUSES}


def _findings(store: Store, keys: Sequence[int]) -> Iterator[Finding]:
    screened = screenings.as_screened(store, keys)
    for entry in entries.load(store, keys, suggestions=False):
        before = _kept_forms(screened[entry.key])
        after = _kept_forms(entry.document)
        yield Finding(len(before & after), len(before - after), len(after - before))

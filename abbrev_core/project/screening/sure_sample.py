"""What the verdicts on a random sample of the sure pairs say of the others."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import Literal, NamedTuple, Self

from abbrev_core.evaluation.intervals import Draw, most_wrong
from abbrev_core.wording import counted

Outcome = Literal["open", "right", "wrong"]
# A document's key, and the spans of a pair in it as an item.
Spot = tuple[int, str]


class SampleRow(NamedTuple):
    spelling: str
    # It takes the open places to be right.
    draw: Draw
    is_open: bool
    # The open places that the sample may accept.
    acceptable: list[Spot]


def as_bound(precision: float) -> str:
    """Rounded down, so that it claims no more than was shown."""
    return f"{floor(1000 * precision + 1e-9) / 10:g}%"


@dataclass(frozen=True)
class SureSample:
    """Places are drawn at random, and each brings its row. So a frequent pair is drawn sooner."""

    # Every row that can be drawn, in the order of the draw.
    rows: list[SampleRow]
    asked: float

    @classmethod
    def of(
        cls, drawn: Iterable[tuple[str, Spot, Outcome]], acceptable: Set[Spot], asked: float
    ) -> Self:
        """`drawn` has the spelling and outcome of every place, in the order of the draw."""
        grouped: dict[str, tuple[list[Outcome], list[Spot]]] = {}
        for spelling, spot, outcome in drawn:
            outcomes, spots = grouped.setdefault(spelling, ([], []))
            outcomes.append(outcome)
            if spot in acceptable:
                spots.append(spot)
        rows = [
            SampleRow(
                name, Draw(own[0] == "wrong", len(own), own.count("wrong")), "open" in own, spots
            )
            for name, (own, spots) in grouped.items()
        ]
        return cls(rows, asked)

    @cached_property
    def judged(self) -> int:
        """The rows before the first open one. Rows that a curator picks are no random sample."""
        return next((n for n, row in enumerate(self.rows) if row.is_open), len(self.rows))

    @property
    def errors(self) -> list[str]:
        return [row.spelling for row in self.rows[: self.judged] if row.draw.is_wrong]

    @cached_property
    def rest(self) -> list[Spot]:
        return [spot for row in self.rows for spot in row.acceptable]

    @cached_property
    def rows_left(self) -> int:
        return sum(bool(row.acceptable) for row in self.rows)

    @cached_property
    def least_precision(self) -> float:
        """The 95% lower bound on the share of the rest that is right."""
        return self._least_precision(self.judged)

    @property
    def vouches(self) -> bool:
        return self.least_precision >= self.asked

    @cached_property
    def due(self) -> list[str]:
        """The rows with which it would vouch if all are right; none if skimming is as quick."""
        size, due = self.judged, list[str]()
        while self._least_precision(size) < self.asked:
            step = max(10, len(due) // 10)
            due += [row.spelling for row in self.rows[size : size + step] if row.is_open]
            size += step
            if 2 * len(due) >= self.rows_left:
                return []
        return due

    @property
    def is_promising(self) -> bool:
        """Whether errors have been rarer so far than the curator allows."""
        return len(self.errors) <= (1 - self.asked) * self.judged

    @cached_property
    def _totals(self) -> list[tuple[int, int, int]]:
        """From each row on: all places, those known to be wrong, and the acceptable ones."""
        totals = [(0, 0, 0)]
        for row in reversed(self.rows):
            places, wrong, acceptable = totals[-1]
            own = row.draw
            totals.append(
                (
                    places + own.in_group,
                    wrong + own.wrong_in_group,
                    acceptable + len(row.acceptable),
                )
            )
        return totals[::-1]

    def _least_precision(self, size: int) -> float:
        undrawn, known_wrong, acceptable = self._totals[min(size, len(self.rows))]
        if not acceptable:
            return 0.0
        wrong = most_wrong([row.draw for row in self.rows[:size]], undrawn) - known_wrong
        # More known errors than the bound allows show that this is the one sample in twenty.
        return max(1 - wrong / acceptable, 0.0) if wrong >= 0 else 0.0

    def __str__(self) -> str:
        others, asked = counted(self.rows_left, "row"), as_bound(self.asked)
        if not (self.due or self.judged):
            return f"No sample that is worth its while could show a precision of {asked}."
        if not self.judged:
            return (
                f"Judge {counted(len(self.due), 'row')} drawn at random. If they are right, they "
                f"vouch that at least {asked} of the other sure pairs are, which spares skimming."
            )
        found = f"{counted(len(self.errors), 'error')} in {counted(self.judged, 'random row')}"
        bound = f"at least {as_bound(self.least_precision)} of the pairs in the other {others}"
        opening = f"{found}: with 95% confidence, {bound} are right."
        if self.vouches:
            return opening
        if not self.due:
            return f"{opening} No sample is likely to reach {asked}, so skim them."
        more = f"{counted(len(self.due), 'more row')} without an error would reach {asked}"
        advice = "" if self.is_promising else ", but at this rate it is better to skim them all"
        return f"{opening} {more}{advice}."

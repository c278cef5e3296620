"""The pair HMM's parameters, kept as counts so that a trained model can be a prior."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from abbrev_core.extraction.tables.operations import (
    END,
    FIRST_SUBSTITUTION,
    IG,
    LG,
    MOVED,
    MOVED_PART,
    OPERATIONS,
    STATES,
    UNMATCHED,
    M,
)

# Rows are LG, M, IG and start; columns are LG, M, IG and end.
_FIRST_TRANSITIONS = ((8, 2, 0, 0), (0, 7, 1, 2), (0, 7, 1, 2), (8, 2, 0, 0))
# Emissions name an operation but not its letters, so they do not see that a substitution explains
# a whole word, and a chance inner letter would always be likelier. Each keeps this share of M.
_SUBSTITUTION_SHARE = 0.015
# Free to choose, EM explains every first letter as lost and its word as leading gap.
_LOST_LETTER_SHARES = {
    (LG, UNMATCHED): 2e-4,
    (LG, MOVED): 2e-4,
    (IG, UNMATCHED): 0.002,
    (IG, MOVED): 0.006,
    (IG, MOVED_PART): 0.01,
}


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each transition is taken, and each operation is emitted in each state."""

    transitions: np.ndarray
    emissions: np.ndarray

    @classmethod
    def untrained(cls, extended: bool) -> Self:
        emissions = [
            [
                op.weight * (state in (op.extended if extended else op.paper).split())
                for op in OPERATIONS
            ]
            for state in STATES
        ]
        return cls(np.array(_FIRST_TRANSITIONS, float), np.array(emissions, float))

    @property
    def alignments(self) -> float:
        """How many pairs these counts amount to."""
        return float(self.transitions[:, END].sum())

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.transitions + other.transitions, self.emissions + other.emissions)

    def __mul__(self, factor: float) -> "Counts":
        return Counts(self.transitions * factor, self.emissions * factor)

    def probabilities(self) -> tuple[np.ndarray, np.ndarray]:
        """The M step: transition and emission probabilities."""
        return _normalised(self.transitions), _normalised(self.emissions)

    def without_lost_letters(self) -> "Counts":
        emissions = self.emissions.copy()
        emissions[:, [UNMATCHED, MOVED, MOVED_PART]] = 0
        return Counts(self.transitions, emissions)

    def with_rare_operations(self) -> "Counts":
        """Raise to a least share the operations that unlabelled text cannot put a price on."""
        emissions = self.emissions.copy()
        for (state, operation), share in _LOST_LETTER_SHARES.items():
            if emissions[state, operation]:
                emissions[state, operation] = share * self.emissions[state].sum()
        rare = emissions[M, FIRST_SUBSTITUTION:]
        least = _SUBSTITUTION_SHARE * emissions[M, :FIRST_SUBSTITUTION].sum()
        rare[(rare > 0) & (rare < least)] = least
        return Counts(self.transitions, emissions)


def _normalised(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-300)

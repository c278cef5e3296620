"""What reading has to say besides the documents."""

import operator
from collections import Counter
from dataclasses import dataclass, field

from abbrev_core.errors import AbbrevError


@dataclass
class ReadReport:
    # Records and annotations that were skipped, one line each.
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    without_abstract: int = 0
    # Annotations that gave no pair, and the labels of those that were not understood.
    other_annotations: int = 0
    unknown_labels: Counter[str] = field(default_factory=Counter)
    pmids_without_abstract: list[str] = field(default_factory=list)
    # The formats that were read, in words, and how many files of each.
    taken_for: Counter[str] = field(default_factory=Counter, compare=False)

    def absorb(self, other: "ReadReport") -> None:
        """Move all that `other` says into this report."""
        for name, value in vars(other).items():
            if value:
                setattr(self, name, operator.iadd(getattr(self, name), value))
                setattr(other, name, type(value)())


class UnclearColumn(AbbrevError):
    """A table that does not say where its text is. It carries what a user needs to choose."""

    def __init__(self, message: str, columns: list[str], rows: list[list[str]], guess: int) -> None:
        super().__init__(message)
        self.columns, self.rows, self.guess = columns, rows, guess


class BadRecord(Exception):
    """The cause for which one record cannot be read. The others still can."""

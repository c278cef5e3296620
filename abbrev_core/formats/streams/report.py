"""What reading has to say besides the documents."""

import operator
from collections import Counter
from dataclasses import dataclass, field

from abbrev_core.errors import AbbrevError
from abbrev_core.wording import counted

_NAMES_SHOWN = 5


def some(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")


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
    # The PMID and the version of each record that a file lists as deleted from PubMed.
    deleted: list[tuple[str, int]] = field(default_factory=list)
    # The formats that were read, in words, and how many files of each.
    taken_for: Counter[str] = field(default_factory=Counter, compare=False)

    @property
    def remarks(self) -> list[str]:
        """The warnings, and what else a user should know who takes these documents as they are."""
        remarks = [*self.warnings]
        if self.deleted:
            pmids = some([pmid for pmid, _ in self.deleted])
            deleted = counted(len(self.deleted), "record")
            remarks.append(f"PubMed has deleted {deleted} ({pmids}); no document is removed")
        if self.unknown_labels:
            labels = some([label for label, _ in self.unknown_labels.most_common()])
            remarks.append(
                f"annotations that give no pair are passed over ({labels}), "
                "and their documents cannot come in as complete"
            )
        return remarks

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

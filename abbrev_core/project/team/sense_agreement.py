"""How far each two curators agree on senses, where both finished the uses independently."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from abbrev_core.project import sense_votes
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.sense_votes import Sense
from abbrev_core.wording import counted, rate

COLUMNS = ("Curators, on senses", "Documents", "Uses", "Same answer", "Kappa", "Cannot tell")
_CANNOT_TELL: Sense = False, "?"


@dataclass
class SenseAgreement:
    curators: tuple[str, str]
    documents: int = 0
    # The further documents, in which one of the two had seen a colleague's senses.
    influenced: int = 0
    # The two curators' answers. A short form counts once a document.
    answers: Counter[tuple[Sense, Sense]] = field(default_factory=Counter)

    @property
    def uses(self) -> int:
        return self.answers.total()

    @property
    def observed(self) -> float | None:
        same = sum(count for (first, second), count in self.answers.items() if first == second)
        return same / self.uses if self.uses else None

    @property
    def kappa(self) -> float | None:
        """Cohen's, with each sense as a category. None where chance explains everything."""
        first, second = Counter[Sense](), Counter[Sense]()
        for (one, other), count in self.answers.items():
            first[one] += count
            second[other] += count
        alike = sum(count * second[answer] for answer, count in first.items())
        if self.observed is None or alike == self.uses**2:
            return None
        by_chance = alike / self.uses**2
        return (self.observed - by_chance) / (1 - by_chance)

    @property
    def cannot_tell(self) -> int:
        """The uses of which either said so."""
        return sum(count for both, count in self.answers.items() if _CANNOT_TELL in both)

    @property
    def caveat(self) -> str:
        if not self.influenced:
            return ""
        return (
            f"{' and '.join(self.curators)}: the figures on senses leave out "
            f"{counted(self.influenced, 'document')} in which one of them had seen a colleague's."
        )

    def row(self) -> tuple[str, ...]:
        """The cells under `COLUMNS`."""
        counts, rates = (self.documents, self.uses), (self.observed, self.kappa)
        figures = *(f"{n:,}" for n in counts), *map(rate, rates), f"{self.cannot_tell:,}"
        return " and ".join(self.curators), *figures

    def to_json(self) -> dict[str, Any]:
        return {
            "curators": list(self.curators),
            "documents": self.documents,
            "uses": self.uses,
            "same_answer": self.observed,
            "kappa": self.kappa,
            "cannot_tell": self.cannot_tell,
            "influenced_documents": self.influenced,
        }


def measure(
    entries: Iterable[Entry], influenced: Collection[tuple[int, str]]
) -> list[SenseAgreement]:
    found: dict[tuple[str, str], SenseAgreement] = {}
    for entry in entries:
        for names in combinations(sense_votes.finishers(entry.document), 2):
            agreement = found.setdefault(names, SenseAgreement(names))
            if any((entry.key, name) in influenced for name in names):
                agreement.influenced += 1
            else:
                agreement.documents += 1
                agreement.answers.update(_answers(entry, names))
    return [found[names] for names in sorted(found)]


def _answers(entry: Entry, names: tuple[str, str]) -> list[tuple[Sense, Sense]]:
    """For each short form that either has decided, at its first use."""
    by_form = defaultdict(list)
    for vote in sense_votes.votes(entry.document):
        if vote.finishers.issuperset(names):
            first, second = (vote.versions[name] for name in names)
            if not first.source == second.source == sense_votes.UNMARKED:
                both = sense_votes.answer(first), sense_votes.answer(second)
                by_form[first.text.removesuffix("s")].append(both)
    return [answers[0] for answers in by_form.values()]

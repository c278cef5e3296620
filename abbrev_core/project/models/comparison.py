"""Whether a model is better than another, and how many open suggestions it alters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from abbrev_core.evaluation.intervals import Interval, f1_difference
from abbrev_core.extraction import Model
from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import versions
from abbrev_core.project.models.details import Altered
from abbrev_core.project.models.scores import Measured
from abbrev_core.project.store import Store
from abbrev_core.records import Pair
from abbrev_core.wording import counted

_CLEAR_LOSS = 0.01
# Suggestions are compared in no more documents than this.
_MOST_DOCUMENTS = 3000


@dataclass(frozen=True)
class Comparison:
    before: float
    after: float
    documents: int
    # In F1, paired by document.
    gain: Interval

    @classmethod
    def of(cls, older: Measured | None, newer: Measured | None) -> Self | None:
        if not (older and newer):
            return None
        gain = f1_difference(older.by_document, newer.by_document)
        return cls(older.total.score.f1, newer.total.score.f1, newer.total.documents, gain)

    @property
    def clearly_worse(self) -> bool:
        return self.gain.high < 0 and self.gain.value <= -_CLEAR_LOSS

    @property
    def outcome(self) -> str:
        if self.gain.low > 0:
            return "is better than"
        return "is worse than" if self.gain.high < 0 else "shows no measurable change from"

    def __str__(self) -> str:
        low, high = 100 * self.gain.low, 100 * self.gain.high
        return (
            f"F1 went from {self.before:.1f} to {self.after:.1f} on the same {self.documents:,} "
            f"documents; the 95% interval of the change is {low:+.1f} to {high:+.1f}."
        )


def verdict(new: int, old: int, found: Comparison | None, altered: Altered | None) -> str:
    """One sentence on version `new`, which came after version `old`."""
    if found:
        opening = f"Model {new} {found.outcome} model {old}"
    else:
        opening = (
            f"There is too little unseen gold to say if model {new} is better than model {old}"
        )
    if not altered:
        return f"{opening}."
    if not (altered.open or altered.added):
        return f"{opening}; there was no open suggestion for it to alter."
    sample = f" in a sample of {altered.documents:,} documents" if altered.is_sample else ""
    added = f" and added {altered.added:,}" if altered.added else ""
    return (
        f"{opening}; it altered {altered.changed + altered.dropped:,} of "
        f"{counted(altered.open, 'open suggestion')}{added}{sample}."
    )


def count_altered(store: Store, before: Model, after: Model, progress: Progress) -> Altered:
    """How the two differ on what nobody has decided yet."""
    query = "SELECT key FROM listed WHERE status != 'complete' AND NOT excluded ORDER BY digest"
    unfinished = store.column(query)
    keys = unfinished[:_MOST_DOCUMENTS]
    engines = [versions.new_engine(store, model) for model in (before, after)]
    altered = Altered(len(keys), len(keys) < len(unfinished))
    for done, batch in enumerate(entries.batches(entries.load(store, keys, suggestions=False), 50)):
        progress("Comparing suggestions", 50 * done / len(keys))
        texts = [entry.document.text_with_breaks for entry in batch]
        found = [engine.extract_many(texts, aligned=False) for engine in engines]
        for entry, *suggested in zip(batch, *found, strict=True):
            old, new = (entries.unanswered(pairs, entry.document.pairs) for pairs in suggested)
            gone, come = _apart(old, new), _apart(new, old)
            changed = sum(any(gold.same_site(pair, other) for other in come) for pair in gone)
            altered.open += len(old)
            altered.changed += changed
            altered.dropped += len(gone) - changed
            altered.added += max(len(come) - changed, 0)
    return altered


def _apart(pairs: Iterable[Pair], others: Sequence[Pair]) -> list[Pair]:
    spans = {other.spans for other in others}
    return [pair for pair in pairs if pair.spans not in spans]

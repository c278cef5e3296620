"""How good a model is on a project's gold, and whether it is clearly worse than another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Literal

from abbrev_core.evaluation import Evaluation, Mistake, Score, cross_validate, evaluate
from abbrev_core.extraction import Model
from abbrev_core.extraction.training.retrain import is_decided
from abbrev_core.extraction.training.rules import gold_pairs
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold
from abbrev_core.project.documents import entries
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

# With fewer gold pairs than this, one error moves a score by five points.
FEWEST_PAIRS = 20
# More documents than this slow the measuring, and hardly sharpen it.
_MOST_DOCUMENTS = 2000
_FOLDS = 3
_CLEAR_LOSS = 1.0

Method = Literal["test set", "cross-validated", "unseen gold", "lower bound"]


@dataclass(frozen=True)
class Measured:
    method: Method
    evaluation: Evaluation


@dataclass(frozen=True)
class Comparison:
    """Two models' F1 on the same documents, to which neither was fitted."""

    before: float
    after: float
    documents: int
    # Mistakes that only the newer model makes, and that only the older one does.
    broken: int
    mended: int

    @property
    def clearly_worse(self) -> bool:
        """Worse by a point of F1, and by more than chance explains in a sign test."""
        beyond_chance = self.broken - self.mended > 2 * sqrt(self.broken + self.mended)
        return beyond_chance and self.before - self.after >= _CLEAR_LOSS

    def __str__(self) -> str:
        return (
            f"F1 went from {self.before:.1f} to {self.after:.1f} on {self.documents:,} abstracts "
            f"that neither model had seen (errors mended: {self.mended:,}; new: {self.broken:,})."
        )


def gold_documents(store: Store) -> list[Document]:
    """The reserved test set if it is large enough, and otherwise the other complete documents."""

    def read(condition: str) -> list[Document]:
        usable = f"status = 'complete' AND NOT excluded AND NOT disputed AND {condition}"
        keys = _even_sample(entries.listed_keys(store, usable))
        return [
            gold.settle(e.document).document for e in entries.load(store, keys, suggestions=False)
        ]

    reserved = read("reserved")
    return reserved if _is_enough(reserved) else read("NOT reserved")


def measure(
    model: Model, complete: Sequence[Document], progress: Progress = silent
) -> Measured | None:
    """The score on what the model has not seen, or None if that is too little to measure."""
    if not _is_enough(_unseen(complete, model)):
        return None
    method: Method = "test set" if complete[0].reserved else "unseen gold"
    return Measured(method, _slim(evaluate(model, complete, progress)))


def measure_training(
    model: Model,
    base: Model,
    corpus: Sequence[Document],
    complete: Sequence[Document],
    progress: Progress = silent,
) -> Measured | None:
    """The score of a model that has just been trained from `base` on `corpus`."""
    if not _is_enough(complete) or complete[0].reserved:
        return measure(model, complete, progress)
    method: Method = "cross-validated"
    if not _is_enough(_unseen(complete, base)):
        # The base has seen this very gold, so it takes part without what it learned from labels.
        base, method = base.unsupervised(), "lower bound"
    partly_read = _even_sample([d for d in corpus if d.status != "complete" and is_decided(d)])
    folded = cross_validate(base, [*_unseen(complete, base), *partly_read], _FOLDS, progress)
    return Measured(method, _slim(folded))


def compare(
    older: Model, newer: Measured | None, complete: Sequence[Document], *also_unseen_by: Model
) -> Comparison | None:
    """`newer` was measured on those of `complete` that `also_unseen_by` were not fitted to."""
    shared = _unseen(complete, older, *also_unseen_by)
    if not newer or newer.method == "lower bound" or not _is_enough(shared):
        return None
    before, ids = evaluate(older, shared), {document.id for document in shared}
    old = set(map(_identity, before.mistakes))
    new = {_identity(m) for m in newer.evaluation.mistakes if m.document_id in ids}
    missed = sum(kind == "missed" for kind, *_ in new)
    after = Score(before.score.gold - missed, len(new) - missed, missed)
    return Comparison(before.score.f1, after.f1, len(shared), len(new - old), len(old - new))


def _identity(mistake: Mistake) -> tuple[str, ...]:
    return mistake.kind, mistake.document_id, *mistake.pair.forms


def _unseen(complete: Sequence[Document], *models: Model) -> list[Document]:
    return [d for d in complete if not any(model.was_fitted_to(d.text) for model in models)]


def _is_enough(complete: Sequence[Document]) -> bool:
    return sum(len({pair.forms for pair in gold_pairs(d)}) for d in complete) >= FEWEST_PAIRS


def _even_sample(items: list[entries.Item]) -> list[entries.Item]:
    return items[:: 1 + len(items) // (_MOST_DOCUMENTS + 1)]


def _slim(evaluation: Evaluation) -> Evaluation:
    """Without alignments and curators, which a list of errors does not need."""
    mistakes = (
        replace(mistake, pair=replace(mistake.pair, alignment=(), curator=None))
        for mistake in evaluation.mistakes
    )
    return replace(evaluation, mistakes=tuple(mistakes))

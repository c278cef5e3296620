"""Scoring on a test set, and by cross-validation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from abbrev_core.errors import AbbrevError
from abbrev_core.evaluation.scores import Evaluation, compare
from abbrev_core.extraction import Engine, Model, train
from abbrev_core.extraction.model import text_key
from abbrev_core.extraction.ranking.ranker import document_batches
from abbrev_core.extraction.training.pretrain import fit_to_gold
from abbrev_core.extraction.training.retrain import is_decided, within
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document


def evaluate(
    model: Model, documents: Iterable[Document], progress: Progress = silent
) -> Evaluation:
    """The model's score on those complete documents that it was not fitted to."""
    complete = [document for document in documents if document.status == "complete"]
    unseen = [document for document in complete if not model.was_fitted_to(document.text)]
    engine, parts = Engine(model), list[Evaluation]()
    for batch in document_batches(unseen):
        progress("Scoring", len(parts) / len(unseen))
        parts += map(compare, batch, engine.extract_many(document.text for document in batch))
    return replace(Evaluation.total(parts), seen=len(complete) - len(unseen))


def cross_validate(
    base: Model, documents: Iterable[Document], folds: int = 5, progress: Progress = silent
) -> Evaluation:
    """What training from `base` scores on complete documents, each held out in its turn."""
    models = held_out_models(base, documents, folds, progress)
    return Evaluation.total(evaluate(model, held_out) for model, held_out in models)


def held_out_models(
    base: Model, documents: Iterable[Document], folds: int = 5, progress: Progress = silent
) -> Iterator[tuple[Model, list[Document]]]:
    """For each fold, a model trained on the other folds, and the fold's complete documents.

    Where `base` was itself fitted to most of the documents, all that it learned from labels is
    dropped and fitted anew in each fold. Documents without decisions, and reserved ones, are
    left out.
    """
    decided = [document for document in documents if is_decided(document) and not document.reserved]
    complete = [document for document in decided if document.status == "complete"]
    fold_by_text_key = _deal({text_key(document.text) for document in complete}, folds)
    fold_of = [fold_by_text_key.get(text_key(document.text)) for document in decided]
    is_tainted = 2 * sum(base.was_fitted_to(document.text) for document in complete) > len(complete)
    for fold in range(folds):
        rest = [document for document, own in zip(decided, fold_of, strict=True) if own != fold]
        held_out = [document for document, own in zip(decided, fold_of, strict=True) if own == fold]
        if held_out:
            share = within(
                progress, fold / folds, (fold + 1) / folds, f"Fold {fold + 1} of {folds}"
            )
            model = (
                fit_to_gold(base.unsupervised(), rest, share)
                if is_tainted
                else train(base, rest, share)
            )
            yield model, held_out


def not_fitted_to(
    held_out: Iterable[Document], gold: Sequence[Document], progress: Progress = silent
) -> Model:
    """A model made as the default one is, from those `gold` documents that are not held out."""
    excluded = {text_key(document.text) for document in held_out}
    rest = [document for document in gold if text_key(document.text) not in excluded]
    return fit_to_gold(Model.shipped().unsupervised(), rest, progress)


def _deal(text_keys: set[int], folds: int) -> dict[int, int]:
    """Even folds that depend on the texts alone, so that copies of a text share one."""
    if folds < 2:
        raise AbbrevError("cross-validation needs at least 2 folds")
    return {text: position % folds for position, text in enumerate(sorted(text_keys))}

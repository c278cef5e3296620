"""Scoring on a test set, and by cross-validation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from abbrev_core.errors import AbbrevError
from abbrev_core.evaluation.scores import Evaluation, compare
from abbrev_core.extraction import Model, train
from abbrev_core.extraction.training.examples import is_decided
from abbrev_core.extraction.training.refit import forgetting
from abbrev_core.extraction.training.retrain import suggest, within
from abbrev_core.hashes import text_key
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document, Pair
from abbrev_core.twins.finder import papers_of
from abbrev_core.twins.likeness import paper_keys

# Each fold costs a training, and holding out fewer texts than this hardly helps the model.
_MOST_FOLDS, _SMALLEST_FOLD = 5, 300


def evaluate(
    model: Model, documents: Iterable[Document], progress: Progress = silent
) -> Evaluation:
    """The model's score on those complete documents whose papers it was not trained on."""
    complete = [document for document in documents if document.status == "complete"]
    unseen = [d for d in complete if not model.was_trained_on(d.text, d.meta)]
    parts = map(compare, unseen, suggest(model, unseen, within(progress, 0, 1, "Scoring")))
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

    If the fold holds some of the shipped gold, the base's ranker is first trained anew without
    it. Twins share a fold. Documents without decisions, and the test set's papers, are left out.
    """
    documents = [document for document in documents if is_decided(document) or document.reserved]
    numbered = list(zip(documents, papers_of(documents), strict=True))
    tested = {paper for document, paper in numbered if document.reserved}
    numbered = [(document, paper) for document, paper in numbered if paper not in tested]
    fold_by_paper = _deal({paper for d, paper in numbered if d.status == "complete"}, folds)
    for fold in range(folds):
        rest = [document for document, paper in numbered if fold_by_paper.get(paper) != fold]
        held_out = [document for document, paper in numbered if fold_by_paper.get(paper) == fold]
        if held_out:
            name = f"Fold {fold + 1} of {folds}"
            share = within(progress, fold / folds, (fold + 1) / folds, name)
            unseeing = forgetting(base, set[int]().union(*map(paper_keys, held_out)))
            yield train(unseeing, rest, share), held_out


def unseen_suggestions(
    model: Model, documents: Sequence[Document], progress: Progress = silent
) -> dict[int, list[Pair]]:
    """By text key, for texts of the shipped gold: the pairs of a ranker trained anew without each.

    What the model has learnt from curators cannot be taken out, so those texts are left out.
    """
    by_text = {text_key(d.text): d for d in documents if not model.learnt_from(d.text, d.meta)}
    folds = min(_MOST_FOLDS, 1 + len(by_text) // _SMALLEST_FOLD)
    found: dict[int, list[Pair]] = {}
    for fold in range(folds):
        texts = sorted(by_text)[fold::folds]
        share = within(progress, fold / folds, (fold + 1) / folds, "Training without the gold")
        keys = set[int]().union(*(paper_keys(by_text[text]) for text in texts))
        unseeing = forgetting(model, keys, share)
        texts = [text for text in texts if text not in unseeing.trained_texts]
        found |= zip(texts, suggest(unseeing, [by_text[t] for t in texts], share), strict=True)
    return found


def not_trained_on(
    held_out: Iterable[Document], gold: Sequence[Document] = (), progress: Progress = silent
) -> Model:
    """The default model as it would be had these documents not been among its gold."""
    return forgetting(Model.shipped(), set[int]().union(*map(paper_keys, held_out)), progress)


def _deal(papers: set[int], folds: int) -> dict[int, int]:
    """Even folds that depend on the texts alone."""
    if folds < 2:
        raise AbbrevError("cross-validation needs at least 2 folds")
    return {paper: position % folds for position, paper in enumerate(sorted(papers))}

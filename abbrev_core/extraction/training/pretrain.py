"""How the shipped models are made."""

from collections.abc import Sequence
from dataclasses import replace

from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model import Model, text_key
from abbrev_core.extraction.ranking.ranker import Ranker
from abbrev_core.extraction.training import em
from abbrev_core.extraction.training.examples import examples
from abbrev_core.extraction.training.lexicon import mine
from abbrev_core.extraction.training.ranker import fit_network
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document

# Which candidates are valid depends on the parameters, so they are chosen again after EM.
_ROUNDS = 2


def fit_to_text(name: str, texts: Sequence[str], progress: Progress = silent) -> Model:
    """A model that has seen no labels."""
    untrained = Counts.untrained(name == "default")
    model = Model(name, untrained)
    for _ in range(_ROUNDS):
        candidates = em.valid_candidates(model, texts, progress)
        fit = em.maximise(model, untrained, candidates, progress=progress)
        model = replace(model, counts=fit.counts.with_rare_operations())
    return replace(model, lexicon=mine(model, texts)) if model.extended else model


def fit_to_gold(model: Model, documents: Sequence[Document], progress: Progress = silent) -> Model:
    """The model with a ranker fitted from nothing to these documents."""
    found = examples(Ranker(model), documents, model.rules)
    return replace(
        model,
        network=fit_network(found, progress) if found.right.any() else None,
        fitted=frozenset(text_key(document.text) for document in documents),
    )

"""Training a new model from what a project holds."""

import random
from dataclasses import dataclass
from typing import TYPE_CHECKING

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold
from abbrev_core.project.documents import entries as documents
from abbrev_core.project.models import versions
from abbrev_core.project.storage.store import Store
from abbrev_core.records import GOLD_STATUSES, Document

if TYPE_CHECKING:
    from abbrev_core.project.models.details import Details

# More unread text than this slows training and no longer moves the parameters.
MAX_UNREAD = 5000


@dataclass(frozen=True)
class Retrained:
    version: int
    details: "Details"
    # False where the model is clearly worse than the active one, which then stays.
    activated: bool

    def __str__(self) -> str:
        details = self.details
        score = (
            f"F1 is {details.measured.evaluation.score.f1:.1f} ({details.measured.method})."
            if details.measured
            else "There is too little gold to measure it."
        )
        return f"Model {self.version} was trained on {details.training_size}. {score}"


def training_documents(store: Store) -> list[Document]:
    """Every undisputed decision, and a fixed sample of the unread text. No test document."""
    usable = "NOT reserved AND NOT excluded AND status"
    unread = documents.listed_keys(store, f"{usable} = 'new'")
    keys = documents.listed_keys(store, f"{usable} != 'new'")
    keys += random.Random(0).sample(unread, min(len(unread), MAX_UNREAD))
    entries = documents.load(store, sorted(keys), suggestions=False)
    return [gold.settle(entry.document).document for entry in entries]


def retrain(store: Store, progress: Progress = silent, *, even_if_worse: bool = False) -> Retrained:
    """Add a model, and make it active unless it is clearly worse. Suggestions are then stale."""
    from abbrev_core.extraction import train
    from abbrev_core.extraction.training.retrain import within
    from abbrev_core.project import glossary
    from abbrev_core.project.models import details as model_details
    from abbrev_core.project.models import scores

    progress("Reading decisions", None)
    with store.snapshot():
        revision = store.value("SELECT max(key) FROM revisions") or 0
        corpus, complete = training_documents(store), scores.gold_documents(store)
        active, start = versions.active_version(store), model_details.starting_point(store)
        base, previous = versions.load(store, start), versions.load(store, active)
    if not corpus:
        raise AbbrevError(f"{store.path}: holds no abstracts to train on")
    model = train(base, corpus, within(progress, 0, 0.4))
    measuring = within(progress, 0.4, 0.95, "Measuring the new model")
    measured = scores.measure_training(model, base, corpus, complete, measuring)
    comparison = scores.compare(previous, measured, complete, base)
    statuses = [pair.status for document in corpus for pair in document.pairs]
    details = model_details.Details(
        documents=len(corpus),
        pairs=sum(status in GOLD_STATUSES for status in statuses),
        rejections=statuses.count("rejected"),
        revision=revision,
        base=versions.uid(store, start),
        previous=versions.uid(store, active),
        measured=measured,
        comparison=comparison,
    )
    stored = details.as_stored() | glossary.identifier_details(corpus)
    activated = even_if_worse or not (comparison and comparison.clearly_worse)
    progress("Saving the model", None)
    with store.writing():
        version = versions.add(store, model, stored)
        if activated:
            versions.activate(store, version)
    return Retrained(version, details, activated)

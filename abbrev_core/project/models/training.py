"""Training a model from what a project holds. Nothing here writes to the project."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.acronyms.finder import train_identifier
from abbrev_core.extraction import Model
from abbrev_core.extraction.training.retrain import Training, within
from abbrev_core.hashes import text_key
from abbrev_core.progress import Progress, silent
from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import entries, events, papers
from abbrev_core.project.models import choices, details, independence, scores, versions
from abbrev_core.project.models.comparison import Comparison, count_altered
from abbrev_core.project.models.details import Details
from abbrev_core.project.models.scores import Contender, Measured
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Document

# More unread text than this slows training and no longer moves the parameters.
MAX_UNREAD = 3000


@dataclass(frozen=True)
class NewModel:
    """A model that is ready to be saved, and how it compares with the active one."""

    model: Model
    stored: versions.Portable
    details: Details
    measured: Measured | None
    comparison: Comparison | None

    @property
    def clearly_worse(self) -> bool:
        return bool(self.comparison and self.comparison.clearly_worse)


def training_documents(store: Store, progress: Progress = silent) -> list[Document]:
    """Every undisputed decision, and a fixed sample of the unread text. No test paper."""
    usable = f"NOT {papers.OF_A_TEST_PAPER} AND NOT excluded AND status"
    unread = entries.listed_keys(store, f"{usable} = 'new'")
    keys = entries.listed_keys(store, f"{usable} != 'new'")
    keys += random.Random(0).sample(unread, min(len(unread), MAX_UNREAD))
    return scores.settled(store, sorted(keys), progress)


def train(store: Store, progress: Progress = silent) -> NewModel:
    progress("Reading decisions", None)
    with store.snapshot():
        revision = events.last_key(store)
        corpus = training_documents(store, within(progress, 0, 0.1))
        complete, wanted = scores.gold_documents(store), scores.worth_holding_out(store)
        active, start = versions.active_version(store), details.starting_point(store)
        base, chosen = versions.load(store, start), choices.in_force(store)
        is_spoilt = bool(independence.learnt_of(store, queues.test_set(store)))
        previous, in_use = Contender.stored(store, active), versions.load(store, active)
        origin = Details(
            revision=revision,
            base=versions.uid(store, start),
            previous=versions.uid(store, active),
            curators=details.of(store, versions.find(store, start)).curators,
        )
    if not corpus:
        raise AbbrevError(f"{store.path}: holds no documents to train on")
    training = Training(base, corpus, within(progress, 0.1, 0.85), chosen)
    held_out = training.held_out(wanted)
    altered = count_altered(store, in_use, training.model, within(progress, 0.85, 0.9))
    described = replace(
        _described(origin, training, corpus),
        proposed_bans=training.proposed_bans(),
        altered=altered,
    )
    stored = replace(_portable(training, described, corpus), held_out=scores.stored_value(held_out))
    rivals = [Contender(training.model, held_out), previous]
    new, old = scores.measure(
        store, rivals, complete, within(progress, 0.9, 1, "Measuring the new model")
    )
    # A model that has learnt from the test set gives way, however the new one scores.
    comparison = None if is_spoilt else Comparison.of(old, new)
    return NewModel(training.model, stored, described, new, comparison)


def model_without(
    store: Store, keys: Collection[int], progress: Progress = silent
) -> versions.Portable:
    """The active model, or one trained afresh if it has learnt from any of these documents."""
    with store.snapshot():
        barred = {text_key(each.text) for each in entries.bare_documents(store, [*keys]).values()}
        if barred.isdisjoint(versions.load(store).curated_texts):
            return versions.portable(store)
        start = details.starting_point(store)
        if not barred.isdisjoint(versions.load(store, start).curated_texts):
            start = versions.SHIPPED
        base, chosen = versions.load(store, start), choices.in_force(store)
        origin = Details(curators=details.of(store, versions.find(store, start)).curators)
        corpus = training_documents(store, within(progress, 0, 0.1))
    corpus = [document for document in corpus if text_key(document.text) not in barred]
    training = Training(base, corpus, within(progress, 0.1, 1), chosen)
    return _portable(training, _described(origin, training, corpus), corpus)


def _described(origin: Details, training: Training, corpus: Sequence[Document]) -> Details:
    statuses = [pair.status for document in corpus for pair in document.pairs]
    names = {pair.curator for document in corpus for pair in document.pairs}
    names |= {mention.curator for document in corpus for mention in document.mentions}
    names |= {review.curator for document in corpus for review in document.reviews}
    return replace(
        origin,
        documents=len(corpus),
        pairs=sum(status in GOLD_STATUSES for status in statuses),
        rejections=statuses.count("rejected"),
        curators=tuple(sorted({*origin.curators, *filter(None, names)})),
        weight=training.weight,
        folds_by_paper=True,
    )


def _portable(
    training: Training, described: Details, corpus: Sequence[Document]
) -> versions.Portable:
    identifier = {"identifier": train_identifier(corpus).to_json()}
    return versions.Portable(training.model.to_bytes(), described.as_stored() | identifier)

"""Retraining: a shipped model as the prior, and a project's text and decisions as the evidence."""

from collections.abc import Iterable
from dataclasses import replace

from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model, text_key
from abbrev_core.extraction.ranking.ranker import Ranker, in_batches
from abbrev_core.extraction.rules import Rules
from abbrev_core.extraction.training import em, rules
from abbrev_core.extraction.training.examples import examples
from abbrev_core.extraction.training.ranker import fit_adjustment
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document, Pair

# The prior weighs as much as this many pairs of a project's. The ranker was fitted to its costs:
# at a tenth of this, 500 gold abstracts move them so far that F1 falls by a point.
_PRIOR_PAIRS = 20_000
_EM_ITERATIONS = 4
# How firmly the ranker is held to a network fitted to gold, and to the paper's rule.
_PULL_TO_NETWORK = 200.0
_PULL_TO_RULE = 3.0


def train(base: Model, documents: Iterable[Document], progress: Progress = silent) -> Model:
    """Learn from undisputed decisions. Only a complete document says what it does not define."""
    usable = [document for document in documents if not document.reserved]
    decided = [document for document in usable if is_decided(document)]
    gold = [pair for document in decided for pair in rules.gold_pairs(document)]
    lessons = Rules(
        banned_kinds=rules.unwanted_kinds(
            decided, _suggest(base, decided, within(progress, 0, 0.15))
        ),
        substitutions=rules.substitutions(pair.forms for pair in gold),
    )
    model = replace(base, rules=lessons)

    # What a complete document defines is known, so guesses about it would add only errors.
    unread = [document.text for document in usable if document.status != "complete"]
    unlabelled = em.valid_candidates(model, unread, within(progress, 0.15, 0.4))
    prior = base.counts * min(1.0, _PRIOR_PAIRS / base.counts.alignments)
    gold_forms = [(pair.short_form, pair.long_form) for pair in gold]
    fit = em.maximise(
        model, prior, unlabelled, gold_forms, _EM_ITERATIONS, within(progress, 0.4, 0.55)
    )
    model = replace(model, counts=fit.counts.with_rare_operations())

    pull = _PULL_TO_NETWORK if base.network else _PULL_TO_RULE
    adjustment = fit_adjustment(examples(Ranker(model), decided, lessons), {}, pull)
    model = replace(model, adjustment=adjustment)

    suggestions = _suggest(model, decided, within(progress, 0.85, 1))
    return replace(
        model,
        rules=rules.with_pairs(lessons, decided, suggestions),
        fitted=base.fitted | {text_key(document.text) for document in decided},
    )


def is_decided(document: Document) -> bool:
    return document.status == "complete" or any(p.status != "suggested" for p in document.pairs)


def within(progress: Progress, start: float, end: float, name: str = "") -> Progress:
    """Report a part of the work as this stretch of the whole."""
    return lambda stage, share: progress(name or stage, start + (end - start) * (share or 0))


def _suggest(model: Model, documents: list[Document], progress: Progress) -> list[list[Pair]]:
    engine, found = Engine(model), list[list[Pair]]()
    for batch in in_batches(document.text for document in documents):
        progress("Comparing with decisions", len(found) / len(documents))
        found += engine.extract_many(batch)
    return found

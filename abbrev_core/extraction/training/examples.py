"""Decisions as examples for the ranker: each site's readings, and which of them are right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from abbrev_core.extraction.model import text_key
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.network import probabilities, site_starts
from abbrev_core.extraction.ranking.ranker import Ranker, Ranking, document_batches
from abbrev_core.extraction.rules import Rules
from abbrev_core.progress import Progress, silent
from abbrev_core.records import GOLD_STATUSES, SUGGESTED_ABOVE, Document, Pair, Span, fold, overlap

Reading = tuple[Span, tuple[Span, ...]]
# Which of a site's readings are right, and whether "no pair" is.
Answer = tuple[list[bool], bool]

_NO_RULES = Rules()
# With no success beside them, all errors of one sort together weigh as much as so many sites.
_LONE_REJECTIONS = 2
_LONE_CORRECTIONS = 5
_FIRST_CORRECTIONS = 40
_MOST_EMPHASIS = 8
_DISMISSALS_FOR_ONE = 10


def gold_pairs(document: Document) -> list[Pair]:
    return [pair for pair in document.pairs if pair.status in GOLD_STATUSES]


def as_judged(document: Document) -> Document:
    """Without what a sample accepted. The rest is then no full account of the document."""
    pairs = tuple(pair for pair in document.pairs if not pair.by_sample)
    if len(pairs) == len(document.pairs):
        return document
    return replace(document, pairs=pairs, status="started", reviews=())


def is_decided(document: Document) -> bool:
    return document.status == "complete" or any(p.status != "suggested" for p in document.pairs)


def is_thorough(document: Document) -> bool:
    """Whether its decisions take in the model's successes as well as its errors."""
    return document.status == "complete" or any(review.screened for review in document.reviews)


def is_dismissed_miss(rejected: Pair) -> bool:
    """Whether the model doubted it too, as it does every likely miss."""
    return rejected.confidence is not None and rejected.confidence <= 0.5


def collect(
    ranker: Ranker,
    documents: Sequence[Document],
    rules: Rules = _NO_RULES,
    progress: Progress = silent,
    *,
    thinning: int = 0,
) -> Examples:
    """The sites that curators have settled, but for those of a kind that `rules` ban.

    With `thinning`, negligible readings are left out, and all but one in so many easy sites.
    """
    parts, done = [], 0
    for batch in document_batches(documents):
        progress("Reading decisions", done / len(documents))
        done += len(batch)
        keys = np.array([text_key(document.text) for document in batch], np.int64)
        is_partial = np.array([document.status != "complete" for document in batch])
        labellers = [_Labeller(document, rules) for document in batch]
        for ranking in ranker.rank(ranker.batch([d.text_with_breaks for d in batch])):
            right, none_right, is_settled = _labels(ranking, labellers)
            if is_settled.any():
                starts = site_starts(ranking.sites)
                found = Examples(
                    ranker.features.of(ranking.readings).astype(np.float16),
                    ranking.logits.astype(np.float16),
                    right,
                    np.diff(starts, append=len(right)),
                    none_right,
                    keys[ranking.texts[starts]],
                    np.ones(len(starts), np.float32),
                    is_partial[ranking.texts[starts]],
                ).at(is_settled)
                parts.append(found.pruned().thinned(thinning) if thinning else found)
    return Examples.joined(parts)


def balanced(examples: Examples) -> Examples:
    """Weigh down the sites of unread documents if curators decided them only where the model erred.

    Someone who only rejects, or only adds, shows the model's errors and none of its successes.
    Taken at face value, that would say that it is always wrong.
    """
    if not len(examples):
        return examples
    is_partial = examples.partial
    chances = probabilities(examples.logits.astype(float), examples.starts)
    taken = chances > SUGGESTED_ABOVE
    suggested = np.logical_or.reduceat(taken, examples.starts)
    confirmed = np.logical_or.reduceat(taken & examples.right, examples.starts)
    refused = examples.none_right
    corrected = suggested & ~refused & ~confirmed
    factors = np.ones(len(examples))
    for errors, successes, allowance in (
        (suggested & refused, confirmed, _LONE_REJECTIONS),
        (corrected, confirmed, _LONE_CORRECTIONS),
        (~suggested & ~refused, ~suggested & refused, _LONE_CORRECTIONS),
    ):
        count, borne = (is_partial & errors).sum(), (is_partial & successes).sum()
        factors[is_partial & errors] = min(1, (borne + allowance) / max(count, 1))
    # Most likely misses are rightly dismissed, so one that was kept makes up for many.
    dismissed, kept = (is_partial & ~suggested & side for side in (refused, ~refused))
    factors[dismissed] = min(1, _DISMISSALS_FOR_ONE * (kept.sum() + 1) / max(dismissed.sum(), 1))
    # The first corrections of an edge count for more, so that a convention soon shows.
    if (emphasis := min(_MOST_EMPHASIS, _FIRST_CORRECTIONS / max(corrected.sum(), 1))) > 1:
        factors[corrected] = emphasis
    return examples.weighted(factors)


def _labels(ranking: Ranking, labellers: Sequence["_Labeller"]) -> Iterator[np.ndarray]:
    size = len(ranking.sites)
    readings, starts = ranking.spans(np.arange(size)), site_starts(ranking.sites)
    right, none_right, is_settled = (np.zeros(n, bool) for n in (size, len(starts), len(starts)))
    bounds = zip(starts.tolist(), [*starts[1:].tolist(), size], strict=True)
    for site, (start, end) in enumerate(bounds):
        labeller = labellers[ranking.texts[start]]
        if answer := labeller.answer(readings[start:end], ranking.logits[start:end]):
            (right[start:end], none_right[site]), is_settled[site] = answer, True
    return iter((right, none_right, is_settled))


class _Labeller:
    """What one document's decisions say of its sites."""

    def __init__(self, document: Document, rules: Rules) -> None:
        self._text, self._rules = document.text, rules
        self._is_complete = document.status == "complete"
        self._gold = gold_pairs(document)
        self._rejected = [pair for pair in document.pairs if pair.status == "rejected"]
        self._long_forms: dict[str, set[str]] = defaultdict(set)
        for pair in self._gold:
            self._long_forms[pair.short_form].add(pair.forms[1])

    def answer(self, readings: Sequence[Reading], logits: np.ndarray) -> Answer | None:
        text = self._text
        if self._rules.banned_kinds and self._rules.ban(
            Pair.at(text, *readings[int(logits.argmax())])
        ):
            return None
        shorts = {short: self._long_forms.get(text[slice(*short)]) for short, _ in readings}
        # Gold is matched by its forms, because a repeated definition need not be marked twice.
        right = [
            bool(wanted := shorts[short])
            and fold(" ".join([text[start:end] for start, end in long])) in (wanted or ())
            for short, long in readings
        ]
        if self._is_complete or any(overlap(p.short_span, s) for p in self._gold for s in shorts):
            return right, not any(right)
        rejected = {
            (p.short_span, p.long_spans): p for p in self._rejected if p.short_span in shorts
        }
        if rejected.keys().isdisjoint(readings) or any(right):
            return None
        if any(map(is_dismissed_miss, rejected.values())):
            return right, True
        # Rejecting a suggestion rules out that reading alone: another edge may be right.
        return [reading not in rejected for reading in readings], True

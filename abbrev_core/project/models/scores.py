"""Scoring versions of the model on the same gold, which none of them has seen.

A version is run on the papers that it was not trained on. For the others, it keeps what was
suggested when they were held out in its cross-validation.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from abbrev_core.evaluation import Evaluation, Score, compare
from abbrev_core.evaluation.intervals import Interval, f1_interval
from abbrev_core.extraction import Model
from abbrev_core.extraction.training.examples import as_judged, gold_pairs
from abbrev_core.extraction.training.retrain import suggest
from abbrev_core.hashes import text_key
from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries, papers
from abbrev_core.project.models import versions
from abbrev_core.project.storage.values import read_stored
from abbrev_core.project.store import Store
from abbrev_core.records import Document, Pair, Span
from abbrev_core.twins.likeness import paper_keys

# With fewer gold pairs than this, one error moves a score by five points.
FEWEST_PAIRS = 20
# More documents than this slow the measuring, and hardly sharpen it.
_MOST_DOCUMENTS = 2000
# The share of a test set that a model may have learnt from, and still be scored on the rest.
_MOST_LEARNT = 0.05
_USABLE = "NOT excluded AND NOT disputed"

HeldOut = Mapping[int, list[Pair]]
_StoredHeldOut = dict[int, list[tuple[str, str, Span, tuple[Span, ...], float | None]]]


@dataclass(frozen=True)
class Measured:
    """A version's result on the documents."""

    total: Evaluation
    by_document: Sequence[Score]

    @cached_property
    def f1(self) -> Interval:
        return f1_interval(self.by_document)

    @property
    def interval(self) -> tuple[float, float]:
        """That of F1, in percent."""
        return 100 * self.f1.low, 100 * self.f1.high

    def __str__(self) -> str:
        return "{:.1f} (95% interval {:.1f} to {:.1f})".format(self.total.score.f1, *self.interval)


class Contender:
    """A model or a version to be scored. It remembers its suggestions."""

    def __init__(self, model: Model | int, held_out: HeldOut) -> None:
        self._model = model
        # None for a text that it has seen and that was not held out.
        self._suggested: dict[int, list[Pair] | None] = dict(held_out)
        # Of those, the texts on whose papers it has seen curators' decisions.
        self._learnt: set[int] = set()

    @classmethod
    def stored(cls, store: Store, version: int) -> "Contender":
        value = store.value("SELECT held_out FROM models WHERE version = ?", version) or "{}"
        rows = read_stored(value, _StoredHeldOut, "a model's cross-validation").items()
        is_fair = versions.find(store, version).details.get("folds_by_paper")
        doubtful = set() if is_fair else papers.text_keys_of_twins(store)
        return cls(
            version,
            {
                key: [Pair(p[0], p[1], p[2], p[3], confidence=p[4]) for p in own]
                for key, own in rows
                if key not in doubtful
            },
        )

    def has_learnt_much_of(self, text_keys: Collection[int]) -> bool:
        """Curators decide where there are pairs, so what it has not seen is no fair sample."""
        return len(self._learnt.intersection(text_keys)) > _MOST_LEARNT * len(text_keys)

    def suggestions(
        self, store: Store, documents: Mapping[int, Document], progress: Progress
    ) -> HeldOut:
        """By text key, for those of the documents on which it can be scored fairly."""
        if new := [key for key in documents if key not in self._suggested]:
            model = (
                versions.load(store, self._model) if isinstance(self._model, int) else self._model
            )
            seen = papers.text_keys_with_twins(store, model.trained_texts)
            unseen = [k for k in new if k not in seen and seen.isdisjoint(paper_keys(documents[k]))]
            learnt = papers.text_keys_with_twins(store, model.curated_texts)
            self._learnt |= learnt.intersection(new)
            found = suggest(model, [documents[key] for key in unseen], progress) if unseen else []
            self._suggested |= dict.fromkeys(new) | dict(zip(unseen, found, strict=True))
        return {key: own for key in documents if (own := self._suggested[key]) is not None}


def stored_value(held_out: HeldOut) -> str:
    def row(pair: Pair) -> tuple[object, ...]:
        return pair.short_form, pair.long_form, pair.short_span, pair.long_spans, pair.confidence

    return as_json({key: [*map(row, pairs)] for key, pairs in held_out.items()})


def measure(
    store: Store,
    candidates: Sequence[Contender],
    complete: Sequence[Document],
    progress: Progress = silent,
) -> list[Measured | None]:
    """Each one's result on the same documents. One that has seen most of them gets no score."""
    documents = {text_key(document.text): document for document in complete}
    if not is_enough(complete):
        return [None] * len(candidates)
    scored: dict[int, HeldOut] = {}
    for number, candidate in enumerate(candidates):
        found = candidate.suggestions(store, documents, progress)
        if complete[0].reserved and candidate.has_learnt_much_of(documents):
            continue
        shared = {key: documents[key] for key in found}
        if is_enough([*shared.values()]) and (not scored or 2 * len(shared) >= len(documents)):
            scored[number], documents = found, shared

    def result(found: HeldOut) -> Measured:
        parts = tuple(compare(document, found[key]) for key, document in documents.items())
        return Measured(Evaluation.total(parts), [part.score for part in parts])

    return [result(scored[n]) if n in scored else None for n in range(len(candidates))]


def gold_documents(store: Store) -> list[Document]:
    """The reserved test set if it is large enough, and otherwise the other complete documents."""
    reserved = _sample(store, "status = 'complete' AND reserved")
    return (
        reserved if is_enough(reserved) else _sample(store, "status = 'complete' AND NOT reserved")
    )


def worth_holding_out(store: Store) -> set[int]:
    """The text keys of the documents that are scored now, or may be once they are complete."""
    query = f"SELECT text FROM texts WHERE document IN ({_sampling('status = ? AND NOT reserved')})"
    return {text_key(t) for status in ("complete", "started") for t in store.column(query, status)}


def _sampling(condition: str) -> str:
    # By the hash of the text, so that a growing project's sample lies within its earlier ones.
    chosen = f"{_USABLE} AND {condition}"
    return f"SELECT key FROM listed WHERE {chosen} ORDER BY digest LIMIT {_MOST_DOCUMENTS}"


def _sample(store: Store, condition: str) -> list[Document]:
    """One text of each paper, since a second would narrow the interval and tell nothing new."""
    twins, keys = papers.of_twins(store), sorted(store.column(_sampling(condition)), reverse=True)
    found = settled(store, sorted({twins.get(key, key): key for key in keys}.values()))
    return [document for document in found if document.status == "complete"]


def settled(store: Store, keys: Sequence[int], progress: Progress = silent) -> list[Document]:
    """The documents with their undisputed decisions, less what takes memory and does not train."""
    found: list[Document] = []
    for entry in entries.load(store, keys, suggestions=False):
        progress("Reading decisions", len(found) / len(keys))
        document = as_judged(gold.settle(entry.document).document)
        pairs = tuple(replace(pair, alignment=()) for pair in document.pairs)
        cited = {name: document.meta[name] for name in ("pmid", "doi") if name in document.meta}
        found.append(replace(document, pairs=pairs, meta=cited, adjudications=()))
    return found


def is_enough(complete: Sequence[Document]) -> bool:
    return sum(len({pair.forms for pair in gold_pairs(d)}) for d in complete) >= FEWEST_PAIRS

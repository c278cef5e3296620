"""What the Model page shows of each version: its score, its errors, and what it learnt."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.evaluation import Mistake
from abbrev_core.extraction import Model
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.training.retrain import suggest
from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import details, learnt, scores, versions
from abbrev_core.project.models.comparison import Comparison, verdict
from abbrev_core.project.models.details import Details
from abbrev_core.project.models.scores import Contender, Measured
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store


@dataclass(frozen=True)
class ListedVersion:
    version: versions.Version
    details: Details
    measured: Measured | None


@dataclass(frozen=True)
class Board:
    listed: list[ListedVersion]
    is_on_test_set: bool
    # If so, a version without a score has seen the gold.
    has_enough_gold: bool


class ModelMistake(NamedTuple):
    document: int
    mistake: Mistake
    # Only the copy that was trained without the document makes it.
    is_since_learnt: bool


@dataclass(frozen=True)
class Inspected:
    counts: Counts
    learnt: list[str]
    errors: list[ModelMistake]
    # How it compares with the version before it: a sentence, and the figures behind that.
    verdict: str
    figures: str


class Scoreboard:
    """Scores all versions on the same documents. It runs a version on a text only once."""

    def __init__(self) -> None:
        self._candidates: dict[int, Contender] = {}
        self._lock = threading.Lock()

    def board(self, store: Store, progress: Progress = silent) -> Board:
        with store.snapshot():
            complete, active = scores.gold_documents(store), versions.active_version(store)
            stored = versions.versions(store)
        order = sorted((v.number for v in stored), key=lambda number: (number != active, -number))
        with self._lock:
            known = self._candidates
            self._candidates = {n: known.get(n) or Contender.stored(store, n) for n in order}
            results = scores.measure(store, [*self._candidates.values()], complete, progress)
        measured = dict(zip(order, results, strict=True))
        listed = [ListedVersion(v, details.of(store, v), measured[v.number]) for v in stored]
        return Board(listed, any(d.reserved for d in complete), scores.is_enough(complete))


def inspect(store: Store, listed: ListedVersion, board: Board) -> Inspected:
    model = versions.load(store, listed.version.number)
    is_shipped = listed.version.number == versions.SHIPPED
    lines = [] if is_shipped else learnt.sentences(model)
    mistakes = listed.measured.total.mistakes if listed.measured else ()
    errors = _located(store, model, mistakes)
    return Inspected(model.counts, lines, errors, *_against_previous(listed, board))


def _against_previous(listed: ListedVersion, board: Board) -> tuple[str, str]:
    """Against the version that was in use when it came or, if that is gone, the last before it."""
    number, about = listed.version.number, listed.details
    earlier = [each for each in board.listed if each.version.number < number]
    if not earlier:
        return (
            f"Model {number} comes with the program.",
            "Retrain it, and it learns from your decisions.",
        )
    in_use = [each for each in earlier if each.version.uid == about.previous]
    other = (in_use or earlier)[-1]
    found = Comparison.of(other.measured, listed.measured)
    altered = about.altered if in_use else None
    return verdict(number, other.version.number, found, altered), str(found or "")


def _located(store: Store, model: Model, mistakes: Sequence[Mistake]) -> list[ModelMistake]:
    query = f"SELECT id, key FROM listed WHERE id {AMONG}"
    keys = dict(store.rows(query, as_json([mistake.document_id for mistake in mistakes])))
    # The surer the model is of a pair that the gold lacks, the likelier the gold is wrong.
    ordered = sorted(mistakes, key=lambda m: (m.kind == "missed", -_sureness(m)))
    documents = [*entries.bare_documents(store, [*keys.values()]).values()]
    suggested = {
        (document.id, pair.forms)
        for document, pairs in zip(documents, suggest(model, documents, silent), strict=True)
        for pair in pairs
    }
    return [
        ModelMistake(
            keys[m.document_id],
            m,
            ((m.document_id, m.pair.forms) in suggested) == (m.kind == "missed"),
        )
        for m in ordered
        if m.document_id in keys
    ]


def _sureness(mistake: Mistake) -> float:
    return mistake.pair.confidence or 0 if mistake.kind == "spurious" else 0

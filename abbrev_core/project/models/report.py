"""What the Model page says of each version: its score, its errors, and what it changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from abbrev_core.evaluation import Mistake
from abbrev_core.extraction import Model
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.alignment.operations import OPERATIONS, STATES
from abbrev_core.extraction.training.rules import gold_pairs
from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.models import details as model_details
from abbrev_core.project.models import scores as model_scores
from abbrev_core.project.models import versions as models
from abbrev_core.project.models.details import Details
from abbrev_core.project.models.scores import Measured
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

_EXAMPLES = 4
_VISIBLE_SHIFT = 0.0005


@dataclass(frozen=True)
class Listed:
    version: models.Version
    details: Details
    # None stands for too little gold to measure.
    measured: Measured | None


@dataclass(frozen=True)
class Inspected:
    counts: Counts
    changes: list[str]
    # Each with the key of its document.
    errors: list[tuple[int, Mistake]]


class Scoreboard:
    """Lists the versions. It remembers their scores for as long as the gold stays the same."""

    def __init__(self) -> None:
        self._known: tuple[list[Document], dict[str, Measured | None]] = ([], {})

    def versions(self, store: Store, progress: Progress = silent) -> list[Listed]:
        complete = model_scores.gold_documents(store)
        scores = self._known[1] if complete == self._known[0] else {}
        self._known = complete, scores
        has_test_set = bool(complete) and complete[0].reserved
        listed = []
        for version in models.versions(store):
            details = model_details.of(store, version)
            # A cross-validated score can only be had while training. On a test set, all compare.
            if version.uid not in scores and (has_test_set or not details.measured):
                progress("Measuring the models", None)
                model = models.load(store, version.number)
                scores[version.uid] = model_scores.measure(model, complete)
            listed.append(Listed(version, details, scores.get(version.uid) or details.measured))
        return listed


def inspect(store: Store, listed: Listed) -> Inspected:
    model = models.load(store, listed.version.number)
    earlier = (v.number for v in models.versions(store) if v.uid == listed.details.previous)
    changes = []
    if number := next(earlier, None):
        if comparison := listed.details.comparison:
            changes.append(str(comparison))
        changes += _changes(models.load(store, number), model)
        changes = [f"Against model {number}:", *(changes or ["Nothing that shows."])]
    mistakes = listed.measured.evaluation.mistakes if listed.measured else ()
    return Inspected(model.counts, changes, _standing(store, mistakes))


def _standing(store: Store, mistakes: Sequence[Mistake]) -> list[tuple[int, Mistake]]:
    """Those that are still errors: a curator may have corrected the gold since."""
    ids = as_json([mistake.document_id for mistake in mistakes])
    keys = entries.listed_keys(store, f"status = 'complete' AND NOT excluded AND id {AMONG}", ids)
    current = {
        entry.document.id: (entry.key, gold_pairs(gold.settle(entry.document).document))
        for entry in entries.load(store, keys, suggestions=False)
    }
    errors = []
    for mistake in mistakes:
        key, pairs = current.get(mistake.document_id, (0, []))
        is_gold = any(pair.forms == mistake.pair.forms for pair in pairs)
        if key and is_gold == (mistake.kind == "missed"):
            errors.append((key, mistake))
    # The surer the model is of a pair that the gold lacks, the likelier the gold is wrong.
    return sorted(errors, key=lambda error: (error[1].kind == "missed", -_sureness(error[1])))


def _sureness(mistake: Mistake) -> float:
    return mistake.pair.confidence or 0 if mistake.kind == "spurious" else 0


def _lessons(model: Model) -> dict[str, set[str]]:
    lessons = model.rules
    return {
        "pairs to suggest": {"{} = {}".format(*taught.forms) for taught in lessons.known},
        "pairs to leave out": {"{} = {}".format(*forms) for forms in lessons.blocked},
        "substitutions": {f"{a.upper()} for “{word}”" for a, word in lessons.substitutions},
        "kinds to leave out": set(lessons.banned_kinds),
    }


def _changes(older: Model, newer: Model) -> Iterator[str]:
    for (kind, old), new in zip(_lessons(older).items(), _lessons(newer).values(), strict=True):
        for verb, changed in (("Learned", new - old), ("Forgot", old - new)):
            if changed:
                more = f"; and {len(changed) - _EXAMPLES:,} more" * (len(changed) > _EXAMPLES)
                yield f"{verb} {kind}: {'; '.join(sorted(changed)[:_EXAMPLES])}{more}."
    before, after = older.counts.probabilities()[1], newer.counts.probabilities()[1]
    place = state, operation = np.unravel_index(np.abs(after - before).argmax(), after.shape)
    if abs(after[place] - before[place]) >= _VISIBLE_SHIFT:
        yield (
            f"The largest shift in the emissions: {OPERATIONS[operation].name} in {STATES[state]}, "
            f"from {before[place]:.3f} to {after[place]:.3f}."
        )

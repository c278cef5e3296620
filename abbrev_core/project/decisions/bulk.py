"""Deciding many suggestions at once. Only open ones qualify, and none in the test set."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from sys import maxsize

from abbrev_core.progress import Progress, silent
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.decisions.edits import Notice
from abbrev_core.project.documents import entries
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Pair, PairStatus
from abbrev_core.wording import counted

_ELIGIBLE = "open AND NOT reserved AND NOT excluded"
_CONTEXT = 70


@dataclass(frozen=True)
class Occurrence:
    """An open suggestion, with the text before, within and after it."""

    key: int
    document_id: str
    pair: Pair
    context: tuple[str, str, str]


def occurrence(entry: entries.Entry, pair: Pair) -> Occurrence:
    text = entry.document.text
    start, end = min(pair.spans)[0], max(end for _, end in pair.spans)
    end += text.startswith((")", "]"), end)
    context = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
    return Occurrence(entry.key, entry.document.id, pair, context)


def documents_with(store: Store, pair: Pair, other_than: int, most: int = maxsize) -> list[int]:
    """The other documents in which this pair is suggested and still open."""
    found: list[int] = []
    last = 0
    while len(found) < most and (
        candidates := store.rows(
            "SELECT DISTINCT document, decided FROM suggestions JOIN listed ON key = document "
            "WHERE short_form = ? AND folded_long_form = ? AND document > ? AND document != ? "
            f"AND {_ELIGIBLE} ORDER BY document LIMIT ?",
            *(*pair.forms, last, other_than, most - len(found)),
        )
    ):
        # Where nothing is decided every suggestion is open, so only the others need a closer look.
        started = [key for key, decided in candidates if decided]
        still_open = {each.key for each in same_pair(store, pair, started)}
        found += [key for key, decided in candidates if not decided or key in still_open]
        last = candidates[-1][0]
    return found


def same_pair(store: Store, pair: Pair, keys: Iterable[int]) -> Iterator[Occurrence]:
    for entry in entries.load(store, keys):
        for suggestion in entry.open_suggestions:
            if suggestion.forms == pair.forms:
                yield occurrence(entry, suggestion)


def above(store: Store, confidence: float, progress: Progress = silent) -> list[tuple[int, Pair]]:
    """Every open suggestion with at least this confidence, and its document."""
    keys = entries.listed_keys(store, _ELIGIBLE)
    found = []
    for done, entry in enumerate(entries.load(store, keys)):
        if done % 500 == 0:
            progress("Counting suggestions", done / len(keys))
        found += [
            (entry.key, pair)
            for pair in entry.open_suggestions
            if (pair.confidence or 0) >= confidence
        ]
    return found


def open_confidences(store: Store) -> list[float]:
    """The confidence of each suggestion that `above` could give, lowest first."""
    values = store.column(
        "SELECT ifnull(confidence, 0) FROM suggestions JOIN listed ON key = document "
        f"WHERE {_ELIGIBLE} AND NOT decided"
    )
    for entry in entries.load(store, entries.listed_keys(store, f"{_ELIGIBLE} AND decided")):
        values += [pair.confidence or 0.0 for pair in entry.open_suggestions]
    return sorted(values)


def decide(
    curation: Curation,
    chosen: Iterable[tuple[int, Pair]],
    status: PairStatus,
    own: tuple[int, Pair] | None = None,
) -> Notice:
    """Decide those that are still open, as one step. `own` is the pair that the curator is on."""
    wanted: dict[int, list[Pair]] = {}
    for key, pair in chosen:
        wanted.setdefault(key, []).append(pair)
    store = curation.store
    with store.writing():
        changes: dict[Slot, str | None] = {}
        if own:
            changes |= curation.deciding(*own, status)
        for entry in entries.load(store, wanted):
            still_open = {pair.spans for pair in entry.open_suggestions}
            for pair in wanted[entry.key]:
                if pair.spans in still_open and not entry.document.reserved:
                    changes |= curation.deciding(entry.key, pair, status, bulk=True)
        verb = "Reject" if status == "rejected" else "Accept"
        return curation.apply(f"{verb} {counted(len(changes), 'pair')}", changes)

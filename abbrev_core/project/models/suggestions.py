"""Storing the model's suggestions and misses, and renewing them when the model changes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import entries, indexes, misses, shapes
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.misses import Miss
from abbrev_core.project.models import independence, versions
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store

if TYPE_CHECKING:
    from abbrev_core.extraction import Analysis

# Of one document. It bounds the work that a decision in a very long text causes.
_MOST_MISSES = 1000


class Rows(NamedTuple):
    """What the model found in a document without decisions, ready to be stored."""

    suggestions: list[tuple[str, str, float | None, str, int]]
    misses: str | None
    places: list[indexes.PlaceRow]


def with_analysis(entry: Entry, analysis: "Analysis") -> Entry:
    likeliest = nlargest(_MOST_MISSES, analysis.misses, key=lambda site: site.probability)
    sites = sorted((site for site in likeliest if site.readings), key=lambda site: site.span)
    missed = tuple(Miss(site.span, round(site.probability, 4), site.readings) for site in sites)
    return replace(entry, suggestions=tuple(analysis.pairs), misses=missed)


def rows_of(entry: Entry) -> Rows:
    return Rows(
        [
            (*pair.forms, pair.confidence, shapes.pair_value(pair), pair.short_span[0])
            for pair in entry.suggestions
        ],
        misses.stored_value(entry.misses),
        indexes.place_rows(entry, {}),
    )


def insert(store: Store, found: Iterable[tuple[int, Rows]]) -> None:
    by_key = dict(found)
    store.write_many(
        "INSERT INTO suggestions VALUES (?, ?, ?, ?, ?, ?)",
        [(key, *row) for key, rows in by_key.items() for row in rows.suggestions],
    )
    store.write_many(
        "INSERT INTO misses VALUES (?, ?)",
        [(key, rows.misses) for key, rows in by_key.items() if rows.misses],
    )
    indexes.insert_places(store, ((key, rows.places) for key, rows in by_key.items()))


def discard(store: Store, keys: Sequence[int] | None = None) -> None:
    """Forget what the model found in these documents, or in all."""
    among, parameters = ("NOTNULL", []) if keys is None else (AMONG, [as_json(keys)])
    with store.writing():
        for statement in (
            "DELETE FROM suggestions WHERE document",
            "DELETE FROM misses WHERE document",
            "DELETE FROM places WHERE +owner = '' AND document",
            "UPDATE documents SET miss_score = 0, open = 0, certainty = NULL WHERE key",
        ):
            store.write(f"{statement} {among}", *parameters)


def outdate(store: Store, keys: Sequence[int]) -> None:
    if keys:
        store.write(f"UPDATE documents SET model = 0 WHERE key {AMONG}", as_json(keys))


def active_stamp(store: Store) -> int:
    return versions.stamp(versions.active_version(store))


def stale(store: Store, among: Sequence[int] | None = None) -> list[int]:
    """The documents whose suggestions are another model's than the active one's."""
    query = "SELECT key FROM imported WHERE model != ?"
    if among is None:
        return store.column(f"{query} ORDER BY key", active_stamp(store))
    return store.column(f"{query} AND key {AMONG}", active_stamp(store), as_json(among))


def any_stale(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM imported WHERE model != ? LIMIT 1", active_stamp(store)))


def refresh(store: Store, keys: Sequence[int] | None = None, progress: Progress = silent) -> None:
    """Renew stale suggestions. It touches no decision, and can stop and resume at any point."""
    if not (waiting := stale(store, keys)):
        return
    version = versions.active_version(store)
    engine = independence.engine(store, version)
    blind = store.setting("blind", False)
    done = 0
    for batch in entries.batches(waiting, entries.TRANSACTION_SIZE):
        progress("Refreshing suggestions", done / len(waiting))
        done += len(batch)
        texts = {key: d.text_with_breaks for key, d in entries.bare_documents(store, batch).items()}
        found = dict(zip(texts, engine.analyse_many(list(texts.values())), strict=True))
        with store.writing():
            renewed = [
                entry if blind else with_analysis(entry, found[entry.key])
                for entry in entries.load(store, found, suggestions=False)
            ]
            discard(store, batch)
            insert(store, [(entry.key, rows_of(entry)._replace(places=[])) for entry in renewed])
            indexes.store_summaries(store, renewed)
            store.write(
                f"UPDATE documents SET model = ? WHERE key {AMONG}",
                *(versions.stamp(version), as_json(batch)),
            )

"""Storing the model's suggestions, and renewing them when the model changes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.models import versions
from abbrev_core.project.storage import slots
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Pair

Row = tuple[str, str, float | None, str]


def rows_of(pairs: Iterable[Pair]) -> list[Row]:
    return [(*pair.forms, pair.confidence, slots.pair_value(pair)) for pair in pairs]


def insert(store: Store, rows: Iterable[tuple[int, list[Row]]]) -> None:
    store.write_many(
        "INSERT INTO suggestions VALUES (?, ?, ?, ?, ?)",
        [(key, *row) for key, own in rows for row in own],
    )


def stale(store: Store, among: Sequence[int] | None = None) -> list[int]:
    """The documents whose suggestions are another model's than the active one's."""
    query, version = "SELECT key FROM imported WHERE model != ?", versions.active_version(store)
    if among is None:
        return store.column(f"{query} ORDER BY key", version)
    return store.column(f"{query} AND key {AMONG}", version, as_json(among))


def any_stale(store: Store) -> bool:
    query = "SELECT 1 FROM imported WHERE model != ? LIMIT 1"
    return bool(store.value(query, versions.active_version(store)))


def refresh(store: Store, keys: Sequence[int] | None = None, progress: Progress = silent) -> None:
    """Renew stale suggestions. It touches no decision, and can stop and resume at any point."""
    if not (waiting := stale(store, keys)):
        return
    version = versions.active_version(store)
    engine = versions.engine(store, version)
    blind = store.setting("blind", False)
    done = 0
    for batch in entries.paced_batches(store, waiting):
        progress("Refreshing suggestions", done / len(waiting))
        done += len(batch)
        wanted = as_json(batch)
        texts = {key: d.text_with_breaks for key, d in entries.bare_documents(store, batch).items()}
        found = dict(zip(texts, engine.analyse_many(list(texts.values())), strict=True))
        if blind:
            found = {key: replace(seen, pairs=[], miss_score=0.0) for key, seen in found.items()}
        rows = [(key, rows_of(analysis.pairs)) for key, analysis in found.items()]
        with store.writing():
            store.write(f"DELETE FROM suggestions WHERE document {AMONG}", wanted)
            insert(store, rows)
            store.write_many(
                "UPDATE documents SET model = ?, miss_score = ? WHERE key = ?",
                [(version, analysis.miss_score, key) for key, analysis in found.items()],
            )
            entries.store_summaries(
                store,
                [
                    entries.Entry(e.key, e.document, tuple(found[e.key].pairs), e.removed)
                    for e in entries.load(store, found, suggestions=False)
                ],
            )

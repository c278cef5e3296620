"""The rows that an import writes for a document, and takes away again if it fails."""

from collections.abc import Mapping, Sequence

from abbrev_core.json_text import as_json
from abbrev_core.project.importing.extracting import Analysed
from abbrev_core.project.ledger import entries, events, indexes, papers
from abbrev_core.project.models import suggestions
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.records import Document

_COLUMNS = ("key", "import_key", "id", "digest", "model", "miss_score", *indexes.Summary._fields)
_PAGES_A_DOCUMENT = 4


def add(
    store: Store,
    import_key: int,
    model_stamp: int,
    fresh: Sequence[Document],
    found: Sequence[Analysed],
) -> dict[int, Document]:
    """Store new documents with their suggestions, and give them by key."""
    last = store.value("SELECT seq FROM sqlite_sequence WHERE name = 'documents'") or 0
    keyed = dict(enumerate(fresh, last + 1))
    store.write_many(
        f"INSERT INTO documents ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})",
        [
            (key, import_key, document.id, entries.text_hash(document.text), model_stamp, *summary)
            for (key, document), (summary, _) in zip(keyed.items(), found, strict=True)
        ],
    )
    _write_texts(store, keyed)
    suggestions.insert(store, zip(keyed, (rows for _, rows in found), strict=True))
    return keyed


def add_beside(store: Store, key: int, document: Document) -> int:
    """Store a document, without suggestions, as if it had come with the one that has this key."""
    new = store.write(
        "INSERT INTO documents (id, digest, import_key, model) "
        "SELECT ?, ?, import_key, 0 FROM documents WHERE key = ?",
        *(document.id, entries.text_hash(document.text), key),
    )
    _write_texts(store, {new: document})
    return new


def _write_texts(store: Store, keyed: Mapping[int, Document]) -> None:
    store.write_many(
        "INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?)",
        [(key, d.text, as_json(d.meta), as_json(d.blocks)) for key, d in keyed.items()],
    )
    store.write(
        f"INSERT INTO search (rowid, text) SELECT document, text FROM texts WHERE document {AMONG}",
        as_json(list(keyed)),
    )
    _merge_index(store, len(keyed))


def _unindex(store: Store, keys: Sequence[int]) -> None:
    store.write(
        "INSERT INTO search (search, rowid, text) "
        f"SELECT 'delete', document, text FROM texts WHERE document {AMONG}",
        as_json(keys),
    )
    _merge_index(store, len(keys))


def _merge_index(store: Store, changed: int) -> None:
    pages = _PAGES_A_DOCUMENT * changed
    store.write("INSERT INTO search (search, rank) VALUES ('merge', ?)", pages)


def replace_text(store: Store, key: int, document: Document) -> None:
    """Its suggestions are stale until they are refreshed."""
    _unindex(store, [key])
    _write_texts(store, {key: document})
    suggestions.discard(store, [key])
    papers.forget_marks(store, key)
    digest = entries.text_hash(document.text)
    store.write("UPDATE documents SET digest = ?, model = 0 WHERE key = ?", digest, key)


def discard_unfinished(store: Store) -> None:
    for key in store.column("SELECT key FROM imports WHERE NOT finished"):
        keys = store.column("SELECT key FROM documents WHERE import_key = ?", key)
        for batch in entries.batches(keys, entries.TRANSACTION_SIZE):
            with store.writing():
                _unindex(store, batch)
                events.discard_unfinished(store, batch)
                store.write(f"DELETE FROM documents WHERE key {AMONG}", as_json(batch))
        store.write("DELETE FROM imports WHERE key = ?", key)

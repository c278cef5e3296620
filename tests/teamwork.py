"""Small projects, and curators who work on them by script."""

import json
import sqlite3
from contextlib import closing, contextmanager

from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries as documents
from abbrev_core.project.ledger import indexes
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs
from abbrev_core.records import Document, Pair

TEXT = (
    "Severe acute kidney injury (AKI) is common in the intensive care unit (ICU). "
    "We measured oestradiol (E2), weight (kg) and BMI."
)


def span(words, text=TEXT):
    start = text.index(words)
    return start, start + len(words)


def pair(short_form, long_form, text=TEXT, **fields):
    return Pair.at(text, span(short_form, text), [span(long_form, text)], **fields)


AKI = pair("AKI", "acute kidney injury")
# The model does not suggest this one.
KG = pair("kg", "weight")
WIDE_AKI = pair("AKI", "Severe acute kidney injury")
ICU = pair("ICU", "intensive care unit")
E2 = pair("E2", "oestradiol")


def abstracts(count, start=0):
    return [Document(f"d{n}", f"{TEXT} Cohort {n}.") for n in range(start, start + count)]


def project(path, count=3):
    store = Store.create(path)
    importer.import_documents(store, abstracts(count), "abstracts")
    return store


def suggest(store, system, **found):
    """Import a system's pairs by document id, without their offsets."""

    def forms(item):
        return (item.short_form, item.long_form) if isinstance(item, Pair) else item

    path = store.path.with_name(f"{system}.jsonl")
    records = ({"id": id_, "pairs": [*map(forms, own)]} for id_, own in found.items())
    path.write_text("\n".join(map(json.dumps, records)))
    return outputs.import_files(store, [path], system)


def key_of(store, id_):
    return store.value("SELECT key FROM documents WHERE id = ?", id_)


def sheet(curation, id_="d0"):
    return curation.document(key_of(curation.store, id_))


def annotate(curation, id_, *pairs):
    """Complete a document with these pairs and no others."""
    for wanted in pairs:
        curation.add(sheet(curation, id_), wanted)
    curation.complete(sheet(curation, id_), open_pairs="rejected")


@contextmanager
def reopened(curation, id_="d0"):
    """Change a complete document, as a curator would."""
    curation.reopen(sheet(curation, id_))
    yield
    curation.complete(sheet(curation, id_), open_pairs="rejected")


def state(store):
    """Each listed document with its decisions, by id. Checks the stored summaries on the way."""
    columns = ", ".join(indexes.Summary._fields)
    entries = list(documents.load(store, store.column("SELECT key FROM imported")))
    for entry in entries:
        stored = store.rows(f"SELECT {columns} FROM documents WHERE key = ?", entry.key)
        assert stored == [indexes.summarise(entry)]
    return {entry.document.id: entry.document for entry in entries if not entry.removed}


def check_indexes(store):
    """Dropped and made again, they equal the live ones."""

    def held():
        tables = ("standing", "places", "documents", "curators")
        return [sorted(store.rows(f"SELECT * FROM {table}"), key=repr) for table in tables]

    live = held()
    store.conn.execute("BEGIN")
    store.conn.execute("DELETE FROM places")
    indexes.rebuild(store)
    again = held()
    store.conn.rollback()
    assert live == again


def tamper(path, script):
    """Change events, as only damage or another program could."""
    with closing(sqlite3.connect(path)) as conn:
        guards = conn.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall()
        dropping = "".join(f"DROP TRIGGER {name};" for name, _ in guards)
        conn.executescript(f"{dropping}{script};{';'.join(sql for _, sql in guards)}")


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as conn:
        conn.executescript(script)


def dump(store):
    tables = ("settings", "curators", "documents", "batches", "events", "standing")
    return [store.rows(f"SELECT * FROM {table}") for table in tables]

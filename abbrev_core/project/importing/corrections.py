"""Giving a document a corrected text. A version that has decisions on it is kept, removed."""

from collections import Counter
from dataclasses import replace
from itertools import count

from abbrev_core.json_text import as_json
from abbrev_core.project.decisions import edits
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import EARLIER_TEXT_OF
from abbrev_core.project.importing import writer
from abbrev_core.project.importing.revisions import Stored, histories, standing
from abbrev_core.project.importing.text_change import OF_THE_WHOLE_TEXT, TextChange
from abbrev_core.project.models import versions
from abbrev_core.project.storage import slots
from abbrev_core.project.storage.slots import PROJECT, SET, Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

# In the `meta` of a version that is kept: the id of the document that has the corrected text.
# The other kinds of slot hold whatever the text is.
_ABOUT_THE_TEXT = ("pair", "mention", "complete", "screened", "excluded", "remark", "adjudication")


def has_decisions(store: Store, key: int) -> bool:
    query = (
        f"SELECT 1 FROM decisions WHERE document = ? AND kind {entries.AMONG} AND value NOT NULL"
    )
    return bool(store.value(query, key, as_json(_ABOUT_THE_TEXT)))


def was_text_of(store: Store, key: int, digest: str) -> bool:
    query = "SELECT 1 FROM former_texts WHERE document = ? AND digest = ?"
    return bool(store.value(query, key, digest))


def remember_text(store: Store, key: int, digest: str) -> None:
    store.write("INSERT OR IGNORE INTO former_texts VALUES (?, ?)", key, digest)


def correct(store: Store, key: int, new: Document) -> Counter[str]:
    """Replace the text, and count the decisions as "carried", "left" and "reopened".

    The caller refreshes the document's suggestions afterwards.
    """
    counts: Counter[str] = Counter()
    with store.writing():
        old, history = entries.load_one(store, key).document, histories(store, [key])
        touched = [key]
        if any(slot.kind in _ABOUT_THE_TEXT for slot in history):
            touched.append(_keep_version(store, key, old, history))
            change = TextChange(old, new.text, versions.engine(store).align)
            counts = _carry_over(store, history, change)
        remember_text(store, key, entries.text_hash(old.text))
        writer.replace_text(store, key, replace(new, meta={**old.meta, **new.meta}))
        entries.refresh_summaries(store, touched)
    return counts


def _keep_version(store: Store, key: int, old: Document, history: dict[Slot, list[Stored]]) -> int:
    ids = (f"{old.id} (earlier text {number})" for number in count(1))
    id_ = next(i for i in ids if not store.value("SELECT 1 FROM documents WHERE id = ?", i))
    version = replace(old, id=id_, meta={**old.meta, EARLIER_TEXT_OF: old.id})
    copy = writer.add_beside(store, key, version)
    for slot, revisions in history.items():
        if slot.kind in _ABOUT_THE_TEXT:
            there, previous = slot._replace(document=copy), None
            for stored in revisions:
                previous = edits.keep(store, there, stored.revision, previous)
                if stored.stands:
                    edits.let_stand(store, there, previous)
            author = revisions[-1].revision.author
    edits.revise(store, Slot(copy, PROJECT, "removed"), SET, author, None)
    return copy


def _carry_over(
    store: Store, history: dict[Slot, list[Stored]], change: TextChange
) -> Counter[str]:
    """Revisions keep their keys and uids, so that undo steps and later merges still find them."""
    counts: Counter[str] = Counter()
    for slot in history:
        edits.let_stand(store, slot, None)
    for slot, revisions in history.items():
        stands = standing(revisions)
        moved = change.moved(slot, [stored.revision for stored in revisions])
        if stands and stands.revision.value and slot.kind in _ABOUT_THE_TEXT:
            if slot.kind not in OF_THE_WHOLE_TEXT:
                counts["carried" if moved else "left"] += 1
            elif not moved:
                counts["reopened"] = 1
        if not moved:
            keys = as_json([stored.key for stored in revisions])
            store.write(f"DELETE FROM revisions WHERE key {entries.AMONG}", keys)
            continue
        there, shifted = moved
        store.write_many(
            "UPDATE revisions SET item = ?, value = ?, short_form = ?, long_form = ?, state = ? "
            "WHERE key = ?",
            [
                (there.item, new.value, *slots.query_columns(slot.kind, new.value), stored.key)
                for stored, new in zip(revisions, shifted, strict=True)
            ],
        )
        if stands:
            edits.let_stand(store, there, stands.key)
    return counts

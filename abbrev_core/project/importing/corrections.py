"""Giving a document a corrected text. A version that has decisions on it is kept, removed."""

from collections import Counter
from dataclasses import replace
from itertools import count

from abbrev_core.project.importing import writer
from abbrev_core.project.ledger import entries, events, papers, slots, state, text_change
from abbrev_core.project.ledger.entries import EARLIER_TEXT_OF
from abbrev_core.project.ledger.text_change import TextChange
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store
from abbrev_core.records import Document


def has_decisions(store: Store, key: int) -> bool:
    return bool(state.owners(store, *slots.ON_THE_TEXT, documents=[key]))


def correct(store: Store, key: int, new: Document) -> Counter[str]:
    """Replace the text, and count the decisions as "carried", "left" and "reopened".

    The caller refreshes the document's suggestions and twins afterwards.
    """
    with store.writing():
        old, change = entries.load_one(store, key).document, None
        kinds = {row.event.kind for row in events.with_reverted(store, [key])}
        twins = papers.with_twins(store, [key])
        if kinds.intersection(slots.ON_THE_TEXT):
            twins.add(earlier := _keep_version(store, key, old))
            text_change.copy_decisions(store, key, earlier)
        if kinds.intersection((*slots.ON_THE_TEXT, "output")):
            change = TextChange(old, new.text, versions.engine(store).align)
        writer.replace_text(store, key, replace(new, meta={**old.meta, **new.meta}))
        if len(twins) > 1:
            papers.link(store, twins)
        return text_change.begin_version(store, key, old.text, change)


def _keep_version(store: Store, key: int, old: Document) -> int:
    ids = (f"{old.id} (earlier text {number})" for number in count(1))
    id_ = next(i for i in ids if not store.value("SELECT 1 FROM documents WHERE id = ?", i))
    version = replace(old, id=id_, meta={**old.meta, EARLIER_TEXT_OF: old.id})
    return writer.add_beside(store, key, version)

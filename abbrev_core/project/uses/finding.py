"""The index of uses: which short forms each document uses without defining them.

It is made only when somebody asks for uses, so an import costs nothing more. It rests on the
shipped glossary and identifier alone, so every curator is asked about the same words.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from abbrev_core.expansion import Expander
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import entries, slots
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.queries.uses import STATE_OF_PAIRS
from abbrev_core.project.review import words
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.project.uses import limit
from abbrev_core.records import Document, Span, overlap

_BATCH = 200


def as_seen_by(curation: Curation, entry: Entry) -> Document:
    """The document with the curator's own pairs, the suggestions that they left, and no uses."""
    own = CuratorDocument.of(entry, curation.curator.name, blind=curation.blind, alone=True)
    return replace(own.document, pairs=own.pairs, mentions=())


def stale(curation: Curation, among: Collection[int] | None = None) -> dict[int, str]:
    """The documents whose uses are yet to be found, each with the state of its pairs."""
    keys = [] if among is None else [as_json([*among])]
    listed = _listed(curation.store)
    return dict(
        curation.store.rows(
            f"SELECT key, {STATE_OF_PAIRS} || ?2 AS now FROM listed "
            "LEFT JOIN uses_found ON document = key WHERE NOT excluded AND now IS NOT state "
            f"{f'AND key {AMONG}' if keys else ''} ORDER BY key",
            *(curation.curator.id, entries.text_hash(as_json(listed)) if listed else "", *keys),
        )
    )


def has_begun(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM uses_found LIMIT 1"))


def refresh(curation: Curation, progress: Progress = silent, most: int | None = None) -> int:
    """Index up to `most` documents, and give how many are left. It gives way to an import."""
    store, waiting = curation.store, stale(curation)
    keys, done = [*waiting][:most], 0
    find = _finder(store)
    for batch in entries.batches(keys if store.is_writable else (), _BATCH):
        if store.value("SELECT 1 FROM imports WHERE NOT finished"):
            break
        found = {}
        for entry in entries.load(store, batch):
            progress("Finding the acronyms", done / len(keys))
            found[entry.key] = find(as_seen_by(curation, entry))
            done += 1
        _store(store, found, waiting)
    return len(waiting) - done


def refresh_documents(curation: Curation, keys: Collection[int]) -> None:
    if waiting := stale(curation, keys):
        find, loaded = _finder(curation.store), entries.load(curation.store, waiting)
        found = {entry.key: find(as_seen_by(curation, entry)) for entry in loaded}
        _store(curation.store, found, waiting)


def _listed(store: Store) -> list[str]:
    """The short forms of a typed limit count whatever they look like, if they have a capital."""
    ambiguous, short_forms = limit.read(store)
    return [] if ambiguous else [form for form in short_forms if form != form.lower()]


def _finder(store: Store) -> Callable[[Document], dict[str, Sequence[Span]]]:
    # No sense is kept here, so the quickest way of choosing one will do.
    expander, listed = Expander(method="frequent"), _listed(store)

    def undefined(document: Document) -> dict[str, Sequence[Span]]:
        expanded = expander.expand(document, explain=False)
        found: dict[str, Sequence[Span]] = {base_form(u.text): u.spans for u in expanded.undefined}
        for form in (form for form in listed if form not in found and form in document.text):
            spans = words.uses_of(document.text, form)
            if free := [s for s in spans if not any(overlap(s, m.span) for m in expanded.mentions)]:
                found[form] = free
        return found

    return undefined


def _store(
    store: Store, found: Mapping[int, Mapping[str, Sequence[Span]]], states: Mapping[int, str]
) -> None:
    with store.writing():
        store.write(f"DELETE FROM uses WHERE document {AMONG}", as_json([*found]))
        store.write_many(
            "INSERT INTO uses VALUES (?, ?, ?)",
            [(key, form, slots.item_of(own[form])) for key, own in found.items() for form in own],
        )
        store.write_many(
            "INSERT OR REPLACE INTO uses_found VALUES (?, ?)", [(key, states[key]) for key in found]
        )


def spans_in(store: Store, key: int, short_form: str, text: str) -> tuple[Span, ...]:
    """None if the text has been corrected since they were found."""
    stored = store.value(
        "SELECT spans FROM uses JOIN uses_found USING (document) "
        "WHERE document = ? AND short_form = ? AND state LIKE ?",
        *(key, short_form, f"{entries.text_hash(text)} %"),
    )
    return slots.spans_of(stored or "")

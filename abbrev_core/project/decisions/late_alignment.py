"""Aligning the pairs that were saved while the model was still loading."""

from typing import TYPE_CHECKING

from abbrev_core.project.storage import slots
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.store import Store

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine


def last_revision(store: Store) -> int:
    return int(store.value("SELECT ifnull(max(key), 0) FROM revisions"))


def fill_in(store: Store, engine: "Engine", curator: Curator, after: int) -> None:
    """An alignment is no decision, so it is written into its revision and makes no undo step."""
    rows = store.rows(
        "SELECT DISTINCT r.document, value, text FROM revisions r JOIN texts USING (document) "
        "WHERE r.key > ? AND author = ? AND kind = 'pair' AND edit IS NOT NULL "
        "AND json_array_length(value, '$.alignment') = 0",
        *(after, curator.id),
    )
    for document, value, text in rows:
        store.write(
            "UPDATE revisions SET value = ? WHERE document = ? AND value = ?",
            *(slots.pair_value(engine.align(text, slots.read_pair(value))), document, value),
        )

"""Aligning the pairs that were saved while the model was still loading."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from abbrev_core.project.ledger import entries, events, recording, shapes
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.storage.database import Database

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine


def fill_in(store: Database, engine: "Engine", curator: Curator, after: int) -> None:
    """An alignment is no decision, so the event is stated again with its own id and rank."""
    rows = []
    with store.writing():
        for row in events.since(store, after):
            event = row.event
            is_own = row.origin == "edit" and event.author == curator.id
            if is_own and event.kind == "pair" and event.value:
                pair = shapes.read_pair(event.value)
                if not pair.alignment:
                    text = entries.bare_documents(store, [row.document])[row.document].text
                    value = shapes.pair_value(engine.align(text, pair))
                    rows.append(row._replace(event=replace(event, value=value)))
        recording.record(store, rows)

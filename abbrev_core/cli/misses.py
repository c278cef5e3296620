"""`abbrev misses`."""

from collections.abc import Iterator
from typing import Any

import click

from abbrev_core.cli.common import say
from abbrev_core.cli.status import bring_up_to_date
from abbrev_core.json_text import encode
from abbrev_core.project.ledger import entries, slots
from abbrev_core.project.store import Store


@click.command("misses")
@click.argument("project")
@click.option("--limit", type=click.IntRange(min=0), metavar="N", help="List only the first N.")
def command(project: str, limit: int | None) -> None:
    """List the sites that gave no pair but may define one, as JSONL, likeliest first.

    Each line has the document's id, the site's span, its probability and its best readings.
    Sites that have been decided are left out, as are complete documents and the test set.
    """
    with Store(project) as store:
        if store.setting("blind", False):
            say("This project is blind, so it has no likely misses.")
            return
        bring_up_to_date(store)
        with store.snapshot():
            for record in _records(store, limit):
                click.echo(encode(record))


def _records(store: Store, limit: int | None) -> Iterator[dict[str, Any]]:
    places = store.rows(
        "SELECT document, item FROM listed_places WHERE state = 'miss' "
        "ORDER BY confidence DESC, document, item LIMIT ?",
        -1 if limit is None else min(limit, 2**62),
    )
    for batch in entries.batches(places, 500):
        loaded = {entry.key: entry for entry in entries.load(store, {key for key, _ in batch})}
        for key, item in batch:
            spans = slots.spans_of(item)
            miss = next(m for m in loaded[key].open_misses if m.readings[0].spans == spans)
            yield {
                "id": loaded[key].document.id,
                "span": miss.span,
                "probability": miss.probability,
                "readings": [
                    {
                        "short_form": reading.short_form,
                        "long_form": reading.long_form,
                        "short_span": reading.short_span,
                        "long_spans": reading.long_spans,
                        "confidence": reading.confidence,
                    }
                    for reading in miss.readings
                ],
            }

"""Projects whose suggestions and misses are given, so that tests do not depend on the model."""

from dataclasses import replace

from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries, indexes
from abbrev_core.project.ledger.misses import Miss
from abbrev_core.project.models import suggestions
from abbrev_core.project.screening import table, verdicts
from abbrev_core.project.store import Store
from abbrev_core.records import Document
from tests.teamwork import pair


def plant(store, key, *found):
    """Give a document these (short form, long form, confidence). Below one half is a miss."""
    entry = entries.load_one(store, key)
    text = entry.document.text
    pairs = [pair(short, long, text, confidence=confidence) for short, long, confidence in found]
    entry = replace(
        entry,
        suggestions=tuple(p for p in pairs if p.confidence > 0.5),
        misses=tuple(Miss(p.short_span, p.confidence, (p,)) for p in pairs if p.confidence <= 0.5),
    )
    suggestions.discard(store, [key])
    suggestions.insert(store, [(key, suggestions.rows_of(entry)._replace(places=[]))])
    indexes.refresh_summaries(store, [key])


def planted(path, *documents):
    """Each document is a text, followed by what `plant` takes. Its key is its place, from 1."""
    store = Store.create(path)
    found = [Document(f"d{n}", text) for n, (text, *_) in enumerate(documents, 1)]
    importer.import_documents(store, found, "texts")
    with store.writing():
        for key, (_, *pairs) in enumerate(documents, 1):
            plant(store, key, *pairs)
    return store


def defining(short, long, confidence=0.99, before="We saw"):
    return f"{before} {long} ({short}) in adults.", (short, long, confidence)


def verdicts_on(curation, listing, action="Accept", reading=None):
    store, curator = curation.store, curation.curator
    found = []
    for row in table.rows(store, listing, curator.id):
        places = table.places(store, row.state, row.spelling, curator.id)
        entry = entries.load_one(store, places[0].document)
        shown = table.at_place(entry, places[0].spans, curator.name)
        other = reading and pair(shown.pair.short_form, reading, shown.text)
        found.append(verdicts.Verdict(action, shown, places, other))
    return found


def decide(curation, chosen):
    return verdicts.decide(curation, chosen, lambda text, pair: pair)


def decisions(store):
    return [
        [(p.long_form, p.status) for p in entry.document.pairs]
        for entry in entries.load(store, entries.listed_keys(store))
    ]

"""The people who annotated a document in another tool. Each becomes a curator."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document, Pair


def with_readings(document: Document, readings: Mapping[str, Document]) -> Document:
    """The document with the pairs of each annotator who finished it. A name may be empty."""
    pairs = tuple(
        pair if pair.status == "suggested" else replace(pair, curator=name or None)
        for name, reading in readings.items()
        for pair in reading.pairs
    )
    uses = tuple(
        use if use.status == "suggested" else replace(use, curator=name or None)
        for name, reading in readings.items()
        for use in reading.mentions
    )
    return replace(
        document,
        pairs=pairs,
        mentions=uses,
        status="started" if any(pair.status != "suggested" for pair in pairs) else "new",
        finished_by=tuple(readings),
    )


def with_named_curators(source: Source, document: Document) -> Document:
    """For BioC and brat, in which our export says whose each pair is."""
    owners = {pair.curator for pair in document.pairs if pair.status != "suggested"}
    if not (names := tuple(filter(None, owners))):
        return document
    if len(names) > 1:
        source.counts["documents that do not say which curator finished, and so stay open"] += 1
        return replace(document, finished_by=(), named_by_export=True)
    if None in owners:
        # A pair was added in another tool, so the reading is no longer the named curator's.
        return _unnamed(document)
    return replace(document, finished_by=names, named_by_export=True)


def _unnamed(document: Document) -> Document:
    """Its pairs become those of whoever imports it, without the concepts that were disputed."""
    pairs: dict[object, Pair] = {}
    for pair in document.pairs:
        earlier = pairs.get(key := (pair.spans, pair.status), pair)
        concept = pair.concept if pair.concept == earlier.concept else None
        pairs[key] = replace(pair, curator=None, concept=concept)
    finished_by = document.finished_by and ("",)
    return replace(document, pairs=tuple(pairs.values()), finished_by=finished_by)


def annotators_of(document: Document) -> set[str]:
    if document.finished_by is None or document.reviews or document.curator_ids:
        return set()
    return {name for name in (*document.finished_by, *(p.curator for p in document.pairs)) if name}


def unnamed_if_alone(documents: Iterator[Document]) -> Iterator[Document]:
    """For a user who says whose work a file is: its annotator, if it has only one, has no name.

    Whoever runs Label Studio on their own computer is its user 1. The names that our export put
    on pairs give way too, however many, since the file may be a second reading of those pairs.
    """
    held, names = [], set()
    for given in documents:
        document = _unnamed(given) if given.named_by_export else given
        names |= annotators_of(document)
        held.append(document)
        if len(names) != 1:
            yield from held
            held = []
    for document in held:
        yield _unnamed(document) if annotators_of(document) else document

"""The people who annotated a document in another tool. Each becomes a curator."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from abbrev_core.records import Document


def with_readings(document: Document, readings: Mapping[str, Document]) -> Document:
    """The document with the pairs of each annotator who finished it. A name may be empty."""
    pairs = tuple(
        pair if pair.status == "suggested" else replace(pair, curator=name or None)
        for name, reading in readings.items()
        for pair in reading.pairs
    )
    return replace(
        document,
        pairs=pairs,
        status="started" if any(pair.status != "suggested" for pair in pairs) else "new",
        finished_by=tuple(readings),
    )


def annotators_of(document: Document) -> set[str]:
    if document.finished_by is None or document.reviews or document.curator_ids:
        return set()
    return {name for name in (*document.finished_by, *(p.curator for p in document.pairs)) if name}


def unnamed_if_alone(documents: Iterator[Document]) -> Iterator[Document]:
    """For a user who says whose work a file is: its annotator, if it has only one, has no name.

    Whoever runs Label Studio on their own computer is its user 1.
    """
    held, names = [], set()
    for document in documents:
        names |= annotators_of(document)
        held.append(document)
        if len(names) != 1:
            yield from held
            held = []
    for document in held:
        if annotators_of(document):
            pairs = tuple(replace(pair, curator=None) for pair in document.pairs)
            document = replace(document, pairs=pairs, finished_by=document.finished_by and ("",))
        yield document

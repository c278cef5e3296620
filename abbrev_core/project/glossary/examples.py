"""A place in a document that shows a sense in use."""

from typing import NamedTuple

from abbrev_core.expansion.glossary.library import Attestation
from abbrev_core.project.glossary.uses import Evidence
from abbrev_core.project.store import Store
from abbrev_core.records import Span


class Example(NamedTuple):
    # None for a document that is not in the project.
    document: int | None
    id: str
    # Of the short form.
    span: Span
    verdict: str
    text: str
    # The words in question.
    marked: tuple[Span, ...]


def elsewhere(id_: str) -> Example:
    return Example(None, id_, (0, 0), "mined", "A mined file keeps no text.", ())


def of_use(store: Store, use: Attestation[Evidence]) -> Example:
    place = use.source
    [(id_, text)] = store.rows(
        "SELECT id, text FROM documents JOIN texts ON document = key WHERE key = ?", place.document
    )
    verdict = "decided" if use.decided else "suggested"
    return Example(place.document, id_, place.span, verdict, text, (place.extent,))

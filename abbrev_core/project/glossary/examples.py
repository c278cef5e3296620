"""A place in a document, with the words around it."""

from typing import NamedTuple

from abbrev_core.expansion.glossary.library import Attestation
from abbrev_core.project.glossary.uses import Place
from abbrev_core.project.store import Store
from abbrev_core.records import Span

_BEFORE, _AFTER = 30, 120


class Example(NamedTuple):
    # None for a document that is not in the project.
    document: int | None
    id: str
    # Of the short form.
    span: Span
    verdict: str
    # The words before, those in question, and those after.
    context: tuple[str, str, str]


def around(text: str, span: Span) -> tuple[str, str, str]:
    start, end = span
    end += text[end : end + 1] in (")", "]") and any(mark in text[start:end] for mark in "([")
    before = text[max(0, start - _BEFORE) : start]
    if start > _BEFORE:
        before = "…" + before[before.find(" ") + 1 :]
    return before, text[start:end], text[end : end + _AFTER]


def elsewhere(id_: str) -> Example:
    return Example(None, id_, (0, 0), "mined", ("A mined file keeps no text.", "", ""))


def of_use(store: Store, use: Attestation[Place]) -> Example:
    place = use.source
    [(id_, text)] = store.rows(
        "SELECT id, text FROM documents JOIN texts ON document = key WHERE key = ?", place.document
    )
    verdict = "decided" if use.decided else "suggested"
    return Example(place.document, id_, place.span, verdict, around(text, place.extent))

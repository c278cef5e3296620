"""Prodigy's JSONL, as its `rel.manual` recipe reads and writes it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.annotators import with_readings
from abbrev_core.formats.annotations.links import Entity, Key, Link
from abbrev_core.formats.annotations.tokens import tokenise
from abbrev_core.formats.fields.citation import OWN_ID, SCREENED, carried, review_of
from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.fields.json_fields import bare_document
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

_REFUSALS = ("reject", "ignore")
# These show a task for a yes or a no, and let nobody add what is missing.
_VIEWS_WITHOUT_MARKING = ("ner", "spans", "dep", "text", "classification", "choice")
# What Prodigy calls a session for which nobody gave a name.
_UNNAMED_SESSION = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d$|(^|-)(default|None)$")


@dataclass
class _Span:
    start: int
    end: int
    label: str | None = None
    text: str | None = None
    token_end: int | None = None
    answer: str = ""


@dataclass
class _Relation:
    label: str = ""
    head: int | None = None
    child: int | None = None
    head_span: _Span | None = None
    child_span: _Span | None = None
    status: str = ""
    answer: str = ""


@dataclass
class _Task:
    spans: list[_Span] = field(default_factory=list)
    relations: list[_Relation] = field(default_factory=list)
    answer: str = ""
    # The options that were chosen, in a task that offers some.
    accept: list[Any] = field(default_factory=list)


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def document_of(source: Source, record: Record) -> Document:
    document = bare_document(source, record, annotated=True)
    task = shaped({name: value for name, value in record.items() if value}, _Task)
    if task.answer in _REFUSALS:
        source.report.other_annotations += len(task.spans) + len(task.relations)
        return with_readings(document, {})
    # Scripts write finished spans in this layout too, with no answer and no hash.
    is_waiting = not task.answer and (
        "_input_hash" in record or OWN_ID in (record.get("meta") or {})
    )
    if is_waiting or record.get("_view_id") in _VIEWS_WITHOUT_MARKING:
        source.record_has_gap = True
    source.pass_over(map(str, task.accept))
    name = as_text(record.get("_annotator_id") or record.get("_session_id")).strip()
    annotator = "" if _UNNAMED_SESSION.search(name) else name
    return with_readings(document, {annotator: _reading(source, document, task)})


def _reading(source: Source, document: Document, task: _Task) -> Document:
    entities: dict[Key, Entity] = {}
    refused: set[Key] = set()

    def enter(span: _Span | None) -> Key:
        if span is None:
            return None
        key = (span.start, span.end, span.label)
        entities.setdefault(key, Entity(span.label or "", (key[:2],), span.text))
        if span.answer in _REFUSALS:
            refused.add(key)
        return key

    by_token = {span.token_end: enter(span) for span in task.spans}
    found = []
    for relation in task.relations:
        head = enter(relation.head_span) or by_token.get(relation.head)
        child = enter(relation.child_span) or by_token.get(relation.child)
        if relation.answer in _REFUSALS:
            refused.update((head, child))
        is_suggested = relation.status == "suggested" and task.answer != "accept"
        found.append(Link(relation.label, head, child, is_suggested))
    # Rejecting a span does not say what the right one is, so the document stays open.
    source.pass_over(["rejected"] * len(refused))
    kept = {key: entity for key, entity in entities.items() if key not in refused}
    found = [link for link in found if refused.isdisjoint((link.origin, link.target))]
    return links.with_pairs(source, document, kept, found)


def _record(document: Document) -> Record:
    text, pairs = document.text, links.standing_pairs(document)
    tokens = tokenise(text, pairs)
    starts = {start: number for number, (start, _) in enumerate(tokens)}
    ends = {end: number for number, (_, end) in enumerate(tokens)}
    entities, relations = links.as_links(pairs, discontinuous=False)
    spans = [
        {"start": a, "end": b, "token_start": starts[a], "token_end": ends[b], "label": e.label}
        for e in entities
        for a, b in e.spans
    ]
    size = len(text)
    record = {
        "text": text,
        "tokens": [
            {"text": text[a:b], "start": a, "end": b, "id": n, "ws": b < size and b not in starts}
            for n, (a, b) in enumerate(tokens)
        ],
        "spans": sorted(spans, key=lambda span: (span["start"], span["end"])),
        "relations": [
            {
                "head": spans[link.origin]["token_end"],
                "child": spans[link.target]["token_end"],
                "label": link.label,
                "head_span": spans[link.origin],
                "child_span": spans[link.target],
                **link.status,
            }
            for link in relations
        ],
        "meta": carried(document),
    }
    # A task with no answer is one that is still to be done.
    is_unread = document.status == "new" or review_of(document) == SCREENED
    unanswered = is_unread or any(link.suggested for link in relations)
    return record if unanswered else record | {"answer": "accept"}


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    json_records.write_lines(map(_record, documents), stream)

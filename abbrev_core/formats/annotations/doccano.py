"""doccano's JSONL, of relation projects and of span-only ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.links import Entity, Key, Link
from abbrev_core.formats.annotations.offsets import Spans, from_units
from abbrev_core.formats.fields.citation import carried
from abbrev_core.formats.fields.json_fields import bare_document
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document


@dataclass
class _Entity:
    start_offset: int
    end_offset: int
    label: str | int = ""
    id: str | int | None = None
    text: str | None = None


@dataclass
class _Relation:
    from_id: str | int
    to_id: str | int
    type: str | int = ""
    status: str = ""


@dataclass
class _Annotations:
    entities: list[_Entity | tuple[int, int, str]] = field(default_factory=list)
    relations: list[_Relation] = field(default_factory=list)


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def _is_span(item: object) -> bool:
    return isinstance(item, list) or (isinstance(item, dict) and "start_offset" in item)


def document_of(source: Source, record: Record) -> Document:
    document = bare_document(source, {"text": record.get("data"), **record}, annotated=True)
    lists = (record.get(key) for key in ("entities", "label", "labels"))
    listed = [item for items in lists if isinstance(items, list) for item in items]
    spans = list(filter(_is_span, listed))
    source.report.other_annotations += len(listed) - len(spans)
    relations = record.get("relations") if spans else None
    given = shaped({"entities": spans, "relations": relations or []}, _Annotations)
    entities: dict[Key, Entity] = {}
    for number, item in enumerate(given.entities):
        entity = item if isinstance(item, _Entity) else _Entity(*item)
        span = (entity.start_offset, entity.end_offset)
        key = number if entity.id is None else str(entity.id)
        entities[key] = Entity(str(entity.label), (span,), entity.text)
    found = [
        Link(str(r.type), str(r.from_id), str(r.to_id), r.status == "suggested")
        for r in given.relations
    ]
    return links.with_pairs(source, document, _in_characters(document.text, entities), found)


def _in_characters(text: str, entities: dict[Key, Entity]) -> dict[Key, Entity]:
    """doccano's window counts UTF-16 units and its importer characters; whole words tell which."""

    def is_edge(at: int) -> bool:
        return at in (0, len(text)) or not text[at - 1 : at + 1].isalnum()

    def fit(spans: Spans) -> int:
        words = ((a, b) for a, b in spans if b <= len(text) and text[a:b] == text[a:b].strip())
        return sum(is_edge(start) + is_edge(end) for start, end in words)

    if max(text) <= "\uffff":
        return entities
    given = tuple(entity.spans[0] for entity in entities.values())
    converted = from_units(text, given, "utf-16-le", 2)
    if fit(converted) <= fit(given):
        return entities
    moved = zip(entities.items(), converted, strict=True)
    return {key: replace(entity, spans=(span,)) for (key, entity), span in moved}


def _record(document: Document) -> Record:
    entities, relations = links.as_links(links.standing_pairs(document), discontinuous=False)
    return {
        "text": document.text,
        "entities": [
            {"id": number, "start_offset": start, "end_offset": end, "label": entity.label}
            for number, entity in enumerate(entities)
            for start, end in entity.spans
        ],
        "relations": [
            {"id": number, "from_id": link.origin, "to_id": link.target, "type": link.label}
            | link.status
            for number, link in enumerate(relations)
        ],
        **carried(document),
    }


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    json_records.write_lines(map(_record, documents), stream)

"""doccano's JSONL, of relation projects and of span-only ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.annotators import with_readings
from abbrev_core.formats.annotations.links import Entity, Key, Link
from abbrev_core.formats.annotations.offsets import Spans, from_units
from abbrev_core.formats.fields.citation import CITATION_FIELDS, OWN_ID, carried
from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.fields.json_fields import bare_document
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

# doccano keeps a relation's type and a record's own keys, and drops whatever else a relation has.
_SUGGESTED_TYPE = f"{links.ABBREVIATES}_SUGGESTED"
# Where each suggested short form starts, for a record that comes back with no relations.
_SUGGESTED_STARTS = "abbrev_suggested"
_UNMARKED = "documents from an earlier version's export, whose suggestions doccano has unmarked"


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
    # Release 0.1 wrote this.
    status: str = ""

    @property
    def is_suggested(self) -> bool:
        return self.type == _SUGGESTED_TYPE or self.status == "suggested"


@dataclass
class _Annotations:
    entities: list[_Entity | tuple[int, int, str]] = field(default_factory=list)
    relations: list[_Relation] = field(default_factory=list)


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def _is_span(item: object) -> bool:
    return isinstance(item, list) or (isinstance(item, dict) and "start_offset" in item)


def document_of(source: Source, record: Record) -> Document:
    document = _reading(source, record)
    # doccano exports a zip with a file for each user, or one for all if they share their labels.
    user = source.file_name.removesuffix(".jsonl") if source.depth and "Comments" in record else ""
    if user == "unknown":
        return with_readings(document, {})
    return document if user in ("", "all") else with_readings(document, {user: document})


def _reading(source: Source, record: Record) -> Document:
    document = bare_document(source, {"text": record.get("data"), **record}, annotated=True)
    lists = (record.get(key) for key in ("entities", "label", "labels", "cats"))
    listed = [item for items in lists if isinstance(items, list) for item in items]
    spans = list(filter(_is_span, listed))
    source.pass_over(as_text(item) for item in listed if not _is_span(item))
    relations = record.get("relations") if spans else None
    given = shaped({"entities": spans, "relations": relations or []}, _Annotations)
    entities: dict[Key, Entity] = {}
    for number, item in enumerate(given.entities):
        entity = item if isinstance(item, _Entity) else _Entity(*item)
        span = (entity.start_offset, entity.end_offset)
        key = number if entity.id is None else str(entity.id)
        entities[key] = Entity(str(entity.label), (span,), entity.text)
    found = [
        Link(str(r.type), str(r.from_id), str(r.to_id), r.is_suggested) for r in given.relations
    ]
    document = links.with_pairs(source, document, _in_characters(document.text, entities), found)
    if not any(link.label.startswith(links.ABBREVIATES) for link in found):
        return _with_suggestions(document, as_text(record.get(_SUGGESTED_STARTS)).split())
    if OWN_ID in record and _SUGGESTED_STARTS not in record and "Comments" in record:
        source.counts[_UNMARKED] += 1
    return document


def _with_suggestions(document: Document, starts: list[str]) -> Document:
    pairs = tuple(
        replace(pair, status="suggested") if str(pair.short_span[0]) in starts else pair
        for pair in document.pairs
    )
    is_decided = any(pair.status != "suggested" for pair in pairs)
    return replace(document, pairs=pairs, status="started" if is_decided else "new")


def _in_characters(text: str, entities: dict[Key, Entity]) -> dict[Key, Entity]:
    """Offsets count UTF-16 units if doccano's page made them, and characters if it imported them.

    The way of counting that gives more whole words is taken.
    """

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


def _type_of(link: Link) -> str:
    return _SUGGESTED_TYPE if link.suggested and link.label == links.ABBREVIATES else link.label


def _record(document: Document) -> Record:
    pairs = links.standing_pairs(document)
    entities, relations = links.as_links(pairs, discontinuous=False)
    suggested = (str(pair.short_span[0]) for pair in pairs if pair.status == "suggested")
    return {
        "text": document.text,
        "entities": [
            {"id": number, "start_offset": start, "end_offset": end, "label": entity.label}
            for number, entity in enumerate(entities)
            for start, end in entity.spans
        ],
        "relations": [
            {"id": number, "from_id": link.origin, "to_id": link.target, "type": _type_of(link)}
            for number, link in enumerate(relations)
        ],
        # doccano imports nothing unless every record has the same keys, of the same types.
        **dict.fromkeys(CITATION_FIELDS, ""),
        **{name: str(value) for name, value in carried(document).items()},
        _SUGGESTED_STARTS: " ".join(suggested),
    }


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    json_records.write_lines(map(_record, documents), stream)

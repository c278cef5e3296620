"""Telling which tool wrote a JSON record."""

import re
from collections.abc import Iterator
from dataclasses import fields

from abbrev_core.formats.annotations import (
    bioc,
    doccano,
    jsonl,
    label_studio,
    prodigy,
    pubannotation,
)
from abbrev_core.formats.fields.columns import is_annotation
from abbrev_core.formats.fields.json_services import service_of
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Convert, Record
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

_OWN_FIELDS = {field.name for field in fields(Document)}
_OFFSET = re.compile(r"^(start|begin)(_?(char|index|pos))?$|offset|(^|_)spans?$", re.I)
_PRODIGY_ANSWERS = ("accept", "reject", "ignore")


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def document_of(source: Source, record: Record) -> Document:
    source.taken_for, convert = _kind(record, source.text_column)
    return convert(source, record)


def _kind(record: Record, text_column: str | None) -> tuple[str, Convert]:
    lists = {key for key, value in record.items() if isinstance(value, list)}
    if "pairs" in record:
        return "Abbrev Curator's JSON Lines", jsonl.document_of
    if "passages" in lists:
        return "BioC JSON", bioc.document_of
    if isinstance(record.get("data"), dict) and "text" not in record:
        return "Label Studio's JSON", label_studio.document_of
    if lists & {"denotations", "tracks"} or record.keys() >= {"sourcedb", "text"}:
        return "PubAnnotation's JSON", pubannotation.document_of
    if "spans" in lists or "_input_hash" in record or record.get("answer") in _PRODIGY_ANSWERS:
        return "Prodigy's JSON Lines", prodigy.document_of
    if "annotation_id" in record or any(label_studio.holds_spans(record[key]) for key in lists):
        return "Label Studio's JSON-MIN", label_studio.document_of
    if lists & {"entities", "label", "labels"} and ("text" in record or "data" in record):
        return "doccano's JSON Lines", doccano.document_of
    if not text_column and (service := service_of(record)):
        return service.label, service.document_of
    return "JSON", _plain_document


def _plain_document(source: Source, record: Record) -> Document:
    """Annotations in a layout that is not known must not be taken for none."""
    for name, value in record.items():
        if value and isinstance(value, list | dict) and name not in _OWN_FIELDS:
            items = value if isinstance(value, list) else [value]
            if is_annotation(name) or _has_offsets(items[0]):
                source.pass_over([name] * len(items))
    return jsonl.document_of(source, record)


def _has_offsets(item: object) -> bool:
    if isinstance(item, list):
        return len(item) > 1 and isinstance(item[0], int) and isinstance(item[1], int)
    return isinstance(item, dict) and any(map(_OFFSET.search, item))

"""Telling which tool wrote a JSON record."""

from collections.abc import Iterator

from abbrev_core.formats.annotations import bioc, doccano, jsonl, label_studio, prodigy
from abbrev_core.formats.fields.json_services import service_of
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Convert, Record
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, _document_of)


def _document_of(source: Source, record: Record) -> Document:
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
    if "spans" in lists or "_input_hash" in record:
        return "Prodigy's JSON Lines", prodigy.document_of
    if "annotation_id" in record or any(label_studio.holds_spans(record[key]) for key in lists):
        return "Label Studio's JSON-MIN", label_studio.document_of
    if lists & {"entities", "label", "labels"} and ("text" in record or "data" in record):
        return "doccano's JSON Lines", doccano.document_of
    if not text_column and (service := service_of(record)):
        return service.label, service.document_of
    return "JSON", jsonl.document_of

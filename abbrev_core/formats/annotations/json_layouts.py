"""Telling which tool wrote a JSON record."""

from collections.abc import Iterator

from abbrev_core.formats.annotations import bioc, doccano, jsonl, label_studio, prodigy
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Convert, Record
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, lambda source, record: _layout(record)(source, record))


def _layout(record: Record) -> Convert:
    def lists(*keys: str) -> bool:
        return any(isinstance(record.get(key), list) for key in keys)

    if "pairs" in record:
        return jsonl.document_of
    if lists("passages"):
        return bioc.document_of
    if isinstance(record.get("data"), dict) and "text" not in record:
        return label_studio.document_of
    if lists("spans") or "_input_hash" in record:
        return prodigy.document_of
    if lists("entities", "label", "labels") and ("text" in record or "data" in record):
        return doccano.document_of
    return jsonl.document_of

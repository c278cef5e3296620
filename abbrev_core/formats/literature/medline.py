"""MEDLINE's tagged text: PubMed's "PubMed" format, and its .nbib files."""

import re
from collections.abc import Iterator

from abbrev_core.formats.fields.citation import cited, describe
from abbrev_core.formats.literature.tagged import TaggedRecord, with_plain_tag
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

_FIELD = re.compile(r"(?=[A-Z\d ]{4}-|(?:TI|AB) ?- )([A-Z][A-Z\d]{1,3}) *-(?: |$)(.*)", re.S)


def read(source: Source) -> Iterator[Document]:
    for record in _records(source):
        with source.record(record.place):
            yield _document(source, record)


def _records(source: Source) -> Iterator[TaggedRecord]:
    record, previous, line, after_gap = None, None, "", False
    for number, line in source.lines():
        if field := _FIELD.match(with_plain_tag(line).rstrip("\r\n")):
            tag = field[1]
            # A record that has lost its PMID must not run into the one before it.
            if record is None or tag == "PMID" or (after_gap and _begins_another(record, tag)):
                if record:
                    yield record
                previous, record = record, TaggedRecord(number)
            record.add(tag, field[2])
        elif record and line.strip():
            record.continue_value(line)
        after_gap = not line.strip()
    if record:
        if _is_cut_short(record, previous, line):
            raise source.cut_short(f"the record at {record.place}")
        yield record


def _begins_another(record: TaggedRecord, tag: str) -> bool:
    return "SO" in record or (tag in ("OWN", "TI") and tag in record)


def _is_cut_short(last: TaggedRecord, previous: TaggedRecord | None, last_line: str) -> bool:
    """PubMed ends an article with its source (SO), and a book with its dates."""
    in_mid_line = not last_line.endswith(("\n", "\r"))
    if "SO" in last or ("BTI" in last and "EDAT" in last):
        finished = last_line.rstrip().endswith((".", "]", ")")) or not last_line.strip()
        return in_mid_line and not finished and "STAT" in last and "SO" in last
    if previous and "SO" in previous:
        return True
    return "STAT" in last and (in_mid_line or "LR" in last)


def _document(source: Source, record: TaggedRecord) -> Document:
    meta = describe(
        pmid=record.first("PMID"),
        doi=" ".join(value for value in record.values("AID", "LID") if value.endswith("[doi]")),
        year=record.first("DP"),
        journal=record.first("JT", "TA", "BTI"),
    )
    if "pmid" not in meta:
        raise BadRecord("has no valid PMID")
    return cited(source, record.first("TI", "BTI", "TT"), " ".join(record.values("AB")), meta)

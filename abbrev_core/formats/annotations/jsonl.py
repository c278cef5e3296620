"""The product's own JSONL, which carries everything. resources/schema/ describes it."""

import io
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache
from typing import Any, BinaryIO

from abbrev_core.formats.annotations.offsets import placed, within
from abbrev_core.formats.fields.json_fields import bare_document
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.json_text import decode
from abbrev_core.records import Adjudication, Block, Document, Mention, Pair, Span

VERSION = 1

# Scripts may rely on these being there, even where they hold their default.
_ALWAYS_WRITTEN: dict[type, set[str]] = {
    Document: {"meta", "status", "pairs", "mentions"},
    Pair: {"status", "curator", "confidence", "alignment"},
    Mention: {"expansion", "source"},
}
_NESTED = {"pairs", "mentions", "mention", "reviews", "remarks", "adjudications", "blocks"}
_ANNOTATIONS = (
    "status",
    "pairs",
    "mentions",
    "reviews",
    "adjudications",
    "reserved",
    "curator_ids",
    "removed",
    "history",
    "project_history",
)


def to_json(document: Document) -> Record:
    record: Record = decode(json_records.encoded(_line(document)))
    return record


def _line(document: Document) -> Record:
    return {"format": VERSION, **_sparse(document)}


@cache
def _defaults(kind: type) -> dict[str, object]:
    always = _ALWAYS_WRITTEN.get(kind, ())
    return {
        field.name: MISSING
        if field.name in always
        else {}
        if field.default_factory is dict
        else field.default
        for field in fields(kind)
        if field.name not in ("local_id", "finished_by", "named_by_export")
    }


def _sparse(item: Any) -> Record:
    """A record's fields but for those at their default. Spans and steps are left to the encoder."""
    record = {
        name: held
        for name, default in _defaults(item.__class__).items()
        if (held := getattr(item, name)) != default
    }
    for name in _NESTED & record.keys():
        held = record[name]
        record[name] = _sparse(held) if isinstance(held, Mention) else [*map(_sparse, held)]
    return record


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    json_records.write_lines(map(_line, documents), stream)


def as_lines(documents: Iterable[Document]) -> bytes:
    write(documents, stream := io.BytesIO())
    return stream.getvalue()


def from_json(record: Record) -> Document:
    """The inverse of `to_json`."""
    source = Source(io.BytesIO(), "JSON")
    with source.record("the record"):
        return document_of(source, record)
    raise AssertionError("a source without a report skips nothing")


def document_of(source: Source, record: Record) -> Document:
    document = unannotated(source, record)
    given = {name: record[name] for name in _ANNOTATIONS if record.get(name)}
    return document if given in ({}, {"status": "new"}) else _annotated(source, document, given)


def unannotated(source: Source, record: Record) -> Document:
    version = record.get("format")
    if isinstance(version, int | float) and version > VERSION:
        raise source.error(
            f"is in format {version} of a newer Abbrev Curator; this one reads format {VERSION}"
        )
    document = bare_document(source, record, annotated=bool(record.get("pairs")))
    if isinstance(own_id := record.get("id"), str) and own_id.strip():
        document = Document(own_id, document.text, document.meta)
    if record.get("blocks"):
        document = replace(document, blocks=_blocks(document.text, record["blocks"]))
    return document


def _blocks(text: str, stored: object) -> tuple[Block, ...]:
    blocks = shaped({"blocks": stored}, dict[str, tuple[Block, ...]])["blocks"]
    edges = [0, *(edge for block in blocks for edge in block.span), len(text)]
    if edges != sorted(edges):
        raise BadRecord("its blocks overlap, are out of order, or lie outside the text")
    return blocks


@dataclass
class _Place:
    """The part of a pair that says where it is. Either the forms or the spans are enough."""

    short_form: str | None = None
    long_form: str | None = None
    short_span: Span | None = None
    long_spans: tuple[Span, ...] | None = None


def _annotated(source: Source, document: Document, given: Record) -> Document:
    text = document.text
    listed = shaped({"pairs": given.pop("pairs", [])}, dict[str, list[Record]])["pairs"]
    pairs = []
    for number, pair in enumerate(listed, 1):
        try:
            pairs.append(_pair(source, text, pair))
        except BadRecord as error:
            source.skip(f"pair {number}: {error}")
    rest = shaped({"id": "", "text": "", **given}, Document)
    mentions = tuple(
        replace(mention, span=placed(source, text, (mention.span,), mention.text)[0])
        for mention in rest.mentions
    )
    remarks = (remark for review in rest.reviews for remark in review.remarks)
    if not all(within(text, remark.spans) for remark in remarks if remark.spans):
        raise BadRecord("a note is outside the text")
    if not all(_fits(text, ruling) for ruling in rest.adjudications):
        raise BadRecord("an adjudication does not match the text")
    if len(pairs) < len(listed):
        # "Complete" would now say that the pair which was skipped is not there.
        reviews = tuple(replace(review, complete=False, screened=False) for review in rest.reviews)
        rest = replace(rest, status="started" if pairs else "new", reviews=reviews)
    return replace(
        rest,
        id=document.id,
        text=text,
        meta=document.meta,
        local_id=document.local_id,
        blocks=document.blocks,
        pairs=tuple(pairs),
        mentions=mentions,
    )


def _pair(source: Source, text: str, record: Record) -> Pair:
    place = shaped(record, _Place)
    given_short = (place.short_span,) if place.short_span else ()
    short = placed(source, text, given_short, place.short_form)
    long = placed(source, text, place.long_spans or (), place.long_form)
    located = Pair.at(text, short[0], long)
    stated = {name: value for name, value in record.items() if value is not None}
    where = {field.name: getattr(located, field.name) for field in fields(_Place)}
    pair = shaped({"status": "accepted", **stated, **where}, Pair)
    if pair.replaces and not within(text, pair.replaces):
        raise BadRecord("the suggestion that it replaces is outside the text")
    steps = (span for step in pair.alignment for span in (step.short, step.long))
    moved = (short, long) != (given_short, place.long_spans)
    if moved or not all(0 <= start <= end <= len(text) for start, end in steps):
        return replace(pair, alignment=())
    return pair


def _fits(text: str, ruling: Adjudication) -> bool:
    spans = [ruling.site, *(span for pair in ruling.pairs for span in pair.spans)]
    if ruling.mention:
        spans.append(ruling.mention.span)
    return within(text, spans) and all(
        pair.long_spans and Pair.at(text, pair.short_span, pair.long_spans).forms == pair.forms
        for pair in ruling.pairs
    )

"""BioC's documents, in the shape of its JSON. `bioc_xml` holds the same things as XML."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, BinaryIO

from abbrev_core.formats.annotations import bioc_blocks, links, senses
from abbrev_core.formats.annotations.links import Entity, Link
from abbrev_core.formats.annotations.offsets import Spans
from abbrev_core.formats.fields.citation import (
    OWN_ID,
    REVIEW,
    carried,
    cited,
    describe,
    identified,
    note_review,
    probable_pmid,
)
from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Block, Document

_ROLES = {links.SHORT: "ShortForm", links.LONG: "LongForm"}
_REFERENCES = {"ref", "REF", "IAO:0000320"}


@dataclass
class _Location:
    offset: int
    length: int


@dataclass
class _Node:
    refid: str | int = ""
    role: str | None = None


@dataclass
class _Part:
    """A document, passage, sentence, annotation or relation: they share their fields."""

    id: str | int | None = None
    infons: dict[str, Any] | None = None
    offset: int = 0
    text: str | None = None
    passages: list["_Part"] = field(default_factory=list)
    sentences: list["_Part"] = field(default_factory=list)
    annotations: list["_Part"] = field(default_factory=list)
    relations: list["_Part"] = field(default_factory=list)
    locations: list[_Location] = field(default_factory=list)
    nodes: list[_Node] = field(default_factory=list)

    def infon(self, *keys: str) -> str:
        return next(filter(None, (as_text((self.infons or {}).get(key)) for key in keys)), "")

    @property
    def stated(self) -> dict[str, str]:
        return {key: as_text(value) for key, value in (self.infons or {}).items()}

    @property
    def label(self) -> str:
        return self.infon("ABBR", "type")


@dataclass
class _Stretch:
    """A passage or sentence, and where its text has come to stand in the document."""

    part: _Part
    place: slice
    passage: _Part


def read_json(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def document_of(source: Source, record: Record) -> Document:
    given = shaped({name: value for name, value in record.items() if value is not None}, _Part)
    own_id = given.infon(OWN_ID)
    text, stretches = _laid_out(given, verbatim=bool(own_id))
    meta = _meta(given, record)
    if own_id:
        document = replace(identified(text, meta), id=own_id)
    elif len(stretches) == 1 and stretches[0].part.infon("type").lower() in ("title", "front"):
        document = cited(source, text, "", meta, as_text(given.id))
    else:
        document = identified(text, meta, as_text(given.id))
    if bioc_blocks.is_full_text([passage.stated for passage in given.passages]):
        document = replace(document, blocks=tuple(_blocks(document.text, stretches)))
    note_review(source, given.infon(REVIEW))
    return links.with_pairs(source, document, *_annotations(given, stretches))


def _meta(given: _Part, record: Record) -> Record:
    front = given.passages[0] if given.passages else given

    def stated(*keys: str) -> str:
        return given.infon(*keys) or as_text(record.get(keys[0])) or front.infon(*keys)

    # The id of a full text is its number in PubMed Central.
    key = as_text(given.id)
    is_pmid = not given.infon(OWN_ID) and not (
        front.infon("type") == "front" or front.infon("article-id_pmc").removeprefix("PMC") == key
    )
    return describe(
        pmid=stated("pmid", "article-id_pmid") or (probable_pmid(key) if is_pmid else ""),
        doi=stated("doi", "article-id_doi") or front.infon("journal"),
        year=stated("year"),
        journal=re.split(r"[.;] ?(?:19|20)\d\d", stated("journal"))[0],
        key="" if given.infon(OWN_ID) or (is_pmid and probable_pmid(key)) else key,
    )


def _laid_out(given: _Part, *, verbatim: bool) -> tuple[str, list[_Stretch]]:
    pieces: list[str] = []
    stretches: list[_Stretch] = []
    length, ends_entry = 0, False
    for passage in given.passages:
        kinds = {passage.infon(key) for key in ("type", "section_type", "iao_id_1")}
        if kinds & _REFERENCES and not any(links.role_of(a.label) for a in passage.annotations):
            continue
        last = stretches[-1].passage if stretches and not (verbatim or ends_entry) else _Part()
        ends_entry = last.infon("section_type") == "ABBR" and bioc_blocks.is_term(
            last.stated, last.text or "", passage.stated, passage.text or ""
        )
        joint = "\t" if ends_entry else "\n"
        for part in [passage] if passage.text or not passage.sentences else passage.sentences:
            text = (part.text or "") if verbatim else (part.text or "").rstrip()
            if text or verbatim:
                pieces.append(joint + text if pieces else text)
                length += len(pieces[-1])
                stretches.append(_Stretch(part, slice(length - len(text), length), passage))
                joint = " "
    return "".join(pieces), stretches


def _blocks(text: str, stretches: list[_Stretch]) -> list[Block]:
    blocks: list[Block] = []
    for stretch in stretches:
        start, end = stretch.place.start, stretch.place.stop
        joint = text[start - 1] if start else "\n"
        if joint != "\n":
            kind = "list_entry" if joint == "\t" else blocks[-1].kind
            blocks[-1] = replace(blocks[-1], span=(blocks[-1].span[0], end), kind=kind)
        else:
            infons = stretch.passage.stated
            blocks.append(bioc_blocks.block_of(infons, (start, end), is_first=not blocks))
    return [block for block in blocks if block.span[0] < block.span[1]]


def _annotations(given: _Part, stretches: list[_Stretch]) -> tuple[dict[Any, Entity], list[Link]]:
    holders = [given, *(part for p in given.passages for part in (p, *p.sentences))]
    homes = {id(stretch.part): stretch for stretch in stretches}
    ordered = sorted(stretches, key=lambda stretch: stretch.part.offset)
    entities, anywhere, relations = {}, {}, []
    for at, holder in enumerate(holders):
        for number, annotation in enumerate(holder.annotations):
            key = (at, as_text(annotation.id) or number)
            entities[key] = _entity(annotation, homes.get(id(holder)), ordered)
            anywhere[key[1]] = key
    for at, holder in enumerate(holders):
        for relation in holder.relations:
            # Some corpora number their annotations anew in each passage.
            names = [as_text(node.refid) for node in relation.nodes]
            ends = [(at, name) if (at, name) in entities else anywhere.get(name) for name in names]
            for end, node in zip(ends, relation.nodes, strict=True):
                if end and links.role_of(node.role or ""):
                    entities[end] = replace(entities[end], label=node.role or "")
            origin, target, *_ = *ends, None, None
            suggested = relation.infon("status") == "suggested"
            curator = relation.infon(senses.CURATOR) or None
            relations.append(Link(relation.infon("type"), origin, target, suggested, curator))
    return entities, relations


def _entity(annotation: _Part, home: _Stretch | None, ordered: list[_Stretch]) -> Entity:
    """The annotation with offsets that count from its passage or, if it leaves that, from 0."""

    def stretch_at(offset: int) -> _Stretch:
        if home and 0 <= offset - home.part.offset < home.place.stop - home.place.start:
            return home
        return ordered[max(bisect_right(ordered, offset, key=lambda s: s.part.offset) - 1, 0)]

    spans = [(at.offset, at.offset + at.length) for at in annotation.locations]
    found = [stretch_at(start) for start, _ in spans]
    within_one = bool(found) and all(
        stretch is found[0] is stretch_at(end - 1)
        for stretch, (_, end) in zip(found, spans, strict=True)
    )
    moves = [(0 if within_one else s.place.start) - s.part.offset for s in found]
    moved = tuple((a + move, b + move) for (a, b), move in zip(spans, moves, strict=True))
    passage = found[0].place if within_one else None
    return Entity(annotation.label, moved, annotation.text, passage, annotation.stated)


def collection() -> Record:
    return {"source": "Abbrev Curator", "date": f"{date.today():%Y%m%d}", "key": "", "infons": {}}


def record_of(document: Document) -> Record:
    """In the layout of the gold corpora: a pair stands in the passage of its short form."""
    passages = [
        _passage(infons, start, document.text[start:end])
        for infons, (start, end) in bioc_blocks.passages_of(document)
    ]

    def passage_at(offset: int) -> Record:
        return passages[bisect_right(passages, offset, key=lambda each: each["offset"]) - 1]

    def annotate(id: str, infons: dict[str, str], text: str, spans: Spans) -> None:
        locations = [{"offset": a, "length": b - a} for a, b in spans]
        annotation = {"id": id, "infons": infons, "text": text, "locations": locations}
        passage_at(spans[0][0])["annotations"].append(annotation)

    for number, pair in enumerate(links.curators_pairs(document)):
        for label, spans, form, concept in (
            (links.SHORT, (pair.short_span,), pair.short_form, senses.of_concept(pair.concept)),
            (links.LONG, pair.long_spans, pair.long_form, {}),
        ):
            role = {"ABBR": _ROLES[label], "type": links.ABBREVIATES}
            annotate(f"{label}{number}", role | concept, form, spans)
        status = {"status": "suggested"} if pair.status == "suggested" else {}
        status |= {senses.CURATOR: pair.curator} if pair.curator else {}
        nodes = [{"refid": f"{end}{number}", "role": _ROLES[end]} for end in reversed(_ROLES)]
        passage_at(pair.short_span[0])["relations"].append(
            {"id": f"R{number}", "infons": {"type": links.ABBREVIATES, **status}, "nodes": nodes}
        )
    for number, use in enumerate(document.mentions):
        stated = {"type": senses.label_of(use), **senses.of_use(use)}
        annotate(f"U{number}", stated, use.text, (use.span,))
    infons = {name: str(value) for name, value in carried(document).items()}
    empty: Record = {"annotations": [], "relations": []}
    return {"id": document.id, "infons": infons, "passages": passages, **empty}


def _passage(infons: dict[str, str], offset: int, text: str) -> Record:
    empty: Record = {"sentences": [], "annotations": [], "relations": []}
    return {"infons": infons, "offset": offset, "text": text, **empty}


def write_json(documents: Iterable[Document], stream: BinaryIO) -> None:
    stream.write(json_records.encoded(collection()).removesuffix(b"}") + b',"documents":')
    json_records.write_array(map(record_of, documents), stream)
    stream.write(b"}\n")

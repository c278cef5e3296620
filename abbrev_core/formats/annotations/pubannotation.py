"""PubAnnotation's JSON, which TextAE also writes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.annotators import with_readings
from abbrev_core.formats.annotations.links import Entity, Link
from abbrev_core.formats.fields.citation import describe, identified
from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

# Joins an annotation to the fragment before it.
_CHAIN = "_lexicallyChainedTo"


@dataclass
class _Span:
    begin: int
    end: int


@dataclass
class _Denotation:
    span: _Span | list[_Span]
    obj: str = ""
    id: str = ""


@dataclass
class _Relation:
    subj: str
    obj: str
    pred: str = ""


@dataclass
class _Track:
    """What one project has said of the text."""

    project: str = ""
    denotations: list[_Denotation] = field(default_factory=list)
    relations: list[_Relation] = field(default_factory=list)
    attributes: list[Any] = field(default_factory=list)
    modifications: list[Any] = field(default_factory=list)


@dataclass
class _Text(_Track):
    text: str = ""
    tracks: list[_Track] = field(default_factory=list)


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def document_of(source: Source, record: Record) -> Document:
    given = shaped({name: value for name, value in record.items() if value}, _Text)
    cited_as = ("sourcedb", "sourceid", "divid")
    database, number, part = (as_text(record.get(key)).strip() for key in cited_as)
    meta = describe(pmid=number if database.lower() == "pubmed" else "")
    key = "-".join(filter(None, (database, number, part))) if number else ""
    document = identified(given.text, meta, key)
    tracks = {track.project.rstrip("/").rpartition("/")[2]: track for track in given.tracks}
    if len(tracks) < len(given.tracks):
        source.skip("has two tracks of one name")
    if given.denotations or not tracks:
        tracks[""] = given
    readings = {name: _reading(source, document, track) for name, track in tracks.items()}
    return with_readings(document, readings)


def _reading(source: Source, document: Document, track: _Track) -> Document:
    source.pass_over(["attributes"] * len(track.attributes + track.modifications))
    entities = {}
    for number, denotation in enumerate(track.denotations):
        spans = denotation.span if isinstance(denotation.span, list) else [denotation.span]
        places = tuple((span.begin, span.end) for span in spans)
        entities[denotation.id or number] = Entity(denotation.obj, places)
    earlier = {link.subj: link.obj for link in track.relations if link.pred == _CHAIN}
    fragments: set[str] = set()
    for last in sorted(earlier.keys() - earlier.values()):
        chain = [last]
        while chain[-1] in earlier and earlier[chain[-1]] not in chain:
            chain.append(earlier[chain[-1]])
        if not entities.keys() >= set(chain):
            source.skip(f"the fragments of {last[:40]!r} name a missing annotation")
            continue
        places = tuple(sorted(span for key in chain for span in entities[key].spans))
        entities[last] = replace(entities[last], spans=places)
        fragments.update(chain[1:])
    entities = {key: entity for key, entity in entities.items() if key not in fragments}
    relations = [Link(r.pred, r.subj, r.obj) for r in track.relations if r.pred != _CHAIN]
    return links.with_pairs(source, document, entities, relations)

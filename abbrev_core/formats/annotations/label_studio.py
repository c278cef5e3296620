"""Label Studio's JSON tasks, for the labelling config in resources/schema/label_studio.xml."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from abbrev_core.formats.annotations import links
from abbrev_core.formats.annotations.annotators import with_readings
from abbrev_core.formats.annotations.links import Entity, Link
from abbrev_core.formats.fields.citation import carried
from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.fields.json_fields import bare_document
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document, Pair


@dataclass
class _Value:
    start: int | str | None = None
    end: int | str | None = None
    text: str | list[str] | None = None
    labels: list[str] = field(default_factory=list)


@dataclass
class _Result:
    id: str = ""
    type: str = ""
    value: _Value = field(default_factory=_Value)
    from_id: str = ""
    to_id: str = ""
    labels: list[str] = field(default_factory=list)


@dataclass
class _Annotation:
    result: list[_Result] = field(default_factory=list)
    was_cancelled: bool | None = False
    skipped: bool | None = False
    # A reviewer's verdict, in the Enterprise edition.
    last_action: str | None = None
    completed_by: int | str | Record | None = None
    updated_at: str | None = None

    @property
    def is_finished(self) -> bool:
        is_refused = self.last_action in ("rejected", "skipped")
        return not (self.was_cancelled or self.skipped or is_refused)

    @property
    def annotator(self) -> str:
        user = self.completed_by
        name = as_text(user.get("email") or user.get("id") if isinstance(user, dict) else user)
        return f"Label Studio user {name}" if name.isdigit() else name.strip()


@dataclass
class _Task:
    data: Record
    annotations: list[_Annotation] = field(default_factory=list)
    # What versions before 1.0 call them.
    completions: list[_Annotation] = field(default_factory=list)


def read(source: Source) -> Iterator[Document]:
    return json_records.read(source, document_of)


def holds_spans(value: object) -> bool:
    """Whether a field of JSON-MIN holds spans. It has whatever name the project gave its labels."""
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and first.keys() >= {"start", "end", "labels"}


def _as_task(record: Record) -> Record:
    """A record of JSON-MIN in the full layout. It has no relations."""
    spans = [span for value in record.values() if holds_spans(value) for span in value]
    annotation = {
        "result": [{"value": span} for span in spans],
        "completed_by": record.get("annotator"),
        "was_cancelled": record.get("was_cancelled"),
    }
    is_annotated = spans or record.get("annotation_id")
    return {"data": record, "annotations": [annotation] if is_annotated else []}


def document_of(source: Source, record: Record) -> Document:
    task = shaped(record if isinstance(record.get("data"), dict) else _as_task(record), _Task)
    document = bare_document(source, {"id": record.get("id"), **task.data}, annotated=True)
    given = sorted(task.annotations + task.completions, key=lambda each: each.updated_at or "")
    latest = {each.annotator: each for each in given if each.is_finished}
    source.report.other_annotations += sum(
        len(each.result) for each in given if each is not latest.get(each.annotator)
    )
    readings = {name: _reading(source, document, each.result) for name, each in latest.items()}
    return with_readings(document, readings)


def _reading(source: Source, document: Document, results: list[_Result]) -> Document:
    entities, relations = {}, []
    for number, result in enumerate(results):
        value = result.value
        if result.type == "relation":
            relations.append(Link("".join(result.labels[:1]), result.from_id, result.to_id))
        elif isinstance(value.start, int) and isinstance(value.end, int) and value.labels:
            quoted = value.text if isinstance(value.text, str) else None
            label = next(filter(links.role_of, value.labels), value.labels[0])
            entities[result.id or number] = Entity(label, ((value.start, value.end),), quoted)
        else:
            source.pass_over([result.type])
    return links.with_pairs(source, document, entities, relations)


def _result(text: str, pairs: list[Pair]) -> list[Record]:
    entities, relations = links.as_links(pairs, discontinuous=False)
    ids = [f"{entity.label.lower()}{number}" for number, entity in enumerate(entities)]
    spans: list[Record] = [
        {
            "id": name,
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {"start": a, "end": b, "text": text[a:b], "labels": [entity.label]},
        }
        for name, entity in zip(ids, entities, strict=True)
        for a, b in entity.spans
    ]
    return spans + [
        {
            "type": "relation",
            "from_id": ids[link.origin],
            "to_id": ids[link.target],
            "direction": "right",
            "labels": [link.label],
        }
        for link in relations
    ]


def _task(document: Document) -> Record:
    pairs = links.standing_pairs(document)
    suggested = [pair for pair in pairs if pair.status == "suggested"]
    decided = [pair for pair in pairs if pair.status != "suggested"]
    task: Record = {"data": {"text": document.text, **carried(document)}}
    if decided or document.status == "complete":
        task["annotations"] = [{"result": _result(document.text, decided)}]
    if suggested:
        task["predictions"] = [
            {
                "result": _result(document.text, suggested),
                "model_version": "abbrev-curator",
                "score": min(pair.confidence or 0.0 for pair in suggested),
            }
        ]
    return task


def write(documents: Iterable[Document], stream: BinaryIO) -> None:
    json_records.write_array(map(_task, documents), stream)

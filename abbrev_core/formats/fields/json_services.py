"""The JSON of literature services: how each is known, and where it keeps its fields."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import msgspec

from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.fields.markup import without_markdown_escapes
from abbrev_core.formats.fields.paths import FieldPaths
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.json_text import decode
from abbrev_core.records import Document

INVERTED_INDEX = "abstract_inverted_index"


@dataclass(frozen=True)
class Service:
    label: str
    knows: Callable[[Record], object]
    # Keys with dots between them. A list is gone through, and "a+b" gives both.
    paths: FieldPaths

    def document_of(self, source: Source, record: Record) -> Document:
        return self.paths.document(source, partial(_values, record))


def _values(record: Record, paths: str) -> list[str]:
    if paths == INVERTED_INDEX:
        return [uninverted(record[paths])] if record.get(paths) else []
    found = (value for path in paths.split("+") for value in _at(record, path.split(".")))
    return list(filter(str.strip, found))


def _at(value: object, keys: list[str]) -> list[str]:
    if isinstance(value, list):
        return [found for item in value for found in _at(item, keys)]
    if not keys:
        return [as_text(value)]
    return _at(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else []


def uninverted(index: object) -> str:
    """OpenAlex gives each word of an abstract with its positions. A table has that as text."""
    if isinstance(index, str):
        try:
            index = decode(index) if index.startswith('{"') else ast.literal_eval(index)
        except (msgspec.DecodeError, ValueError, SyntaxError, TypeError, RecursionError):
            raise BadRecord(f"its {INVERTED_INDEX} is damaged") from None
    if isinstance(index, dict) and "IndexLength" in index:
        index = index.get("InvertedIndex")
    positions = shaped(index, dict[str, list[int] | None])
    words = sorted((at, word) for word, places in positions.items() for at in places or ())
    return " ".join(word for _, word in words)


def _trial(section: str, spell: Callable[[str], str]) -> FieldPaths:
    def path(module: str, field: str) -> str:
        return f"{section}.{spell(module + 'Module')}.{spell(field)}"

    described = (path("description", field) for field in ("briefSummary", "detailedDescription"))
    return FieldPaths(
        title=f"{path('identification', 'briefTitle')}|{path('identification', 'officialTitle')}",
        abstract="+".join(described),
        key=f"{path('identification', 'nctId')}|{path('identification', 'NCTId')}",
        unescape=without_markdown_escapes,
    )


_TRIALS = "ClinicalTrials.gov's JSON"
_SERVICES = (
    Service(
        "OpenAlex's JSON",
        lambda record: INVERTED_INDEX in record or "//openalex.org/" in as_text(record.get("id")),
        FieldPaths(
            title="title|display_name",
            abstract=f"abstract|{INVERTED_INDEX}",
            pmid="ids.pmid|pmid",
            doi="doi|ids.doi",
            year="publication_year",
            journal="primary_location.source.display_name|host_venue.display_name",
            key="id",
        ),
    ),
    Service(
        "Crossref's JSON",
        lambda record: (
            "DOI" in record and ("member" in record or isinstance(record.get("title"), list))
        ),
        FieldPaths(
            title="title|original-title",
            subtitle="subtitle",
            abstract="abstract",
            doi="DOI",
            year="issued.date-parts|published.date-parts",
            journal="container-title",
        ),
    ),
    Service(
        "CSL-JSON",
        lambda record: (
            "container-title" in record
            or isinstance(record.get("issued"), dict)
            or "zotero.org/" in as_text(record.get("id"))
        ),
        FieldPaths(
            title="title",
            abstract="abstract",
            pmid="PMID",
            doi="DOI",
            year="issued.date-parts|issued.raw|issued.literal|issued",
            journal="container-title|container-title-short|journalAbbreviation",
            key="citation-key|id",
            notes="note",
            links="URL",
        ),
    ),
    Service(
        "Europe PMC's JSON",
        lambda record: (
            "source" in record
            and not record.keys().isdisjoint(("authorString", "abstractText", "inEPMC"))
        ),
        FieldPaths(
            title="title",
            abstract="abstractText|abstract",
            pmid="pmid",
            doi="doi",
            year="pubYear",
            journal="journalInfo.journal.title|journalTitle",
            key="pmcid|id",
        ),
    ),
    Service(_TRIALS, lambda record: "protocolSection" in record, _trial("protocolSection", str)),
    # Its interface until 2024.
    Service(
        _TRIALS,
        lambda record: isinstance(record.get("Study"), dict),
        _trial("Study.ProtocolSection", lambda name: name[0].upper() + name[1:]),
    ),
    Service(
        _TRIALS,
        lambda record: isinstance(record.get("NCTId"), list),
        FieldPaths("BriefTitle|OfficialTitle", "BriefSummary+DetailedDescription", key="NCTId"),
    ),
    Service(
        "Scopus's JSON",
        lambda record: "dc:title" in record,
        FieldPaths(
            title="dc:title",
            abstract="dc:description",
            pmid="pubmed-id",
            doi="prism:doi",
            year="prism:coverDate",
            journal="prism:publicationName",
            key="eid",
        ),
    ),
)


def service_of(record: Record) -> Service | None:
    if "text" in record:
        return None
    return next((service for service in _SERVICES if service.knows(record)), None)

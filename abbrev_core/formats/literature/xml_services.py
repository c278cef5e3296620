"""The XML of reference managers and literature services, as rows of paths."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from abbrev_core.formats.fields.paths import FieldPaths
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import Element, elements, prose
from abbrev_core.records import Document


@dataclass(frozen=True)
class Service:
    # The element that is one record.
    record: str
    # Elements with slashes between them, in any namespace. "a+b" gives both.
    paths: FieldPaths

    def read(self, source: Source) -> Iterator[Document]:
        for number, element in enumerate(elements(source, self.record), 1):
            with source.record(f"record {number}"):
                yield self.paths.document(source, partial(_values, element))


def _values(record: Element, paths: str) -> list[str]:
    steps = ("/".join(f"{{*}}{step}" for step in path.split("/")) for path in paths.split("+"))
    return list(filter(None, (prose(found) for path in steps for found in record.findall(path))))


ENDNOTE = Service(
    "record",
    FieldPaths(
        title="titles/title|titles/translated-title|titles/short-title",
        abstract="abstract",
        doi="electronic-resource-num",
        year="dates/year|dates/pub-dates/date",
        journal="periodical/full-title|titles/secondary-title",
        key="rec-number",
        accession="accession-num",
        database="remote-database-name|remote-database-provider",
        notes="notes|custom2|custom3",
        links="urls/*/url",
    ),
)
EUROPE_PMC = Service(
    "result",
    FieldPaths(
        title="title",
        abstract="abstractText",
        pmid="pmid",
        doi="doi|DOI",
        year="pubYear|journalInfo/yearOfPublication",
        journal="journalInfo/journal/title|journalTitle",
        key="pmcid|id",
    ),
)
CLINICAL_TRIALS = Service(
    "clinical_study",
    FieldPaths(
        title="brief_title|official_title",
        abstract="brief_summary+detailed_description",
        key="id_info/nct_id",
    ),
)

"""MeSH as the National Library of Medicine publishes it: descriptors, supplements, qualifiers."""

from collections.abc import Iterator

from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import elements, first_prose, prose
from abbrev_core.vocabularies.curies import as_curie
from abbrev_core.vocabularies.vocabulary import Term

_IDS = ("DescriptorUI", "SupplementalRecordUI", "QualifierUI")
_NAMES = ("DescriptorName/String", "SupplementalRecordName/String", "QualifierName/String")


def terms(source: Source) -> Iterator[Term]:
    source.taken_for = "MeSH's XML"
    for record in elements(source, "DescriptorRecord", "SupplementalRecord", "QualifierRecord"):
        with source.record(f"line {record.sourceline}"):
            id, name = as_curie(first_prose(record, *_IDS), "MESH"), first_prose(record, *_NAMES)
            if not id or not name:
                raise BadRecord(f"the record has no {'name' if id else 'id'}")
            synonyms = record.iterfind("ConceptList/Concept/TermList/Term/String")
            yield Term(id, name, tuple(map(prose, synonyms)))

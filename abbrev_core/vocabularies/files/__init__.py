"""Reading a user's own vocabulary: OBO, MeSH's XML, or a table of ids and names."""

import re
from collections.abc import Iterator
from pathlib import Path

from abbrev_core.formats import ReadReport
from abbrev_core.formats.streams.source import Source, opened
from abbrev_core.progress import Progress, silent
from abbrev_core.vocabularies.files import mesh_xml, obo, table
from abbrev_core.vocabularies.files.table import WHAT_IS_READ
from abbrev_core.vocabularies.vocabulary import Term, Vocabulary
from abbrev_core.wording import counted


def read_vocabulary(
    path: str | Path, report: ReadReport | None = None, progress: Progress = silent
) -> Vocabulary:
    """The whole file, named after it, or else an `AbbrevError` that says why not.

    A bad row of a table is skipped and named in `report`; without a report, it raises.
    """
    with opened(path, report, progress=progress) as source:
        terms = list(_terms(source))
        if not terms:
            raise source.error(f"holds no concepts; {WHAT_IS_READ}")
        about = f"{counted(len(terms), 'concept')} from {source.taken_for}."
        return Vocabulary.of(Path(source.name).name, terms, about)


def _terms(source: Source) -> Iterator[Term]:
    if re.search(r"<(Descriptor|Supplemental|Qualifier)Record(Set)?\b", source.head):
        return mesh_xml.terms(source)
    if re.search(r"(?m)^\s*(format-version\s*:|\[Term\])", source.head):
        return obo.terms(source)
    if re.match(r"<\?xml|<rdf:|@prefix|Prefix\(|\[?\s*\{", source.head):
        raise source.error(f"is OWL, RDF, JSON or XML that is not MeSH's; {WHAT_IS_READ}")
    return table.terms(source)

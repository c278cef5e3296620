"""Tables of ids and names, HGNC's among them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from abbrev_core.formats.fields.columns import plain
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables.rows import SAMPLE_ROWS, filled
from abbrev_core.vocabularies import curies
from abbrev_core.vocabularies.files.cells import columns_headed, table_rows, tidy
from abbrev_core.vocabularies.vocabulary import Term

WHAT_IS_READ = "a vocabulary is an OBO file, MeSH's XML, or a table of ids and names"

# The preferred name is in the column that matches the earliest of these.
_NAME_HEADINGS = (
    r"(approved|preferred|pref|canonical|standard)(name|label|term)",
    r"(concept|term|class|descriptor|mesh|gene|disease|drug)?(name|label|term|heading)s?",
    r"(long|full)(form|name|term)|expansion|meaning|concept|title|display",
    r"(approved|gene)?symbol",
)
_SYNONYM_HEADING = re.compile(
    r"((exact)?synonym|alias(es)?|entryterm|abbreviation|acronym|shortform"
    r"|(alias|prev|previous|alt|alternative|alternate|other)(name|symbol|label|term))s?\d*"
)
_OBSOLETE_HEADING = re.compile(r"(is)?(obsolete|deprecated)")
_WITHDRAWN = re.compile(r"(?i)(entry |symbol )?withdrawn|obsolete|deprecated|retired")
_LONGEST_NAME = 2000


@dataclass
class _Layout:
    id_at: int
    # For the ids that have none.
    prefix: str
    # The first that is filled holds the preferred name.
    names_at: list[int]
    headings: list[str] = field(default_factory=list)

    def term(self, cells: list[str]) -> Term | None:
        """None for a concept that its vocabulary has withdrawn."""
        if self.headings and filled(cells[len(self.headings) :]):
            raise BadRecord(f"has {len(cells)} cells where the header has {len(self.headings)}")
        if any(map(_says_withdrawn, self.headings, cells)):
            return None
        cell_at, heading_at = dict(enumerate(cells)).get, dict(enumerate(self.headings)).get
        written = cell_at(self.id_at, "")
        if curies.is_blank(written):
            raise BadRecord("has no id")
        if not (id := curies.as_curie(written, self.prefix)):
            raise BadRecord(f"has “{written[:60]}” where one id should be")
        names = [
            name for at in self.names_at for name in _names(cell_at(at, ""), heading_at(at, ""))
        ]
        if not names:
            raise BadRecord("has no name")
        if max(map(len, names)) > _LONGEST_NAME:
            raise BadRecord(f"has a name of over {_LONGEST_NAME:,} characters")
        return Term(id, names[0], tuple(names[1:]))


def terms(source: Source) -> Iterator[Term]:
    source.taken_for = "a table"
    rows = tidy(table_rows(source))
    if not (sample := list(islice(rows, SAMPLE_ROWS))):
        return
    first, layout = _layout(source, [cells for _, cells in sample])
    for place, cells in chain(sample[first:], rows):
        with source.record(place):
            is_header = layout.headings and list(map(plain, cells)) == layout.headings
            if not is_header and (term := layout.term(cells)):
                yield term


def _layout(source: Source, sample: Sequence[list[str]]) -> tuple[int, _Layout]:
    """The first row of data, and where a row has what."""
    own_prefix = curies.prefix_from_file(Path(source.name))
    for number, cells in enumerate(sample):
        headings = list(map(plain, cells))
        id_at = curies.id_column(headings, sample[number + 1 :])
        names_at = [at for at in columns_headed(headings, _NAME_HEADINGS) if at != id_at]
        if id_at is not None and names_at:
            names_at += [at for at, name in enumerate(headings) if _SYNONYM_HEADING.fullmatch(name)]
            prefix = curies.column_prefix(headings, sample[number + 1 :], id_at) or own_prefix
            return number + 1, _Layout(id_at, prefix, names_at, headings)
    # With no headings that are known, the ids show themselves, and all else is names.
    width = max(map(len, sample))
    for id_at in range(width):
        prefix = curies.column_prefix([], sample, id_at) or ""
        with_id = [
            number
            for number, cells in enumerate(sample)
            if filled(cells) > 1 and curies.as_curie("".join(cells[id_at : id_at + 1]), prefix)
        ]
        if 2 * len(with_id) >= len(sample):
            names_at = [at for at in range(width) if at != id_at]
            return with_id[0], _Layout(id_at, prefix, names_at)
    raise source.error(f"has no columns headed “id” and “name”; {WHAT_IS_READ}")


def _says_withdrawn(heading: str, cell: str) -> bool:
    if _OBSOLETE_HEADING.fullmatch(heading):
        return cell.lower() in ("true", "yes", "1")
    return heading == "status" and bool(_WITHDRAWN.fullmatch(cell))


def _names(cell: str, heading: str) -> list[str]:
    """A comma may be part of a name, so it parts only symbols, and names in quotation marks."""
    if not _SYNONYM_HEADING.fullmatch(heading):
        parts = cell.split("|")
    elif "symbol" in heading:
        parts = re.split(r"[|;,]", cell)
    else:
        parts = re.split(r'\||;(?![^(]*\))|", ?"', cell.strip('"'))
    return [name for part in parts if (name := part.strip())]

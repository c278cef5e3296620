"""The rows of a list that people keep by hand: a vocabulary or a dictionary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from abbrev_core.formats.detect import refuse_binary
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables import delimited, workbook
from abbrev_core.formats.tables.rows import Row, filled

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# In medical notes "#" means a fracture, as in "#NOF" and "# NOF".
_FRACTURE = re.compile(r"#( ?[A-Z]{2,}|[^\s#]+( \S+)?)?")


def table_rows(source: Source) -> Iterable[Row]:
    if source.first_block.startswith(_WORKBOOKS):
        return workbook.rows(source)
    refuse_binary(source)
    return delimited.list_rows(source)


def tidy(rows: Iterable[Row]) -> Iterator[Row]:
    """Without empty rows, comments, and needless white space."""
    for place, written in rows:
        cells = [" ".join(cell.split()) for cell in written]
        if any(cells) and not _is_comment(cells):
            yield place, cells


def columns_headed(headings: Sequence[str], patterns: Iterable[str]) -> list[int]:
    """The columns whose heading fits a pattern, in the order of the patterns."""
    return [at for p in patterns for at, heading in enumerate(headings) if re.fullmatch(p, heading)]


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and (filled(cells) == 1 or not _FRACTURE.fullmatch(cells[0]))

"""A table with one row for each pair."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from abbrev_core.formats.fields.citation import CITATION_FIELDS, review_of
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.formats.tables import spreadsheets
from abbrev_core.formats.tables.spreadsheets import Cell
from abbrev_core.records import Document

_HEADER = (
    *("id", "short_form", "long_form", "status", "curator", "confidence"),
    *("short_start", "short_end", "long_spans", "context", *CITATION_FIELDS, "review"),
)
_CONTEXT = 40


def _rows(documents: Iterable[Document]) -> Iterator[list[Cell]]:
    for document in documents:
        cited_as = [document.meta.get(name) for name in CITATION_FIELDS]
        for pair in document.pairs:
            start, end = min(pair.spans)[0], max(pair.spans)[1]
            yield [
                *(document.id, pair.short_form, pair.long_form),
                *(pair.status, pair.curator, pair.confidence, *pair.short_span),
                # Excel would take "4-23" for a date.
                " ".join(f"[{a}, {b}]" for a, b in pair.long_spans),
                unwrap(document.text[max(start - _CONTEXT, 0) : end + _CONTEXT]),
                *(cell if isinstance(cell, int | None) else str(cell) for cell in cited_as),
                review_of(document),
            ]


def write_csv(documents: Iterable[Document], stream: BinaryIO) -> None:
    spreadsheets.write_csv(_HEADER, _rows(documents), stream)


def write_tsv(documents: Iterable[Document], stream: BinaryIO) -> None:
    spreadsheets.write_csv(_HEADER, _rows(documents), stream, "\t")


def write_xlsx(documents: Iterable[Document], stream: BinaryIO) -> None:
    spreadsheets.write_xlsx(_HEADER, _rows(documents), stream)

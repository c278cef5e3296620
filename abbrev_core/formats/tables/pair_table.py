"""A table with one row for each pair, and for each use of an acronym."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from abbrev_core.formats.fields.citation import CITATION_FIELDS, review_of
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.formats.tables import spreadsheets
from abbrev_core.formats.tables.spreadsheets import Cell
from abbrev_core.records import Concept, Document, Mention, Pair, Span

_HEADER = (
    *("id", "short_form", "long_form", "status", "curator", "confidence"),
    *("short_start", "short_end", "long_spans", "context", *CITATION_FIELDS, "review"),
    *("kind", "concept_id", "concept_name", "concept_status", "by_sample"),
    *("readers", "cannot_tell"),
)
_CONTEXT = 40


def _rows(documents: Iterable[Document]) -> Iterator[list[Cell]]:
    for document in documents:
        for pair in document.pairs:
            yield _row(document, pair, pair.short_form, pair.long_form, pair.spans)
        for use in document.mentions:
            yield _row(document, use, use.text, use.expansion, (use.span,))


def _row(
    document: Document, item: Pair | Mention, short: str, long: str | None, spans: tuple[Span, ...]
) -> list[Cell]:
    cited_as = (document.meta.get(name) for name in CITATION_FIELDS)
    start, end = min(spans)[0], max(spans)[1]
    return [
        *(document.id, short, long, item.status, item.curator, item.confidence, *spans[0]),
        # Excel would take "4-23" for a date.
        " ".join(f"[{a}, {b}]" for a, b in spans[1:]),
        unwrap(document.text[max(start - _CONTEXT, 0) : end + _CONTEXT]),
        *(cell if isinstance(cell, int | None) else str(cell) for cell in cited_as),
        review_of(document),
        "pair" if isinstance(item, Pair) else "use",
        *concept_cells(item.concept),
        "yes" if isinstance(item, Pair) and item.by_sample else None,
        *(_answer_cells(item) if isinstance(item, Mention) else (None, None)),
    ]


def _answer_cells(use: Mention) -> tuple[Cell, Cell]:
    return use.readers, "yes" if use.cannot_tell else None


def concept_cells(concept: Concept | None) -> tuple[Cell, Cell, Cell]:
    if concept is None:
        return None, None, None
    if concept.id is None:
        return None, None, "none"
    return concept.id, concept.name, "chosen" if concept.chosen else "suggested"


def write_csv(documents: Iterable[Document], stream: BinaryIO) -> None:
    spreadsheets.write_csv(_HEADER, _rows(documents), stream)


def write_tsv(documents: Iterable[Document], stream: BinaryIO) -> None:
    spreadsheets.write_csv(_HEADER, _rows(documents), stream, "\t")


def write_xlsx(documents: Iterable[Document], stream: BinaryIO) -> None:
    spreadsheets.write_xlsx(_HEADER, _rows(documents), stream)

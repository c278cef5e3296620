"""Lists as text, Markdown, CSV or a Word document."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.annotations.losses import NOT_IN_XML
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.formats.tables.spreadsheets import write_csv
from abbrev_core.listing.abbreviations import Listing

_HEADINGS = ("Abbreviation", "Meaning", "Remarks")
_NONE = "No abbreviations were found."
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$#]")


def _rows(listing: Listing, remarks: bool) -> list[tuple[str, ...]]:
    """A list without remarks goes into a paper, where a row with no meaning is of no use."""
    if remarks:
        return [(a.short_form, a.long_form, "; ".join(a.remarks)) for a in listing.abbreviations]
    return [(a.short_form, a.long_form) for a in listing.abbreviations if a.long_form]


def _name(listing: Listing) -> str:
    name = " ".join(listing.id.split())
    return f"{listing.title} [{name}]" if listing.title else name


def _text_lines(listing: Listing, remarks: bool) -> Iterator[str]:
    """Tabs part the columns, so that a word processor or a spreadsheet can make a table of it."""
    yield _name(listing)
    yield from ["\t".join(row).rstrip() for row in _rows(listing, remarks)] or [_NONE]


def _markdown_lines(listing: Listing, remarks: bool) -> Iterator[str]:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", text)

    yield from (f"## {escaped(_name(listing))}", "")
    if not (rows := _rows(listing, remarks)):
        yield _NONE
        return
    headings = _HEADINGS[: 2 + remarks]
    for row in (headings, ("---",) * len(headings), *rows):
        yield f"| {' | '.join(map(escaped, row))} |"


_Writer = Callable[[Iterable[Listing], BinaryIO, bool], None]


def _in_lines(lines_of: Callable[[Listing, bool], Iterator[str]]) -> _Writer:
    def write(listings: Iterable[Listing], stream: BinaryIO, remarks: bool) -> None:
        for number, listing in enumerate(listings):
            text = "\n" * bool(number) + "\n".join(lines_of(listing, remarks)) + "\n"
            stream.write(text.encode(errors="replace"))

    return write


def _write_csv(listings: Iterable[Listing], stream: BinaryIO, remarks: bool) -> None:
    header = ("id", "short_form", "long_form", "uses", "remarks")[: 4 + remarks]
    rows = (
        (listing.id, a.short_form, a.long_form, a.uses, "; ".join(a.remarks))[: len(header)]
        for listing in listings
        for a in listing.abbreviations
    )
    write_csv(header, rows, stream)


def _without_meaning(rows: Iterable[tuple[str, ...]]) -> list[str]:
    """Such rows as sentences: "Never defined: CT, MRI"."""
    forms = defaultdict(list)
    for row in rows:
        if not row[1]:
            forms[row[2]].append(row[0])
    return [f"{remark.capitalize()}: {', '.join(forms[remark])}" for remark in forms]


def _write_docx(listings: Iterable[Listing], stream: BinaryIO, remarks: bool) -> None:
    import docx
    from docx.shared import Inches

    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    widths = (1.2, 2.6, 2.2) if remarks else (1.2, 4.8)
    for listing in listings:
        word.add_heading(NOT_IN_XML.sub(" ", _name(listing)), 2)
        if not (rows := _rows(listing, remarks)):
            word.add_paragraph(_NONE)
            continue
        if with_meaning := [row for row in rows if row[1]]:
            table = word.add_table(0, len(widths), "Table Grid")
            table.autofit = False
            for column, width in zip(table.columns, widths, strict=True):
                column.width = Inches(width)
            for number, row in enumerate((_HEADINGS[: len(widths)], *with_meaning)):
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.paragraphs[0].add_run(NOT_IN_XML.sub(" ", text)).bold = number == 0 or None
        for sentence in _without_meaning(rows):
            word.add_paragraph(NOT_IN_XML.sub(" ", sentence))
    # In memory, because a zip file cannot be written to a pipe.
    packed = io.BytesIO()
    word.save(packed)
    stream.write(packed.getvalue())


@dataclass(frozen=True)
class ListFormat:
    label: str
    suffix: str
    write: _Writer


LIST_FORMATS = {
    "text": ListFormat("Text", ".txt", _in_lines(_text_lines)),
    "markdown": ListFormat("Markdown", ".md", _in_lines(_markdown_lines)),
    "csv": ListFormat("CSV", ".csv", _write_csv),
    "docx": ListFormat("Word", ".docx", _write_docx),
}


def format_of(path: str | Path) -> str:
    """The format that a file's name asks for."""
    suffix = Path(path).suffix.lower().replace(".markdown", ".md") or ".txt"
    for name, format in LIST_FORMATS.items():
        if format.suffix == suffix:
            return name
    known = ", ".join(format.suffix for format in LIST_FORMATS.values())
    raise AbbrevError(f"{path}: a list cannot be saved as {suffix}; end the name in one of {known}")


def save(listings: Iterable[Listing], path: str | Path, format: str, *, remarks: bool) -> None:
    with whole_file(path) as stream:
        LIST_FORMATS[format].write(listings, stream, remarks)


def as_text(listing: Listing, format: str, *, remarks: bool) -> str:
    """For the clipboard, and so without the document's name."""
    stream = io.BytesIO()
    LIST_FORMATS[format].write([listing], stream, remarks)
    text = stream.getvalue().decode("utf-8-sig")
    return text if format == "csv" else text.partition("\n")[2].lstrip("\n")

"""Excel workbooks."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from abbrev_core.formats.fields.columns import as_text
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.zips import opened_zip
from abbrev_core.formats.tables import rows as tables
from abbrev_core.records import Document

_CELL = re.compile(rb"""\br=["']([A-Za-z]{1,9})(\d{1,12})["']""")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<]*<(?:\w+:)?v>(\d{1,12})<""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si\b")


def _opened(source: Source) -> CalamineWorkbook:
    data = source.whole()
    with _explained(source):
        if data.startswith(b"PK"):
            _check_size(source, data)
        return CalamineWorkbook.from_filelike(io.BytesIO(data))


def rows(source: Source) -> Iterator[tables.Row]:
    """The rows of the first sheet that has any."""
    book = _opened(source)
    sheets = (list(_rows(source, book, name)) for name in book.sheet_names)
    yield from next(filter(None, sheets), [])


def read(source: Source) -> Iterator[Document]:
    book = _opened(source)
    heads = {
        name: [cells for _, cells in islice(_rows(source, book, name), tables.SAMPLE_ROWS)]
        for name in book.sheet_names
    }
    used = [name for name in heads if heads[name]]
    named = [
        name for name in used if tables.named_header(heads[name], source.text_column) is not None
    ]
    # A sheet that explains the columns, as Ovid's does, names them too, but holds no sentence.
    chosen = [name for name in named if _has_sentences(heads[name])] or named
    if used and not chosen:
        chosen = [max(used, key=lambda name: sum(len(cell) for row in heads[name] for cell in row))]
    for name in used:
        if name in chosen:
            yield from tables.documents(source, _rows(source, book, name))
        else:
            source.warn(f"the sheet {name} has no column of text, and is passed over")


def _has_sentences(rows: list[list[str]]) -> bool:
    is_key = all(
        tables.filled(row) <= 2 and re.fullmatch(r"[A-Z][A-Z\d]{1,2}", row[0]) for row in rows
    )
    return not is_key and any(len(cell.split()) > 3 for row in rows for cell in row)


def _rows(source: Source, book: CalamineWorkbook, name: str) -> Iterator[tables.Row]:
    with _explained(source):
        sheet: CalamineSheet = book.get_sheet_by_name(name)
        grid = sheet.to_python()
    top = sheet.start[0] if sheet.start else 0
    for number, row in enumerate(grid, top + 1):
        if any(row):
            # Excel spells a carriage return like this.
            cells = [as_text(cell).replace("_x000D_", "\r") for cell in row]
            yield f"sheet {name}, row {number}", cells


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    faults = (CalamineError, RuntimeError, ValueError)
    try:
        yield
    except BaseException as error:
        # The library's panics have no class that can be imported.
        if not isinstance(error, (*faults, OSError)) and type(error).__name__ != "PanicException":
            raise
        raise source.error(f"is damaged, truncated or not an Excel workbook ({error})") from None


def _check_size(source: Source, data: bytes) -> None:
    """The library lays a sheet out whole, gaps included, and dies if memory does not suffice."""
    with opened_zip(source, data, limits.WORKBOOK) as archive:
        parts = archive.infolist()
        if not any(part.filename.lower() == "xl/workbook.xml" for part in parts):
            raise source.error("is a zip archive but no .xlsx")
        lengths: list[int] = []
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            with archive.open(part) as stream:
                # One byte more than is declared, so that a false size fails its checksum.
                content = stream.read(part.file_size + 1)
            if "sharedstrings" in part.filename.lower():
                lengths = [len(text) for text in _SHARED_STRING.split(content)[1:]]
            elif b"sheetData" in content:
                _check_sheet(source, content, lengths)


def _check_sheet(source: Source, content: bytes, lengths: list[int]) -> None:
    letters, height = set(), 0
    for cell in _CELL.finditer(content):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(letters, key=lambda name: (len(name), name), default=b"A").upper()
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(last[::-1]))
    if width * height > limits.WORKSHEET_CELLS:
        raise source.error(
            f"has a sheet that reaches to {last.decode()}{height}; "
            f"the limit is {limits.WORKSHEET_CELLS:,} cells"
        )
    shared = (int(cell[1]) for cell in _SHARED_CELL.finditer(content))
    if sum(lengths[at] for at in shared if at < len(lengths)) > limits.WORKBOOK:
        raise source.error(f"holds over {limits.in_megabytes(limits.WORKBOOK)} of text, the limit")

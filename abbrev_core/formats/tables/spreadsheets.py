"""Writing tables in which text stays text."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterable, Sequence
from typing import BinaryIO

Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_SHEET_ROWS = 1_048_576


def _defused(cell: Cell) -> Cell:
    runs = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if runs else cell


def write_csv(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], stream: BinaryIO, delimiter: str = ","
) -> None:
    """With an apostrophe before anything that a spreadsheet would run as a formula."""
    # Excel reads UTF-8 only after a byte order mark.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=delimiter)
    writer.writerow(header)
    writer.writerows(map(_defused, row) for row in rows)


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell]], stream: BinaryIO) -> None:
    """Every string is a text cell, so that Excel makes no formula, date or link of it."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError
    from xlsxwriter.worksheet import Worksheet

    def new_sheet() -> Worksheet:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, header, bold)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(header) - 1, 18)
        return sheet

    # In memory, because the library cannot close a file that has failed without a traceback.
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        sheet, at = new_sheet(), 0
        for row in rows:
            if (at := at + 1) == _SHEET_ROWS:
                sheet, at = new_sheet(), 1
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell.startswith("<r>") and cell.endswith("</r>"):
                    # The library would take this for its own markup.
                    sheet.write_rich_string(at, column, cell[:1], cell[1:2], cell[2:], as_text)
                elif isinstance(cell, str):
                    sheet.write_string(at, column, cell, as_text)
                elif cell is not None:
                    sheet.write_number(at, column, cell)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    stream.write(packed.getvalue())

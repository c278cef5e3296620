"""CSV and TSV, with any of the usual separators."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from statistics import multimode

from abbrev_core.formats.fields import columns
from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables import rows as tables
from abbrev_core.records import Document

_SEPARATORS = "\t,;|"
_SUFFIXES = (".csv", ".tsv", ".tab")

csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_FILE))


def _sample(source: Source, separator: str) -> list[list[str]]:
    lines = (f"{line}\n" for line in source.head.split("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row for row in reader if tables.filled(row)]


def _dialect(source: Source) -> tuple[str, int, bool]:
    """The separator, the number of columns, and whether the content shows that it is a table."""
    samples = {separator: _sample(source, separator) for separator in _SEPARATORS}
    found = [((False, 0, 0.0, 1), ",", False)]
    for separator, sample in samples.items():
        if tables.is_on_its_side(sample):
            return separator, 2, True
        at = tables.named_header(sample, source.text_column)
        named = at is not None
        if at is None:
            usual = max(multimode(map(len, sample)), default=0)
            at = next((at for at, row in enumerate(sample) if len(row) == usual), 0)
        if not sample:
            continue
        header, *data = sample[at:]
        width = len(header)
        fits = [len(row) >= width > tables.filled(row) - 1 for row in data]
        share = sum(fits) / max(len(fits), 1)
        # A long header may have a wordy name or two, such as a question of a survey.
        terse = sum(len(cell) >= 60 or len(cell.split()) > 5 for cell in header) <= width // 5
        roles = len(columns.roles(tuple(cell[:80] for cell in header))) if terse else 0
        if named:
            shows = width > 1 and terse and (share >= 0.5 or roles > 2)
        else:
            # In prose, a space follows every comma.
            is_prose = source.head.count(separator) == source.head.count(f"{separator} ")
            shows = width > 1 and terse and share >= 0.9 and len(data) > 1 and not is_prose
        if named or (width > 1 and (share >= 0.8 or (terse and not data))):
            found.append(((named and width > 1, roles, share, width), separator, shows))
    (*_, width), separator, shows = max(found, key=lambda dialect: dialect[0])
    return separator, width, shows


def is_table(source: Source) -> bool:
    return source.suffix in _SUFFIXES or _dialect(source)[2]


def read(source: Source) -> Iterator[Document]:
    return tables.documents(source, rows(source))


class _Lines:
    """Lines that can be given back, so that one stray quotation mark spoils only its own row."""

    def __init__(self, source: Source) -> None:
        self._fresh = source.lines()
        self._returned: deque[tuple[int, str]] = deque()
        self.taken: list[tuple[int, str]] = []
        self.ended = False

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._fresh, None)
        self.ended = line is None
        if line is None:
            raise StopIteration
        self.taken.append(line)
        return line[1]

    def keep_only_first(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    wrapped = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"') if wrapped else cell


def rows(source: Source) -> Iterator[tables.Row]:
    separator, width, _ = _dialect(source)
    return _rows(source, separator, width)


def list_rows(source: Source) -> Iterator[tables.Row]:
    """For a list of names rather than of documents. Its rows may be of any length."""

    def fit(separator: str) -> tuple[int, int, int]:
        """How many rows it parts, how many of them into the usual width, and that width."""
        widths = [len(row) for row in _sample(source, separator) if len(row) > 1]
        usual = max(multimode(widths), default=1)
        return len(widths), widths.count(usual), usual

    separator = max(_SEPARATORS, key=lambda separator: fit(separator)[:2])
    return _rows(source, separator, fit(separator)[2])


def _rows(source: Source, separator: str, width: int) -> Iterator[tables.Row]:
    lines, previous_width = _Lines(source), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken.clear()
        cells = None
        with suppress(csv.Error):
            if (cells := next(reader, None)) is None:
                return
        number, first = lines.taken[0]
        if cells is None or (len(cells) != width and '"' in first and separator == "\t"):
            # Web of Science quotes nothing, so a quotation mark may be part of a cell.
            raw = first.rstrip("\r\n").split(separator)
            whole = len(raw) >= width and not tables.filled(raw[width:])
            if whole and (separator == "\t" or not lines.ended):
                cells = list(map(_unquoted, raw))
                lines.keep_only_first()
        if cells is None:
            if lines.ended:
                raise source.cut_short(f"a quoted cell that begins at line {number}")
            lines.keep_only_first()
            with source.record(f"line {number}"):
                source.skip("has a quotation mark that is not closed or not doubled")
            continue
        if len(cells) < width <= previous_width and not lines.taken[-1][1].endswith(("\n", "\r")):
            raise source.cut_short(f"the row at line {number}")
        previous_width = len(cells)
        if width == 1 and len(cells) > 1 and not first.startswith('"'):
            cells = [first.rstrip("\r\n" + separator)]
        yield f"line {number}", cells

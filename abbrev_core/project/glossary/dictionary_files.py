"""Reading abbreviation dictionaries: UMLS LRABR, ADAM, and tables of short and long forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import multimode

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.glossary.dictionary import DictionaryEntry
from abbrev_core.expansion.language.spellings import letters_of
from abbrev_core.expansion.windows import lcs_score
from abbrev_core.formats import ReadReport
from abbrev_core.formats.fields import columns
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source, opened
from abbrev_core.formats.tables.rows import Row
from abbrev_core.progress import Progress, silent
from abbrev_core.vocabularies import curies
from abbrev_core.vocabularies.files.cells import columns_headed, table_rows, tidy
from abbrev_core.wording import counted

Reader = Callable[[list[str]], list[DictionaryEntry]]

_LRABR_ID = re.compile(r"E\d{7}")
_ADAM_SHORT_FORM = re.compile(r"(.+):(\d{1,12})")
_ADAM_LONG_FORM = re.compile(r"(.+):(\d{1,12}):[\d.]+")
# Neither database quotes its cells, and ADAM has "|" inside them.
_SEPARATORS = {"|": r"^E\d{7}\|[^|\n]+\|\w*\|", "\t": r"\t[^\t\n]+:\d+\t[^\t\n]+:\d+:[\d.]+\t"}
# Where a table has several of these, the earlier says more plainly what its column holds.
_SHORT_HEADINGS = (r"(short(form|name)?|sf|abbr(ev|eviation)?|acronym)s?", r"symbols?")
_LONG_HEADINGS = (
    r"(long(form|name)?|lf|full(form|name|term)|expansion|expanded(form)?|standsfor)s?",
    r"(meaning|sense)s?",
    r"(term|name)s?",
    r"definitions?",
    r"descriptions?",
)
_SAMPLE_ROWS = 100
_LONGEST_SHORT_FORM, _LONGEST_LONG_FORM = 60, 400
_WHAT_IS_READ = "a dictionary is UMLS LRABR, ADAM, or a table of short forms and long forms"


def read_dictionary(
    path: str | Path, report: ReadReport | None = None, progress: Progress = silent
) -> Iterator[DictionaryEntry]:
    """A bad row is skipped and named in `report`; without a report, it raises."""
    with opened(path, report, progress=progress) as source:
        found = False
        for entry in _entries(source):
            found = True
            yield entry
        if not found:
            raise source.error(f"holds no entries; {_WHAT_IS_READ}")


def is_dictionary(path: str | Path) -> bool:
    """Whether a file that might also hold abstracts begins with short forms and their meanings."""
    if not Path(path).is_file():
        return False
    try:
        entries = list(islice(read_dictionary(path, ReadReport()), _SAMPLE_ROWS))
    except AbbrevError:
        return False
    fitting = sum(
        bool(letters := letters_of(short)) and lcs_score(letters, long.lower()) == 1
        for short, long, *_ in entries
        if len(short) < 16 and len(long.split()) < 12
    )
    return 2 * fitting >= len(entries)


def _rows(source: Source) -> Iterable[Row]:
    for separator, sign in _SEPARATORS.items():
        if re.search(sign, source.head, re.MULTILINE):
            return ((f"line {number}", line.split(separator)) for number, line in source.lines())
    return table_rows(source)


def _entries(source: Source) -> Iterator[DictionaryEntry]:
    rows = tidy(_rows(source))
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        return
    first, read = _layout(source, [cells for _, cells in sample])
    for place, cells in chain(sample[first:], rows):
        with source.record(place):
            yield from [_checked(entry) for entry in read(cells)]
    for remark, rows_affected in source.counts.items():
        source.warn(f"{remark}, in {counted(rows_affected, 'row')}")


def _layout(source: Source, sample: Sequence[list[str]]) -> tuple[int, Reader]:
    """The first row of data, and what makes entries of a row."""
    for number, cells in enumerate(sample):
        if len(cells) > 4 and _LRABR_ID.fullmatch(cells[0]):
            return number, _lrabr
        if len(cells) > 2 and _ADAM_LONG_FORM.fullmatch(cells[2]):
            return number, _adam
        headings = [columns.plain(cell) for cell in cells]
        short = columns_headed(headings, _SHORT_HEADINGS)
        long = columns_headed(headings, _LONG_HEADINGS)
        # Only a title stands above the headings: further down, "SF, sense" is an entry.
        if short and long and sum(sum(map(bool, above)) > 1 for above in sample[:number]) < 3:
            read = _table(short[0], long[0])
            return number + 1, _with_ids(source, read, cells, sample[number + 1 :])
    filled = [[at for at, cell in enumerate(cells) if cell] for cells in sample]
    usual = multimode(map(tuple, filled))[-1]
    if len(usual) != 2:
        raise source.error(
            f"has {counted(len(usual), 'column')}, and no headings such as "
            f"“short form” and “long form”; {_WHAT_IS_READ}"
        )
    data = [cells for cells, at in zip(sample, filled, strict=True) if tuple(at) == usual]
    short_at, long_at = sorted(usual, key=lambda at: sum(len(cells[at]) for cells in data))
    return sample.index(data[0]), _table(short_at, long_at)


def _lrabr(cells: list[str]) -> list[DictionaryEntry]:
    if len(cells) < 5 or not _LRABR_ID.fullmatch(cells[0]):
        raise BadRecord("is not the five fields of an LRABR row")
    return [DictionaryEntry(cells[1], cells[4])]


def _adam(cells: list[str]) -> list[DictionaryEntry]:
    shorts, longs = (
        [pattern.fullmatch(variant) for variant in cell.split("|")]
        for pattern, cell in zip(
            (_ADAM_SHORT_FORM, _ADAM_LONG_FORM), [*cells, "", ""][1:3], strict=True
        )
    )
    if not all(shorts) or not all(longs):
        raise BadRecord("is not an ADAM row, with a count after each variant")
    # The counts are of the preferred short form's variants together, so only it takes them.
    return [
        DictionaryEntry(short[1], long[1], int(long[2]) if short[1] == cells[0] else 1)
        for short in filter(None, shorts)
        for long in filter(None, longs)
    ]


def _table(short_at: int, long_at: int) -> Reader:
    def read(cells: list[str]) -> list[DictionaryEntry]:
        by_column = dict(enumerate(cells))
        return [DictionaryEntry(by_column.get(short_at, ""), by_column.get(long_at, ""))]

    return read


def _with_ids(source: Source, read: Reader, header: list[str], rows: Sequence[list[str]]) -> Reader:
    """`read`, with the concepts of a column such as "mesh_id" if the table has one."""
    headings = list(map(columns.plain, header))
    if (id_at := curies.id_column(headings, rows)) is None:
        return read
    prefix = curies.column_prefix(headings, rows, id_at)
    remark = f"the column {header[id_at]} is passed over for not holding one id like MESH:D004721"

    def read_with_id(cells: list[str]) -> list[DictionaryEntry]:
        written = dict(enumerate(cells)).get(id_at, "")
        # A plain "id" of digits only numbers the rows.
        if curies.is_blank(written) or (written.isdigit() and not prefix):
            return read(cells)
        if not (id := curies.as_curie(written, prefix)):
            source.counts[remark] += 1
        return [entry._replace(concept_id=id) for entry in read(cells)]

    return read_with_id


def _checked(entry: DictionaryEntry) -> DictionaryEntry:
    if not entry.short_form or not entry.long_form:
        raise BadRecord(f"has no {'long' if entry.short_form else 'short'} form")
    if len(entry.short_form) > _LONGEST_SHORT_FORM or len(entry.long_form) > _LONGEST_LONG_FORM:
        raise BadRecord("is too long to be an abbreviation and its meaning")
    return entry

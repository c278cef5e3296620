"""From the rows of a table to documents: finding the header, and the column of the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median, multimode

from abbrev_core.formats.fields import columns
from abbrev_core.formats.fields.citation import CITATION_FIELDS, cited, describe
from abbrev_core.formats.fields.json_services import INVERTED_INDEX, uninverted
from abbrev_core.formats.fields.markup import without_markdown_escapes, without_markup
from abbrev_core.formats.streams.report import BadRecord, UnclearColumn
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import unwrap, with_line_feeds
from abbrev_core.records import Document
from abbrev_core.wording import counted

# A row's place in its file, and its cells.
Row = tuple[str, list[str]]

SAMPLE_ROWS = 100
_TEXT_ROLES = ("abstract", "text", "title")
_LONGEST_NAME = 80


def filled(cells: Iterable[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def named_header(rows: Sequence[list[str]], text_column: str | None) -> int | None:
    """The position of the row that names a text column, if one does."""
    wanted = columns.plain(text_column or "")
    best, best_score = None, (0, 0)
    for at, cells in enumerate(rows[:SAMPLE_ROWS]):
        names = tuple(cell[:_LONGEST_NAME] for cell in cells)
        roles = columns.roles(names)
        chosen = bool(wanted) and not wanted.isdigit() and wanted in map(columns.plain, names)
        # A title above the header may read "Abstracts", or "Title:" and then a name.
        score = (len(roles) + chosen, filled(cells))
        is_header = chosen or roles.keys() & {*_TEXT_ROLES}
        if is_header and score > best_score and (best is None or score[1] >= best_score[1]):
            best, best_score = at, score
    if best is not None and best_score[1] == 1:
        return best if multimode(map(filled, rows[best:]))[0] == 1 or wanted else None
    return best


def _header(rows: Sequence[list[str]], text_column: str | None) -> tuple[list[str], int]:
    """The names of the columns, and the position of the first row of data."""
    at = named_header(rows, text_column)
    if at is None:
        usual = max(multimode(map(filled, rows)))
        at = next(at for at, cells in enumerate(rows) if filled(cells) >= min(usual, 2))
        if any(len(c) > _LONGEST_NAME or len(c.split()) > 5 or c.isdigit() for c in rows[at]):
            return [""] * max(map(len, rows)), at
    return [cell.strip() for cell in rows[at]], at + 1


@dataclass
class _Table:
    source: Source
    names: list[str]
    sample: list[list[str]]

    def cells(self, at: int) -> list[str]:
        return [row[at] for row in self.sample if at < len(row) and row[at].strip()]

    def words(self, at: int) -> float:
        return median([len(cell.split()) for cell in self.cells(at)] or [0])

    def label(self, at: int) -> str:
        return unwrap(self.names[at])[:_LONGEST_NAME] or f"column {at + 1}"

    def text_position(self) -> int | None:
        """The column of the abstracts, or None if the table has only titles."""
        roles = columns.roles(tuple(self.names))
        if wanted := self.source.text_column:
            at = self._called(wanted)
            return None if at in roles.get("title", ())[:1] else at
        named = roles.get("abstract", []) + roles.get("text", [])
        used = [at for at in named if self.words(at) > 1]
        if len({tuple(self.cells(at)) for at in used}) > 1:
            raise self._unclear("more than one column could hold the text", used)
        if named:
            return (used or named)[0]
        if "title" not in roles and columns.holds_pairs(self.names):
            raise self.source.error(_ONLY_PAIRS)
        taken = {at for positions in roles.values() for at in positions}
        prose = [
            at
            for at, name in enumerate(self.names)
            if at not in taken
            and self.words(at) >= (8 if "title" in roles else 4)
            and not columns.is_apparatus(name)
        ]
        if "title" in roles and not prose:
            return None
        if "title" not in roles and len(prose) == 1:
            self.source.warn(f"the text is taken from {self.label(prose[0])}")
            return prose[0]
        if "pmid" in roles and not prose:
            raise self.source.error(ONLY_PMIDS)
        raise self._unclear("no column is called abstract or text", prose)

    def _called(self, wanted: str) -> int:
        spelled = [columns.plain(self.label(at)) for at in range(len(self.names))]
        numbers = [str(at + 1) for at in range(len(self.names))]
        for choices in (numbers, spelled):
            if columns.plain(wanted) in choices:
                return choices.index(columns.plain(wanted))
        raise self._unclear(f"no column is called {wanted}", [])

    def _unclear(self, cause: str, likely: list[int]) -> UnclearColumn:
        labels = [self.label(at) for at in range(len(self.names))]
        advice = f"give the name or number of one with --text-column: {', '.join(labels)[:1500]}"
        guess = max(likely or range(len(labels)), key=self.words)
        message = str(self.source.error(f"{cause}; {advice}"))
        return UnclearColumn(message, labels, self.sample[:20], guess)


_ONLY_PAIRS = (
    "is a table of pairs, without their texts; import an export in JSON Lines instead, "
    "or import it as a system's suggestions (--suggestions NAME)"
)
ONLY_PMIDS = "lists PMIDs but no text; fetch their abstracts from PubMed (abbrev fetch)"


def is_on_its_side(rows: Sequence[list[str]]) -> bool:
    """Whether each row is one field, its name first, as in Embase's "fields by row"."""
    names = tuple(cells[0][:_LONGEST_NAME] for cells in rows if len(cells) > 1)
    if "title" not in map(columns.plain, names):
        return False
    named = columns.roles(names)
    widest = max(len(columns.roles(tuple(cell[:_LONGEST_NAME] for cell in row))) for row in rows)
    # A row that names several fields is a header.
    return ("abstract" in named or len(named) > 2) and widest < 2


def _upright(rows: Iterable[Row]) -> Iterator[Row]:
    """A header, and a row for each record. A record begins with its title."""
    header = ["title", "abstract", *CITATION_FIELDS, "key"]
    yield "", header
    place, record = "", dict[str, str]()

    def finished() -> list[Row]:
        fields = columns.by_role(record, record.values())
        return [(place, [fields.get(role, "") for role in header])] if record else []

    for here, (name, *values) in rows:
        if columns.plain(name) == "title":
            yield from finished()
            place, record = here, {}
        if place:
            record.setdefault(name, "".join(values[:1]))
    yield from finished()


def _with_index_joined(header: Row, rows: Iterable[Row]) -> Iterator[Row]:
    """A flattened table of OpenAlex has a column for each word, which holds its positions."""
    place, names = header
    words = {
        at: name.partition(".")[2]
        for at, name in enumerate(names)
        if name.startswith(INVERTED_INDEX)
    }
    others = [at for at in range(len(names)) if at not in words]
    yield place, [*(names[at] for at in others), INVERTED_INDEX]
    for place, cells in rows:
        cell_at = dict(enumerate(cells)).get
        index = {
            word: re.findall(r"(?<![.\d])\d{1,9}", cell_at(at, "")) for at, word in words.items()
        }
        yield place, [*(cell_at(at, "") for at in others), uninverted(index)]


def documents(source: Source, rows: Iterable[Row]) -> Iterator[Document]:
    rest: Iterator[Row] = (row for row in rows if any(map(str.strip, row[1])))
    if not (head := list(islice(rest, SAMPLE_ROWS))):
        return
    if is_on_its_side([cells for _, cells in head]):
        rest = _upright(chain(head, rest))
        head = list(islice(rest, SAMPLE_ROWS))
    if any(cell.startswith(f"{INVERTED_INDEX}.") for cell in head[0][1]):
        rest = _with_index_joined(head[0], chain(head[1:], rest))
        head = list(islice(rest, SAMPLE_ROWS))
    names, start = _header([cells for _, cells in head], source.text_column)
    text_at = _Table(source, names, [cells for _, cells in head[start:]]).text_position()
    if "annotation_id" in names:
        source.warn("annotations in Label Studio's CSV are not read; export them as JSON")
    annotations = [at for at, name in enumerate(names) if columns.is_annotation(name)]
    for place, cells in chain(head[start:], rest):
        if [cell.strip() for cell in cells] != names:
            with source.record(place):
                source.pass_over(names[at] for at in annotations if filled(cells[at : at + 1]))
                yield _document(source, names, cells, text_at)


def _as_prose(cell: str, column: str) -> str:
    """A column called "text" is the user's own, and may have offsets elsewhere, so it stays."""
    if column in ("text", "fulltext"):
        return cell
    if column == columns.plain(INVERTED_INDEX) and cell.startswith("{"):
        cell = uninverted(cell)
    return without_markup(without_markdown_escapes(cell) if column == "briefsummary" else cell)


def _document(source: Source, names: list[str], cells: list[str], text_at: int | None) -> Document:
    if filled(cells[len(names) :]) or (len(cells) == 1 and len(names) > 2):
        count = counted(len(cells), "cell")
        raise BadRecord(f"has {count} where the header has {len(names)}")
    fields = columns.by_role(names, cells)
    text = with_line_feeds(cells[text_at]) if text_at is not None and text_at < len(cells) else ""
    title, text = unwrap(fields.get("title", "")), text.strip()
    if not text and re.fullmatch(r"(?i)(grand |sub)?totals?:?|sum", title):
        raise BadRecord("is a row of totals")
    if text.startswith(f"{title}\n"):
        title = ""
    title = without_markup(title)
    text = _as_prose(text, columns.plain(names[text_at])) if text and text_at is not None else text
    key = fields.get("key", "")
    return cited(source, title, text, columns.meta_of(fields) | describe(key=key), key)

"""Another system's pairs as JSON or a table, in which texts and offsets may be left out.

A document without its text has an empty one, and a pair without offsets has no spans.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, zip_longest

from abbrev_core.formats.annotations import json_kinds, jsonl, offsets, placing
from abbrev_core.formats.fields import columns
from abbrev_core.formats.streams import json_records
from abbrev_core.formats.streams.json_records import Record, shaped
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables import delimited, rows
from abbrev_core.records import Document, Mention, Pair, Span

LABEL = "a system's pairs"
# For each field, its names in order of preference, as `columns.plain` spells them.
_NAMES = {
    "id": "abbrevid id documentid docid document doc pmid pubmedid doi pmcid key",
    "short": columns.SHORT_FORM,
    "long": columns.LONG_FORM,
    "pairs": columns.PAIRS,
    "mentions": "mentions senses",
    "kind": "kind",
    "status": "status",
    "prose": "text fulltext abstract",
}
_NEEDED = "id, short_form and long_form"


@lru_cache(maxsize=64)
def _fields(names: tuple[str, ...]) -> dict[str, str]:
    spelled = {columns.plain(name): name for name in names}
    return {
        field: spelled[known]
        for field, choices in _NAMES.items()
        for known in reversed(choices.split())
        if known in spelled
    }


def _by_field(record: Record) -> Record:
    return {field: record[name] for field, name in _fields(tuple(record)).items()}


def _words(value: object) -> str:
    return columns.as_text(value).strip()


def _read_json(source: Source) -> Iterator[Document]:
    has_predictions = False

    def convert(source: Source, record: Record) -> Document:
        nonlocal has_predictions
        # Label Studio keeps a model's work apart from people's.
        has_predictions |= bool(record.get("predictions")) and isinstance(record.get("data"), dict)
        if has_predictions:
            record = record | {"annotations": record.get("predictions") or [], "completions": []}
        fields = _fields(tuple(record))
        if fields.keys() & {"short", "pairs", "mentions"} or [*record] == [fields.get("id")]:
            return _document(source, record)
        return json_kinds.document_of(source, record)

    return json_records.read(source, convert)


def _document(source: Source, record: Record) -> Document:
    source.taken_for, given = LABEL, _by_field(record)
    if _words(given.get("prose")):
        document = jsonl.unannotated(source, record)
    elif id_ := _words(given.get("id")):
        document = Document(id_, "")
    else:
        raise BadRecord("has neither the id nor the text of a document")
    own = [record] if "short" in given else []
    are_uses = _words(given.get("kind")).casefold() in ("use", "sense")
    pairs = [] if are_uses else [*own, *_items(given.get("pairs"))]
    uses = [*(own if are_uses else []), *_items(given.get("mentions"))]
    return replace(
        document,
        pairs=tuple(filter(None, (_pair(document.text, item) for item in pairs))),
        mentions=tuple(filter(None, map(_use, uses))),
    )


def _items(listed: object) -> list[Record]:
    """Each may be an object, a list of two forms, or an entry of a dictionary."""
    if isinstance(listed, dict):
        listed = [listed] if "short" in _fields(tuple(listed)) else [*map(list, listed.items())]
    items = shaped(listed or [], list[Record | tuple[str, str]])
    return [i if isinstance(i, dict) else {"short": i[0], "long": i[1]} for i in items]


def _pair(text: str, item: Record) -> Pair | None:
    """None for a rejected pair, and for a row that says that nothing was found."""
    given = _by_field(item)
    short, long = _words(given.get("short")), _words(given.get("long"))
    if _words(given.get("status")) == "rejected":
        return None
    if text and isinstance(item.get("short_span"), list) and item.get("long_spans"):
        spans = shaped([item["short_span"], *item["long_spans"]], tuple[Span, ...])
        placed = Pair.at(text, spans[0], spans[1:])
        is_as_quoted = (short or placed.short_form, long or placed.long_form) == (
            placed.short_form,
            placed.long_form,
        )
        if offsets.within(text, spans) and is_as_quoted:
            return placed
    # Half a pair is the system's error, and is scored as one.
    if short or long:
        return placing.unplaced(short, long)
    if "short" not in given:
        raise BadRecord("has a pair with neither a short_form nor a long_form")
    return None


def _use(item: Record) -> Mention | None:
    given = _by_field(item)
    short, long = _words(given.get("short") or item.get("text")), _words(given.get("long"))
    is_sense = short and long and given.get("status") != "rejected"
    return Mention(short, (0, 0), long) if is_sense else None


def _read_table(source: Source, table: Iterable[rows.Row]) -> Iterator[Document]:
    rest = (row for row in table if any(map(str.strip, row[1])))
    for _, names in islice(rest, rows.SAMPLE_ROWS):
        fields = _fields(tuple(names)).keys()
        if fields >= {"short", "long"} and fields & {"id", "prose"}:
            break
    else:
        raise source.error(f"has no row that names the columns {_NEEDED}")
    for place, cells in rest:
        with source.record(place):
            if rows.filled(cells[len(names) :]):
                raise BadRecord(f"has {len(cells)} cells where the header has {len(names)}")
            if cells != names and not cells[0].startswith("```"):
                yield _document(source, dict(zip_longest(names, cells[: len(names)], fillvalue="")))


def _read_delimited(source: Source) -> Iterator[Document]:
    return _read_table(source, delimited.list_rows(source))


def _read_workbook(source: Source) -> Iterator[Document]:
    from abbrev_core.formats.tables import workbook

    return _read_table(source, workbook.rows(source))


# These take the place of the usual readers of their formats.
READERS: dict[str, Callable[[Source], Iterator[Document]]] = {
    **dict.fromkeys(("jsonl", "json"), _read_json),
    **dict.fromkeys(("csv", "tsv"), _read_delimited),
    "xlsx": _read_workbook,
}

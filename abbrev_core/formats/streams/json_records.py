"""The records of a JSON or JSONL file, whichever tool wrote them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, TypeVar

import msgspec

from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.json_text import decode, encode
from abbrev_core.records import Document

Record = dict[str, Any]
Convert = Callable[[Source, Record], Document]
Shape = TypeVar("Shape")

RECORD_LINE = re.compile(r'^\{\s*".*\}[ \t]*$', re.M)
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]|\\.)*+")|NaN|-?Infinity')
_TOO_DEEP = f"is nested over {limits.NESTING} deep"
# Where services and tools put their list of records.
_WRAPPERS = (
    *("documents", "PubTator3", "records", "articles", "abstracts", "papers", "studies"),
    *("results", "items", "data", "collection", "message.items", "resultList.result"),
    *("FullStudiesResponse.FullStudies", "StudyFieldsResponse.StudyFields"),
    *("search-results.entry", "response.docs"),
)


def shaped(value: object, shape: type[Shape]) -> Shape:
    """`value` as the typed record `shape`, or a bad record that names the field at fault."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadRecord(str(error).replace("`$.", "`").replace("`", "'")[:200]) from None


def check_nesting(value: object, room: int = limits.NESTING) -> None:
    if isinstance(value, dict | list):
        if not room:
            raise BadRecord(_TOO_DEEP)
        for item in value.values() if isinstance(value, dict) else value:
            check_nesting(item, room - 1)


def _parse(text: str) -> Any:
    try:
        return decode(text)
    except RecursionError:
        raise msgspec.DecodeError(_TOO_DEEP) from None
    except msgspec.DecodeError:
        if "NaN" not in text and "Infinity" not in text:
            raise
    # Python writes NaN for an empty cell of a data frame.
    mended = _STRING_OR_NAN.sub(lambda found: found[1] or "null", text)
    return decode(text) if mended == text else _parse(mended)


def _ends_early(error: msgspec.DecodeError) -> bool:
    return "truncated" in str(error)


def _fault(text: str, error: msgspec.DecodeError) -> tuple[int, str]:
    """The line of `text` at which parsing failed, and why."""
    if str(error) == _TOO_DEEP:
        return 1, _TOO_DEEP
    cause, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
    before = text.encode()[: int(byte.rstrip(")")) if byte else None].decode(errors="ignore")
    *lines, last = before.rstrip("\r\n").split("\n") if not byte else before.split("\n")
    return len(lines) + 1, f"malformed JSON at column {len(last) + 1}: {cause}"


def read(source: Source, convert: Convert) -> Iterator[Document]:
    """The records of one JSON value, or of one on each line."""
    return (_read_lines if _has_record_lines(source.head) else _read_whole)(source, convert)


def _has_record_lines(head: str) -> bool:
    first, *rest = filter(str.strip, head.split("\n"))
    if re.match(r'\[\s*([{"\]]|$)', first) or first.rstrip().endswith(("[", "{")):
        return False
    return not rest or first.rstrip().endswith("}") or any(map(RECORD_LINE.match, rest))


def _read_lines(source: Source, convert: Convert) -> Iterator[Document]:
    for number, line in source.lines():
        # A language model puts its answer between Markdown's fences.
        if line.isspace() or not line or line.startswith("```"):
            continue
        with source.record(f"line {number}"):
            try:
                value = _parse(line)
            except msgspec.DecodeError as error:
                if _ends_early(error) and not line.endswith(("\n", "\r")):
                    raise source.cut_short(f"line {number}") from None
                raise BadRecord(_fault(line, error)[1]) from None
            if isinstance(value, dict) and _listed_in(value) is not None:
                yield from _read_items(source, value, convert, f"line {number}, ")
            else:
                yield _converted(source, value, convert)


def _read_whole(source: Source, convert: Convert) -> Iterator[Document]:
    text = source.text()
    try:
        value = _parse(text)
    except msgspec.DecodeError as error:
        if _ends_early(error):
            raise source.cut_short("the JSON") from None
        line, cause = _fault(text, error)
        raise source.error(f"line {line}: {cause}") from None
    yield from _read_items(source, value, convert)


def _read_items(source: Source, value: Any, convert: Convert, line: str = "") -> Iterator[Document]:
    items = []
    for item in value if isinstance(value, list) else [value]:
        listed = _listed_in(item) if isinstance(item, dict) else None
        items += [item] if listed is None else listed
    for number, item in enumerate(items, 1):
        with source.record(f"{line}record {number}"):
            yield _converted(source, {"text": item} if isinstance(item, str) else item, convert)


def _listed_in(record: Record) -> list[Any] | None:
    """The records of a wrapper, such as a BioC collection."""
    if "text" in record or "abstract" in record or "pairs" in record:
        return None
    for path in _WRAPPERS:
        outer, _, inner = path.partition(".")
        found = record.get(outer)
        if inner:
            found = found.get(inner) if isinstance(found, dict) else None
        if isinstance(found, list):
            return found
    if record and all(
        isinstance(v, dict) and v.keys() >= {"title", "abstract"} for v in record.values()
    ):
        return [{"key": key, **value} for key, value in record.items()]
    # Crossref, Europe PMC and ClinicalTrials.gov each wrap a single record too.
    single = record.get("message") or record.get("result") or record.get("FullStudy")
    return [single] if isinstance(single, dict) and "title" not in record else None


def _converted(source: Source, value: object, convert: Convert) -> Document:
    if not isinstance(value, dict):
        raise BadRecord("is not a JSON object")
    return convert(source, value)


def encoded(record: Record) -> bytes:
    data = encode(record)
    if not data.isascii():
        # Some programs end a line at these.
        for character in "\x85\u2028\u2029":
            data = data.replace(character.encode(), b"\\u%04x" % ord(character))
    return data


def write_lines(records: Iterable[Record], stream: BinaryIO) -> None:
    for record in records:
        stream.write(encoded(record) + b"\n")


def write_array(records: Iterable[Record], stream: BinaryIO) -> None:
    stream.write(b"[")
    for number, record in enumerate(records):
        stream.write((b",\n " if number else b"\n ") + encoded(record))
    stream.write(b"\n]\n")

"""The one reader of records whose lines begin with tags. `dialects` has the layouts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from abbrev_core.formats.fields.paths import FieldPaths
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.records import Document

Lines = Iterable[tuple[int, str]]

# Exporters put notices and links between the records. A longer line may be someone's text.
_WORDS_OF_A_NOTICE = 30
_RETYPED = str.maketrans("\u00a0–—", " --")
_TAG_AND_DASH = re.compile(r"\s*(?:%\S|[A-Z][A-Z\d]{1,3})(?:\s{0,2}[-–—:])?\s?")


def _with_plain_tag(line: str) -> str:
    """A word processor turns the spaces and the hyphen after a tag into their lookalikes."""
    if line.isascii() or not (tag := _TAG_AND_DASH.match(line)):
        return line
    return tag[0].translate(_RETYPED) + line[tag.end() :]


class TaggedRecord:
    def __init__(self) -> None:
        # Each field's line number, tag, and lines.
        self.fields: list[tuple[int, str, list[str]]] = []
        self._positions: dict[str, list[int]] = {}

    @property
    def place(self) -> str:
        return f"line {self.fields[0][0]}"

    def __contains__(self, tag: str) -> bool:
        return tag in self._positions

    def add(self, number: int, tag: str, lines: list[str]) -> None:
        self._positions.setdefault(tag, []).append(len(self.fields))
        self.fields.append((number, tag, lines))

    def last_position(self, tag: str) -> int:
        return self._positions[tag][-1]

    def split(self, position: int) -> tuple["TaggedRecord", "TaggedRecord"]:
        if position == len(self.fields):
            return self, TaggedRecord()
        halves = TaggedRecord(), TaggedRecord()
        for at, field in enumerate(self.fields):
            halves[at >= position].add(*field)
        return halves

    def values(self, tag: str) -> list[str]:
        if tag not in self._positions:
            return []
        found = (unwrap(" ".join(self.fields[at][2])) for at in self._positions[tag])
        return list(filter(None, found))


def _stops_within_text(
    dialect: "Dialect", last: TaggedRecord, previous: TaggedRecord | None, line: str
) -> bool:
    """Whether a file with no closing tags ends in mid-sentence, where other records go on."""
    tag = last.fields[-1][1]
    is_finished = re.search(r'([\r\n]|[.?!)\]"”]\s*)$', line[-20:])
    goes_on = previous is not None and previous.fields[-1][1] != tag
    return tag in dialect.text_tags and not is_finished and goes_on


@dataclass(frozen=True)
class Dialect:
    # A line that begins a field, with the groups "tag" and "value".
    field: str
    paths: FieldPaths
    # Tags that a record has once, near its start. The next begins when one comes again.
    first_tags: tuple[str, ...] = ()
    # A line that stands before each record, such as its number.
    heading: str = r"(?!)"
    # The tag that ends each record.
    last_tag: str = ""
    # Rewrites the lines of a layout that has some fields without tags.
    with_tags: Callable[[Lines], Lines] = iter
    # For a layout whose PMID takes more than its paths to find. May raise `BadRecord`.
    pmid: Callable[[TaggedRecord], str] | None = None
    is_cut_short: Callable[["Dialect", TaggedRecord, TaggedRecord | None, str], bool] = (
        _stops_within_text
    )

    @property
    def text_tags(self) -> tuple[str, str]:
        return self.paths.title.split("|")[0], self.paths.abstract.split("|")[0]

    def read(self, source: Source) -> Iterator[Document]:
        for record in _records(source, self):
            with source.record(record.place):
                pmid = self.pmid(record) if self.pmid else ""
                yield self.paths.document(source, record.values, pmid)


def _records(source: Source, dialect: Dialect) -> Iterator[TaggedRecord]:
    field_in, is_heading = re.compile(dialect.field, re.S).match, re.compile(dialect.heading).match
    # With no closing tag, a second title after an empty line also shows that a record has ended.
    single_tags = {*dialect.first_tags, *(() if dialect.last_tag else dialect.text_tags)}
    record, previous, line = TaggedRecord(), None, ""
    # How many of the record's fields come before its latest empty line.
    before_gap = 0
    headings = 0
    for number, line in dialect.with_tags(source.lines()):
        field = field_in(_with_plain_tag(line).rstrip("\r\n"))
        tag, ends_at = field["tag"].upper() if field else "", 0
        heads = not field and bool(is_heading(line))
        headings += heads
        if heads or (field and tag == dialect.last_tag):
            ends_at, field = len(record.fields), None
        elif tag in single_tags and tag in record:
            if record.last_position(tag) < before_gap and tag != record.fields[0][1]:
                ends_at = before_gap
            elif tag in dialect.first_tags:
                ends_at = len(record.fields)
        elif not field and not line.strip():
            before_gap = len(record.fields)
        elif not field and record.fields:
            record.fields[-1][2].append(line)
            before_gap = min(before_gap, len(record.fields) - 1)
        elif not field and len(line.split()) > _WORDS_OF_A_NOTICE:
            source.counts["lines of text outside the records, which are passed over"] += 1
        if ends_at:
            (ended, record), before_gap = record.split(ends_at), 0
            # Ovid puts its search above the first heading, in lines that can look like fields.
            is_preamble = headings == 1 and heads and not any(map(ended.values, dialect.text_tags))
            if not is_preamble:
                yield (previous := ended)
        if field:
            record.add(number, tag, [field["value"] or ""])
    if record.fields:
        if dialect.last_tag or dialect.is_cut_short(dialect, record, previous, line):
            raise source.cut_short(f"the record at {record.place}")
        yield record

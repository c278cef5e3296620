"""What Ab3P prints: each line of its input, and under it that line's pairs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from abbrev_core.formats.annotations import placing
from abbrev_core.formats.fields.citation import describe, identified, probable_pmid
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document, Pair

# Stricter than `_PAIR`, so that a table with bars between its cells is not taken for it.
SIGN = r"^  [^|\s][^|\n]*\|[^|\n]+\|(0\.\d+|1)(\|\w*)? *$"
_PAIR = re.compile(r" +([^|\n]+)\|(.+)\|(?:[01](?:\.\d+)?|\d(?:\.\d+)?e-\d+)(?:\|\w*)?\s*$")
# An id on a line of its own, before a tab, or as in PubTator.
_ID = re.compile(r"([^\s|]*\d[^\s|]*)(?:$|\t|\|[ta]\|)")
_EMPTY_LINE_WITHIN = re.compile(r"\S\s*\n\s*\n\s*\S")


def read(source: Source) -> Iterator[Document]:
    for number, key, lines, pairs in _records(source):
        with source.record(f"line {number}"):
            document = identified("\n".join(lines), describe(pmid=probable_pmid(key)), key)
            placed = (
                each
                for pair in pairs
                for each in placing.places(document.text, pair.short_form, pair.long_form) or [pair]
            )
            yield replace(document, pairs=tuple(dict.fromkeys(placed)))


def _records(source: Source) -> Iterator[tuple[int, str, list[str], list[Pair]]]:
    """Lines without an id are a document each, unless empty lines part the documents."""
    has_paragraphs = bool(_EMPTY_LINE_WITHIN.search(source.head))
    first, key, lines, pairs = 0, "", list[str](), list[Pair]()
    for number, raw in source.lines():
        if pair := _PAIR.match(raw):
            pairs.append(placing.unplaced(pair[1], pair[2]))
            continue
        line = raw.strip()
        named = _ID.match(line)
        goes_on = named[1] == key if named else bool(line and (key or has_paragraphs))
        if not goes_on:
            if lines:
                yield first, key, lines, pairs
            if lines or named:
                key, lines, pairs = named[1] if named else "", [], []
        if text := line[named.end() :].strip() if named else line:
            first = first if lines else number
            lines.append(text)
    if lines:
        yield first, key, lines, pairs

"""PubTator's text format. It has no way to mark an abbreviation, so its annotations are counted."""

import re
from collections.abc import Iterator

from abbrev_core.formats.fields.citation import cited, describe, probable_pmid
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

_PASSAGE = re.compile(r"\s*([^|\t]{1,100})\|([tTaA])\|(.*)", re.S)


def read(source: Source) -> Iterator[Document]:
    for number, key, passages, labels in _records(source):
        with source.record(f"line {number}"):
            source.pass_over(labels)
            meta = describe(pmid=probable_pmid(key))
            yield cited(source, passages.get("t", ""), passages.get("a", ""), meta, key)


def _records(source: Source) -> Iterator[tuple[int, str, dict[str, str], list[str]]]:
    start, key, line, had_abstracts = 0, "", "", False
    passages: dict[str, str] = {}
    labels: list[str] = []
    for number, line in source.lines():
        if passage := _PASSAGE.match(line):
            kind = passage[2].lower()
            if passage[1] != key or kind in passages:
                if passages:
                    had_abstracts = "a" in passages
                    yield start, key, passages, labels
                start, key, passages, labels = number, passage[1], {}, []
            passages[kind] = passage[3].strip()
        elif "\t" in line.strip():
            cells = line.split("\t")
            labels.append(cells[4] if len(cells) > 4 and cells[1].isdigit() else cells[1])
        elif line.strip() and line.endswith(("\n", "\r")):
            with source.record(f"line {number}"):
                source.skip("is neither a title, an abstract nor an annotation")
    if line.endswith(("\n", "\r")) or not line.strip():
        unfinished = False
    elif _PASSAGE.match(line):
        unfinished = not line.rstrip().endswith((".", "?", "!", ")", "]", "|", '"'))
    else:
        unfinished = line.count("\t") < 3
    if passages and (unfinished or (had_abstracts and "a" not in passages)):
        raise source.cut_short(f"the record at line {start}")
    if passages:
        yield start, key, passages, labels

"""Finding twins among many documents, in time that grows with their number.

Each document has a few marks, and only documents that share a mark are compared.
"""

import string
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, TypeVar
from zlib import crc32

from abbrev_core.hashes import text_key
from abbrev_core.records import Document
from abbrev_core.twins.likeness import Likeness, Wording, likeness, outside_id, without_notice

Name = TypeVar("Name", bound=Hashable)
# Projects store them. The first two, of the whole text and of the PMID, are never a template's.
Marks = Sequence[int]
_SURE_MARKS = 2

# A mark that so many documents have is a stock phrase, or a title such as "Reply".
_CROWD = 8
_SENTENCES, _ENDING = 3, 48
# A longer text gives all the sentences of its opening, among which are those of its abstract.
_LONGEST_ABSTRACT, _OPENING = 4000, 8000
_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_SIGNS = bytes(n for n in range(128) if not (chr(n).isalnum() or chr(n) in ".\n"))


def marks_of(document: Document) -> Marks:
    """Hashes of the whole, the PMID, the title, the DOI and the ends of some sentences."""
    text = without_notice(document.text)[:_OPENING]
    data = text.encode("ascii", "ignore")
    if 2 * len(data) < len(text):
        data = text.lower().encode(errors="ignore")
    title, _, body = data.translate(_LOWER_CASE, _SIGNS).strip().partition(b"\n")
    sentences = (title + b"." + body.replace(b"\n", b".")).split(b".")
    endings = sorted([crc32(each[-_ENDING:]) for each in sentences if len(each) >= _ENDING])
    whole = crc32(b"".join(sentences))
    pmid, doi = outside_id(document, "pmid"), outside_id(document, "doi")
    marks = [whole, crc32(pmid.encode(errors="ignore")) if pmid else whole]
    marks.append(crc32(title.replace(b".", b""), 1))
    if doi:
        marks.append(crc32(doi.encode(errors="ignore")))
    return marks + (endings if len(text) > _LONGEST_ABSTRACT else endings[:_SENTENCES])


class TwinFinder(Generic[Name]):
    """Holds the marks of documents. `fetch` gives a document when it has to be compared."""

    def __init__(self, fetch: Callable[[Name], Document]) -> None:
        self._fetch = fetch
        self._holders: dict[int, tuple[Name, ...]] = {}

    def add(self, name: Name, marks: Marks) -> None:
        holders, alone = self._holders, (name,)
        for mark in marks:
            others = holders.setdefault(mark, alone)
            if name not in others and len(others) < _CROWD:
                holders[mark] = others + alone

    def twins_of(self, document: Document, marks: Marks) -> Iterator[tuple[Name, Likeness]]:
        if self._holders.keys().isdisjoint(marks):
            return
        names: dict[Name, None] = {}
        for place, mark in enumerate(marks):
            holders = self._holders.get(mark, ())
            if len(holders) < _CROWD:
                names |= dict.fromkeys(holders)
            elif place < _SURE_MARKS:
                names[holders[0]] = None
        own = Wording(document)
        for name in names:
            if found := likeness(Wording(self._fetch(name)), own):
                yield name, found


def papers_of(documents: Sequence[Document]) -> list[int]:
    """For each document a number that its twins share: the least `text_key` among them."""
    keys = [text_key(document.text) for document in documents]
    lesser: dict[int, int] = {}

    def least(key: int) -> int:
        while key in lesser:
            key = lesser[key]
        return key

    finder = TwinFinder[int](documents.__getitem__)
    for number, document in enumerate(documents):
        marks = marks_of(document)
        for other, _ in finder.twins_of(document, marks):
            low, high = sorted((least(keys[number]), least(keys[other])))
            if low != high:
                lesser[high] = low
        finder.add(number, marks)
    return [least(key) for key in keys]

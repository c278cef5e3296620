"""One vocabulary: its terms, and the bytes in which it is shipped or stored."""

import lzma
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import msgspec
import numpy as np

from abbrev_core.errors import AbbrevError
from abbrev_core.records import Concept
from abbrev_core.vocabularies.index import NameIndex

_FORMAT = 1
# MeSH takes 28 MB.
LARGEST_TEXT = 256 << 20


@dataclass(frozen=True, slots=True)
class Term:
    """A concept with all the names that its vocabulary gives it."""

    id: str
    name: str
    synonyms: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.synonyms)

    def concept(self, *, chosen: bool = False) -> Concept:
        """What a pair or a mention holds. It needs the vocabulary no more."""
        return Concept(self.id, self.name, chosen)


class Name(NamedTuple):
    """One name of the term at `position` in its vocabulary."""

    text: str
    position: int
    is_preferred: bool


class _Header(msgspec.Struct):
    format: int
    name: str
    about: str
    terms: int


class _Contents:
    """All names stay in one string, which takes a tenth of the room of a string for each."""

    def __init__(self, text: bytes) -> None:
        ids, _, self.names = text.partition(b"\n\n")
        self.ids = ids.decode().split("\n")
        codes = np.frombuffer(self.names, np.uint8)
        ends = np.flatnonzero((codes == ord("\t")) | (codes == ord("\n")))
        self.name_starts = np.r_[0, ends + 1]
        self.first_names = np.r_[0, np.flatnonzero(codes[ends] == ord("\n")) + 1]

    def between(self, first_name: int, end_name: int) -> str:
        return self.names[self.name_starts[first_name] : self.name_starts[end_name] - 1].decode()


class Vocabulary:
    """It never changes, and is unpacked only when first asked for a term. Threads may share it.

    `name` is short, such as "mesh" or a file's name. `about` gives its source and age.
    """

    def __init__(self, header: _Header, packed: bytes) -> None:
        self._header, self._packed = header, packed
        self.name, self.about = header.name, header.about

    @classmethod
    def of(cls, name: str, terms: Iterable[Term], about: str = "", *, effort: int = 1) -> Self:
        """Terms with one id are joined. `effort` is LZMA's preset: 9 packs tightest and slowest."""
        names: dict[str, list[str]] = {}
        for term in terms:
            names.setdefault(term.id, []).extend(" ".join(each.split()) for each in term.names)
        if not names:
            raise AbbrevError(f"{name}: holds no concepts")
        lines = ("\t".join(dict.fromkeys(filter(None, each))) for each in names.values())
        text = "\n".join([*names, "", *lines, ""]).encode()
        if len(text) > LARGEST_TEXT:
            raise AbbrevError(f"{name}: has over {LARGEST_TEXT >> 20} MB of names, the limit")
        return cls(_Header(_FORMAT, name, about, len(names)), lzma.compress(text, preset=effort))

    def to_bytes(self) -> bytes:
        """A line of JSON and then, packed, the ids and a line of tab-separated names for each."""
        return msgspec.json.encode(self._header) + b"\n" + self._packed

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """The reverse of `to_bytes`. It is instant, so damage may show only at first use."""
        line, _, packed = data.partition(b"\n")
        try:
            header = msgspec.json.decode(line, type=_Header)
        except (msgspec.DecodeError, UnicodeError):
            raise AbbrevError("a stored vocabulary is damaged; load its file again") from None
        if header.format > _FORMAT:
            raise AbbrevError(f"{header.name}: was stored by a later version of Abbrev Curator")
        return cls(header, packed)

    def __reduce__(self) -> tuple[object, ...]:
        # A worker makes its own index sooner than it could be sent one.
        return Vocabulary, (self._header, self._packed)

    def __len__(self) -> int:
        return self._header.terms

    def __iter__(self) -> Iterator[Term]:
        return map(self.term_at, range(len(self)))

    def prepare(self) -> None:
        """Do now the work that the first question would have to wait for."""
        _ = self.index, self.prefixes

    def lookup(self, id: str) -> Term | None:
        """The term with this CURIE, in any letter case."""
        position = self._positions.get(id.casefold())
        return None if position is None else self.term_at(position)

    def term_at(self, position: int) -> Term:
        contents = self._contents
        name, *synonyms = contents.between(*contents.first_names[position : position + 2]).split(
            "\t"
        )
        return Term(contents.ids[position], name, tuple(synonyms))

    def names_at(self, numbers: list[int]) -> list[Name]:
        """The names that `index` has found."""
        contents = self._contents
        positions = (contents.first_names.searchsorted(numbers, "right") - 1).tolist()
        return [
            Name(contents.between(at, at + 1), position, at == int(contents.first_names[position]))
            for at, position in zip(numbers, positions, strict=True)
        ]

    @cached_property
    def index(self) -> NameIndex:
        return NameIndex(self._contents.names[:-1].replace(b"\t", b"\n").decode())

    @cached_property
    def prefixes(self) -> list[str]:
        """Those of its ids, in lower case."""
        return sorted({id.partition(":")[0] for id in self._positions})

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {id.casefold(): position for position, id in enumerate(self._contents.ids)}

    @cached_property
    def _contents(self) -> _Contents:
        try:
            unpacker = lzma.LZMADecompressor()
            contents = _Contents(unpacker.decompress(self._packed, LARGEST_TEXT + 1))
            if unpacker.eof and len(contents.ids) == len(contents.first_names) - 1 == len(self):
                return contents
        except (lzma.LZMAError, UnicodeError):
            pass
        raise AbbrevError(f"{self.name}: the stored vocabulary is damaged; load its file again")

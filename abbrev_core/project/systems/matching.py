"""Finding the documents that a system's file speaks of, and its pairs' places in them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, system_output
from abbrev_core.formats.annotations import placing
from abbrev_core.formats.fields.citation import FILE_KEY, pmid_in
from abbrev_core.project.ledger import rules
from abbrev_core.records import Document, Pair, fold


@dataclass(slots=True)
class Found:
    """What a file says of one document, in one record or in several."""

    pairs: list[Pair] = field(default_factory=list)
    senses: list[tuple[str, str]] = field(default_factory=list)
    # How much text the system was given, if the file shows that.
    characters: int = 0

    def add(self, record: Document) -> None:
        self.pairs += (pair for pair in record.pairs if pair.status != "rejected")
        uses = (use for use in record.mentions if use.status != "rejected")
        self.senses += ((use.text, use.expansion) for use in uses if use.expansion)
        self.characters += len(record.text)

    def is_of_a_part(self, document: Document) -> bool:
        return 0 < 2 * self.characters < len(document.text)

    def placed_in(self, document: Document) -> tuple[list[Pair], list[Pair]]:
        """The pairs at their places, and those whose words the text lacks."""
        placed, unplaced, text = {}, {}, document.text_with_breaks
        for pair in self.pairs:
            if pair.long_spans and not rules.fault_of_pair(document, pair):
                placed[pair.spans] = pair
            elif places := placing.places(text, pair.short_form, pair.long_form):
                placed |= {each.spans: each for each in places}
            else:
                unplaced[pair.forms] = placing.unplaced(pair.short_form, pair.long_form)
        return [placed[spans] for spans in sorted(placed)], [*unplaced.values()]


def _squeezed(text: str) -> int:
    return hash("".join(text.split()))


def _are_alike(first: str, second: str) -> bool:
    if first == second:
        return True
    one, other = (set(re.findall(r"\w+", text.casefold())) for text in (first, second))
    return 2 * len(one & other) >= min(len(one), len(other))


class Matcher:
    """`keys` has the known documents' keys by id, and `load` gives such documents by key."""

    def __init__(
        self,
        keys: Mapping[str, int],
        load: Callable[[Iterable[int]], Iterable[tuple[int, Document]]],
        report: ReadReport,
    ) -> None:
        self._keys, self._load, self._report = keys, load, report
        self.found = defaultdict[int, Found](Found)
        self.unknown: dict[str, None] = {}

    def strangers(self, records: Iterable[Document], name: str) -> Iterator[Document]:
        """Note what the records say of known documents, and give those that have a new text."""
        says_something = False
        for record in records:
            says_something |= bool(record.pairs or record.mentions)
            if (key := self._key_of(record)) is not None:
                self.found[key].add(record)
            elif record.text:
                yield record
            else:
                self.unknown[record.id] = None
        if not (says_something or self._report.taken_for[system_output.LABEL]):
            raise AbbrevError(f"{name}: holds documents, but no pair that a system has found")

    def _key_of(self, record: Document) -> int | None:
        key = self._keys.get(record.id)
        if not record.text:
            names = (fold(record.id), pmid_in(record.id))
            others = (self._index.get(name) for name in names) if key is None else (key,)
            return next((other for other in others if other is not None), None)
        if key is not None and any(_are_alike(record.text, d.text) for _, d in self._load([key])):
            return key
        is_cited = record.meta.keys() & {"pmid", "doi"}
        return None if is_cited else self._index.get(_squeezed(record.text))

    @cached_property
    def _index(self) -> dict[object, int | None]:
        """By any id, by text, and by line: Ab3P takes a title and its abstract one by one."""
        index: dict[object, int | None] = {}
        for key, document in self._load(self._keys.values()):
            ids = (document.id, *map(document.meta.get, ("pmid", "doi", FILE_KEY)))
            texts = (document.text, *document.text.splitlines())
            for name in {*(fold(str(id_)) for id_ in ids if id_), *map(_squeezed, texts)}:
                # What two documents share names neither.
                index[name] = None if name in index else key
        return index

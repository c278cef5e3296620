"""Which concept a sense or a single place has, from the ledger alone. No vocabulary is needed.

A link is stored under each spelling that its sense had. Spellings with one name are one sense, so
it follows a renaming or a merge. A link at a place comes before that of the sense.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self, TypeVar

from abbrev_core.expansion.glossary.library import sense_spelling
from abbrev_core.expansion.language.spellings import glossary_key, same_meaning, spelling_key
from abbrev_core.json_text import as_json, decode
from abbrev_core.project.ledger import shapes, slots, state
from abbrev_core.project.ledger.shapes import StoredLink
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT, Changes, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Concept, Document, Mention, Pair, Span, extent

Item = TypeVar("Item", Pair, Mention)
# A glossary key and a spelling key.
Spelling = tuple[str, str]


@lru_cache(maxsize=50_000)
def spelling_of(short_form: str, long_form: str) -> Spelling:
    return glossary_key(short_form), spelling_key(sense_spelling(short_form, long_form))


def sense_slot(owner: str, spelling: Spelling) -> Slot:
    return Slot(WHOLE_PROJECT, owner, "sense link", as_json(spelling))


def identity(concept: Concept) -> str:
    """Equal for one concept under any name, as in two releases of a vocabulary."""
    return (concept.id or "").casefold()


class Occurrence(NamedTuple):
    """A pair or a use. One from another tool may have a concept and no sense."""

    document: int
    # Of the short form; and of the whole definition, where there is one.
    span: Span
    extent: Span
    short_form: str
    long_form: str

    @classmethod
    def of(cls, document: int, item: Pair | Mention) -> Self | None:
        if item.status == "rejected":
            return None
        if isinstance(item, Pair):
            return cls(document, item.short_span, extent(item), item.short_form, item.long_form)
        return cls(document, item.span, item.span, item.text, item.expansion or "")

    @property
    def forms(self) -> tuple[str, str]:
        return self.short_form, self.long_form

    @property
    def spelling(self) -> Spelling:
        return spelling_of(*self.forms)

    def slot(self, owner: str) -> Slot:
        return Slot(self.document, owner, "place link", slots.item_of([self.span, self.extent]))


class LinkAnswer(NamedTuple):
    """What stands in one slot: a curator's link or, where the project owns it, a ruling."""

    slot: Slot
    # The name of its author.
    curator: str
    stored: StoredLink

    @property
    def concept(self) -> Concept:
        return self.stored.concept


@dataclass(frozen=True)
class Link:
    """All that has been said of the concept of one sense or one place."""

    answers: tuple[LinkAnswer, ...] = ()

    @cached_property
    def votes(self) -> list[LinkAnswer]:
        return [answer for answer in self.answers if answer.slot.owner != PROJECT]

    @cached_property
    def versions(self) -> list[str]:
        """The concepts that the curators have given. A ruling lapses when these change."""
        return sorted({identity(vote.concept) for vote in self.votes})

    @cached_property
    def rulings(self) -> list[LinkAnswer]:
        rulings = (answer for answer in self.answers if answer.slot.owner == PROJECT)
        return [ruling for ruling in rulings if ruling.stored.ruled_on == self.versions]

    @cached_property
    def concept(self) -> Concept | None:
        """None while nobody has answered, or the answers differ."""
        deciding = self.rulings or self.votes
        is_agreed = len({identity(answer.concept) for answer in deciding}) == 1
        return deciding[0].concept if is_agreed else None

    @property
    def is_disputed(self) -> bool:
        return bool(self.votes) and self.concept is None

    def vote_of(self, curator: str | None) -> Concept | None:
        return Link(tuple(vote for vote in self.votes if vote.curator == curator)).concept


@dataclass(frozen=True)
class Links:
    """The links of a project at one moment."""

    _of_spelling: dict[Spelling, tuple[LinkAnswer, ...]] = field(default_factory=dict)
    # By document and short span.
    _at_span: dict[tuple[int, Span], tuple[LinkAnswer, ...]] = field(default_factory=dict)
    # The names that curators have given to senses; and the spellings under each key and name.
    _names: dict[Spelling, str] = field(default_factory=dict)
    _named: dict[tuple[str, str], list[Spelling]] = field(default_factory=dict)

    @classmethod
    def read(cls, store: Database, owner: str | None = None) -> Self:
        """With `owner`, those of one curator alone."""
        links = cls()
        with store.snapshot():
            curators = state.curator_names(store)
            decisions = state.decisions(store, "sense link", documents=[WHOLE_PROJECT], owner=owner)
            decisions += state.decisions(store, "place link", owner=owner)
            names = state.of_the_project(store, "sense name")
        # By time, so that every copy of the project gives a concept under the same name.
        for slot, value, author, _ in sorted(decisions, key=lambda each: (each.at, each.slot)):
            links._put(slot, value, curators.get(author, ""))
        for item, value in names.items():
            spelling = tuple(decode(item))
            links._names[spelling] = name = decode(value)
            links._named.setdefault((spelling[0], name), []).append(spelling)
        return links

    def after(self, changes: Changes, curator: str) -> Self:
        """Once this curator has changed some links. It is far quicker than reading them again."""
        links = replace(self, _of_spelling={**self._of_spelling}, _at_span={**self._at_span})
        for slot, value in changes.items():
            links._put(slot, value, curator)
        return links

    def _put(self, slot: Slot, value: str | None, curator: str) -> None:
        def with_it(answers: Iterable[LinkAnswer]) -> tuple[LinkAnswer, ...]:
            new = [LinkAnswer(slot, curator, shapes.read_value(slot.kind, value))] if value else []
            return (*new, *(answer for answer in answers if answer.slot != slot))

        if slot.kind == "sense link":
            spelling = tuple(decode(slot.item))
            self._of_spelling[spelling] = with_it(self._of_spelling.get(spelling, ()))
        else:
            where = slot.document, slots.spans_of(slot.item)[0]
            self._at_span[where] = with_it(self._at_span.get(where, ()))

    def __bool__(self) -> bool:
        return bool(self._of_spelling or self._at_span)

    def name_of(self, spelling: Spelling) -> str | None:
        """The name that a curator has given to its sense."""
        return self._names.get(spelling)

    def with_namesakes(self, spellings: Iterable[Spelling]) -> list[Spelling]:
        found = set(spellings)
        for spelling in found & self._names.keys():
            found.update(self._named[spelling[0], self._names[spelling]])
        return sorted(found)

    def of_spellings(self, spellings: Iterable[Spelling]) -> Link:
        everything = self.with_namesakes(spellings)
        return Link(tuple(a for each in everything for a in self._of_spelling.get(each, ())))

    def of_sense(self, short_form: str, long_form: str) -> Link:
        return self.of_spellings([spelling_of(short_form, long_form)])

    def at(self, place: Occurrence) -> Link:
        """Of that place alone. It outlasts a moved edge, and not a change of meaning."""
        here = self._at_span.get((place.document, place.span), ())
        meant = [a for a in here if self._is_one_sense(place, a.stored.long_form)]
        exact = [answer for answer in meant if answer.slot == place.slot(answer.slot.owner)]
        return Link(tuple(exact or meant))

    def _is_one_sense(self, place: Occurrence, long_form: str) -> bool:
        spellings = self.with_namesakes([place.spelling])
        is_namesake = spelling_of(place.short_form, long_form) in spellings
        return is_namesake or same_meaning(long_form, place.long_form)

    def for_place(self, place: Occurrence) -> Link:
        """The place's own link, or else that of its sense."""
        own = self.at(place)
        return own if own.votes else self.of_sense(place.short_form, place.long_form)

    def at_places_of(self, spellings: Iterable[Spelling]) -> list[Link]:
        """The links that were made at single places of a sense."""
        return [link for each in sorted(spellings) for link in self._at_places.get(each, ())]

    @cached_property
    def _at_places(self) -> dict[Spelling, list[Link]]:
        found = defaultdict(list)
        for answers in self._at_span.values():
            if (link := Link(answers)).votes:
                latest = link.votes[0].stored
                found[spelling_of(latest.short_form, latest.long_form)].append(link)
        return found

    def count_disputes(self) -> int:
        """How many senses and single places have a link in dispute."""
        of_senses = (self.of_spellings([spelling]) for spelling in self._of_spelling)
        # The spellings of one sense hold the same answers.
        senses = {frozenset(a.stored.forms for a in s.votes) for s in of_senses if s.is_disputed}
        places = (link for found in self._at_places.values() for link in found)
        return len(senses) + sum(link.is_disputed for link in places)

    @cached_property
    def documents(self) -> Collection[int]:
        """Those in which a place may have a link of its own."""
        return {document for document, _ in self._at_span}

    def disputes_in(self, key: int, document: Document) -> int:
        """How many of its pairs and uses have no concept because the curators differ."""
        places = set(occurrences(key, document)) if self else ()
        return sum(self.for_place(place).is_disputed for place in places)

    def put_into(self, key: int, document: Document, *, is_settled: bool = True) -> Document:
        """With the concept of each pair and use.

        A dispute gives none in a settled document, and each curator's own in any other.
        """
        if not self:
            return document

        def linked(item: Item) -> Item:
            if not (place := Occurrence.of(key, item)):
                return item
            link = self.for_place(place)
            concept = link.concept or (None if is_settled else link.vote_of(item.curator))
            return replace(item, concept=concept) if concept else item

        pairs, mentions = map(linked, document.pairs), map(linked, document.mentions)
        return replace(document, pairs=(*pairs,), mentions=(*mentions,))


def occurrences(key: int, document: Document) -> Iterator[Occurrence]:
    items: tuple[Pair | Mention, ...] = (*document.pairs, *document.mentions)
    return filter(None, (Occurrence.of(key, item) for item in items))

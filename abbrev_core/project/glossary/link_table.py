"""The table of senses as a curator links them: what each row says, and which rows are shown."""

from collections import Counter, defaultdict
from collections.abc import Callable
from copy import copy
from typing import Self

from abbrev_core.progress import Progress, silent
from abbrev_core.project.concepts.links import Link, Links, identity
from abbrev_core.project.glossary import linking
from abbrev_core.project.glossary.linking import SenseToLink
from abbrev_core.project.ledger import entries
from abbrev_core.project.store import Store
from abbrev_core.records import Concept, fold
from abbrev_core.wording import counted


def in_words(concept: Concept) -> str:
    return (concept.name or concept.id) if concept.id else "No concept fits"


class LinkTable:
    def __init__(self, senses: list[SenseToLink], links: Links) -> None:
        self.senses, self.links = senses, links
        self._link_of: dict[SenseToLink, Link] = {}
        self._by_key = defaultdict[str, list[SenseToLink]](list)
        for sense in senses:
            self._by_key[sense.key].append(sense)

    @classmethod
    def read(cls, store: Store) -> Self:
        with store.snapshot():
            links = Links.read(store)
            return cls(linking.senses(store, links), links)

    def with_links(self, links: Links) -> Self:
        """After a link, the senses need not be read again."""
        table = copy(self)
        table.links, table._link_of = links, {}
        return table

    def siblings(self, sense: SenseToLink) -> list[SenseToLink]:
        """All the senses of its short form."""
        return self._by_key[sense.key]

    def link(self, sense: SenseToLink) -> Link:
        if sense not in self._link_of:
            self._link_of[sense] = self.links.of_spellings(sense.spellings)
        return self._link_of[sense]

    def is_open(self, sense: SenseToLink) -> bool:
        return not self.link(sense).votes

    def is_disputed(self, sense: SenseToLink) -> bool:
        """Its own link, or that of one of its places."""
        links = (self.link(sense), *self.links.at_places_of(sense.spellings))
        return any(link.is_disputed for link in links)

    def twin(self, sense: SenseToLink) -> SenseToLink | None:
        """The commonest other sense of its short form that has the same concept."""

        def id_of(each: SenseToLink) -> str:
            concept = self.link(each).concept
            return identity(concept) if concept else ""

        others = (other for other in self.siblings(sense) if other != sense)
        return next((other for other in others if id_of(other) == id_of(sense) != ""), None)

    def about_places(self, sense: SenseToLink) -> str:
        """How many have a link of their own that is not the sense's."""
        concept, places = self.link(sense).concept, self.links.at_places_of(sense.spellings)
        if disputed := sum(link.is_disputed for link in places):
            return f"{counted(disputed, 'place')} in dispute"
        own = [identity(link.concept) for link in places if link.concept]
        if not concept:
            return f"{counted(len(own), 'place')} linked" if own else ""
        differing = sum(id_ != identity(concept) for id_ in own)
        return counted(differing, "place differs", "places differ") if differing else ""

    def shown(self, selection: str, query: str) -> list[SenseToLink]:
        """`selection` is a key of `SELECTIONS`. The very short form that is sought comes first."""
        words, is_selected = fold(query), SELECTIONS[selection]

        def matches(sense: SenseToLink) -> bool:
            concept = self.link(sense).concept
            linked = (concept.id or "", concept.name) if concept else ()
            said = (sense.short_form, sense.name, *sense.wordings, *linked)
            return any(words in each.casefold() for each in said)

        found = [s for s in self.senses if is_selected(self, s) and (not words or matches(s))]
        return sorted(found, key=lambda sense: sense.short_form.casefold() != words)

    def tally(self, progress: Progress = silent) -> str:
        """How far the work has come. With thousands of senses it is too slow for the GUI thread."""
        counts = Counter[str]()
        for batch in entries.batches(self._by_key.values(), 100):
            progress("Counting the links", None)
            for senses in batch:
                concepts = filter(None, (self.link(sense).concept for sense in senses))
                counts.update("linked" if concept.id else "with no concept" for concept in concepts)
                counts["in dispute"] += sum(map(self.is_disputed, senses))
                counts["to merge"] += len(senses) > 1 and any(map(self.twin, senses))
        parts = ("linked", "with no concept", "in dispute", "to merge")
        done = ", ".join(f"{counts[part]:,} {part}" for part in parts if counts[part])
        return f"{counted(len(self.senses), 'sense')}: {done or 'none linked yet'}"


SELECTIONS: dict[str, Callable[[LinkTable, SenseToLink], object]] = {
    "All senses": lambda table, sense: True,
    "Not linked": LinkTable.is_open,
    "Of decided pairs and uses": lambda table, sense: sense.is_decided,
    "In dispute": LinkTable.is_disputed,
    "With a concept in common": LinkTable.twin,
}

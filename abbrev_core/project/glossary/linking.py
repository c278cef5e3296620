"""The senses that a project has to link to concepts, the places of each, and what to offer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Indel

from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.library import sense_spelling
from abbrev_core.expansion.language.spellings import base_form, group_spellings
from abbrev_core.project import gold
from abbrev_core.project.concepts import deciding
from abbrev_core.project.concepts.deciding import Subject
from abbrev_core.project.concepts.links import (
    Link,
    Links,
    Occurrence,
    Spelling,
    identity,
    occurrences,
    spelling_of,
)
from abbrev_core.project.glossary import dictionaries, uses
from abbrev_core.project.glossary.examples import Example
from abbrev_core.project.glossary.uses import Usage
from abbrev_core.project.ledger import entries
from abbrev_core.project.store import Store
from abbrev_core.records import Concept
from abbrev_core.vocabularies import Linker, Term
from abbrev_core.wording import counted

MOST_OFFERS = 5
# Of a common sense, the places in this many documents are listed, and any with its own link.
_MOST_DOCUMENTS = 200


@dataclass(frozen=True)
class SenseToLink:
    short_form: str
    name: str
    # As they are written, the commonest first.
    wordings: tuple[str, ...]
    spellings: frozenset[Spelling]
    documents: frozenset[int]
    # Whether a curator has kept any of its pairs or uses.
    is_decided: bool

    @property
    def key(self) -> str:
        return next(iter(self.spellings))[0]

    def subject(self, links: Links) -> Subject:
        return deciding.sense(links, self.short_form, self.name, self.spellings)


def senses(store: Store, links: Links) -> list[SenseToLink]:
    """The commonest first."""
    by_key = defaultdict[str, defaultdict[Spelling, list[Usage]]](lambda: defaultdict(list))
    for usage in uses.usages(store, suggested=not store.setting("blind", False)):
        if usage.long_form:
            spelling = spelling_of(usage.short_form, usage.long_form)
            by_key[spelling[0]][spelling].append(usage)
    found = [sense for usages in by_key.values() for sense in _senses_of(usages, links)]
    return sorted(found, key=lambda sense: (-len(sense.documents), sense.key, sense.name))


def _wordings(usages: Sequence[Usage]) -> Counter[str]:
    counts = Counter[str]()
    for usage in usages:
        counts[sense_spelling(usage.short_form, usage.long_form)] += len(usage.documents)
    return counts


def _senses_of(usages: dict[Spelling, list[Usage]], links: Links) -> Iterator[SenseToLink]:
    """Those of one short form. Suggestions are grouped as strictly as decided pairs are.

    Spellings that are linked differently stay apart, so that a row says what an export will.
    """
    groups, unnamed = defaultdict[object, list[Spelling]](list), dict[str, Spelling]()
    for spelling, own in usages.items():
        if name := links.name_of(spelling):
            groups[name].append(spelling)
        else:
            unnamed[_wordings(own).most_common(1)[0][0]] = spelling
    counts = {wording: _wordings(usages[each]).total() for wording, each in unnamed.items()}
    for number, alike in enumerate(group_spellings(counts, decided=counts)):
        for spelling in (unnamed[wording] for wording in alike):
            link = links.of_spellings([spelling])
            groups[number, link.concept, *link.versions].append(spelling)
    for spellings in groups.values():
        own = [usage for spelling in spellings for usage in usages[spelling]]
        decided = [usage for usage in own if usage.decided]
        forms = Counter(base_form(usage.short_form) for usage in own for _ in usage.documents)
        yield SenseToLink(
            forms.most_common(1)[0][0],
            links.name_of(spellings[0]) or _wordings(decided or own).most_common(1)[0][0],
            tuple(wording for wording, _ in _wordings(own).most_common()),
            frozenset(spellings),
            frozenset(document for usage in own for document in usage.documents),
            bool(decided),
        )


class LinkedPlace(NamedTuple):
    at: Occurrence
    example: Example


def places_of(store: Store, sense: SenseToLink, links: Links) -> list[LinkedPlace]:
    """Its pairs and uses. Those with a link of their own come first."""
    keys = sorted(sense.documents)
    keys = sorted({*keys[:_MOST_DOCUMENTS], *sense.documents.intersection(links.documents)})
    found = {}
    for entry in entries.load(store, keys, suggestions=not store.setting("blind", False)):
        document = gold.settle(entry.document).document
        suggested = (Occurrence.of(entry.key, pair) for pair in entry.open_suggestions)
        for verdict, places in (
            ("suggested", suggested),
            ("decided", occurrences(entry.key, document)),
        ):
            for at in filter(None, places):
                if at.spelling in sense.spellings:
                    found[at] = Example(
                        entry.key, document.id, at.span, verdict, document.text, (at.extent,)
                    )
    return [
        LinkedPlace(at, found[at])
        for at in sorted(found, key=lambda at: (not links.at(at).votes, at))
    ]


class ConceptOffer(NamedTuple):
    concept: Concept
    synonyms: tuple[str, ...] = ()
    # Who has chosen it, or why it is offered; empty for a vocabulary's mere guess.
    reason: str = ""


def suggestion(
    store: Store, linker: Linker, sense: SenseToLink, links: Links
) -> ConceptOffer | None:
    """What most of its linked places have; else a dictionary's id; else what `--link` gives."""
    at_places = Counter(
        filter(None, (each.concept for each in links.at_places_of(sense.spellings)))
    )
    if concept := next((c for c, n in at_places.items() if 2 * n > at_places.total()), None):
        return ConceptOffer(concept, reason=f"chosen at {counted(at_places[concept], 'place')}")
    listed = DictionaryLayer(lambda key: dictionaries.entries_under(store, key))
    if concept := listed.concept(sense.short_form, sense.name):
        term = linker.lookup(concept.id or "")
        return ConceptOffer(term.concept() if term else concept, reason="in a dictionary")
    term = linker.link(sense.name, sense.short_form)
    return ConceptOffer(term.concept(), reason="suggested") if term else None


def offers(
    store: Store,
    linker: Linker,
    sense: SenseToLink,
    link: Link,
    links: Links,
    siblings: Sequence[SenseToLink],
) -> list[ConceptOffer]:
    """For the sense, or for the place of it that has this `link`. What curators chose leads."""
    found = [
        ConceptOffer(ruling.concept, reason=f"ruled by {ruling.curator}") for ruling in link.rulings
    ]
    for version in link.versions:
        votes = [vote for vote in link.votes if identity(vote.concept) == version]
        names = ", ".join(sorted({vote.curator for vote in votes}))
        found.append(ConceptOffer(votes[0].concept, reason=f"chosen by {names}"))
    if of_sense := links.of_spellings(sense.spellings).concept:
        found.append(ConceptOffer(of_sense, reason="that of the sense"))
    found += filter(None, [suggestion(store, linker, sense, links)])
    at_places = filter(None, (each.concept for each in links.at_places_of(sense.spellings)))
    found += [ConceptOffer(concept, reason="chosen at a place") for concept in at_places]
    counts = {sense.name: len(sense.documents)} | {s.name: len(s.documents) for s in siblings}
    alike = next(group for group in group_spellings(counts) if sense.name in group)
    for other in siblings:
        concept = links.of_spellings(other.spellings).concept
        if concept and concept.id and other.name in alike:
            found.append(ConceptOffer(concept, reason=f"as for “{other.name}”"))
    found += [ConceptOffer(term.concept()) for term in linker.offers(sense.name, sense.short_form)]
    distinct: dict[str, ConceptOffer] = {}
    for offer in found:
        term = linker.lookup(offer.concept.id) if offer.concept.id else None
        distinct.setdefault(
            identity(offer.concept),
            offer._replace(synonyms=_synonyms(term, sense.name) if term else ()),
        )
    return [*distinct.values()][: max(MOST_OFFERS, len(link.versions) + 1)]


def _synonyms(term: Term, sought: str) -> tuple[str, ...]:
    """The likest first, since it shows why the concept is offered."""
    words = sought.casefold()
    return tuple(
        sorted(term.synonyms, key=lambda s: Indel.normalized_distance(s.casefold(), words))
    )


def search(linker: Linker, typed: str) -> list[ConceptOffer]:
    return [ConceptOffer(term.concept(), _synonyms(term, typed)) for term in linker.search(typed)]

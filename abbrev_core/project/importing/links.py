"""Taking the concepts that a file's pairs and uses carry. Only a chosen one is a decision.

Such a file speaks of its own places alone, so each becomes a link at that place, unless the
project gives it that concept already. Links of whole senses come only with a file's history.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.concepts.links import Links, Occurrence, identity, sense_slot
from abbrev_core.project.importing.summary import ImportSummary, Question
from abbrev_core.project.ledger import entries, events, shapes, slots, state
from abbrev_core.project.ledger.exchange import Receiver
from abbrev_core.project.ledger.shapes import StoredLink
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT
from abbrev_core.project.store import Store
from abbrev_core.records import Concept, Document, Event, Mention, Pair


class _Chosen(NamedTuple):
    place: Occurrence
    curator: str | None
    concept: Concept


class _Noted(NamedTuple):
    # With only its id and its curators' ids.
    document: Document
    digest: str
    has_history: bool
    chosen: list[_Chosen]


class LinkWriter:
    """Made before the import adds a document. `id_of` finds the curator whom a document names."""

    def __init__(
        self, store: Store, summary: ImportSummary, id_of: Callable[[Document, str | None], str]
    ) -> None:
        self._store, self._summary, self._id_of = store, summary, id_of
        self._last_known = store.value("SELECT ifnull(max(key), 0) FROM documents")
        self._noted: list[_Noted] = []

    def note(self, document: Document) -> None:
        items: tuple[Pair | Mention, ...] = (*document.pairs, *document.mentions)
        chosen = [
            _Chosen(place, item.curator, item.concept)
            for item in items
            if item.concept and item.concept.chosen and (place := Occurrence.of(0, item))
        ]
        if chosen:
            bare = Document(document.id, "", curator_ids=document.curator_ids)
            digest, has_history = entries.text_hash(document.text), bool(document.history)
            self._noted.append(_Noted(bare, digest, has_history, chosen))

    def write(self) -> None:
        """Within a transaction, once the file's documents and its history are in the project."""
        if not self._noted:
            return
        by_key = defaultdict(list)
        for noted in self._noted:
            if key := self._key_of(noted):
                by_key[key].append(noted)
        links, added = Links.read(self._store), []
        past = _past_links(self._store, [WHOLE_PROJECT, *by_key])
        for key, records in by_key.items():
            added += [(key, event) for event in self._additions(key, records, links, past)]
        Receiver(self._store, "import").receive_undated(added)
        self._summary.links += len(added)

    def _key_of(self, noted: _Noted) -> int | None:
        """It may have been given a longer id. None where the project keeps another text."""
        query = "SELECT key FROM documents WHERE digest = ? AND id IN (?, ?) ORDER BY id"
        id_, digest = noted.document.id, noted.digest
        key: int | None = self._store.value(query, digest, id_, f"{id_}-{digest[:8]}")
        return key

    def _additions(
        self,
        key: int,
        records: list[_Noted],
        links: Links,
        past: dict[tuple[int, str], list[Event]],
    ) -> Iterator[Event]:
        versions, taken = defaultdict(set), set()
        for place, _, concept in (chosen for noted in records for chosen in noted.chosen):
            versions[place].add(identity(concept))
        for noted, (in_file, name, concept) in ((n, c) for n in records for c in n.chosen):
            place = in_file._replace(document=key)
            link, is_agreed = links.for_place(place), len(versions[in_file]) == 1
            if is_agreed and link.concept and identity(link.concept) == identity(concept):
                continue
            slot = place.slot(self._id_of(noted.document, name))
            own = {identity(vote.concept) for vote in link.votes if vote.slot.owner == slot.owner}
            if slot in taken or identity(concept) in own:
                continue
            taken.add(slot)
            value = as_json(StoredLink(concept.id or None, concept.name, *place.forms))
            spellings = links.with_namesakes([place.spelling])
            items = [(WHOLE_PROJECT, sense_slot(PROJECT, each).item) for each in spellings]
            here = past.get((key, slot.item), [])
            earlier = [*here, *(event for item in items for event in past.get(item, ()))]
            was_given = any(_concept_in(event) == identity(concept) for event in earlier)
            remark = f"{place.short_form} has {_in_words(concept)} in the file, but "
            remark += f"{_in_words(link.concept)} in the project"
            line = self._summary.about(noted.document, remark)
            is_known = key <= self._last_known
            if was_given and noted.has_history:
                self._summary.outdated += 1
                self._summary.report.warnings.append(line)
            elif (is_known and was_given) or any(
                event.owner == slot.owner for event in (earlier if is_known else here)
            ):
                replaced = {slot: state.value_in(self._store, slot)}
                question = Question("reading", key, noted.digest, line, replaced=replaced)
                self._summary.questions.append(replace(question, changes={slot: value}))
            else:
                yield events.undated(slot, value, slot.owner)


def _past_links(store: Store, documents: list[int]) -> dict[tuple[int, str], list[Event]]:
    """Every event of a link, by document and item."""
    found = defaultdict(list)
    for key, history in events.histories(store, documents).items():
        for event in history:
            if event.kind in slots.LINKS:
                found[key, event.item].append(event)
    return found


def _concept_in(event: Event) -> str | None:
    return identity(shapes.read_value(event.kind, event.value).concept) if event.value else None


def _in_words(concept: Concept | None) -> str:
    return "no settled link" if concept is None else concept.id or "no concept"

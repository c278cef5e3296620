"""Copying events between files. Merges, handouts, restores and JSONL all come through here.

A file sends documents with their histories, and the receiver adds the events that it lacks. What
stands follows from the events' ranks, so neither the order nor a repeat makes a difference.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from abbrev_core.project import gold
from abbrev_core.project.ledger import (
    curators,
    entries,
    events,
    indexes,
    recording,
    shapes,
    slots,
    state,
)
from abbrev_core.project.ledger.events import HeldEvent, Origin
from abbrev_core.project.ledger.slots import PROJECT, SET, WHOLE_PROJECT, Changes, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.records import Document, Event

Wanted = Callable[[Event], bool]
# Where both files have changed one of these, rank would drop one person's words unseen.
_TYPED = {"guidelines": "the guidelines", "sense name": "a sense's name", "choice": "a setting"}


def is_for_other_files(event: Event) -> bool:
    return event.kind not in slots.OF_THIS_FILE


def documents_of(source: Database, keys: Iterable[int], wanted: Wanted) -> Iterator[Document]:
    """Bare documents, each with the wanted events of its history."""
    for batch in entries.batches(keys, 500):
        documents = entries.bare_documents(source, batch)
        histories = events.histories(source, batch)
        if len(documents) < len(batch):
            raise MalformedValue("a document has no text")
        for key in batch:
            yield replace(documents[key], history=tuple(filter(wanted, histories[key])))


def project_history(source: Database, wanted: Wanted) -> list[Event]:
    return [*filter(wanted, events.histories(source, [WHOLE_PROJECT])[WHOLE_PROJECT])]


def _under_our_ids(history: Sequence[Event], aliases: Mapping[str, str]) -> Sequence[Event]:
    """One who was first met by name, in an import, stays one curator in all later files."""
    if not aliases:
        return history
    return [
        structs.replace(
            event,
            owner=aliases.get(event.owner, event.owner),
            author=aliases.get(event.author, event.author),
        )
        for event in history
        if not (event.kind in slots.OF_A_CURATOR and event.owner in aliases)
    ]


@dataclass
class Receiver:
    """Takes events into `store`, within the caller's transaction, and says what they changed."""

    store: Database
    origin: Origin
    # With a batch, all that is received can be reverted as one step.
    batch: int | None = None
    # Whether the sender's words stand where both sides have changed the guidelines.
    defers: bool = False
    changes: dict[Slot, str | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # How many events the batch has gained.
    received: int = 0

    def receive(self, arriving: Mapping[int, Sequence[Event]]) -> None:
        """`arriving` has a history for each document's key here."""
        held, rows = events.histories(self.store, arriving), []
        aliases = curators.aliases(self.store)
        unwanted = slots.OF_SYSTEMS if self.store.setting("blind", False) else ()
        for key, theirs in arriving.items():
            theirs = [event for event in theirs if event.kind not in unwanted]
            ours, theirs = held[key], _under_our_ids(theirs, aliases)
            known = {(event.id, event.item) for event in ours}
            if not (new := [event for event in theirs if (event.id, event.item) not in known]):
                continue
            before, offered = state.standing(ours), state.standing(theirs)
            if key == WHOLE_PROJECT:
                # A log may begin after the event that its first one supersedes.
                seen = {id_ for event in theirs for id_ in (event.id, event.supersedes) if id_}
                new += self._settle_wordings(before, offered, known, seen)
            else:
                new += self._drop_earlier_readings(key, before, offered)
            for name, event in state.standing([*before.values(), *new]).items():
                is_changed = event.value != (before[name].value if name in before else None)
                if is_changed and event.kind not in (*slots.OF_A_CURATOR, *slots.OF_SYSTEMS):
                    self.changes[events.slot_of(key, event)] = event.value
            rows += [HeldEvent(key, event, self.origin, self._batch_of(event)) for event in new]
        self.received += sum(row.event.kind not in slots.OF_A_CURATOR for row in rows)
        recording.record(self.store, rows)

    def meet(self, naming: Sequence[Event]) -> None:
        """Take the events that name curators, and tell of a name that another has here."""
        before = state.curator_names(self.store)
        self.receive({WHOLE_PROJECT: naming})
        for id_, name in state.curator_names(self.store).items():
            plain = name.removesuffix(indexes.beside_a_namesake("", id_))
            if name not in (plain, before.get(id_)):
                self.warnings.append(f"two curators are called {plain}; one is kept as {name}")

    def receive_undated(self, arriving: Iterable[tuple[int, Event]]) -> None:
        """Decisions from a file with no history, for slots in which nothing was ever decided."""
        recording.record(
            self.store, [HeldEvent(key, event, self.origin) for key, event in arriving]
        )

    def _batch_of(self, event: Event) -> int | None:
        # A curator stays known when the merge that brought them is undone.
        return None if event.kind in slots.OF_A_CURATOR else self.batch

    def show(self, added: Collection[int], matched: Collection[int]) -> list[int]:
        """List documents in such a way that reverting the batch hides them. Gives their keys.

        Of the `matched` ones, that concerns those which an earlier revert has hidden.
        """
        if self.batch is None:
            return [*added]
        absences = (Slot(key, PROJECT, "absent") for key in added)
        self.receive_undated(
            (slot.document, events.undated(slot, SET, PROJECT)) for slot in absences
        )
        absent = state.decisions(self.store, "absent", documents=[*added, *matched])
        showing: Changes = {decision.slot: None for decision in absent}
        recording.revise(self.store, showing, PROJECT, self.origin, self.batch)
        self.received += len(showing)
        return sorted({*added, *(slot.document for slot in showing)})

    def _settle_wordings(
        self,
        ours: Mapping[state.SlotName, Event],
        theirs: Mapping[state.SlotName, Event],
        our_ids: Collection[tuple[str, str]],
        their_ids: Collection[str],
    ) -> list[Event]:
        """Where two people have typed different things apart, keep one and tell of the other."""
        settling = []
        for name in sorted(ours.keys() & theirs.keys()):
            own, other = ours[name], theirs[name]
            are_apart = own.id not in their_ids and (other.id, other.item) not in our_ids
            if own.kind in _TYPED and are_apart and own.value != other.value:
                kept, higher = other if self.defers else own, max(own, other, key=state.rank)
                slot = events.slot_of(WHOLE_PROJECT, kept)
                settling.append(events.new(slot, kept.value, kept.author, higher))
                self.warnings.append(self._about_wordings(own, other))
        return settling

    def _about_wordings(self, own: Event, other: Event) -> str:
        stays = "this file's version" if self.defers else "the project's version"
        line = f"both sides have changed {_TYPED[own.kind]}; {stays} stands"
        if own.kind == "guidelines":
            return f"{line}, and Help > Guidelines offers the other"
        return f"{line} ({own.value} here, {other.value} in the file)"

    def _drop_earlier_readings(
        self, key: int, ours: Mapping[state.SlotName, Event], theirs: Mapping[state.SlotName, Event]
    ) -> list[Event]:
        """A curator who read one definition in two ways, in two files, meant the later one."""
        if not ours:
            return []
        only_ours, only_theirs = defaultdict(list), []
        for name, event in state.standing([*ours.values(), *theirs.values()]).items():
            if pair := shapes.kept_pair(event.kind, event.value):
                is_ours, is_theirs = (
                    name in side and shapes.kept_pair(event.kind, side[name].value)
                    for side in (ours, theirs)
                )
                if not is_theirs:
                    only_ours[event.owner].append((event, pair))
                elif not is_ours:
                    only_theirs.append((event, pair))
        withdrawals = {}
        for arrived in only_theirs:
            for rival in only_ours[arrived[0].owner]:
                if gold.same_site(arrived[1], rival[1]):
                    readings = sorted((arrived, rival), key=lambda each: state.rank(each[0]))
                    (event, earlier), (_, later) = readings
                    withdrawals[event.id] = events.withdrawal(event)
                    id_ = self.store.value("SELECT id FROM documents WHERE key = ?", key)
                    self.warnings.append(
                        f"document {id_}: {state.curator_names(self.store)[event.owner]} read "
                        f"{later.short_form} in two ways; the later, “{later.long_form}”, "
                        f"replaces “{earlier.long_form}”"
                    )
        return [*withdrawals.values()]

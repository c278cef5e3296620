"""The events that go with a document in a JSONL file, and whether those of a file hold."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from abbrev_core.project.ledger import assembly, events, shapes, slots, state
from abbrev_core.project.ledger.safekeeping.checks import fault_of_event
from abbrev_core.records import Document, Event

# The kinds that a document's own fields show. Its concepts do not show whose links they are.
_SHOWN = {*slots.ON_THE_TEXT, "reserved"} - {*slots.LINKS}
# It ends the id of a withdrawal that stands in for a rejection which the file does not show.
_STAND_IN = "~"


def _shown(document: Document, ids: Mapping[str, str]) -> dict[state.SlotName, str]:
    decisions = assembly.disassemble(0, document, lambda name: ids.get(name or "", "?"))
    return {slot[1:]: value for slot, value, _ in decisions if slot.kind in _SHOWN}


def of_finished_work(
    exported: Document, history: Sequence[Event], ids: Mapping[str, str]
) -> tuple[Event, ...]:
    """Just enough to date what an export of gold shows, and what its curator has taken back."""
    standing = state.standing(event for event in history if event.kind != "output")
    if all(event.clock == events.UNDATED for event in standing.values()):
        return ()
    shown = _shown(exported, ids)
    if not shown.keys() <= standing.keys():
        return ()
    owners, found = {owner for owner, _, _ in shown}, []
    has_pairs = any(kind in ("complete", "screened") for _, kind, _ in shown)
    kinds = ("pair", "mention") if has_pairs else ("mention",)
    for name, event in standing.items():
        is_left_out = event.owner in owners and event.kind in kinds
        if name in shown or event.kind in slots.LINKS or (is_left_out and event.value is None):
            found.append(event)
        elif is_left_out and event.clock != events.UNDATED:
            found.append(_stand_in(event))
    return tuple(found)


def _stand_in(event: Event) -> Event:
    """It ranks just below the event, which a later merge can thus still bring."""
    return replace(event, id=event.id + _STAND_IN, value=None, clock=event.clock - 1)


def without_needless(arriving: Sequence[Event], held: Sequence[Event]) -> list[Event]:
    """Leaves out the stand-ins for events that are there themselves."""
    needless = {event.id + _STAND_IN for event in held}
    return [event for event in arriving if event.id not in needless]


def are_sound(history: Sequence[Event], document: Document, *, of_the_project: bool) -> bool:
    return events.people_in(history) <= set(document.curator_ids.values()) and all(
        event.kind not in (*slots.OF_THIS_FILE, *slots.OF_A_CURATOR)
        and (event.kind in slots.OF_THE_PROJECT) == of_the_project
        and not fault_of_event(event, document.text)
        for event in history
    )


def is_believable(document: Document) -> bool:
    """Whether its history leads to just what it shows. A script may have changed the rest."""
    if not (document.history and are_sound(document.history, document, of_the_project=False)):
        return False
    shown = _shown(document, document.curator_ids)
    standing = {
        name: event.value
        for name, event in state.standing(document.history).items()
        if event.value and event.kind in _SHOWN
    }
    return shown.keys() == standing.keys() and all(
        _says_the_same(kind, value, standing[owner, kind, item])
        for (owner, kind, item), value in shown.items()
    )


def _says_the_same(kind: str, first: str, second: str) -> bool:
    if kind == "pair":
        one, other = shapes.read_pair(first), shapes.read_pair(second)
        return (one.forms, one.spans, one.status) == (other.forms, other.spans, other.status)
    return shapes.same_verdict(kind, first, second)

"""The project's annotation guidelines, and their earlier versions."""

from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.paths import resource_path
from abbrev_core.project.ledger import commands, curators, events, shapes, state
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT, Slot
from abbrev_core.project.store import Store

_SLOT = Slot(WHOLE_PROJECT, PROJECT, "guidelines")


class Wording(NamedTuple):
    text: str
    # Empty and 0 where they are not known.
    author: str
    at: float


def _default() -> str:
    return resource_path("guidelines.txt").read_text("utf-8")


def _text(value: str | None) -> str:
    return (value and shapes.read_value("guidelines", value)) or _default()


def read(store: Store) -> str:
    return _text(state.value_in(store, _SLOT))


def are_own(store: Store) -> bool:
    return read(store) != _default()


def write(store: Store, text: str, curator: Curator | None = None) -> Notice:
    curator = curator or curators.current(store)
    return commands.apply(store, curator, "Edit the guidelines", {_SLOT: as_json(text)})


def versions(store: Store) -> list[Wording]:
    """Each wording that they have had, as it was first written. The present one comes first."""
    names, found = curators.names(store), {_default(): Wording(_default(), "", 0)}
    for event in sorted(events.history_of(store, _SLOT), key=state.rank):
        text = _text(event.value)
        found[text] = found.pop(text, Wording(text, names.get(event.author, ""), event.at))
    return [*reversed(found.values())]

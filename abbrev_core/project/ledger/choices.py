"""What people have chosen for the whole project, such as the size of a sample."""

from typing import Any

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import commands, state
from abbrev_core.project.ledger.shapes import CHOICES
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT, Changes, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.project.storage.values import read_stored


def _slot(name: str) -> Slot:
    return Slot(WHOLE_PROJECT, PROJECT, "choice", name)


def read(store: Database, name: str, default: Any = None, shape: Any = None) -> Any:
    """`shape` is a class to read it as, in place of the plain one in `shapes.CHOICES`."""
    value, shape = state.value_in(store, _slot(name)), shape or CHOICES[name]
    with store.explaining_damage():
        return default if value is None else read_stored(value, shape, f"the choice {name!r}")


def choosing(name: str, value: object) -> Changes:
    return {_slot(name): as_json(value)}


def write(store: Database, name: str, value: object) -> None:
    commands.note(store, choosing(name, value))

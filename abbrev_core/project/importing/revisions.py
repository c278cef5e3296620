"""Reading whole histories of slots, to copy them to another text or another file."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.decisions.edits import Revision
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store


class Stored(NamedTuple):
    revision: Revision
    key: int
    stands: bool


def histories(store: Store, keys: Sequence[int]) -> dict[Slot, list[Stored]]:
    """The revisions of these documents by slot, oldest first."""
    found = defaultdict(list)
    for row in store.rows(
        f"SELECT document, owner, kind, item, {', '.join(Revision._fields)}, key, "
        "EXISTS (SELECT 1 FROM standing WHERE revision = key) "
        f"FROM revisions WHERE document {AMONG} ORDER BY number, at, uid",
        as_json(keys),
    ):
        found[Slot(*row[:4])].append(Stored(Revision(*row[4:-2]), *row[-2:]))
    return found


def standing(history: Sequence[Stored]) -> Stored | None:
    return next((stored for stored in history if stored.stands), None)

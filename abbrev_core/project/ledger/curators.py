"""Who is working: each curator has a lasting random id and a name that can change."""

import getpass
import re
import uuid
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.ledger import events, indexes, recording, state
from abbrev_core.project.ledger.events import HeldEvent
from abbrev_core.project.ledger.slots import SET, WHOLE_PROJECT, Changes, Kind, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Document

_ID = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Curator:
    id: str
    name: str


def names(store: Database) -> dict[str, str]:
    """Each curator's name, by id."""
    return state.curator_names(store)


def ids(store: Database) -> dict[str, str]:
    """Each curator's id, by name."""
    return dict(store.rows("SELECT name, id FROM curators"))


def who_have(store: Database, kind: Kind) -> list[str]:
    """The names of those who have a decision of this kind in some document."""
    return sorted(set[str]().union(*names_by_document(store, kind).values()))


def names_by_document(store: Database, kind: Kind) -> defaultdict[int, set[str]]:
    known, found = names(store), defaultdict(set)
    for key, owners in state.owners(store, kind).items():
        found[key] = {known[owner] for owner in owners}
    return found


def named_by(document: Document) -> set[str]:
    groups = (document.pairs, document.mentions, document.reviews, document.adjudications)
    return {item.curator for group in groups for item in group if item.curator}


def with_ids(exported: Document, original: Document, known: Mapping[str, str]) -> Document:
    """With the ids of the curators that it names or, for joint gold, of those who read it."""
    named_in = named_by(exported) or set(gold.readers(original))
    if people := events.people_in((*exported.history, *exported.project_history)):
        named_in |= {name for name, id_ in known.items() if id_ in people}
    if not named_in:
        return exported
    return replace(exported, curator_ids={n: known[n] for n in sorted(named_in) if n in known})


def tidy(name: str) -> str:
    if not name.strip():
        raise AbbrevError("A curator's name cannot be empty")
    return " ".join(name.encode(errors="replace").decode().split())


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "curator"


def named(store: Database, name: str) -> Curator:
    """The curator of this name. A new one is stored only by `enrol`, with their first decision."""
    name = tidy(name)
    known = store.value("SELECT id FROM curators WHERE name = ?", name)
    return Curator(known or uuid.uuid4().hex, name)


def known_as(store: Database, name: str, id_: str | None, others: Collection[str] = ()) -> Curator:
    """Whom an imported file means: by id, else by name, else by a former name.

    `others` are the ids that the file gives, and so holds for different people.
    """
    curator, id_ = named(store, name), id_ if id_ and _ID.fullmatch(id_) else None
    is_taken = curator.id in names(store)
    if id_ or not is_taken:
        known = names(store)
        found = aliases(store).get(id_, id_) if id_ else _formerly_called(store, curator.name)
        if found in known:
            return Curator(found, known[found])
    if id_ and is_taken and curator.id in others:
        return Curator(id_, indexes.beside_a_namesake(curator.name, id_))
    return curator if is_taken or not id_ else Curator(id_, curator.name)


def aliases(store: Database) -> dict[str, str]:
    """The id here of each curator who has another one in another project, by that other."""
    known, found = names(store), state.decisions(store, "alias", documents=[WHOLE_PROJECT])
    return {each.slot.item: each.slot.owner for each in found if each.slot.item not in known}


def _formerly_called(store: Database, name: str) -> str:
    query = "SELECT owner FROM live_events WHERE document = 0 AND kind = 'name' AND value = ?"
    owner = store.value(f"{query} ORDER BY key DESC", as_json(name))
    # Format 2 kept former names among the aliases.
    return str(owner or aliases(store).get(name, ""))


def naming(id_: str, name: str) -> Changes:
    return {Slot(WHOLE_PROJECT, id_, "name"): as_json(name)}


def current(store: Database, name: str | None = None) -> Curator:
    """The named curator, else who this login was last time, else the assignee, else the login."""
    if name is None:
        known = names(store)
        usual = store.setting(f"curator of {_login_name()}") or store.setting("assignee")
        name = known.get(usual) or _login_name()
    return named(store, name)


def stored(store: Database, curator: Curator) -> Curator:
    """The curator or, for one who is not enrolled, whoever has taken their name meanwhile."""
    query = "SELECT id, name FROM curators WHERE id = ?1 OR name = ?2 ORDER BY id != ?1"
    rows = store.rows(query, curator.id, curator.name)
    return Curator(*rows[0]) if rows else curator


def enrol(store: Database, curator: Curator, id_elsewhere: str | None = None) -> Curator:
    """Store the curator if they are new. Another window may have just taken the name."""
    with store.writing():
        curator, new = stored(store, curator), dict[Slot, str | None]()
        if curator.id not in names(store):
            new |= naming(curator.id, curator.name)
        is_other_id = id_elsewhere and id_elsewhere != curator.id and _ID.fullmatch(id_elsewhere)
        if id_elsewhere and is_other_id and id_elsewhere not in aliases(store):
            new[Slot(WHOLE_PROJECT, curator.id, "alias", id_elsewhere)] = SET
        # Undated, so that a name which the curator has chosen in another file outranks it.
        added = (events.undated(slot, value, curator.id) for slot, value in new.items())
        recording.record(store, [HeldEvent(WHOLE_PROJECT, event, "edit") for event in added])
        return curator


def make_usual(store: Database, curator: Curator) -> Curator:
    """Let this login open the project as this curator from now on."""
    with store.writing():
        curator = enrol(store, curator)
        store.set_setting(f"curator of {_login_name()}", curator.id)
    return curator

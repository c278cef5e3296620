"""Who is working: each curator has a lasting random id and a name that can change."""

import getpass
import time
import uuid
from dataclasses import dataclass

from abbrev_core.errors import AbbrevError
from abbrev_core.project.storage.store import Store


@dataclass(frozen=True)
class Curator:
    id: str
    name: str


def names(store: Store) -> dict[str, str]:
    """Each curator's name, by id."""
    return dict(store.rows("SELECT id, name FROM curators"))


def _tidy(name: str) -> str:
    if not name.strip():
        raise AbbrevError("A curator's name cannot be empty")
    return " ".join(name.encode(errors="replace").decode().split())


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "curator"


def named(store: Store, name: str) -> Curator:
    """The curator of this name. A new one is stored only by `enrol`, with their first decision."""
    name = _tidy(name)
    known = store.value("SELECT id FROM curators WHERE name = ?", name)
    return Curator(known or uuid.uuid4().hex, name)


def current(store: Store, name: str | None = None) -> Curator:
    """The named curator, else who this login was last time, else the assignee, else the login."""
    if name is None:
        known = names(store)
        usual = store.setting(f"curator of {_login_name()}") or store.setting("assignee")
        name = known.get(usual) or _login_name()
    return named(store, name)


def stored(store: Store, curator: Curator) -> Curator:
    """The curator or, for one who is not enrolled, whoever has taken their name meanwhile."""
    query = "SELECT id, name FROM curators WHERE id = ?1 OR name = ?2 ORDER BY id != ?1"
    rows = store.rows(query, curator.id, curator.name)
    return Curator(*rows[0]) if rows else curator


def enrol(store: Store, curator: Curator) -> Curator:
    """Store the curator if they are new. Another window may have just taken the name."""
    with store.writing():
        store.write("INSERT OR IGNORE INTO curators VALUES (?, ?)", curator.id, curator.name)
        return stored(store, curator)


def make_usual(store: Store, curator: Curator) -> Curator:
    """Let this login open the project as this curator from now on."""
    with store.writing():
        curator = enrol(store, curator)
        store.set_setting(f"curator of {_login_name()}", curator.id)
    return curator


def rename(store: Store, curator: Curator, name: str) -> Curator:
    name = _tidy(name)
    with store.writing():
        was_usual = current(store).name == curator.name
        curator = make_usual(store, curator) if was_usual else enrol(store, curator)
        if store.value("SELECT 1 FROM curators WHERE name = ? AND id != ?", name, curator.id):
            raise AbbrevError(f"Another curator in this project is already called {name}")
        store.write("UPDATE curators SET name = ? WHERE id = ?", name, curator.id)
        store.set_setting(f"renamed {curator.id}", time.time())
    return Curator(curator.id, name)


def adopt(store: Store, source: Store, id_: str) -> str | None:
    """Know a curator of another file, by their latest name. Gives a warning if that is taken."""
    name = names(source)[id_]
    renamed = source.setting(f"renamed {id_}", 0)
    if id_ in names(store) and renamed <= store.setting(f"renamed {id_}", 0):
        return None
    taken = store.value("SELECT 1 FROM curators WHERE name = ? AND id != ?", name, id_)
    here = f"{name} ({id_[:6]})" if taken else name
    store.write(
        "INSERT INTO curators VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET name = ?2", id_, here
    )
    if renamed:
        store.set_setting(f"renamed {id_}", renamed)
    return (
        f"two curators are called {name}; the one in this file is kept as {here}" if taken else None
    )

"""Who is working: each curator has a lasting random id and a name that can change."""

import getpass
import re
import time
import uuid
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from abbrev_core.errors import AbbrevError
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

_ID = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Curator:
    id: str
    name: str


def names(store: Store) -> dict[str, str]:
    """Each curator's name, by id."""
    return dict(store.rows("SELECT id, name FROM curators"))


def ids(store: Store) -> dict[str, str]:
    """Each curator's id, by name."""
    return dict(store.rows("SELECT name, id FROM curators"))


def named_by(document: Document) -> set[str]:
    groups = (document.pairs, document.mentions, document.reviews, document.adjudications)
    return {item.curator for group in groups for item in group if item.curator}


def with_ids(exported: Document, original: Document, known: Mapping[str, str]) -> Document:
    """With the ids of the curators that it names or, for joint gold, of those who read it."""
    named_in = named_by(exported) or {
        review.curator for review in original.reviews if review.complete
    }
    if not named_in:
        return exported
    return replace(exported, curator_ids={n: known[n] for n in sorted(named_in) if n in known})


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


def known_as(store: Store, name: str, id_: str | None, others: Collection[str] = ()) -> Curator:
    """Whom an imported file means: by id, else by name, else by a former name.

    `others` are the ids that the file gives, and so holds for different people.
    """
    curator, id_ = named(store, name), id_ if id_ and _ID.fullmatch(id_) else None
    is_taken = curator.id in names(store)
    if id_ or not is_taken:
        rows = store.rows(
            "SELECT id, name FROM curators WHERE id = ?1 "
            "OR id IN (SELECT curator FROM curator_aliases WHERE alias = ?1) ORDER BY id != ?1",
            id_ or curator.name,
        )
        if rows:
            return Curator(*rows[0])
    if id_ and is_taken and curator.id in others:
        return Curator(id_, _beside_a_namesake(curator.name, id_))
    return curator if is_taken or not id_ else Curator(id_, curator.name)


def _beside_a_namesake(name: str, id_: str) -> str:
    return f"{name} ({id_[:6]})"


def _add_alias(store: Store, alias: str, id_: str) -> None:
    store.write("INSERT OR REPLACE INTO curator_aliases VALUES (?, ?)", alias, id_)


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


def enrol(store: Store, curator: Curator, id_elsewhere: str | None = None) -> Curator:
    """Store the curator if they are new. Another window may have just taken the name."""
    with store.writing():
        was_alone = len(names(store)) == 1
        store.write("INSERT OR IGNORE INTO curators VALUES (?, ?)", curator.id, curator.name)
        if was_alone and len(names(store)) == 2:
            _outdate_suggestions(store)
        curator = stored(store, curator)
        if id_elsewhere and id_elsewhere != curator.id and _ID.fullmatch(id_elsewhere):
            _add_alias(store, id_elsewhere, curator.id)
        return curator


def _outdate_suggestions(store: Store) -> None:
    """A model that was trained here may no longer suggest where the first curator has decided."""
    if store.value("SELECT 1 FROM models WHERE data IS NOT NULL") and not store.setting("assignee"):
        store.write("UPDATE documents SET model = 0")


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
        _add_alias(store, curator.name, curator.id)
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
    here = _beside_a_namesake(name, id_) if taken else name
    former = source.column("SELECT alias FROM curator_aliases WHERE curator = ?", id_)
    former += store.column("SELECT name FROM curators WHERE id = ?", id_)
    if len(names(store)) == 1 and id_ not in names(store):
        _outdate_suggestions(store)
    store.write(
        "INSERT INTO curators VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET name = ?2", id_, here
    )
    for alias in former:
        _add_alias(store, alias, id_)
    if renamed:
        store.set_setting(f"renamed {id_}", renamed)
    return (
        f"two curators are called {name}; the one in this file is kept as {here}" if taken else None
    )

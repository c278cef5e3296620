"""Renaming and merging senses. Senses with one name are one sense."""

from collections.abc import Iterable

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.language.spellings import glossary_key, spelling_key
from abbrev_core.project.decisions import edits
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.decisions.edits import Notice
from abbrev_core.project.storage import curators
from abbrev_core.project.storage.store import Store

_STANDING = (
    "FROM sense_names LEFT JOIN edits ON edits.key = edit WHERE coalesce(state, 'done') = 'done'"
)


def chosen(store: Store, key: str) -> dict[str, str]:
    """The names that stand under a glossary key, by spelling key."""
    query = f"SELECT spelling, name {_STANDING} AND sense_names.key = ? ORDER BY sense_names.rowid"
    return dict(store.rows(query, key))


def standing(store: Store) -> dict[tuple[str, str], str]:
    """Every name that stands, by glossary key and spelling key."""
    query = f"SELECT sense_names.key, spelling, name {_STANDING} ORDER BY sense_names.rowid"
    return {(key, spelling): name for key, spelling, name in store.rows(query)}


def version(store: Store) -> object:
    """A value that changes whenever a name is given, undone or redone."""
    return store.rows(f"SELECT count(*), max(sense_names.rowid) {_STANDING}")


def give_name(
    curation: Curation, label: str, short_form: str, spellings: Iterable[str], name: str
) -> Notice:
    """Make these spellings one sense of that name, as one undo step. No pair's text changes."""
    if not (name := " ".join(name.split())):
        raise AbbrevError("A sense needs a name")
    store, key = curation.store, glossary_key(short_form)
    keys = {spelling_key(spelling) for spelling in (name, *spellings)}
    with store.writing():
        curation.catch_up()
        edit = edits.begin_step(store, curators.enrol(store, curation.curator), label)
        store.write_many(
            "INSERT INTO sense_names VALUES (?, ?, ?, ?)",
            [(key, spelling, name, edit) for spelling in sorted(keys)],
        )
    return Notice(label, {})

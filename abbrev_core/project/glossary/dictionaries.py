"""The dictionaries that a project keeps."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from abbrev_core.expansion.glossary.dictionary import DictionaryEntry, DictionaryLayer
from abbrev_core.expansion.language.spellings import glossary_key
from abbrev_core.formats import ReadReport
from abbrev_core.progress import Progress, silent
from abbrev_core.project.glossary.dictionary_files import read_dictionary
from abbrev_core.project.store import Store


class Dictionary(NamedTuple):
    name: str
    entries: int


def loaded(store: Store) -> list[Dictionary]:
    return [Dictionary(*row) for row in store.rows("SELECT name, entries FROM dictionaries")]


def load(
    store: Store, path: Path, report: ReadReport | None = None, progress: Progress = silent
) -> Dictionary:
    """Copy a file's entries into the project, in the place of an earlier file of that name."""
    name = path.name.encode(errors="replace").decode()
    return add(store, name, read_dictionary(path, report, progress))


def add(store: Store, name: str, entries: Iterable[DictionaryEntry]) -> Dictionary:
    # Read and sorted first, so that the write lock is held briefly.
    rows = sorted({e[:2]: (glossary_key(e.short_form), *e) for e in entries}.values())
    with store.writing():
        remove(store, name)
        key = store.write("INSERT INTO dictionaries (name, entries) VALUES (?, ?)", name, len(rows))
        store.write_many(f"INSERT INTO dictionary_entries VALUES (?, {key}, ?, ?, ?, ?)", rows)
    return Dictionary(name, len(rows))


def remove(store: Store, name: str) -> None:
    store.write("DELETE FROM dictionaries WHERE name = ?", name)


def entries_of(store: Store, name: str) -> list[DictionaryEntry]:
    rows = store.rows(
        "SELECT short_form, long_form, seen, concept_id FROM dictionary_entries "
        "WHERE dictionary = (SELECT key FROM dictionaries WHERE name = ?)",
        name,
    )
    return [DictionaryEntry(*row) for row in rows]


def entries_under(store: Store, key: str) -> list[DictionaryEntry]:
    query = "SELECT short_form, long_form, seen, concept_id FROM dictionary_entries WHERE key = ?"
    return [DictionaryEntry(*row) for row in store.rows(query, key)]


def layers(store: Store) -> list[DictionaryLayer]:
    """One a dictionary, since a short list of the user's own counts for more than a large one."""

    def entries(dictionary: int, key: str) -> list[DictionaryEntry]:
        query = (
            "SELECT short_form, long_form, seen FROM dictionary_entries "
            "WHERE key = ? AND dictionary = ?"
        )
        return [DictionaryEntry(*row) for row in store.rows(query, key, dictionary)]

    sizes = store.rows("SELECT key, entries FROM dictionaries")
    return [DictionaryLayer(partial(entries, key), size) for key, size in sizes]


def contents(store: Store) -> list[tuple[str, str, int]]:
    """As for the built-in glossary. A dictionary counts no documents."""
    return store.rows("SELECT short_form, long_form, 0 FROM dictionary_entries ORDER BY seen DESC")

"""Taking a glossary's dictionaries and names from one project file to another."""

from abbrev_core.project.glossary import dictionaries, mined_files, names
from abbrev_core.project.storage.store import Store


def carry(source: Store, target: Store) -> None:
    """Copy what the target lacks. Where both have named a spelling, the target's name stays."""
    with target.writing():
        present = {dictionary.name for dictionary in dictionaries.loaded(target)}
        for name, _ in dictionaries.loaded(source):
            if name not in present:
                dictionaries.add(target, name, dictionaries.entries_of(source, name))
        if mined := mined_files.paths(source):
            mined_files.add(target, *mined)
        named = names.standing(target)
        target.write_many(
            "INSERT INTO sense_names (key, spelling, name) VALUES (?, ?, ?)",
            [
                (*place, name)
                for place, name in names.standing(source).items()
                if place not in named
            ],
        )

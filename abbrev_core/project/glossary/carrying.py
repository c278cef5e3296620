"""Taking a glossary's dictionaries and mined files from one project file to another."""

from abbrev_core.project.glossary import dictionaries, mined_files
from abbrev_core.project.store import Store


def carry(source: Store, target: Store) -> None:
    """Copy what the target lacks."""
    with target.writing():
        present = {dictionary.name for dictionary in dictionaries.loaded(target)}
        for name, _ in dictionaries.loaded(source):
            if name not in present:
                dictionaries.add(target, name, dictionaries.entries_of(source, name))
        if mined := mined_files.paths(source):
            mined_files.add(target, *mined)

"""The vocabularies that ship with the program."""

from functools import cache
from pathlib import Path

from abbrev_core.paths import resource_path
from abbrev_core.vocabularies.vocabulary import Vocabulary

# Each one's title, by its name. A name in capitals is the prefix of its ids.
BUILT_IN = {"mesh": "MeSH", "hgnc": "HGNC", "mondo": "Mondo", "chebi": "ChEBI", "go": "GO"}
# Those that are used unless others are chosen.
DEFAULT = ("mesh", "hgnc")


def file_of(name: str) -> Path:
    return resource_path(f"vocabularies/{name}.vocabulary")


@cache
def built_in(name: str) -> Vocabulary:
    """`name` is a key of `BUILT_IN`. The whole process shares one copy of each."""
    return Vocabulary.from_bytes(file_of(name).read_bytes())

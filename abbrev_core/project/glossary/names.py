"""Renaming and merging senses. Senses with one name are one sense."""

from collections.abc import Iterable

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.language.spellings import glossary_key, spelling_key
from abbrev_core.json_text import as_json, decode
from abbrev_core.project.ledger import state
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT, Slot
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store


def chosen(store: Store, key: str) -> dict[str, str]:
    """The names that stand under a glossary key, by spelling key."""
    prefix = as_json([key]).removesuffix("]") + ","
    return {spelling: name for (_, spelling), name in standing(store, prefix).items()}


def standing(store: Store, prefix: str = "") -> dict[tuple[str, str], str]:
    """Every name that stands, by glossary key and spelling key."""
    found = state.of_the_project(store, "sense name", prefix).items()
    return {tuple(decode(item)): decode(value) for item, value in found}


def version(store: Store) -> object:
    """A value that changes whenever a name is given, undone or redone."""
    return state.version_of(store, "sense name")


def give_name(
    curation: Curation, label: str, short_form: str, spellings: Iterable[str], name: str
) -> Notice:
    """Make these spellings one sense of that name, as one undo step. No pair's text changes."""
    if not (name := " ".join(name.split())):
        raise AbbrevError("A sense needs a name")
    key, keys = glossary_key(short_form), {spelling_key(each) for each in (name, *spellings)}
    named = (
        Slot(WHOLE_PROJECT, PROJECT, "sense name", as_json([key, each])) for each in sorted(keys)
    )
    return curation.apply(label, dict.fromkeys(named, as_json(name)))

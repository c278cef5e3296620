"""Decisions on uses of acronyms, and the state of the pairs that say which words are uses."""

from collections.abc import Collection

from abbrev_core.json_text import as_json
from abbrev_core.project.storage.database import AMONG, Database

# For a row of `listed` and the curator whose id is ?1. It changes with the pairs that they see.
# A new model changes it only where that suggests other short forms.
STATE_OF_PAIRS = (
    "digest || ' ' || ifnull((SELECT max(event) FROM standing own "
    "WHERE own.document = listed.key AND owner = ?1 AND kind IN ('pair', 'complete')), 0) || ' ' "
    "|| ifnull((SELECT group_concat(short_form) FROM suggestions WHERE document = listed.key), '')"
)
_IS_ANSWERED = (
    "(state = 'rejected' OR ifnull(long_form, '') != '' OR ifnull("
    "(SELECT json_extract(value, '$.cannot_tell') FROM events WHERE events.key = event), 0))"
)
_DECIDED = (
    "FROM standing JOIN listed ON listed.key = document "
    "WHERE kind = 'mention' AND state IS NOT NULL AND NOT excluded"
)


def decided_by(
    store: Database, curator_id: str, documents: Collection[int] | None = None
) -> list[tuple[int, str, bool]]:
    """Each document and word that the curator has marked or decided, and whether it is answered."""
    among = [] if documents is None else [as_json([*documents])]
    return store.rows(
        f"SELECT document, short_form, max({_IS_ANSWERED}) {_DECIDED} AND owner = ? "
        f"{f'AND document {AMONG}' if among else ''} GROUP BY document, short_form",
        *(curator_id, *among),
    )


def answered(store: Database) -> list[tuple[int, str]]:
    """Each document and word for which some curator has an answer."""
    return store.rows(f"SELECT DISTINCT document, short_form {_DECIDED} AND {_IS_ANSWERED}")


def verdicts(store: Database) -> list[tuple[int, str, bool]]:
    """Each document and word that was decided, and whether anybody holds it to be an acronym."""
    query = f"SELECT document, short_form, max(state != 'rejected') {_DECIDED} GROUP BY 1, 2"
    return store.rows(query)

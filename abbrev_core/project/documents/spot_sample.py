"""Which screened documents the spot check reads.

They are taken in the order of their texts' SHA-256 digests. That order has nothing to do with what
a text says, is the same in every copy of a project, and cannot be drawn again. So any number of
documents from its beginning is a simple random sample of all that are screened.
"""

from abbrev_core.project.ledger import choices
from abbrev_core.project.ledger.queries import screenings
from abbrev_core.project.store import Store

FIRST_SIZE = 60
_SIZE = "spot check size"
_POPULATION = f"FROM listed WHERE screened AND NOT excluded AND {screenings.IS_ON_RECORD}"


def read_keys(store: Store) -> list[int]:
    """The sample that has been read: it ends before the first document that is not finished."""
    unfinished = store.value(
        f"SELECT digest {_POPULATION} AND (status != 'complete' OR disputed) "
        "ORDER BY digest LIMIT 1"
    )
    # "g" comes after every hexadecimal digest.
    query = f"SELECT key {_POPULATION} AND digest < ? ORDER BY digest"
    return store.column(query, unfinished or "g")


def left_out(store: Store, last_read: int) -> int:
    """How many would be in the sample that was read, were they not excluded or removed."""
    return int(
        store.value(
            "SELECT count(*) FROM imported WHERE screened AND (excluded OR removed) "
            "AND digest < (SELECT digest FROM documents WHERE key = ?)",
            last_read,
        )
    )


def keys(store: Store) -> list[int]:
    """The sample that is to be read, with what has been read of it."""
    size = max(choices.read(store, _SIZE, FIRST_SIZE), len(read_keys(store)))
    return store.column(f"SELECT key {_POPULATION} ORDER BY digest LIMIT ?", size)


def enlarge(store: Store, more: int) -> None:
    choices.write(store, _SIZE, len(keys(store)) + more)

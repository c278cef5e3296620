"""Which screened documents the spot check reads.

They are taken in the order of their texts' SHA-256 digests. That order has nothing to do with what
a text says, is the same in every copy of a project, and cannot be drawn again. So any number of
documents from its beginning is a simple random sample of all that are screened.
"""

from abbrev_core.project.ledger import choices
from abbrev_core.project.ledger.queries import screenings
from abbrev_core.project.store import Store

# For a project that has not chosen a size.
_USUAL_SIZE = 60
_SIZE = "spot check size"
_POPULATION = f"FROM listed WHERE screened AND NOT excluded AND {screenings.IS_ON_RECORD}"


def first_unfinished(store: Store) -> int | None:
    """The document at which the sample ends for now, since it is unread or in dispute."""
    query = f"SELECT key {_POPULATION} AND (status != 'complete' OR disputed) ORDER BY digest"
    key: int | None = store.value(f"{query} LIMIT 1")
    return key


def read_keys(store: Store) -> list[int]:
    """The sample that has been read."""
    end = store.value("SELECT digest FROM documents WHERE key = ?", first_unfinished(store))
    # "g" comes after every hexadecimal digest.
    return store.column(f"SELECT key {_POPULATION} AND digest < ? ORDER BY digest", end or "g")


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
    size = max(choices.read(store, _SIZE, _USUAL_SIZE), len(read_keys(store)))
    return store.column(f"SELECT key {_POPULATION} ORDER BY digest LIMIT ?", size)


def resize(store: Store, size: int) -> None:
    choices.write(store, _SIZE, size)

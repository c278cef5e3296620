"""How much has been decided, by whom and when."""

import time
from collections.abc import Collection, Sequence

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger.slots import ON_THE_TEXT
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import SUGGESTED_ABOVE

_LISTED = "FROM decisions JOIN listed ON key = document WHERE value IS NOT NULL AND kind"
_BY_SAMPLE = "json_extract(value, '$.by_sample') IS NOT NULL"


def pair_counts(store: Database) -> list[tuple[str, int, int]]:
    """For each status: how many decisions on pairs have it, and how many of those were in bulk."""
    bulk = "count(json_extract(value, '$.bulk'))"
    return store.rows(f"SELECT state, count(*), {bulk} {_LISTED} = 'pair' GROUP BY 1")


def accepted_by_sample(store: Database) -> list[tuple[int, str]]:
    """The document and item of each pair that stands because a sample accepted it."""
    return store.rows(f"SELECT document, item {_LISTED} = 'pair' AND {_BY_SAMPLE}")


def finished_by_day(store: Database) -> list[tuple[str, int]]:
    return store.rows(
        "SELECT date(first, 'unixepoch', 'localtime'), count(*) FROM "
        f"(SELECT min(at) AS first {_LISTED} IN ('complete', 'screened') GROUP BY document) "
        "GROUP BY 1"
    )


def recent_steps(store: Database, most: int) -> list[tuple[str, float, int]]:
    """The curator and time of the latest steps, and how many documents each one finished."""
    return store.rows(
        "SELECT curator, at, (SELECT count(*) FROM events WHERE batch = batches.key "
        "AND kind IN ('complete', 'screened') AND value IS NOT NULL AND state = 'done') "
        "FROM batches WHERE origin = 'edit' ORDER BY key DESC LIMIT ?",
        most,
    )


def recent_misses(store: Database, curator_id: str, most: int, events: int) -> list[str]:
    """Of the likely misses that a curator decided last: "added" or "rejected" for each."""
    # A dismissed miss is a rejected pair that the model had not suggested.
    return store.column(
        "SELECT state FROM events CROSS JOIN standing USING (document, owner, kind, item) "
        "CROSS JOIN documents ON documents.key = document WHERE event = events.key "
        "AND events.key > (SELECT max(key) FROM events) - ? AND owner = ? "
        "AND kind = 'pair' AND status != 'complete' AND (state = 'added' "
        f"OR state = 'rejected' AND json_extract(value, '$.confidence') <= {SUGGESTED_ABOVE}) "
        "GROUP BY short_form, lower(long_form) ORDER BY max(event) DESC LIMIT ?",
        *(events, curator_id, most),
    )


def decision_count(store: Database, curator_id: str) -> int:
    query = "SELECT count(*) FROM decisions WHERE document AND owner = ? AND value IS NOT NULL"
    return int(store.value(f"{query} AND kind IN {ON_THE_TEXT}", curator_id))


def last_decided(store: Database) -> list[tuple[int, str, str, float]]:
    """For each document, curator and kind of decision that stands, the time of the last."""
    return store.rows(
        "SELECT document, owner, kind, max(at) FROM decisions WHERE document AND owner != '' "
        "AND value IS NOT NULL GROUP BY document, owner, kind"
    )


def changed_since(store: Database, event: int) -> int:
    """How many pairs and uses that training could take differ from what stood at that event.

    A short form's uses count once a document, and only if they tell what is an acronym.
    """
    return int(
        store.value(
            "SELECT count(*) FROM (SELECT DISTINCT document, kind, "
            "iif(kind = 'pair', item, short_form) FROM standing now "
            "WHERE event > ?1 AND state IS NOT NULL "
            "AND (kind = 'pair' OR state IN ('added', 'rejected')) "
            f"AND NOT (SELECT {_BY_SAMPLE} FROM events WHERE key = now.event) "
            "AND NOT (SELECT reserved OR excluded OR removed "
            "FROM documents WHERE key = now.document) "
            "AND (?1 = 0 OR (state, long_form) IS NOT (SELECT json_extract(value, '$.status'), "
            "coalesce(json_extract(value, '$.long_form'), json_extract(value, '$.expansion')) "
            "FROM events WHERE document = now.document AND owner = now.owner AND kind = now.kind "
            "AND item = now.item AND key <= ?1 ORDER BY clock DESC, key DESC LIMIT 1)))",
            event,
        )
    )


def decided_until(store: Database, event: int, among: Sequence[int] | None = None) -> list[int]:
    """The documents in which a pair had been decided, or that were complete, by that event."""
    query = (
        "SELECT DISTINCT document FROM events WHERE key <= ? AND value IS NOT NULL "
        f"AND kind IN ('pair', 'mention', 'complete') AND NOT {_BY_SAMPLE}"
    )
    if among is None:
        return store.column(f"{query} ORDER BY 1", event)
    return store.column(f"{query} AND document {AMONG} ORDER BY 1", event, as_json(among))


def only_ever_decided_by(store: Database, curator_id: str) -> list[int]:
    """The documents on which this curator has worked, and nobody else ever has."""
    return store.column(
        "SELECT document FROM events WHERE document "
        "AND kind NOT IN ('assigned', 'reserved', 'practised', 'shown', 'senses shown', "
        "'former text', 'split', 'output') "
        "GROUP BY document HAVING min(owner = ?)",
        curator_id,
    )


def note_merge(store: Database, curator_ids: Collection[str], batch: int | None) -> None:
    rows = [(id_, time.time(), batch) for id_ in curator_ids]
    store.write_many("INSERT INTO merges VALUES (?, ?, ?)", rows)


def last_merged(store: Database) -> dict[str, float]:
    """When each curator's work was last merged, by id."""
    live = "ifnull(batch, -1) NOT IN reverted_batches"
    return dict(store.rows(f"SELECT curator, max(at) FROM merges WHERE {live} GROUP BY 1"))


def rounds(store: Database, kind: str, curator_id: str, value: str) -> int:
    """How many times this curator has been given documents in this way, be it undone since."""
    query = (
        "SELECT count(DISTINCT ifnull(batch, 0)) FROM events WHERE (kind, owner, value) = (?, ?, ?)"
    )
    return int(store.value(query, kind, curator_id, value))


def size_of_last_round(store: Database, kind: str, curator_id: str) -> int:
    query = "SELECT count(*) FROM events WHERE kind = ? AND owner = ? AND value IS NOT NULL"
    last = "GROUP BY batch ORDER BY batch DESC LIMIT 1"
    return int(store.value(f"{query} {last}", kind, curator_id) or 0)


def has_own_work(store: Database) -> bool:
    """Whether anyone has decided anything in this very file."""
    made_here = f"SELECT 1 FROM events WHERE origin != 'merge' AND kind IN {ON_THE_TEXT}"
    return bool(store.value(f"SELECT 1 FROM batches UNION ALL {made_here} LIMIT 1"))


def shared(store: Database, *kinds: str) -> set[int]:
    """The documents in which two or more curators have, or have had, decisions of these kinds."""
    query = f"SELECT document FROM standing WHERE +kind {AMONG} GROUP BY document"
    return set(store.column(f"{query} HAVING min(owner) != max(owner)", as_json(kinds)))

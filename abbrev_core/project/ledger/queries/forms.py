"""Decisions on pairs and uses, looked up by their short forms."""

from collections.abc import Collection

from abbrev_core.json_text import as_json
from abbrev_core.project.storage.database import AMONG, Database


def latest(
    store: Database, forms: Collection[str], most: int, condition: str
) -> list[tuple[int, str, bool]]:
    """The document and value of each, and whether a colleague has worked on that document.

    `condition` is on the listed documents.
    """
    return store.rows(
        "SELECT e.document, value, EXISTS (SELECT 1 FROM standing other "
        "WHERE other.document = e.document AND other.owner NOT IN (e.owner, '')) FROM "
        f"(SELECT event FROM standing WHERE short_form {AMONG} ORDER BY event DESC LIMIT ?) "
        "CROSS JOIN events e ON e.key = event CROSS JOIN listed ON listed.key = e.document "
        f"WHERE {condition} ORDER BY e.document, e.key",
        *(as_json([*forms]), most),
    )


def kept(store: Database, left_out: Collection[int]) -> list[tuple[str, str, str]]:
    """Each short form and long form that is kept, with its documents as a JSON array."""
    return store.rows(
        "SELECT short_form, max(long_form), json_group_array(document) "
        "FROM standing JOIN listed ON key = document WHERE state != 'rejected' "
        f"AND long_form != '' AND NOT excluded AND NOT document {AMONG} "
        "GROUP BY short_form, lower(long_form)",
        as_json([*left_out]),
    )


def undecided_suggestions(store: Database) -> list[tuple[str, str, str]]:
    """As `kept`, for suggestions whose short form nobody has decided in their document."""
    return store.rows(
        "SELECT short_form, json_extract(max(value), '$.long_form'), json_group_array(document) "
        "FROM suggestions JOIN listed ON key = document WHERE open AND NOT excluded "
        "AND document || ' ' || short_form NOT IN "
        "(SELECT document || ' ' || short_form FROM standing WHERE short_form IS NOT NULL) "
        "GROUP BY short_form, folded_long_form"
    )


def touched_since(store: Database, event: int) -> list[str]:
    """The short forms of the documents in which anything has been decided after that event."""
    touched = "document IN (SELECT document FROM events WHERE key > ?1)"
    return store.column(
        f"SELECT short_form FROM suggestions WHERE {touched} UNION SELECT "
        "coalesce(json_extract(value, '$.short_form'), json_extract(value, '$.text')) "
        f"FROM events WHERE {touched} AND kind IN ('pair', 'mention') AND value IS NOT NULL",
        event,
    )

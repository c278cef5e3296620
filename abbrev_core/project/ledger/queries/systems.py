"""What other systems have found, as it was imported."""

from collections import defaultdict
from collections.abc import Collection

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import shapes, state
from abbrev_core.project.ledger.shapes import StoredOutput
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import Candidate


def names(store: Database) -> dict[str, bool]:
    """Each system, and whether its import came to an end."""
    marks = sorted(state.of_the_project(store, "system").items())
    return {name: shapes.read_value("system", value).is_whole for name, value in marks}


def documents_of(store: Database, system: str) -> list[int]:
    query = "SELECT document FROM decisions WHERE kind = 'output' AND item = ? AND value NOT NULL"
    return store.column(query, system)


def outputs(store: Database, keys: Collection[int]) -> defaultdict[str, dict[int, StoredOutput]]:
    """For each system, its output on those of these documents on which it was run."""
    found = defaultdict[str, dict[int, StoredOutput]](dict)
    for slot, value, *_ in state.decisions(store, "output", documents=keys):
        found[slot.item][slot.document] = shapes.read_value("output", value)
    return found


def senses(store: Database, id_: str) -> list[tuple[str, Candidate]]:
    """The short forms and meanings that systems have proposed in the document with this id."""
    rows = store.rows(
        "SELECT item, value FROM documents CROSS JOIN decisions ON document = key "
        "WHERE id = ? AND owner = '' AND kind = 'output' AND value NOT NULL",
        id_,
    )
    return [
        (short_form, Candidate(meaning, source=system))
        for system, value in rows
        for short_form, meaning in shapes.read_value("output", value).senses
    ]


def seen_by_curators(store: Database, ids: Collection[str]) -> dict[str, int]:
    """For each system, in how many of these documents its output stood when a curator decided.

    That includes a system which has been removed since.
    """
    return dict(
        store.rows(
            "SELECT item, count(DISTINCT document) FROM live_events output "
            f"WHERE document IN (SELECT key FROM documents WHERE id {AMONG}) "
            "AND kind = 'output' AND value NOT NULL AND EXISTS "
            "(SELECT 1 FROM decisions decided WHERE decided.document = output.document "
            "AND decided.kind IN ('pair', 'complete', 'screened') AND decided.value NOT NULL "
            "AND json_extract(decided.value, '$.blind') IS NULL AND decided.clock > output.clock "
            "AND NOT EXISTS (SELECT 1 FROM events later WHERE later.document = output.document "
            "AND later.supersedes = output.id AND later.clock < decided.clock)) "
            "GROUP BY item ORDER BY item",
            as_json([*ids]),
        )
    )

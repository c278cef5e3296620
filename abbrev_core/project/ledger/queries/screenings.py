"""What a screening vouches for: the very decisions that stood when it was made."""

from collections.abc import Collection

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import entries, events, shapes, slots, state
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Document

VOUCHED_KINDS = ("pair", "adjudication")
_SCREENING = (
    "FROM decisions WHERE document = listed.key AND kind = 'screened' AND value IS NOT NULL"
)
# A condition on a row of `listed`. It fails for a document that came both screened and complete
# from a file with no history, in which nothing shows what reading changed.
IS_ON_RECORD = f"EXISTS (SELECT 1 {_SCREENING} AND value != '{slots.SET}')"


def values(store: Database, keys: Collection[int]) -> dict[int, str]:
    """For each of these documents, the value of a screening that is made now."""
    # This is `shapes.screening_value`, for a whole project at once.
    return dict(
        store.rows(
            "SELECT wanted.value, (SELECT json_object('vouched', json_group_array(event_id)) "
            f"FROM decisions WHERE document = wanted.value AND +kind IN {VOUCHED_KINDS} "
            "AND decisions.value IS NOT NULL) FROM json_each(?) AS wanted",
            as_json([*keys]),
        )
    )


def as_screened(store: Database, keys: Collection[int]) -> dict[int, Document]:
    """The documents with only the decisions that their first screening vouches for.

    What has arrived since is not among those, and neither is a merge that has been undone.
    """
    histories, found = events.histories(store, keys), {}
    for key, bare in entries.bare_documents(store, [*keys]).items():
        standing = state.standing(histories[key]).values()
        screenings = (e.value for e in standing if e.kind == "screened" and e.value)
        marks = (shapes.read_value("screened", value).vouched for value in screenings)
        vouched = set(next((ids for ids in marks if ids is not None), ()))
        found[key] = state.assembled(bare, (e for e in histories[key] if e.id in vouched))
    return found


def changed_since(store: Database) -> int:
    """How many screened documents that nobody has read have had a pair changed since."""
    return int(
        store.value(
            "SELECT count(*) FROM listed WHERE screened AND status != 'complete' AND NOT excluded "
            "AND (SELECT max(event) FROM standing WHERE document = listed.key AND kind = 'pair') "
            f"> (SELECT min(event) {_SCREENING})"
        )
    )

"""What a curator had on screen while reading a document. A release's data card reports it."""

from abbrev_core.project.storage.database import Database
from abbrev_core.records import Help, Review

_DECIDED = "kind IN ('pair', 'mention', 'complete')"


def given(store: Database, key: int, curator_id: str) -> tuple[Help, ...]:
    """For a document that the curator is completing now."""
    if store.setting("blind", False):
        return ()
    query = "SELECT data IS NOT NULL FROM models WHERE version = ?"
    trained = store.value(query, store.setting("active model", 1))
    if trained and store.setting("assignee") and not store.setting("received model"):
        # Handed out by an earlier release, whose model may have learnt from a colleague here.
        return ()
    model: Help = "trained model" if trained else "shipped model"
    by_others = store.value(
        f"SELECT 1 FROM decisions WHERE document = ? AND owner != ? AND {_DECIDED} "
        "AND value IS NOT NULL",
        *(key, curator_id),
    )
    return (model, "colleagues") if by_others else (model,)


def decided_after_colleagues(store: Database) -> set[tuple[int, str]]:
    """Each document and curator's name where they decided in this file, beside another's work.

    That covers a change of mind after a merge, which no completion records.
    """
    if store.setting("blind", False):
        return set()
    return set(
        store.rows(
            "SELECT DISTINCT own.document, name FROM current_events own "
            "JOIN batches ON batches.key = batch JOIN curators ON curators.id = owner "
            f"WHERE own.{_DECIDED} AND own.origin = 'edit' AND batches.state = 'done' "
            "AND EXISTS (SELECT 1 FROM events other WHERE other.document = own.document "
            f"AND other.owner != own.owner AND other.{_DECIDED} AND other.key < own.key "
            "AND other.text_version = own.text_version)"
        )
    )


def saw_colleagues(review: Review, key: int, decided_after: set[tuple[int, str]]) -> bool:
    return "colleagues" in review.help or (key, review.curator) in decided_after

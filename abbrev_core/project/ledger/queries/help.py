"""What a curator may see of colleagues' work, and what they had on screen while reading."""

from collections.abc import Collection

from abbrev_core.project.ledger import events, state
from abbrev_core.project.ledger.slots import PROJECT, Kind
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Help, Review

_READING: tuple[Kind, ...] = ("pair", "mention", "complete")


def hidden_from(store: Database, curator_id: str, keys: Collection[int]) -> set[int]:
    """Those of these documents with colleagues' work that this curator is not to see yet."""
    worked = state.owners(store, *_READING, "screened", "remark", documents=keys)
    if not (shared := {key for key, owners in worked.items() if owners != {curator_id}}):
        return shared
    return (
        shared - state.owners(store, "complete", "shown", documents=shared, owner=curator_id).keys()
    )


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
    return (model, "colleagues") if _was_influenced(store, key, curator_id) else (model,)


def _was_influenced(store: Database, key: int, curator_id: str) -> bool:
    """They asked to see colleagues' decisions, ruled on some, or changed their own afterwards.

    Completing a document shows those decisions too, and it can then be reopened.
    """
    has_completed = has_colleague = False
    for row in events.with_reverted(store, [key]):
        event = row.event
        if event.owner == PROJECT:
            if event.kind == "adjudication" and event.author == curator_id:
                return True
        elif event.owner != curator_id:
            has_colleague |= event.kind in _READING
        elif event.kind == "shown" or (event.kind == "pair" and has_completed and has_colleague):
            return True
        else:
            has_completed |= event.kind == "complete"
    return False


def shown(store: Database) -> set[tuple[int, str]]:
    """Each document and curator's name where they were shown colleagues' decisions."""
    names = state.curator_names(store)
    return {(key, names[id_]) for key, ids in state.owners(store, "shown").items() for id_ in ids}


def saw_colleagues(review: Review, key: int, shown_to: set[tuple[int, str]]) -> bool:
    return "colleagues" in review.help or (key, review.curator) in shown_to


def saw_senses(store: Database) -> set[tuple[int, str]]:
    """Each document and curator's name where they decided a use after seeing a colleague's."""
    names, marks = state.curator_names(store), state.decisions(store, "senses shown")
    shown_at = {mark.slot[:2]: mark.at for mark in marks}
    later = state.decisions(store, "mention", documents={key for key, _ in shown_at})
    return {
        (use.slot.document, names[use.slot.owner])
        for use in later
        if use.at > shown_at.get(use.slot[:2], use.at)
    }

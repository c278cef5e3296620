"""Closing the documents in which nothing is left to decide, without reading them."""

from collections import Counter

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json
from abbrev_core.project.documents import spot_sample
from abbrev_core.project.ledger import choices, entries, misses
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.queries import screenings
from abbrev_core.project.ledger.slots import Slot
from abbrev_core.project.models import suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import spot_check
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.wording import counted

READY, WAITING = "ready", "waiting for the model's suggestions"
# What keeps a document from being screened. The parameters are the model's stamp and the stop.
OBSTACLES = {
    "in the test set, which is always read in full": "reserved",
    WAITING: "model != ?1",
    "with an open suggestion": "open",
    "with a likely miss": "miss_score > ?2",
    "flagged": "flagged",
    "with a disagreement between curators": "disputed",
}
_UNFINISHED = "FROM listed WHERE status != 'complete' AND NOT screened AND NOT excluded"
_FIRST_OBSTACLE = "CASE {} END".format(
    " ".join(f"WHEN {condition} THEN {n}" for n, condition in enumerate(OBSTACLES.values()))
)
_STOP = "stop at misses of"


def stop(store: Store) -> float:
    """The probability at which the curator has chosen to stop deciding likely misses."""
    return float(choices.read(store, _STOP, misses.LIKELY))


def set_stop(store: Store, probability: float) -> None:
    choices.write(store, _STOP, probability)


def outlook(store: Store) -> Counter[str]:
    """The unfinished documents, counted as READY or under the first of their obstacles."""
    if store.setting("blind", False):
        return Counter()
    names = dict[int | None, str](enumerate(OBSTACLES)) | {None: READY}
    query = f"SELECT {_FIRST_OBSTACLE}, count(*) {_UNFINISHED} GROUP BY 1"
    found = store.rows(query, suggestions.active_stamp(store), stop(store))
    return Counter({names[obstacle]: count for obstacle, count in found})


def unsettled(store: Store) -> int:
    """How many screened documents have something open again, as after a change of model."""
    query = (
        "SELECT count(*) FROM listed WHERE screened AND status != 'complete' "
        "AND NOT excluded AND NOT reserved AND (open OR miss_score > ?)"
    )
    return int(store.value(query, stop(store)))


def ready(store: Store) -> list[int]:
    if store.setting("blind", False):
        return []
    query = f"SELECT key {_UNFINISHED} AND {_FIRST_OBSTACLE} IS NULL ORDER BY key"
    return store.column(query, suggestions.active_stamp(store), stop(store))


def screen(curation: Curation) -> Notice:
    """Screen every document that is ready, as one step, and size the spot check for them."""
    store = curation.store
    with store.writing():
        if store.setting("blind", False):
            raise AbbrevError("A blind project has no suggestions, so it cannot be screened")
        keys, slot = ready(store), curation.slot(0, "screened")
        changes = {
            Slot(key, slot.owner, "screened"): value
            for key, value in screenings.values(store, keys).items()
        }
        notice = curation.apply(f"Screen {counted(len(keys), 'document')}", changes)
        spot_check.fit_sample(store)
        return notice


def prepare_spot_check(curation: Curation) -> Notice | None:
    """Screen what is ready or else, if the sample has been read, enlarge it as far as wanted."""
    store = curation.store
    with store.writing():
        if ready(store):
            return screen(curation)
        unread = f"key {AMONG} AND status != 'complete'"
        if not entries.listed_keys(store, unread, as_json(spot_sample.keys(store))):
            spot_check.fit_sample(store)
        return None

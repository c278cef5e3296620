"""The versions of the model that a project keeps, and which of them is active."""

import hashlib
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from abbrev_core.errors import AbbrevError
from abbrev_core.hashes import text_key
from abbrev_core.json_text import as_json
from abbrev_core.paths import resource_path
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.storage.values import read_stored
from abbrev_core.project.store import Store

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine, Model

# The version that stands for whichever model comes with the program.
SHIPPED = 1
MOST_VERSIONS = 10
_VERSION_BITS = 24
_LEXICON = "lexicon"
_LAST_TRAINED = "SELECT coalesce(max(json_extract(details, '$.revision')), 0) FROM models"

_engines: dict[str, "Engine"] = {}
_engine_lock = threading.Lock()


@dataclass(frozen=True)
class Version:
    number: int
    # A hash of its content, and so the same in every project that holds this model.
    uid: str
    at: float
    # See `details.Details`.
    details: dict[str, Any]


@dataclass(frozen=True)
class Portable:
    """A model outside any project, ready to be stored. The shipped one has no data."""

    data: bytes | None
    details: dict[str, Any]
    held_out: str | None = None


def versions(store: Store) -> list[Version]:
    rows = store.rows("SELECT version, uid, at, details FROM models ORDER BY version")
    return [
        Version(number, own, at, read_stored(details, dict, "a model's description"))
        for number, own, at, details in rows
    ]


def find(store: Store, number: int) -> Version:
    for version in versions(store):
        if version.number == number:
            return version
    raise AbbrevError(f"{store.path}: has no model {number}")


def uid(store: Store, version: int) -> str:
    return str(store.value("SELECT uid FROM models WHERE version = ?", version))


def active_version(store: Store) -> int:
    return int(store.setting("active model", SHIPPED))


def activate(store: Store, version: int) -> None:
    """Choose the model. Suggestions are stale until `suggestions.refresh` has passed over them."""
    store.set_setting("active model", version)


@cache
def _shipped_id() -> int:
    digest = hashlib.sha256(resource_path("models/default.npz").read_bytes()).digest()
    return 1 + int.from_bytes(digest[:4])


def stamp(version: int) -> int:
    """What a document records of the model that made its suggestions; 0 stands for none.

    Every version rests on the shipped model, so a release that changes it changes every stamp.
    """
    return _shipped_id() << _VERSION_BITS | version


def renewal_notice(store: Store) -> str:
    """What to tell the user while some suggestions are still those of another release."""
    query = f"SELECT 1 FROM imported WHERE model AND model >> {_VERSION_BITS} != ? LIMIT 1"
    if not store.value(query, _shipped_id()):
        return ""
    news = "This release of Abbrev Curator has a new model"
    if not store.is_writable:
        return f"{news}, but the project is read-only, so it keeps its earlier suggestions."
    return f"{news}, so the project gets new suggestions. All decisions stay as they are."


def add(store: Store, model: "Model", details: dict[str, Any]) -> int:
    return save(store, Portable(model.to_bytes(), details))


def save(store: Store, model: Portable) -> int:
    """Add a version, and drop an old one if there are too many."""
    with store.writing():
        version = store.write(
            "INSERT INTO models (uid, at, details, data, held_out) VALUES (?, ?, ?, ?, ?)",
            *(content_id(model), time.time(), as_json(model.details), model.data, model.held_out),
        )
        while spare := _least_missed(versions(store), active_version(store)):
            store.write("DELETE FROM models WHERE version = ?", spare.number)
    return version


def content_id(model: Portable) -> str:
    return hashlib.sha256(model.data).hexdigest()[:32] if model.data else "shipped"


def _least_missed(stored: list[Version], active: int) -> Version | None:
    """Thins the versions where they lie closest, so that the learning curve keeps its span."""
    if len(stored) <= MOST_VERSIONS:
        return None
    bases = {version.details.get("base") for version in stored}
    last = stored[-1].number
    spare = {
        (after.number - before.number) / (last - version.number): version
        for before, version, after in zip(stored, stored[1:-3], stored[2:], strict=False)
        if version.number != active and version.uid not in bases
    }
    return spare[min(spare)] if spare else None


def portable(store: Store) -> Portable:
    """The active model, for another project."""
    version = find(store, active_version(store))
    data = None if version.number == SHIPPED else load(store, version.number).to_bytes()
    return Portable(data, version.details)


def receive(store: Store, model: Portable) -> int:
    """The version that a model from another project has here. Retraining goes on from it."""
    if known := store.value("SELECT version FROM models WHERE uid = ?", content_id(model)):
        return int(known)
    own = {
        "revision": 0,
        "received": True,
        "base": "",
        "previous": "",
        "proposed_bans": {},
        "altered": None,
    }
    return save(store, Portable(model.data, model.details | own))


def load(store: Store, version: int | None = None) -> "Model":
    from abbrev_core.extraction import Model

    version = version or active_version(store)
    data = store.value("SELECT data FROM models WHERE version = ?", version)
    if data is None:
        return Model.shipped()
    try:
        model = Model.from_bytes(data)
    except AbbrevError as error:
        raise AbbrevError(f"{store.path}: model {version}: {error}") from error
    details = find(store, version).details
    if "revision" in details and "curators" not in details:
        # Format 1 did not record which texts of the shipped gold curators had decided too.
        model = replace(
            model,
            curated_texts=model.curated_texts | (_decided_by(store, details) & model.trained_texts),
        )
    return model


def _decided_by(store: Store, details: dict[str, Any]) -> set[int]:
    decided = as_json(activity.decided_until(store, details["revision"]))
    texts = store.column(f"SELECT text FROM texts WHERE document {AMONG}", decided)
    return set(map(text_key, texts))


def engine(store: Store, version: int | None = None) -> "Engine":
    """The extractor of a version, by default the active one. The first call can take seconds."""
    version = version or active_version(store)
    wanted = _engine_key(store, version)
    with _engine_lock:
        if wanted not in _engines:
            _engines.clear()
            _engines[wanted] = new_engine(store, load(store, version))
        return _engines[wanted]


def new_engine(store: Store, model: "Model") -> "Engine":
    from abbrev_core.extraction import Engine
    from abbrev_core.mining.mined_file import MinedFile

    if path := store.setting(_LEXICON):
        # A mined file that has been moved only leaves the model without its help.
        with suppress(AbbrevError):
            return Engine(model, MinedFile(Path(path)).checked().known_pairs)
    return Engine(model)


def set_mined_lexicon(store: Store, path: Path | None) -> None:
    """Have the extractor know the pairs of a mined file, or of none. Suggestions are then stale."""
    with store.writing():
        store.set_setting(_LEXICON, path and str(path))
        store.write("UPDATE documents SET model = 0")


def _engine_key(store: Store, version: int) -> str:
    return f"{uid(store, version)} {store.setting(_LEXICON)}"


def remember_engine(store: Store, version: int, ready: "Engine") -> None:
    """Have `engine` give this one, which is already made, without a wait."""
    wanted = _engine_key(store, version)
    with _engine_lock:
        _engines.clear()
        _engines[wanted] = ready


def new_decisions(store: Store) -> int:
    """How many decisions training could use that differ from what stood at the last training."""
    return activity.changed_since(store, store.value(_LAST_TRAINED))

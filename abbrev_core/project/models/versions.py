"""The versions of the model that a project keeps, and which of them is active."""

import threading
import time
import uuid
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json, decode
from abbrev_core.project.storage.store import Store

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine, Model

SHIPPED = 1

_engines: dict[str, "Engine"] = {}
_engine_lock = threading.Lock()


@dataclass(frozen=True)
class Version:
    number: int
    # The same in every project that holds this model.
    uid: str
    at: float
    # What it was trained on and how it scored: see `model_details`.
    details: dict[str, Any]


def versions(store: Store) -> list[Version]:
    rows = store.rows("SELECT version, uid, at, details FROM models ORDER BY version")
    return [Version(number, own, at, decode(details)) for number, own, at, details in rows]


def uid(store: Store, version: int) -> str:
    return str(store.value("SELECT uid FROM models WHERE version = ?", version))


def active_version(store: Store) -> int:
    return int(store.setting("active model", SHIPPED))


def stamp(version: int) -> int:
    """What a document records of the model that made its suggestions."""
    return version


def activate(store: Store, version: int) -> None:
    """Choose the model. Suggestions are stale until `suggestions.refresh` has passed over them."""
    store.set_setting("active model", version)


def add(store: Store, model: "Model", details: dict[str, Any]) -> int:
    return store.write(
        "INSERT INTO models (uid, at, details, data) VALUES (?, ?, ?, ?)",
        *(uuid.uuid4().hex, time.time(), as_json(details), model.to_bytes()),
    )


def load(store: Store, version: int | None = None) -> "Model":
    from abbrev_core.extraction import Model

    version = version or active_version(store)
    data = store.value("SELECT data FROM models WHERE version = ?", version)
    try:
        return Model.shipped() if data is None else Model.from_bytes(data)
    except AbbrevError as error:
        raise AbbrevError(f"{store.path}: model {version}: {error}") from error


def engine(store: Store, version: int | None = None) -> "Engine":
    """The extractor of a version, by default the active one. The first call can take seconds."""
    from abbrev_core.extraction import Engine

    version = version or active_version(store)
    wanted = uid(store, version)
    with _engine_lock:
        if wanted not in _engines:
            _engines.clear()
            _engines[wanted] = Engine(load(store, version))
        return _engines[wanted]


def new_decisions(store: Store) -> int:
    """How many decisions no model of this project has learned from yet."""
    seen = store.value("SELECT max(json_extract(details, '$.revision')) FROM models") or 0
    return int(
        store.value(
            "SELECT count(*) FROM decisions "
            "WHERE revision > ? AND kind IN ('pair', 'mention') AND value IS NOT NULL",
            seen,
        )
    )

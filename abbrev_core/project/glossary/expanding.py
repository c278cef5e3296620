"""Expanding with all that a project knows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from abbrev_core.expansion import Expanded, Expander
from abbrev_core.expansion.acronyms.finder import refit
from abbrev_core.expansion.acronyms.identifier import Identifier
from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.layers import Glossary, Layer
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.json_text import decode
from abbrev_core.project.glossary import dictionaries, names
from abbrev_core.project.glossary.layer import ProjectLayer
from abbrev_core.project.models import versions
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

_TEXTS_WHILE_A_CURATOR_WAITS = 24
# After more new revisions than this, as after a bulk decision, all is read anew.
_MOST_REVISIONS = 200


def identifier_details(documents: Iterable[Document]) -> dict[str, Any]:
    """What a model's details hold of the identifier, refitted on these settled documents."""
    return {"identifier": refit(documents).to_json()}


def identifier(store: Store) -> Identifier:
    """The identifier of the active model."""
    query = "SELECT details FROM models WHERE version = ?"
    stored = decode(store.value(query, versions.active_version(store))).get("identifier")
    return Identifier.from_json(stored) if stored else Identifier.shipped()


def glossary(store: Store, texts: int, more: Sequence[Layer] = ()) -> Glossary:
    listed = DictionaryLayer(partial(dictionaries.entries_under, store))
    layers = [ProjectLayer(store, texts), *more, listed, shipped_layer()]
    return Glossary(layers, partial(names.chosen, store))


class _Following(Expander):
    """Catches up with the project before each document."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._state: object = None
        self._revision = 0
        self._catch_up()

    def expand(self, document: Document, *, explain: bool = True) -> Expanded:
        with self._store.snapshot():
            self._catch_up()
            return super().expand(document, explain=explain)

    def preparing(self, document: Document) -> Iterator[None]:
        self._catch_up()
        yield from super().preparing(document)

    def _catch_up(self) -> None:
        store = self._store
        state = (
            versions.active_version(store),
            names.version(store),
            store.rows("SELECT count(*), max(key) FROM imports WHERE finished"),
            store.column("SELECT key FROM dictionaries"),
        )
        seen, self._revision = self._revision, store.value("SELECT max(key) FROM revisions") or 0
        if state != self._state or self._revision - seen > _MOST_REVISIONS:
            self._state = state
            super().__init__(glossary(store, _TEXTS_WHILE_A_CURATOR_WAITS), identifier(store))
        elif self._revision != seen:
            self.glossary.forget(_forms_revised(store, seen))


def _forms_revised(store: Store, since: int) -> list[str]:
    touched = "document IN (SELECT document FROM revisions WHERE key > ?1)"
    return store.column(
        f"SELECT short_form FROM suggestions WHERE {touched} UNION "
        f"SELECT short_form FROM revisions WHERE {touched} AND short_form IS NOT NULL",
        since,
    )


def expander(store: Store) -> Expander:
    """An expander on all three layers, for the store's thread. It follows the project's changes."""
    return _Following(store)

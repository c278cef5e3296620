"""Expanding with all that a project knows."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from pathlib import Path

from abbrev_core.expansion import Expanded, Expander
from abbrev_core.expansion.acronyms.identifier import Identifier
from abbrev_core.expansion.glossary.layers import Glossary, Layer
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.json_text import decode
from abbrev_core.project.glossary import dictionaries, mined_files, names
from abbrev_core.project.glossary.layer import ProjectLayer
from abbrev_core.project.ledger import curators, events
from abbrev_core.project.ledger.queries import forms, systems
from abbrev_core.project.models import independence, versions
from abbrev_core.project.store import Store
from abbrev_core.records import Document

_TEXTS_WHILE_A_CURATOR_WAITS = 24
# After more new events than this, as after a bulk decision, all is read anew.
_MOST_EVENTS = 200


def identifier(store: Store) -> Identifier:
    """The identifier of the active model."""
    query = "SELECT details FROM models WHERE version = ?"
    stored = decode(store.value(query, versions.active_version(store))).get("identifier")
    return Identifier.from_json(stored) if stored else Identifier.shipped()


def glossary(
    store: Store, texts: int, more: Sequence[Layer] = (), without: Container[int] = ()
) -> Glossary:
    """It reads about `texts` documents for a short form, and never those `without`."""
    mined = (mined_files.OptionalLayer(file, 4 * texts) for file in mined_files.opened(store))
    listed = dictionaries.layers(store)
    layers = [ProjectLayer(store, texts, without), *more, *mined, *listed, shipped_layer()]
    return Glossary(layers, partial(names.chosen, store), partial(systems.senses, store))


class _ProjectExpander(Expander):
    """Catches up with the project before each document."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._state: object = None
        self._event = 0
        self._apart: tuple[int, Expander] | None = None
        self._catch_up()

    def expand(self, document: Document, *, explain: bool = True) -> Expanded:
        with self._store.snapshot():
            return Expander.expand(self._for(document), document, explain=explain)

    def preparing(self, document: Document) -> Iterator[None]:
        yield from Expander.preparing(self._for(document), document)

    def _for(self, document: Document) -> Expander:
        """Where several curators may read a document, none is shown another's decisions on it."""
        self._catch_up()
        store = self._store
        key = store.value("SELECT key FROM listed WHERE id = ? AND status != 'new'", document.id)
        if key is None or len(curators.names(store)) < 2:
            return self
        if self._apart is None or self._apart[0] != key:
            text = store.value("SELECT text FROM texts WHERE document = ?", key)
            knows_it = independence.was_trained_on_colleague(
                store, versions.active_version(store), text
            )
            senses = glossary(store, _TEXTS_WHILE_A_CURATOR_WAITS, without=[key])
            self._apart = key, Expander(senses, None if knows_it else identifier(store))
        return self._apart[1]

    def _catch_up(self) -> None:
        store = self._store
        state = (
            versions.active_version(store),
            names.version(store),
            store.rows("SELECT count(*), max(key) FROM imports WHERE finished"),
            store.column("SELECT key FROM dictionaries"),
            [(path, _changed_at(path)) for path in mined_files.paths(store)],
        )
        seen, self._event = self._event, events.last_key(store)
        if state != self._state or self._event - seen > _MOST_EVENTS:
            self._state, self._apart = state, None
            super().__init__(glossary(store, _TEXTS_WHILE_A_CURATOR_WAITS), identifier(store))
        elif self._event != seen:
            self.glossary.forget(forms.touched_since(store, seen))


def _changed_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def expander(store: Store) -> Expander:
    """An expander on all the layers, for the store's thread. It follows the project's changes."""
    return _ProjectExpander(store)

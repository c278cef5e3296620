"""Keeping a model away from the papers on which it learnt another curator's decisions.

Its suggestions there would repeat those decisions to the second reader, and inflate agreement.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import compress
from typing import TYPE_CHECKING

from abbrev_core.hashes import text_key
from abbrev_core.project.ledger import curators, entries, papers
from abbrev_core.project.models import details, versions
from abbrev_core.project.store import Store

if TYPE_CHECKING:
    from abbrev_core.extraction import Analysis, Engine


@cache
def shipped_engine() -> "Engine":
    from abbrev_core.extraction import Engine, Model

    return Engine(Model.shipped())


def _may_know_a_colleague(store: Store, version: int) -> bool:
    """Suggestions are stored for whoever opens the file, so any second curator counts."""
    [stored] = (each.details for each in versions.versions(store) if each.number == version)
    names = curators.names(store)
    readers = {names[assignee]} if (assignee := store.setting("assignee")) in names else set()
    everyone = {*(readers or names.values()), *stored.get("curators", ())}
    return len(everyone) > 1 or bool(stored.get("loaded_from"))


def _barred(store: Store, version: int) -> Callable[[str], bool]:
    if not _may_know_a_colleague(store, version):
        return lambda text: False
    learnt = papers.text_keys_with_twins(store, versions.engine(store, version).model.curated_texts)
    return lambda text: text_key(text) in learnt


def was_trained_on_colleague(store: Store, version: int, text: str) -> bool:
    return _barred(store, version)(text)


def learnt_of(store: Store, keys: Collection[int]) -> list[int]:
    """Those of these documents whose papers the active model has learnt from in this project."""
    if not keys or versions.active_version(store) == versions.SHIPPED:
        return []
    inherited = versions.load(store, details.starting_point(store)).curated_texts
    learnt = papers.text_keys_with_twins(store, versions.load(store).curated_texts - inherited)
    documents = entries.bare_documents(store, [*keys])
    return [key for key, document in documents.items() if text_key(document.text) in learnt]


class IndependentEngine:
    """A version's extractor, which leaves to the shipped model the texts that it must not see."""

    def __init__(self, store: Store, version: int) -> None:
        self._engine, self._is_barred = versions.engine(store, version), _barred(store, version)

    def analyse_many(self, texts: Sequence[str]) -> list["Analysis"]:
        barred = [self._is_barred(text) for text in texts]
        if not any(barred):
            return self._engine.analyse_many(list(texts))
        free = (not is_barred for is_barred in barred)
        by_own = iter(self._engine.analyse_many(list(compress(texts, free))))
        by_shipped = iter(shipped_engine().analyse_many(list(compress(texts, barred))))
        return [next(by_shipped if is_barred else by_own) for is_barred in barred]


def engine(store: Store, version: int) -> IndependentEngine:
    return IndependentEngine(store, version)

"""The vocabularies that a project uses: built-in ones, and users' own, which it holds."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import choices
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store, is_project
from abbrev_core.vocabularies import (
    BUILT_IN,
    DEFAULT,
    Linker,
    Vocabulary,
    built_in,
    read_vocabulary,
)

CHOICE = "vocabularies"


class ListedVocabulary(NamedTuple):
    name: str
    is_used: bool
    # 0 for one that is missing or damaged; `about` then says so.
    concepts: int
    about: str

    @property
    def title(self) -> str:
        return BUILT_IN.get(self.name, self.name)


def in_use(store: Store) -> list[str]:
    """Their names. Where two fit a sense equally well, the earlier one is offered first."""
    return list(choices.read(store, CHOICE, DEFAULT))


def _own(store: Store) -> list[str]:
    return store.column("SELECT name FROM vocabularies ORDER BY name")


# The same bytes give the same object, whose index is then made only once.
_from_bytes = lru_cache(maxsize=8)(Vocabulary.from_bytes)


def _opened(store: Store, name: str) -> Vocabulary:
    if name in BUILT_IN:
        return built_in(name)
    data = store.value("SELECT data FROM vocabularies WHERE name = ?", name)
    if not isinstance(data, bytes):
        raise AbbrevError(f"{name}: is not in this project; load its file again")
    return _from_bytes(data)


def listed(store: Store) -> list[ListedVocabulary]:
    """The built-in ones, and then the project's own."""
    used, found = in_use(store), []
    for name in dict.fromkeys([*BUILT_IN, *sorted({*_own(store), *used})]):
        try:
            vocabulary = _opened(store, name)
            found.append(ListedVocabulary(name, name in used, len(vocabulary), vocabulary.about))
        except AbbrevError as error:
            found.append(ListedVocabulary(name, name in used, 0, str(error)))
    return found


def linker(store: Store, progress: Progress = silent) -> tuple[Linker, list[str]]:
    """It is ready to answer, which takes seconds. With it, why any vocabulary is left out."""
    ready, problems = [], []
    for name in in_use(store):
        progress("Loading the vocabularies", None)
        try:
            (vocabulary := _opened(store, name)).prepare()
            ready.append(vocabulary)
        except AbbrevError as error:
            problems.append(str(error))
    return Linker(ready), problems


def version(store: Store) -> object:
    """It changes whenever `linker` would give another one."""
    return in_use(store), store.column("SELECT key FROM vocabularies")


def use(curation: Curation, name: str, *, wanted: bool) -> Notice:
    """One's own goes before the others, and a built-in one after them."""
    with curation.store.writing():
        names = [other for other in in_use(curation.store) if other != name]
        if wanted:
            names.insert(len(names) if name in BUILT_IN else 0, name)
        label = f"{'Use' if wanted else 'Stop using'} {BUILT_IN.get(name, name)}"
        return curation.apply(label, choices.choosing(CHOICE, names))


def load(
    curation: Curation, path: Path, report: ReadReport | None = None, progress: Progress = silent
) -> ListedVocabulary:
    """Copy a file into the project and use it, in the place of an earlier file of that name."""
    if is_project(path):
        raise AbbrevError(f"{path}: is a project, not a vocabulary")
    vocabulary = read_vocabulary(path, report, progress)
    name = path.name.encode(errors="replace").decode()
    if name in BUILT_IN:
        name += " (loaded)"
    with curation.store.writing():
        _keep(curation.store, name, vocabulary.to_bytes())
        if name not in in_use(curation.store):
            use(curation, name, wanted=True)
    return ListedVocabulary(name, True, len(vocabulary), vocabulary.about)


def _keep(store: Store, name: str, data: bytes) -> None:
    store.write("INSERT OR REPLACE INTO vocabularies (name, data) VALUES (?, ?)", name, data)


def remove(curation: Curation, name: str) -> Notice:
    """The links to its concepts stay."""
    with curation.store.writing():
        curation.store.write("DELETE FROM vocabularies WHERE name = ?", name)
        return use(curation, name, wanted=False)


def carry(source: Store, target: Store) -> None:
    """Give a curator's file those that the main project uses, as it has them now."""
    for name, data in source.rows("SELECT name, data FROM vocabularies"):
        is_there = "SELECT 1 FROM vocabularies WHERE name = ? AND data = ?"
        if name in in_use(source) and not target.value(is_there, name, data):
            _keep(target, name, data)

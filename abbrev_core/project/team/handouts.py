"""The project file that one curator is given: for an assignment, or for practice."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress
from abbrev_core.project import guidelines
from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.models import training
from abbrev_core.project.storage import curators
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.store import SUFFIX, Store
from abbrev_core.project.team.transfer import Transfer
from abbrev_core.wording import counted


class Purpose(NamedTuple):
    """Whose a file is, and what for."""

    curator: str
    blind: bool = False
    practice: bool = False


@dataclass(frozen=True)
class Handout:
    curator: str
    path: Path
    new: int
    total: int
    # Ids under which the curator's file has another text.
    differing: tuple[str, ...]

    def __str__(self) -> str:
        other = f"; it has another text for {', '.join(self.differing)}" if self.differing else ""
        held = f"{counted(self.total, 'document')} for {self.curator}"
        return f"{self.path}: {held}, {self.new:,} of them new{other}"


def purpose_of(store: Store) -> Purpose | None:
    """None for a main project."""
    assignee = store.setting("assignee")
    flags = (bool(store.setting(name)) for name in ("blind", "practice"))
    return Purpose(assignee, *flags) if assignee else None


def places_for(
    store: Store, names: Sequence[str], folder: Path, *, blind: bool, practice: bool = False
) -> dict[Curator, Path]:
    """Where each curator's file goes. Refuses what cannot be carried out there."""
    if not names:
        raise AbbrevError("Name at least one curator")
    if purpose_of(store):
        raise AbbrevError(f"{store.path}: is a curator's file; assign from the main project")
    places: dict[Curator, Path] = {}
    for curator in (curators.named(store, name) for name in names):
        name = re.sub(r"[^\w-]+", "_", curator.name)[:40]
        ending = "-practice" * practice + "-blind" * blind + SUFFIX
        path = folder / f"{store.path.stem}-{name}{ending}"
        if path.name.casefold() in (other.name.casefold() for other in places.values()):
            raise AbbrevError(f"{path}: two of the curators' names give this one file name")
        places[curator] = path
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for curator, path in places.items():
            _check(path, curator, Purpose(curator.id, blind, practice))
    except OSError as error:
        raise AbbrevError(f"{folder}: cannot hold the files: {error.strerror}") from error
    return places


def _check(path: Path, curator: Curator, purpose: Purpose) -> None:
    if path.exists():
        with Store(path, read_only=True) as theirs:
            # An empty file is what an interrupted run leaves.
            used = theirs.value("SELECT 1 FROM curators UNION SELECT 1 FROM documents")
            if used and purpose_of(theirs) != purpose:
                raise AbbrevError(
                    f"{path}: exists, and was not handed to {curator.name} from this project; "
                    "choose another folder"
                )


@contextmanager
def writing(
    store: Store, purpose: Purpose, keys: Sequence[int], path: Path, progress: Progress
) -> Iterator[Transfer]:
    """Make or extend a curator's file, in one transaction to which the caller can add."""
    with Store(path) if path.exists() else Store.create(path) as file:
        unseen = _to_keep_unseen(store, purpose.curator, keys, file)
        model = training.model_without(store, unseen, progress)
        with import_turn(file, progress), file.writing(), store.snapshot():
            curators.adopt(file, store, purpose.curator)
            for name, value in zip(("assignee", "blind", "practice"), purpose, strict=True):
                file.set_setting(name, value)
            batch = file.value("SELECT count(*) FROM imports") + 1
            transfer = Transfer(file, store, progress)
            transfer.bring_setup(guidelines.read(store), time.time(), model)
            transfer.bring_documents(keys, f"Batch {batch}")
            yield transfer


def _to_keep_unseen(store: Store, curator: str, keys: Sequence[int], file: Store) -> list[int]:
    """What the file's model must not have learnt from: its texts, under any id or wording."""
    held = set(file.column("SELECT digest FROM imported"))
    held.update(store.column(f"SELECT digest FROM documents WHERE key {AMONG}", as_json(keys)))
    # A document without decisions counts too: a model loaded from a file may know its text.
    their_own = store.column(
        "SELECT document FROM revisions WHERE kind NOT IN ('assigned', 'reserved') "
        "GROUP BY document HAVING min(owner = ?)",
        curator,
    )
    query = f"SELECT key FROM imported WHERE digest {AMONG} AND NOT key {AMONG}"
    unseen = set(store.column(query, as_json(sorted(held)), as_json(their_own)))
    return [*unseen, *(earlier for now, earlier in entries.earlier_texts(store) if now in unseen)]


def summary_of(transfer: Transfer, curator: Curator, total: int, path: Path) -> Handout:
    return Handout(curator.name, path, len(transfer.added), total, tuple(transfer.differing))

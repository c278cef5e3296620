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
from abbrev_core.project.concepts import vocabularies
from abbrev_core.project.glossary import carrying
from abbrev_core.project.importing.transfer import Transfer
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.ledger import curators, entries, papers, slots
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.exchange import Receiver, Wanted
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.models import suggestions, training, versions
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import SUFFIX, Store
from abbrev_core.project.uses import limit
from abbrev_core.records import Event
from abbrev_core.wording import counted

_FOR_EVERYONE = ("guidelines", "sense name", "former text", *slots.OF_SYSTEMS)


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


def main_project_of(store: Store) -> str:
    """What tells the files of one project from those of another."""
    return str(store.setting("handed out by") or repr(store.created))


def places_for(
    store: Store, names: Sequence[str], folder: Path, *, blind: bool, practice: bool = False
) -> dict[Curator, Path]:
    """Where each curator's first file goes. Refuses what cannot be carried out there."""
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
    except OSError as error:
        raise AbbrevError(f"{folder}: cannot hold the files: {error.strerror}") from error
    return places


def place_of_batch(first: Path, number: int, curator: Curator, purpose: Purpose) -> Path:
    """A later batch has a name of its own, so that nobody saves it over the file that they work in.

    Where that very file is in the folder, it is extended instead.
    """
    later = (first.with_stem(f"{first.stem}-batch{n}") for n in range(2, number + 1))
    paths = [first, *later]
    try:
        for path in reversed(paths):
            if path.exists() and _holds_their_work(path, curator, purpose):
                return path
    except OSError as error:
        raise AbbrevError(f"{first.parent}: cannot hold the files: {error.strerror}") from error
    return paths[-1]


def _holds_their_work(path: Path, curator: Curator, purpose: Purpose) -> bool:
    with Store(path, read_only=True) as theirs:
        # An empty file is what an interrupted run leaves.
        is_used = curators.names(theirs) or not entries.is_empty(theirs)
        if is_used and purpose_of(theirs) != purpose:
            raise AbbrevError(
                f"{path}: exists, and was not handed to {curator.name} from this project; "
                "choose another folder"
            )
        return activity.has_own_work(theirs)


@contextmanager
def writing(
    store: Store,
    purpose: Purpose,
    keys: Sequence[int],
    path: Path,
    theirs_to_see: Wanted,
    progress: Progress,
) -> Iterator[Transfer]:
    """Make or extend a curator's file, in one transaction to which the caller can add."""

    def is_handed_out(event: Event) -> bool:
        is_for_linking = (event.kind, event.item) == ("choice", vocabularies.CHOICE) or (
            event.kind == "sense link" and not (purpose.blind or purpose.practice)
        )
        return event.kind in _FOR_EVERYONE or is_for_linking or theirs_to_see(event)

    with Store(path) if path.exists() else Store.create(path) as file:
        unseen = _to_keep_unseen(store, purpose.curator, keys, file)
        model = training.model_without(store, unseen, progress)
        with import_turn(file, progress), file.writing(), store.snapshot():
            for name, value in zip(("assignee", "blind", "practice"), purpose, strict=True):
                file.set_setting(name, value)
            file.set_setting("handed out by", main_project_of(store))
            set_up(file, store, time.time(), model, progress)
            batch = file.value("SELECT count(*) FROM imports") + 1
            receiver = Receiver(file, "merge", defers=True)
            transfer = Transfer(file, receiver, progress, takes_corrections=True)
            transfer.bring_file(store, keys, is_handed_out, f"Batch {batch}")
            transfer.introduce({purpose.curator})
            yield transfer


def set_up(
    file: Store, source: Store, handed_out: float, model: versions.Portable, progress: Progress
) -> None:
    """Give a curator's file the dictionaries and vocabularies, and the model if it is new."""
    file.set_setting("handed out", handed_out)
    carrying.carry(source, file)
    vocabularies.carry(source, file)
    limit.write(file, limit.read(source))
    version = versions.receive(file, model)
    if version != file.setting("received model"):
        file.set_setting("received model", version)
        versions.activate(file, version)
        suggestions.refresh(file, progress=progress)


def _to_keep_unseen(store: Store, curator: str, keys: Sequence[int], file: Store) -> list[int]:
    """What the file's model must not have learnt from: any text of its papers."""
    held = set(file.column("SELECT digest FROM imported"))
    held.update(store.column(f"SELECT digest FROM documents WHERE key {AMONG}", as_json(keys)))
    # A document without decisions counts too: a model loaded from a file may know its text.
    their_own = activity.only_ever_decided_by(store, curator)
    theirs = store.column(f"SELECT key FROM imported WHERE digest {AMONG}", as_json(sorted(held)))
    return sorted(papers.with_twins(store, theirs).difference(their_own))


def summary_of(
    transfer: Transfer, curator: Curator, path: Path, latest: int, total: int
) -> Handout:
    """`latest` is the size of the last batch. A new file has the earlier ones too."""
    new = min(len(transfer.added), latest)
    differing = tuple(document.id for document in transfer.differing)
    return Handout(curator.name, path, new, total, differing)

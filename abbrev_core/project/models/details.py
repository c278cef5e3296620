"""What a project records about each version of its model."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store
from abbrev_core.wording import counted


@dataclass
class Altered:
    """What a new model did to the open suggestions of so many unfinished documents."""

    documents: int
    is_sample: bool
    open: int = 0
    # Of those, how many got another reading, and how many went.
    changed: int = 0
    dropped: int = 0
    added: int = 0


@dataclass(frozen=True)
class Details:
    # What it was trained on. The documents include unread ones.
    documents: int = 0
    pairs: int = 0
    rejections: int = 0
    curators: tuple[str, ...] = ()
    # The last revision that it saw.
    revision: int = 0
    # The uids of the model that it was trained from, and of the one that was active then.
    base: str = ""
    previous: str = ""
    # The name of the file, for a model that was loaded and not trained here.
    loaded_from: str = ""
    # It came with an assignment.
    received: bool = False
    # How many shipped examples one of the project's counted for.
    weight: float = 0
    # Without it, its cross-validation may have had a document's twin on the other side.
    folds_by_paper: bool = False
    # Kinds of pair that curators may want to ban, each with the number that they refused.
    proposed_bans: dict[str, int] = field(default_factory=dict)
    altered: Altered | None = None

    @property
    def training_size(self) -> str:
        sizes = {"document": self.documents, "gold pair": self.pairs, "rejection": self.rejections}
        return ", ".join(counted(n, noun) for noun, n in sizes.items())

    def as_stored(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))


def of(store: Store, version: versions.Version) -> Details:
    try:
        return msgspec.convert(version.details, Details)
    except msgspec.ValidationError as error:
        raise AbbrevError(f"{store.path}: model {version.number}: damaged ({error})") from error


def starting_point(store: Store) -> int:
    """The version that retraining builds on: the shipped one, or one from another project.

    Never one that was trained here, so that a withdrawn decision leaves no trace.
    """
    active = versions.find(store, versions.active_version(store))
    details = of(store, active)
    if details.loaded_from or details.received:
        return active.number
    bases = (version.number for version in versions.versions(store) if version.uid == details.base)
    return next(bases, versions.SHIPPED)

"""What a project records about each version of its model."""

from dataclasses import dataclass
from typing import Any

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.project.models import versions as models
from abbrev_core.project.models.scores import Comparison, Measured
from abbrev_core.project.storage.store import Store
from abbrev_core.wording import counted


@dataclass(frozen=True)
class Details:
    documents: int = 0
    pairs: int = 0
    rejections: int = 0
    # The last decision that it saw.
    revision: int = 0
    # The uids of the model that it was trained from, and of the one that was active then.
    base: str = ""
    previous: str = ""
    # The name of the file, for a model that was loaded and not trained here.
    loaded_from: str = ""
    measured: Measured | None = None
    comparison: Comparison | None = None

    @property
    def training_size(self) -> str:
        sizes = {"abstract": self.documents, "gold pair": self.pairs, "rejection": self.rejections}
        return ", ".join(counted(n, noun) for noun, n in sizes.items())

    def as_stored(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))


def of(store: Store, version: models.Version) -> Details:
    try:
        return msgspec.convert(version.details, Details)
    except msgspec.ValidationError as error:
        raise AbbrevError(f"{store.path}: model {version.number}: damaged ({error})") from error


def starting_point(store: Store) -> int:
    """The version that retraining builds on: the shipped one, or one that was loaded.

    Never one that was trained here, so that a withdrawn decision leaves no trace.
    """
    versions = models.versions(store)
    [active] = (version for version in versions if version.number == models.active_version(store))
    details = of(store, active)
    if details.loaded_from:
        return active.number
    return next((v.number for v in versions if v.uid == details.base), models.SHIPPED)

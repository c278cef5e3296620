"""Giving a project a new model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from abbrev_core.progress import Progress, silent
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store

if TYPE_CHECKING:
    from abbrev_core.project.models.training import NewModel


@dataclass(frozen=True)
class Retrained:
    version: int
    new: "NewModel"
    # False where the model is clearly worse than the active one, which then stays.
    activated: bool
    # The version that was active before.
    previous: int

    @property
    def verdict(self) -> str:
        from abbrev_core.project.models.comparison import verdict

        return verdict(self.version, self.previous, self.new.comparison, self.new.details.altered)

    def __str__(self) -> str:
        new = self.new
        score = new.comparison or (new.measured and f"F1 is {new.measured}.")
        trained = f"Model {self.version} was trained on {new.details.training_size}."
        return "\n".join(str(line) for line in (self.verdict, score, trained) if line)


def retrain(store: Store, progress: Progress = silent, *, even_if_worse: bool = False) -> Retrained:
    """Add a model, and make it active unless it is clearly worse. Suggestions are then stale."""
    from abbrev_core.project.models import training

    new = training.train(store, progress)
    progress("Saving the model", None)
    return keep(store, new, even_if_worse=even_if_worse)


def keep(store: Store, new: "NewModel", *, even_if_worse: bool = False) -> Retrained:
    activated = even_if_worse or not new.clearly_worse
    with store.writing():
        previous, version = versions.active_version(store), versions.save(store, new.stored)
        if activated:
            versions.activate(store, version)
    return Retrained(version, new, activated, previous)

"""Retraining, choosing, exporting and loading a model."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from abbrev_core.project import retrain as retraining
from abbrev_core.project.models import versions
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import button, label

if TYPE_CHECKING:
    from abbrev_core.project.models.details import Details

_RETRAINING = "Retraining"


def retrain(session: Session, parent: QWidget) -> None:
    def done(retrained: retraining.Retrained) -> None:
        session.said.emit(str(retrained))
        _take_new(session, parent, retrained.version, retrained.details)

    if session.jobs.is_running(_RETRAINING):
        session.said.emit("The model is being retrained already")
    else:
        session.jobs.run(_RETRAINING, retraining.retrain, done)


def use(session: Session, version: int) -> None:
    if session.edit(lambda: versions.activate(session.store, version)):
        session.reload()
        session.said.emit(f"Model {version} now makes the suggestions")


def export(session: Session, parent: QWidget, version: int) -> None:
    from abbrev_core.project.models import files

    def start(path: Path) -> None:
        session.jobs.run(
            "Exporting the model",
            lambda store, _: files.export(store, version, path),
            lambda _: session.said.emit(f"Model {version} was exported to {path.name}"),
        )

    name = f"{session.store.path.stem}-{version}{files.SUFFIX}"
    kinds = f"Models (*{files.SUFFIX})"
    dialogs.choose_new_file(parent, f"Export model {version}", kinds, name, start)


def load(session: Session, parent: QWidget) -> None:
    from abbrev_core.project.models import files

    def start(path: Path) -> None:
        session.jobs.run("Loading a model", lambda store, _: files.load(store, path), done)

    def done(loaded: tuple[int, "Details"]) -> None:
        version, details = loaded
        session.said.emit(f"{details.loaded_from} was loaded as model {version}")
        _take_new(session, parent, version, details)

    kinds = f"Models (*{files.SUFFIX});;All files (*)"
    dialogs.choose_file(parent, "Load a model", kinds, start)


def _take_new(session: Session, parent: QWidget, version: int, details: "Details") -> None:
    session.reload()
    active = versions.active_version(session.store)
    if details.comparison and details.comparison.clearly_worse:
        # The curator may be typing when this appears, so Enter keeps what they have.
        dialog = dialogs.Dialog(parent, f"Model {version} is worse than model {active}", 520)

        def insist() -> None:
            dialog.accept()
            use(session, version)

        advice = "It stays on the Model page, where its errors may show what misled it."
        dialog.present(
            label(f"{details.comparison} {advice}", wrap=True),
            action=f"Keep model {active}",
            others=(button(f"Use model {version}", insist),),
        )

"""Retraining, choosing, exporting and loading a model."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from abbrev_core.progress import Progress
from abbrev_core.project.documents import queues
from abbrev_core.project.models import independence, versions
from abbrev_core.project.retrain import Retrained, keep
from abbrev_core.project.retrain import retrain as train_and_keep
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import button, label

RETRAINING = "Retraining"
# The setting that holds the newest version and the earlier one that a curator chose over it.
CHOSEN = "chosen model"


def retrain(session: Session, parent: QWidget, *, even_if_worse: bool = False) -> None:
    if session.jobs.is_running(RETRAINING):
        session.said.emit("The model is being retrained already")
    else:
        _start_retraining(session, parent, even_if_worse=even_if_worse)


def forget_test_set(session: Session, parent: QWidget) -> None:
    """Retrain if the model has learnt from the test set, or is learning from it right now."""
    store = session.store
    if session.jobs.is_running(RETRAINING) or independence.learnt_of(store, queues.test_set(store)):
        _start_retraining(session, parent, even_if_worse=False)


def _start_retraining(session: Session, parent: QWidget, *, even_if_worse: bool) -> None:
    def work(store: Store, progress: Progress) -> Retrained:
        return train_and_keep(store, progress, even_if_worse=even_if_worse)

    def done(retrained: Retrained) -> None:
        session.said.emit(f"{retrained.verdict}{proposal_hint(retrained)}")
        _take_new(session, parent, retrained)

    session.jobs.run(RETRAINING, work, done)


def proposal_hint(retrained: Retrained) -> str:
    is_proposed = retrained.activated and retrained.new.details.proposed_bans
    return " It proposes a ban: see the Model page." if is_proposed else ""


def use(session: Session, version: int) -> None:
    def activate(curation: Curation) -> None:
        store = curation.store
        with store.writing():
            versions.activate(store, version)
            newest = versions.versions(store)[-1].number
            store.set_setting(CHOSEN, [newest, version] if version != newest else None)

    def tell(_: None) -> None:
        session.reload()
        session.say(f"Model {version} now makes the suggestions")

    session.write(activate, tell)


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
        session.jobs.run(
            "Loading a model", lambda store, _: keep(store, files.read(store, path)), done
        )

    def done(loaded: Retrained) -> None:
        session.said.emit(f"{loaded.new.details.loaded_from} was loaded as model {loaded.version}")
        _take_new(session, parent, loaded)

    kinds = f"Models (*{files.SUFFIX});;All files (*)"
    dialogs.choose_file(parent, "Load a model", kinds, start)


def _take_new(session: Session, parent: QWidget, retrained: Retrained) -> None:
    session.reload()
    version, active = retrained.version, versions.active_version(session.store)
    if not retrained.activated:
        # The curator may be typing when this appears, so Enter keeps what they have.
        dialog = dialogs.Dialog(parent, f"Model {version} is worse than model {active}", 520)

        def insist() -> None:
            dialog.accept()
            use(session, version)

        advice = "It stays on the Model page, where its errors may show what misled it."
        dialog.present(
            label(f"{retrained.new.comparison} {advice}", wrap=True),
            action=f"Keep model {active}",
            others=(button(f"Use model {version}", insist),),
        )

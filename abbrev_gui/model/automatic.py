"""Retraining in the background as decisions accumulate, without moving what is on screen."""

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress
from abbrev_core.project import retrain
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store
from abbrev_gui import preferences
from abbrev_gui.model.commands import CHOSEN, RETRAINING, proposal_hint
from abbrev_gui.session import Session

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine
    from abbrev_core.project.models.training import NewModel

PREFERENCE = "retrain automatically"
FEWEST_DECISIONS = 25
# In a large project, fewer new decisions than this share of the trained ones change nothing.
_LEAST_GROWTH = 0.05
_CHECK_MS = 3000
_REST_SECONDS = 60
_JOB = "Retraining in the background"


def is_on() -> bool:
    return bool(preferences.get(PREFERENCE, True))


class AutomaticTraining(QObject):
    """Trains without writing, and takes the model into use only as the screen changes anyway."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._ready: tuple[NewModel, Engine] | None = None
        # The newest and the active version when the training began.
        self._began_with = (0, 0)
        self._next_start = 0.0
        self._soon = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self._soon.timeout.connect(self.start_if_due)
        session.edited.connect(lambda _: self._soon.isActive() or self._soon.start())
        session.turning.connect(self._take_into_use)

    def stop(self) -> None:
        self._soon.stop()
        self._ready = None

    def start_if_due(self) -> None:
        session = self._session
        is_busy = any(not job.quiet or job.label == _JOB for job in session.jobs.running)
        if is_busy or self._ready or time.monotonic() < self._next_start or not session.engine:
            return
        if is_on() and not session.cannot_save and self._is_due():
            self._began_with, self._next_start = self._versions(), time.monotonic() + _REST_SECONDS
            session.jobs.run(_JOB, _train, self._hold, failed=self._give_up, quiet=True)

    def _is_due(self) -> bool:
        store = self._session.store
        stored = versions.versions(store)
        # A curator who has gone back to an earlier model wants that one.
        if store.setting(CHOSEN) == [*self._versions()] or store.setting("blind", False):
            return False
        trained = stored[-1].details.get("pairs", 0) if stored[-1].details.get("revision") else 0
        return versions.new_decisions(store) >= max(FEWEST_DECISIONS, _LEAST_GROWTH * trained)

    def _versions(self) -> tuple[int, int]:
        store = self._session.store
        return versions.versions(store)[-1].number, versions.active_version(store)

    def _hold(self, ready: tuple["NewModel", "Engine"]) -> None:
        self._ready = ready

    def _give_up(self, error: AbbrevError) -> None:
        self._say(f"{_JOB} failed: {error}")

    def _say(self, message: str) -> None:
        # Later, because turning to a document clears the status bar.
        QTimer.singleShot(0, self, lambda: self._session.said.emit(message))

    def _take_into_use(self) -> None:
        session = self._session
        if not self._ready:
            return
        (new, engine), self._ready = self._ready, None
        is_overtaken = self._versions() != self._began_with or session.jobs.is_running(RETRAINING)
        if is_overtaken or not is_on():
            return
        try:
            retrained = retrain.keep(session.store, new)
        except AbbrevError as error:
            self._give_up(error)
            return
        if retrained.activated:
            versions.remember_engine(session.store, retrained.version, engine)
            session.take_engine(engine, retrained.version, quietly=True)
            self._say(retrained.verdict + proposal_hint(retrained))
        else:
            self._say(f"Model {retrained.version} is not used: it scored clearly worse.")


def _train(store: Store, progress: Progress) -> tuple["NewModel", "Engine"]:
    from abbrev_core.project.models import training

    new = training.train(store, progress)
    return new, versions.new_engine(store, new.model)

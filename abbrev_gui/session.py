"""One open project: what every page shares, and the door through which they all edit."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress
from abbrev_core.project.ledger import commands, events, late_alignment
from abbrev_core.project.ledger.commands import Notice, Refused
from abbrev_core.project.ledger.safekeeping import decision_log
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups
from abbrev_core.project.storage.locks import ProjectLocks
from abbrev_core.project.store import DamagedProject, Store
from abbrev_core.records import Pair, Span
from abbrev_gui.jobs import Jobs

if TYPE_CHECKING:
    from abbrev_core.expansion import Expander
    from abbrev_core.extraction import Engine

_LOADING, _REFRESHING, _BACKING_UP = "Loading the model", "Refreshing suggestions", "Backing up"
_WATCH_MS, _BACKUP_MS = 1000, 10_000
_QUICK_EDIT = 500


def _warm_glossary(store: Store, progress: Progress) -> Callable[[Store], "Expander"]:
    from abbrev_core.project import glossary

    glossary.warm_up()
    return glossary.expander


class Session(QObject):
    # This window has made an edit, an undo or a redo; carries its Notice.
    edited = Signal(object)
    # The same, after an undo or a redo alone.
    undone_or_redone = Signal(object)
    # A large edit has begun (true) or ended; no other can be made meanwhile.
    busy = Signal(bool)
    # Anything may have changed: a job has ended, or another program has written.
    reloaded = Signal()
    # A line for the status bar.
    said = Signal(str)
    # Why the last edit was not saved; empty once one has been.
    save_failed = Signal(str)
    # Why the last edit cannot be gold, or cannot be undone. The file is well.
    refused = Signal(str)
    # What must be said of work that the file lacked, and that has been brought back.
    recovered = Signal(str)
    # What has happened to the file, such as its being deleted; empty once it is well again.
    troubled = Signal(str)
    # The file cannot be read any more, and why.
    damaged = Signal(str)
    # A pair that the Pairs page should show.
    pair_revealed = Signal(object)
    # What is on screen is about to be replaced, so a new model can take over unnoticed.
    turning = Signal()
    # The key of a document that the review page should show, and a span in it or None.
    revealed = Signal(int, object)

    def __init__(self, path: Path, curator: str | None = None) -> None:
        super().__init__()
        self.store = Store(path)
        try:
            self.curation = Curation(self.store, curator)
            self._unaligned_after = events.last_key(self.store)
        except AbbrevError:
            self.store.close()
            raise
        self._presence = ProjectLocks(self.store.path)
        self.jobs = Jobs(self.store.path, self)
        # None until the model has been loaded, which on a first run includes compiling.
        self.engine: Engine | None = None
        self.engine_version = 0
        # Likewise None at first. It is for this thread alone.
        self.expander: Expander | None = None
        self._seen_changes = self.store.outside_changes()
        self._trouble, self._next_backup = "", 0.0
        self._last_save_failed = False
        self.save_failed.connect(self._note_failure)
        backups.begin(self.store.path)
        self.jobs.damaged.connect(self.damaged)
        self._timers = [self._every(_WATCH_MS, self._watch), self._every(_BACKUP_MS, self._back_up)]

    @property
    def cannot_save(self) -> bool:
        return bool(self._last_save_failed or self.store.unwritable or self.store.trouble())

    def _note_failure(self, cause: str) -> None:
        self._last_save_failed = bool(cause)

    def start(self) -> None:
        self._follow_model()
        if self.store.is_writable and decision_log.ahead_of(self.store):
            self._bring_back()
        else:
            self._back_up()

    def _bring_back(self) -> None:
        def work(store: Store, progress: Progress) -> str:
            from abbrev_core.project import recovery

            return recovery.bring_back(Curation(store, name), progress)

        def tell(news: str) -> None:
            self.reload()
            if news:
                self.recovered.emit(news)

        name = self.curation.curator.name
        self.jobs.run("Bringing back your decisions", work, tell)

    def edit(self, change: Callable[[], object]) -> bool:
        """Make a change, and say whether it was saved. If not, the window has told the curator."""
        self.jobs.pause_for_ui()
        try:
            result = change()
        except AbbrevError as error:
            self._tell_failure(error)
            return False
        self.jobs.pause_for_ui()
        self.save_failed.emit("")
        if isinstance(result, Notice):
            self.edited.emit(result)
            if any(slot.kind == "name" for slot in result.changes):
                self.reload()
        return True

    def _tell_failure(self, error: AbbrevError) -> None:
        (self.refused if isinstance(error, Refused) else self.save_failed).emit(str(error))
        if isinstance(error, DamagedProject):
            self.damaged.emit(str(error))

    def edit_many(
        self,
        size: int,
        change: Callable[[Curation], Notice | None],
        then: Callable[[], object] | None = None,
    ) -> None:
        """An edit of `size` items. A large one is made in the background, while the pages wait."""

        def finish(outcome: Callable[[], Notice | None]) -> None:
            self.busy.emit(False)
            if self.edit(outcome) and then:
                then()

        def work(store: Store, progress: Progress) -> Notice | None:
            progress("Saving", None)
            return change(Curation(store, name))

        def fail(error: AbbrevError) -> None:
            self.busy.emit(False)
            self._tell_failure(error)

        name = self.curation.curator.name
        if size <= _QUICK_EDIT:
            finish(lambda: change(self.curation))
        else:
            self.busy.emit(True)
            self.jobs.run("Saving", work, lambda n: finish(lambda: n), failed=fail, quiet=True)

    def undo_or_redo(self, *, undoing: bool) -> None:
        """Undo or redo the curator's next step."""
        self.curation.catch_up()
        steps: list[Notice] = []

        def take(curation: Curation) -> Notice | None:
            step = curation.undo() if undoing else curation.redo()
            steps.extend([step] if step else [])
            return step

        def tell() -> None:
            for step in steps:
                self.undone_or_redone.emit(step)
                self.said.emit(f"{'Undone' if undoing else 'Redone'}: {step.label}")
            if not steps:
                self.said.emit(f"Nothing to {'undo' if undoing else 'redo'}")

        size = commands.next_size(self.store, self.curation.curator, undoing=undoing)
        self.edit_many(size, take, tell)

    def aligned(self, text: str, pair: Pair) -> Pair:
        """The pair with the alignment of its spans. It never waits for the model to load."""
        if self.engine is None:
            return replace(pair, alignment=(), log_probability=None)
        return self.engine.align(text, pair)

    def reveal(self, key: int, span: Span | None = None) -> None:
        self.revealed.emit(key, span)

    def reveal_pair(self, pair: Pair) -> None:
        self.pair_revealed.emit(pair)

    def reload(self, *, renewing: bool = True) -> None:
        """Show what a job or another program has changed, a new active model included."""
        self._seen_changes = self.store.outside_changes()
        self.curation.catch_up()
        self._follow_model()
        self.reloaded.emit()
        if renewing:
            self._renew_suggestions()

    def close(self) -> str:
        """Never fails, whatever has happened to the file. Gives a warning, or nothing."""
        for timer in self._timers:
            timer.stop()
        self.jobs.stop()
        # The log beside the backups has every decision, so a backup that fails loses none.
        with suppress(AbbrevError):
            if self.store.backup_is_due(on_closing=True):
                backups.take(self.store.conn, self.store.path)
        self._presence.withdraw()
        warning = self.store.close()
        self._presence.close()
        return warning

    def _every(self, milliseconds: int, task: Callable[[], None]) -> QTimer:
        timer = QTimer(self, interval=milliseconds)
        timer.timeout.connect(task)
        timer.start()
        return timer

    def _watch(self) -> None:
        if (trouble := self.store.trouble()) != self._trouble:
            self._trouble = trouble
            self.troubled.emit(trouble)
        # The many small commits of a job are shown together, once it has ended.
        busy = any(not job.quiet or job.label == _REFRESHING for job in self.jobs.running)
        if not (busy or trouble) and self.store.outside_changes() != self._seen_changes:
            # A refresh that the curator has cancelled is not begun again for its own writes.
            self.reload(renewing=False)

    def _follow_model(self) -> None:
        version = versions.active_version(self.store)
        if version == self.engine_version or self.jobs.is_running(_LOADING):
            return

        def load(store: Store, progress: Progress) -> "Engine":
            progress(_LOADING, None)
            return versions.engine(store, version)

        self.jobs.run(_LOADING, load, lambda engine: self.take_engine(engine, version), quiet=True)

    def take_engine(self, engine: "Engine", version: int, *, quietly: bool = False) -> None:
        """`quietly` leaves what is on screen alone until all suggestions are renewed."""
        first = self.engine is None
        self.engine, self.engine_version = engine, version
        curator = self.curation.curator
        if first and events.last_key(self.store) > self._unaligned_after:
            self.edit(
                lambda: late_alignment.fill_in(self.store, engine, curator, self._unaligned_after)
            )
        if first:
            self.jobs.run("Loading the glossary", _warm_glossary, self._take_glossary, quiet=True)
        if quietly:
            self._seen_changes = self.store.outside_changes()
            self._renew_suggestions(quietly=True)
        else:
            self.reload()

    def _renew_suggestions(self, *, quietly: bool = False) -> None:
        is_ready = self.engine_version == versions.active_version(self.store)
        if not is_ready or not self.store.is_writable or self.jobs.is_running(_REFRESHING):
            return
        if suggestions.any_stale(self.store):
            self.jobs.run(
                _REFRESHING,
                lambda store, progress: suggestions.refresh(store, progress=progress),
                lambda _: self.reload(),
                quiet=quietly,
            )

    def _take_glossary(self, expander_of: Callable[[Store], "Expander"]) -> None:
        self.expander = expander_of(self.store)
        self.reloaded.emit()

    def _back_up(self) -> None:
        def take(store: Store, progress: Progress) -> None:
            backups.take(store.conn, store.path, progress=progress)

        def fail(error: AbbrevError) -> None:
            self._next_backup = time.monotonic() + backups.INTERVAL.total_seconds()
            self.said.emit(str(error))

        is_free = not (self._trouble or self.jobs.is_running(_BACKING_UP))
        if is_free and time.monotonic() >= self._next_backup and self.store.backup_is_due():
            self.jobs.run(_BACKING_UP, take, failed=fail, quiet=True)

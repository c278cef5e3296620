"""One open project: what every page shares, and the door through which they all edit."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress
from abbrev_core.project.ledger import events, late_alignment
from abbrev_core.project.ledger.commands import Notice, Refused
from abbrev_core.project.ledger.safekeeping import decision_log
from abbrev_core.project.models import independence, suggestions, versions
from abbrev_core.project.review.curation import Curation, Rehearsal
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.editor import PairEditor
from abbrev_core.project.storage import backups
from abbrev_core.project.storage.locks import ProjectLocks
from abbrev_core.project.store import DamagedProject, Store
from abbrev_core.records import Pair, Span
from abbrev_core.wording import counted
from abbrev_gui.jobs import Jobs
from abbrev_gui.widgets.key_queue import KeyQueue
from abbrev_gui.writer import Write, Writer

if TYPE_CHECKING:
    from abbrev_core.expansion import Expander
    from abbrev_core.extraction import Engine

_LOADING, _REFRESHING, _BACKING_UP = "Loading the model", "Refreshing suggestions", "Backing up"
_WATCH_MS, _BACKUP_MS = 1000, 10_000
# In bytes. A larger project would make closing slow, and is backed up while it is open.
_BACKED_UP_ON_CLOSING = 60_000_000
# Stale suggestions in a longer text than this are left to the job that renews them all.
_LONGEST_RENEWED_AT_ONCE = 150_000

Result = TypeVar("Result")


def _warm_glossary(store: Store, progress: Progress) -> Callable[[Store], "Expander"]:
    from abbrev_core.project import glossary

    glossary.warm_up()
    return glossary.expander


class Session(QObject):
    # An edit is shown, though it is not yet on the disk; carries its Notice.
    previewed = Signal(object)
    # This window has saved an edit, an undo or a redo; carries its Notice.
    edited = Signal(object)
    # The same, after an undo or a redo, or when an edit that was shown could not be saved.
    undone_or_redone = Signal(object)
    # `is_saving` or `has_unsaved_edges` may have changed.
    saving_changed = Signal()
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
    # A short form that the Uses page should show.
    uses_revealed = Signal(str)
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
            self._writer = Writer(self.store.path, self)
        except AbbrevError:
            self.store.close()
            raise
        self._presence = ProjectLocks(self.store.path)
        self._keys = KeyQueue(self)
        self._keys.refused.connect(lambda: self.say("Still saving, so that key was not taken"))
        self._writer.ended.connect(self._finish_write)
        self.jobs = Jobs(self.store.path, self._writer.idle, self)
        # None until the model has been loaded, which on a first run includes compiling.
        self.engine: Engine | None = None
        self.engine_version = 0
        # Likewise None at first. It is for this thread alone.
        self.expander: Expander | None = None
        self._seen_changes = self._outside_changes()
        self._trouble, self._next_backup = "", 0.0
        self._last_save_failed = False
        self._changed_editors: set[PairEditor] = set()
        self.save_failed.connect(self._note_failure)
        backups.begin(self.store.path)
        self.jobs.damaged.connect(self.damaged)
        self._timers = [self._every(_WATCH_MS, self._watch), self._every(_BACKUP_MS, self._back_up)]

    @property
    def cannot_save(self) -> bool:
        return bool(self._last_save_failed or self.store.unwritable or self.store.trouble())

    @property
    def is_saving(self) -> bool:
        return any(write.holds_keys or not write.quiet for write in self._writer.waiting)

    @property
    def has_unsaved_edges(self) -> bool:
        return bool(self._changed_editors)

    def follow_editor(self, editor: PairEditor) -> None:
        if editor.is_changed != (editor in self._changed_editors):
            self._changed_editors ^= {editor}
            self.saving_changed.emit()

    @property
    def holds_keys(self) -> bool:
        return any(write.holds_keys for write in self._writer.waiting)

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

    def write(
        self,
        change: Callable[[Curation], Result],
        then: Callable[[Result], object] | None = None,
        *,
        preview: Callable[[Curation], Result] | None = None,
        slow: bool = False,
        quiet: bool = False,
    ) -> None:
        """Make a change in the background, after those that came before it.

        `change` runs on another thread: it uses only the Curation that it is given, and values
        that were worked out beforehand. `then` gets its result, unless it fails; the curator is
        told of a failure. Keys wait until `then` has run, so that they reach the right row. They
        do not wait for a change that is `slow`, or that is `quiet` housekeeping.

        `preview` is the change itself, or the part of it that is on screen, and gives a Notice.
        It is rehearsed here, `curation` shows its outcome, and `then` runs at once.
        """
        write = Write(change, self.curation.curator, then, quiet=quiet)
        if not preview or self._last_save_failed or self._trouble or not self.store.is_writable:
            write.holds_keys = bool(then or preview) and not (slow or quiet)
            self._add(write)
            return
        try:
            notice = preview(Rehearsal(self.curation))
        except AbbrevError as error:
            self._tell_failure(error)
            return
        assert isinstance(notice, Notice)
        write.shown, write.then = notice, None
        self._add(write)
        self.previewed.emit(notice)
        if then:
            then(notice)

    def when_saved(self, then: Callable[[], object]) -> None:
        """For a command that reads from the file what the last keys have decided."""
        if self.is_saving:
            curator = self.curation.curator
            self._add(Write(lambda _: None, curator, lambda _: then(), holds_keys=True, quiet=True))
        else:
            then()

    def _add(self, write: Write) -> None:
        if write.holds_keys:
            self._keys.hold()
        self._writer.add(write)
        self._note_waiting()

    def _note_waiting(self) -> None:
        shown = (write.shown.changes for write in self._writer.waiting if write.shown)
        self.curation.unsaved = {slot: value for each in shown for slot, value in each.items()}
        self.saving_changed.emit()

    def _finish_write(self, write: Write, outcome: Future[Any]) -> None:
        error = outcome.exception()
        # Later edits may rest on one that was shown: "complete" on the last "accept", say.
        dropped = self._writer.drop_waiting() if error and write.shown else []
        try:
            self._note_waiting()
            if error:
                self._take_back(write, error, dropped)
            else:
                self._tell_saved(write, outcome.result())
        finally:
            for ended in (write, *dropped):
                if ended.holds_keys:
                    self._keys.release()

    def _tell_saved(self, write: Write, result: object) -> None:
        if not write.quiet:
            self.save_failed.emit("")
        if isinstance(result, Notice):
            self.curation.catch_up()
            self.edited.emit(result)
            if any(slot.kind == "name" for slot in result.changes):
                self.reload()
        if write.then:
            write.then(result)

    def _take_back(self, write: Write, error: BaseException, dropped: list[Write]) -> None:
        if not write.quiet:
            # They were meant for a screen that has not come.
            self._keys.forget()
        if write.shown and not isinstance(error, DamagedProject):
            self.reloaded.emit()
            self.undone_or_redone.emit(write.shown)
        if not isinstance(error, AbbrevError):
            self.save_failed.emit("The program has met an error.")
            raise error
        if later := sum(not each.quiet for each in dropped):
            self.save_failed.emit(f"{error}. Nor were the {counted(later, 'change')} after it.")
        elif not write.quiet:
            self._tell_failure(error)

    def _tell_failure(self, error: AbbrevError) -> None:
        (self.refused if isinstance(error, Refused) else self.save_failed).emit(str(error))
        if isinstance(error, DamagedProject):
            self.damaged.emit(str(error))

    def undo_or_redo(self, *, undoing: bool) -> None:
        """Undo or redo the curator's next step."""

        def tell(step: Notice | None) -> None:
            if step:
                self.undone_or_redone.emit(step)
                self.say(f"{'Undone' if undoing else 'Redone'}: {step.label}")
            else:
                self.say(f"Nothing to {'undo' if undoing else 'redo'}")

        self.write(Curation.undo if undoing else Curation.redo, tell)

    def say(self, message: str) -> None:
        self.said.emit(message)

    def engine_for(self, text: str) -> "Engine | None":
        """The model that may speak on this text. None until one has been loaded."""
        version = versions.active_version(self.store)
        is_ready = self.engine_version == version
        if is_ready and independence.was_trained_on_colleague(self.store, version, text):
            return independence.shipped_engine()
        return self.engine

    def document(self, key: int) -> CuratorDocument:
        """With the active model's suggestions, also where the file has not yet been given them."""
        document = self.curation.document(key)
        is_ready = self.engine_version == versions.active_version(self.store)
        is_quick = len(document.text) <= _LONGEST_RENEWED_AT_ONCE and not self.curation.blind
        if is_ready and is_quick and suggestions.stale(self.store, [key]):
            engine = independence.engine(self.store, self.engine_version)
            [found] = engine.analyse_many([document.document.text_with_breaks])
            renewed = suggestions.with_analysis(self.curation.entry(key), found)
            as_in = replace(document, suggestions=renewed.suggestions, misses=renewed.misses)
            return self.curation.document(key, as_in=as_in)
        return document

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
        self._seen_changes = self._outside_changes()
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
        unsaved, cause = self._writer.close()
        self._keys.close()
        # The log beside the backups has every decision, so a backup can fail or be put off.
        with suppress(AbbrevError):
            if self.store.size() <= _BACKED_UP_ON_CLOSING and self.store.backup_is_due(
                on_closing=True
            ):
                backups.take(self.store.conn, self.store.path)
        self._presence.withdraw()
        warning = self.store.close()
        self._presence.close()
        if unsaved:
            return f"Your last {counted(len(unsaved), 'change')} could not be saved. {cause}"
        return warning

    def _every(self, milliseconds: int, task: Callable[[], None]) -> QTimer:
        timer = QTimer(self, interval=milliseconds)
        timer.timeout.connect(task)
        timer.start()
        return timer

    def _outside_changes(self) -> int:
        return self.store.outside_changes() - self._writer.commits

    def _watch(self) -> None:
        if (trouble := self.store.trouble()) != self._trouble:
            self._trouble = trouble
            self.troubled.emit(trouble)
        # The many small commits of a job are shown together, once it has ended.
        busy = any(not job.quiet or job.label == _REFRESHING for job in self.jobs.running)
        busy |= bool(self._writer.waiting)
        if not (busy or trouble) and self._outside_changes() != self._seen_changes:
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
        if first and (self.is_saving or events.last_key(self.store) > self._unaligned_after):
            after = self._unaligned_after
            self.write(
                lambda curation: late_alignment.fill_in(
                    curation.store, engine, curation.curator, after
                ),
                lambda _: self.reload(),
                quiet=True,
            )
        if first:
            self.jobs.run("Loading the glossary", _warm_glossary, self._take_glossary, quiet=True)
        if quietly:
            self._seen_changes = self._outside_changes()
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

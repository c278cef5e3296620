"""The foot of the window: progress, the running job, and whether everything is saved."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from abbrev_core.project.documents import statistics
from abbrev_core.project.models import versions
from abbrev_gui.commands import Commands
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import ElidedLabel, button, label, row, set_role

_MESSAGE_MS, _POLL_MS = 12_000, 150
_KEY_OR_CLICK = QEvent.Type.ShortcutOverride, QEvent.Type.MouseButtonPress


def _bar(name: str, role: str = "") -> QProgressBar:
    bar = QProgressBar(textVisible=False)
    bar.setAccessibleName(name)
    bar.setProperty("role", role)
    bar.setFixedWidth(100)
    return bar


class StatusBar(QFrame):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "footer")
        self._session = session
        self.count, self._done = label(role="small"), _bar("Documents read or screened")
        self.message = ElidedLabel()
        self._stage, self._share = label(role="small"), _bar("Progress of the job", "job")
        self.cancel = button("Cancel", self._cancel, "link")
        self.cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._model, self.saved = label(role="small"), label("All changes saved", "small")
        self._curator = commands.button("change_curator", role="link")
        left, job = (self.count, self._done, self.message), (self._stage, self._share, self.cancel)
        right = (self._model, self._curator, self.saved)
        self.setLayout(row(*left, *job, *right, spacing=14, margins=(14, 3), grow=self.message))

        self._forget = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._forget.timeout.connect(lambda: self.message.setText(""))
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_job)
        session.jobs.changed.connect(self._show_job)
        session.said.connect(self._say)
        session.save_failed.connect(self._note_failure)
        session.saving_changed.connect(self._show_saved)
        self._has_failed = False
        # Or the rest of the bar would shift with every key.
        self.saved.setMinimumWidth(self.saved.sizeHint().width())
        self._show_job()

    def show_counts(self, counts: statistics.ProgressCounts) -> None:
        store = self._session.store
        self.count.setText(str(counts))
        self._done.setRange(0, max(sum(counts), 1))
        self._done.setValue(counts.complete + counts.screened)
        blind = self._session.curation.blind
        self._model.setText("Blind" if blind else f"Model {versions.active_version(store)}")
        self._curator.setText(f"Curator: {self._session.curation.curator.name[:30]}")

    def showEvent(self, event: QShowEvent) -> None:
        # Keys are passed up to the main window; clicks are seen only by its native window.
        for watched in filter(None, (self.window(), self.window().windowHandle())):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A message is about what has just happened, so the next key or click ends it."""
        if event.type() in _KEY_OR_CLICK and self.message.text():
            self.message.setText("")
        return False

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self._forget.start()

    def _note_failure(self, cause: str) -> None:
        self._has_failed = bool(cause)
        set_role(self.saved, "error" if cause else "small")
        self._show_saved()

    def _show_saved(self) -> None:
        if self._session.is_saving:
            self.saved.setText("Saving…")
        elif self._has_failed:
            self.saved.setText("Last change not saved")
        else:
            has_edges = self._session.has_unsaved_edges
            self.saved.setText("Edges not saved" if has_edges else "All changes saved")

    def _cancel(self) -> None:
        for job in [job for job in self._session.jobs.running if not job.quiet][-1:]:
            job.cancel()

    def _show_job(self) -> None:
        running = self._session.jobs.running
        loud = [job for job in running if not job.quiet]
        # Housekeeping shows only once it has something to report.
        job = next(reversed(loud or [job for job in running if job.stage]), None)
        self._stage.setVisible(job is not None)
        self._share.setVisible(bool(loud))
        self.cancel.setVisible(bool(loud))
        if job:
            stage = "Cancelling" if job.cancelled else job.stage or job.label
            self._stage.setText(f"{stage[:60]}…")
            self._share.setRange(0, 0 if job.share is None else 100)
            self._share.setValue(round(100 * (job.share or 0)))
        if running:
            self._poll.start()
        else:
            self._poll.stop()

"""Our model beside the imported systems: scores on the same gold, and each one's errors."""

from collections import Counter

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStackedWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.evaluation.systems import ERROR_KINDS, SystemMistake, SystemScore
from abbrev_core.progress import Progress
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.pooling import OURS
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs, scoring
from abbrev_core.project.systems.scoring import Scoreboard
from abbrev_core.wording import counted
from abbrev_gui.jobs import Job
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import EmptyState, button, column, frame, label, row
from abbrev_gui.widgets.table import Table

_COLUMNS = ("System", "Precision", "Recall", "F1", "95% interval")
_HOW_TO_ADD = (
    "Import the pairs that Ab3P, scispaCy or a language model has found, and say in the preview "
    "that they are a system’s suggestions. Each is then scored here, beside our model."
)


class SystemsView(QStackedWidget):
    """It measures only while it can be seen, since our model may have to be trained anew."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job: Job | None = None
        self._is_stale = True
        self._names: list[str] = []
        self._scores: dict[str, SystemScore] = {}
        self._errors: list[SystemMistake] = []
        self.systems = Table("Systems", _COLUMNS, wide=0)
        self.verdicts = dialogs.read_only_text("", "How the systems compare")
        # It scrolls rather than have the window grow.
        self.verdicts.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.verdicts.setMinimumHeight(3 * self.fontMetrics().height())
        self.kind = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kind.setAccessibleName("Kind of error")
        self.errors = Table("Its errors", ("Error", "Short form", "Long form", "Document"), wide=2)
        self.remove_button = button("Remove…", self._ask_to_remove)
        self._heading = label(role="heading")
        scores = row(label("Scores", "heading"), None, self.remove_button)
        both = row(
            column(scores, self.systems, self.verdicts, grow=self.verdicts),
            column(row(self._heading, None, self.kind), self.errors),
            spacing=18,
            margins=(10, 12),
        )
        both.setStretch(0, 5)
        both.setStretch(1, 6)
        self.addWidget(EmptyState("No other system yet", _HOW_TO_ADD))
        self.addWidget(frame("", both))
        self.setFocusProxy(self.systems)
        self.systems.selected.connect(lambda _: self._show_system())
        self.kind.activated.connect(lambda _: self._show_errors())
        self.errors.opened.connect(self._open_error)
        self.errors.clicked.connect(lambda index: self._open_error(index.row()))

    def refresh(self) -> None:
        self._is_stale = not self.isVisible()
        if self._job:
            self._job.cancel()
        if self._is_stale:
            return
        others = systems.names(self._session.store)
        self._names = [OURS, *others]
        self.setCurrentIndex(int(bool(others)))
        self._show(None, "Measuring…")

        def work(store: Store, progress: Progress) -> Scoreboard:
            return scoring.compare(store, progress=progress)

        def done(comparison: Scoreboard) -> None:
            if not job.cancelled:
                self._show(comparison, "\n".join(_sentences(comparison)))

        def failed(error: AbbrevError) -> None:
            cause = str(error).removeprefix(f"{self._session.store.path}: ")
            if not job.cancelled:
                self._show(None, f"No score yet: the project {cause.rstrip('. ')}.")

        if others:
            job = self._job = self._session.jobs.run(
                "Scoring the systems", work, done, failed=failed, quiet=True
            )

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.refresh()

    @property
    def _chosen(self) -> str:
        number = self.systems.currentIndex().row()
        return str(self.systems.rows[number][0]) if number > 0 else OURS

    def _show(self, comparison: Scoreboard | None, sentences: str) -> None:
        chosen, table = self._chosen, self.systems
        self._scores = {each.name: each for each in comparison.systems} if comparison else {}
        table.show_rows([_system_row(name, self._scores.get(name)) for name in self._names])
        rows = min(len(self._names), 5) * table.verticalHeader().defaultSectionSize()
        table.setMaximumHeight(table.horizontalHeader().sizeHint().height() + rows + 4)
        table.selectRow(self._names.index(chosen) if chosen in self._names else 0)
        self.verdicts.setPlainText(sentences)

    def _show_system(self) -> None:
        score, kind = self._scores.get(self._chosen), self.kind.currentIndex()
        self._heading.setText(f"Errors of {self._chosen}")
        self.remove_button.setEnabled(self._chosen != OURS)
        counts = Counter(error.kind for error in (score.errors if score else ()))
        self.kind.clear()
        self.kind.addItem(f"All kinds: {counts.total():,}")
        for each in ERROR_KINDS:
            self.kind.addItem(f"{each.capitalize()}: {counts[each]:,}", each)
        self.kind.setCurrentIndex(max(kind, 0))
        self._show_errors()

    def _show_errors(self) -> None:
        score, kind = self._scores.get(self._chosen), self.kind.currentData()
        self._errors = [e for e in (score.errors if score else ()) if kind in (None, e.kind)]
        self.errors.show_rows([*map(_error_row, self._errors)])

    def _open_error(self, number: int) -> None:
        error = self._errors[number]
        key = entries.key_of(self._session.store, error.document_id)
        if key is not None:
            self._session.reveal(key, error.pair.short_span if error.pair.long_spans else None)

    def _ask_to_remove(self) -> None:
        session, name = self._session, self._chosen

        def remove() -> None:
            session.jobs.run(
                f"Removing {name}",
                lambda store, progress: outputs.remove(store, name, progress),
                lambda _: session.reload(),
            )

        effect = "Its open suggestions and its score go. Every decision stays, on its pairs too."
        dialogs.confirm(self, f"Remove {name}?", effect, "Remove", remove)


def _sentences(comparison: Scoreboard) -> list[str]:
    documents = counted(comparison.documents, "complete document")
    pairs = counted(comparison.systems[0].score.gold, "gold pair")
    method = f"All are scored on the same {documents}, with {pairs}."
    return [*map(str, comparison.differences), method, *comparison.notes]


def _system_row(name: str, scored: SystemScore | None) -> tuple[str, ...]:
    name = f"{name} (our model)" if name == OURS else name
    if not scored:
        return name, "–", "–", "–", "–"
    score, f1 = scored.score, scored.f1
    rates = (f"{rate:.1f}" for rate in (score.precision, score.recall, score.f1))
    return name, *rates, f"{100 * f1.low:.1f} to {100 * f1.high:.1f}"


def _error_row(error: SystemMistake) -> tuple[str, ...]:
    words = error.pair.long_form
    if error.found and error.gold:
        short = (
            "" if error.gold.short_form == error.found.short_form else f"{error.gold.short_form} = "
        )
        words += f" (gold: {short}{error.gold.long_form})"
    return error.kind, error.pair.short_form, words, error.document_id

"""The versions of the model: how each scores, what it learned, and where it errs."""

from datetime import datetime

from PySide6.QtWidgets import QStackedWidget, QTabWidget

from abbrev_core.evaluation import Mistake
from abbrev_core.extraction.alignment.operations import OPERATIONS, STATES
from abbrev_core.project.models import report, versions
from abbrev_core.project.models.report import Inspected, Listed
from abbrev_core.project.models.scores import FEWEST_PAIRS
from abbrev_core.wording import counted
from abbrev_gui.commands import Command, Commands
from abbrev_gui.jobs import Job
from abbrev_gui.model import commands as model_commands
from abbrev_gui.model.diagram import StateDiagram, probability
from abbrev_gui.page import Page
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, card, column, frame, label, row
from abbrev_gui.widgets.dialogs import read_only_text
from abbrev_gui.widgets.table import Table

_PLACE = "Page/Models"
_VERSION_COLUMNS = ("Model", "Made", "Trained on", "Precision", "Recall", "F1", "Measured")
_VISIBLE_VERSIONS = 4
_TOO_LITTLE = "too little gold to measure"
_METHODS = {
    "test set": "Scored on the reserved test set, which training leaves alone.",
    "cross-validated": "Cross-validated when it was trained: each abstract was scored by a model "
    "trained without it.",
    "unseen gold": "Scored on the complete abstracts that it was not trained on.",
    "lower bound": "The model that it was trained from has seen this gold, so it was "
    "cross-validated without that model's ranker. Its true score is likely to be higher.",
}


class ModelPage(Page):
    own_commands = (
        Command("use", "Use this model", "U", _PLACE),
        Command("export_model", "Export this model…", "E", _PLACE),
        Command("load_model", "Load a model…", "L", _PLACE),
        Command("turn", "Errors, or states and operations", "S", _PLACE),
    )

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self._scoreboard = report.Scoreboard()
        self._listed: list[Listed] = []
        self._errors: list[tuple[int, Mistake]] = []
        self._job: Job | None = None
        self.versions = Table("Versions of the model", _VERSION_COLUMNS, wide=2)
        self.changes = read_only_text("", "What changed")
        self.errors = Table("Errors", ("Error", "Short form", "Long form", "Abstract"), wide=2)
        self.no_errors = EmptyState(advice="Measuring…")
        self.diagram = StateDiagram()
        self.emissions = Table("Emissions", ("Operation", "Meaning", *STATES), wide=1)
        self.tabs = QTabWidget()
        keys = Commands(self.own_commands)
        keys.bind(
            self,
            {
                "use": self._use,
                "export_model": self._export,
                "load_model": lambda: model_commands.load(session, self),
                "turn": lambda: self.tabs.setCurrentIndex(1 - self.tabs.currentIndex()),
            },
        )
        self._use_button = keys.button("use", role="primary")
        self._lay_out(keys)
        self.setFocusProxy(self.versions)
        self.versions.selected.connect(lambda _: self._inspect())
        self.errors.opened.connect(self._open_error)
        self.errors.clicked.connect(lambda index: self._open_error(index.row()))

    def _lay_out(self, keys: Commands) -> None:
        buttons = self._use_button, keys.button("export_model"), keys.button("load_model")
        above = card(row(label("Versions", "heading"), None, *buttons), self.versions)
        self._error_stack = QStackedWidget()
        self._error_stack.addWidget(self.no_errors)
        self._error_stack.addWidget(self.errors)
        hint = label(
            "Click an error, or press Enter, to open it: some will be the gold’s.", "small"
        )
        scored = row(
            column(label("What changed", "heading"), self.changes),
            column(row(label("Errors against gold", "heading"), None, hint), self._error_stack),
            spacing=18,
        )
        learned = row(
            column(label("Transitions", "heading"), self.diagram, grow=self.diagram),
            column(label("Emissions: the chance of each operation", "heading"), self.emissions),
            spacing=18,
        )
        for name, layout in (("Changes and errors", scored), ("States and operations", learned)):
            layout.setStretch(0, 2)
            layout.setStretch(1, 3)
            layout.setContentsMargins(10, 12, 10, 12)
            self.tabs.addTab(frame("", layout), name)
        self.tabs.tabBar().setDrawBase(False)
        below = frame("card", column(self.tabs, margins=(8, 2)))
        self.setLayout(column(above, below, spacing=12, margins=(12, 12), grow=below))

    def refresh(self) -> None:
        if self._job:
            self._job.cancel()

        def done(listed: list[Listed]) -> None:
            if job is self._job:
                self._show_versions(listed)

        work = self._scoreboard.versions
        job = self._job = self.session.jobs.run("Measuring the models", work, done, quiet=True)

    @property
    def _chosen(self) -> Listed | None:
        index = self.versions.currentIndex()
        return self._listed[index.row()] if index.isValid() else None

    def _show_versions(self, listed: list[Listed]) -> None:
        active, chosen = versions.active_version(self.session.store), self._chosen
        if chosen and len(listed) == len(self._listed):
            wanted = chosen.version.number
        else:
            wanted = listed[-1].version.number if self._listed else active
        self._listed = listed[::-1]
        table = self.versions
        table.show_rows([_version_row(each, active) for each in self._listed])
        rows = min(len(listed), _VISIBLE_VERSIONS) * table.verticalHeader().defaultSectionSize()
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows)
        table.selectRow([each.version.number for each in self._listed].index(wanted))

    def _inspect(self) -> None:
        if chosen := self._chosen:
            active = versions.active_version(self.session.store)
            self._use_button.setEnabled(chosen.version.number != active)
            self.session.jobs.run(
                "Reading the model",
                lambda store, _: report.inspect(store, chosen),
                lambda found: self._show_model(chosen, found),
                quiet=True,
            )

    def _show_model(self, listed: Listed, found: Inspected) -> None:
        if listed is not self._chosen:
            return
        transitions, emissions = found.counts.probabilities()
        self.diagram.show_transitions(transitions)
        self.emissions.show_rows(
            [
                (operation.name, operation.description, *map(probability, chances))
                for operation, chances in zip(OPERATIONS, emissions.T.tolist(), strict=True)
                if any(chances)
            ]
        )
        shipped = ["This model comes with the program. Retrain to teach it your decisions."]
        lines = shipped if listed.version.number == versions.SHIPPED else found.changes
        method = [_METHODS[listed.measured.method]] if listed.measured else []
        self.changes.setPlainText("\n\n".join([*lines, *method]))
        place, self._errors = self.errors.currentIndex().row(), found.errors
        self.errors.show_rows([_error_row(mistake) for _, mistake in found.errors])
        self.errors.selectRow(min(max(place, 0), len(found.errors) - 1))
        self._error_stack.setCurrentIndex(int(bool(found.errors)))
        self.no_errors.title.setText("No errors" if listed.measured else _TOO_LITTLE.capitalize())
        self.no_errors.advice.setText(
            "The model agrees with the gold that it was scored on."
            if listed.measured
            else f"A score needs {FEWEST_PAIRS} gold pairs in complete abstracts that the model "
            "has not been trained on, or that were complete when it was trained."
        )

    def _use(self) -> None:
        if (chosen := self._chosen) and self._use_button.isEnabled():
            model_commands.use(self.session, chosen.version.number)

    def _export(self) -> None:
        if chosen := self._chosen:
            model_commands.export(self.session, self, chosen.version.number)

    def _open_error(self, number: int) -> None:
        key, mistake = self._errors[number]
        self.session.reveal(key, mistake.pair.short_span)


def _version_row(listed: Listed, active: int) -> tuple[str, ...]:
    version, details = listed.version, listed.details
    name = f"{version.number}  ● in use" if version.number == active else str(version.number)
    made = f"{datetime.fromtimestamp(version.at):%Y-%m-%d %H:%M}"
    trained = details.training_size
    if version.number == versions.SHIPPED:
        trained = "comes with the program"
    elif details.loaded_from:
        trained = f"{details.loaded_from}: {trained}" if details.documents else details.loaded_from
    if not listed.measured:
        return name, made, trained, "–", "–", "–", _TOO_LITTLE
    score = listed.measured.evaluation.score
    rates = (f"{rate:.1f}" for rate in (score.precision, score.recall, score.f1))
    return name, made, trained, *rates, f"{listed.measured.method}, {counted(score.gold, 'pair')}"


def _error_row(mistake: Mistake) -> tuple[str, ...]:
    pair = mistake.pair
    kind = "missed" if mistake.kind == "missed" else f"not in gold ({pair.confidence or 0:.0%})"
    return kind, pair.short_form, pair.long_form, mistake.document_id

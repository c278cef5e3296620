"""The versions of the model: how each scores, what it learnt, where it errs, and its rules."""

from datetime import datetime

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QTabWidget

from abbrev_core.extraction.tables.operations import OPERATIONS, STATES
from abbrev_core.project.models import report, versions
from abbrev_core.project.models.report import Board, Inspected, ListedVersion, ModelMistake
from abbrev_core.project.models.scores import FEWEST_PAIRS
from abbrev_core.wording import counted
from abbrev_gui import preferences
from abbrev_gui.commands import Command, Commands
from abbrev_gui.jobs import Job
from abbrev_gui.model import automatic
from abbrev_gui.model import commands as model_commands
from abbrev_gui.model.curve import show_curve
from abbrev_gui.model.diagram import StateDiagram, probability
from abbrev_gui.model.rules_view import RULE_COMMANDS, RulesView
from abbrev_gui.model.systems_view import SystemsView
from abbrev_gui.page import Page
from abbrev_gui.progress.plots import new_plot
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, card, column, frame, label, row
from abbrev_gui.widgets.dialogs import read_only_text
from abbrev_gui.widgets.table import Table

_PLACE = "Page/Models"
_MODEL_COMMANDS = (
    Command("use", "Use this model", "U", _PLACE),
    Command("export_model", "Export this model…", "E", _PLACE),
    Command("load_model", "Load a model…", "L", _PLACE),
    Command("turn", "Next tab: errors, rules, states, systems", "S", _PLACE),
)
_VERSION_COLUMNS = ("Model", "Made", "Trained on", "Precision", "Recall", "F1", "95% interval")
_VISIBLE_VERSIONS = 4
_SHIPPED = "Nothing from this project."
_SINCE_LEARNT = (
    "“Since learnt”: only the copy that was trained without the document makes this error."
)
_TOO_LITTLE = f"A score needs {FEWEST_PAIRS} gold pairs in complete documents."
_SEEN = "It was trained on this very gold, so a score on it would flatter it."


class ModelPage(Page):
    own_commands = (*_MODEL_COMMANDS, *RULE_COMMANDS)

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self._scoreboard = report.Scoreboard()
        self._listed: list[ListedVersion] = []
        self._board = Board([], False, False)
        self._errors: list[ModelMistake] = []
        self._job: Job | None = None
        self.versions = Table("Versions of the model", _VERSION_COLUMNS, wide=2)
        self.method = label("Measuring…", "small", wrap=True)
        self.verdict, self.figures = (
            label(role="heading", wrap=True),
            label(role="muted", wrap=True),
        )
        self._since_learnt = label(_SINCE_LEARNT, "small", wrap=True)
        self._since_learnt.hide()
        self.curve = new_plot("Learning curve")
        self.automatic = QCheckBox("Retrain by itself")
        self.learnt = read_only_text("", "What it learnt")
        self.errors = Table("Errors", ("Error", "Short form", "Long form", "Document"), wide=2)
        self.no_errors = EmptyState(advice="Measuring…")
        self.rules = RulesView(session)
        self.systems = SystemsView(session)
        self.diagram = StateDiagram()
        self.emissions = Table("Emissions", ("Operation", "Meaning", *STATES), wide=1)
        self.tabs = QTabWidget()
        keys = Commands(_MODEL_COMMANDS)
        keys.bind(
            self,
            {
                "use": self._use,
                "export_model": self._export,
                "load_model": lambda: model_commands.load(session, self),
                "turn": self._turn,
            },
        )
        self._use_button = keys.button("use", role="primary")
        self._lay_out(keys)
        self.setFocusProxy(self.versions)
        self.versions.selected.connect(lambda _: self._inspect())
        self.errors.opened.connect(self._open_error)
        self.errors.clicked.connect(lambda index: self._open_error(index.row()))
        self.automatic.clicked.connect(lambda on: preferences.put(automatic.PREFERENCE, on))
        self.rules.proposed.connect(self._count_proposals)

    def _lay_out(self, keys: Commands) -> None:
        buttons = self._use_button, keys.button("export_model"), keys.button("load_model")
        scores = row(column(self.versions, self.method, grow=self.versions), self.curve, spacing=18)
        scores.setStretch(0, 5)
        scores.setStretch(1, 2)
        above = card(
            column(self.verdict, self.figures, spacing=2),
            scores,
            row(self.automatic, None, *buttons),
        )
        self._error_stack = QStackedWidget()
        self._error_stack.addWidget(self.no_errors)
        self._error_stack.addWidget(self.errors)
        hint = label("Click an error to open it: some will be the gold’s.", "small")
        scored = row(
            column(label("What it learnt", "heading"), self.learnt),
            column(
                row(label("Errors against gold", "heading"), None, hint),
                self._error_stack,
                self._since_learnt,
            ),
            spacing=18,
        )
        states = row(
            column(label("Transitions", "heading"), self.diagram, grow=self.diagram),
            column(label("Emissions: the chance of each operation", "heading"), self.emissions),
            spacing=18,
        )
        for name, layout in (("Learning and errors", scored), ("States and operations", states)):
            layout.setStretch(0, 2)
            layout.setStretch(1, 3)
            layout.setContentsMargins(10, 12, 10, 12)
            self.tabs.addTab(frame("", layout), name)
        self.tabs.insertTab(1, self.rules, "Rules")
        self.tabs.addTab(self.systems, "Systems")
        self.tabs.tabBar().setDrawBase(False)
        below = frame("card", column(self.tabs, margins=(8, 2)))
        self.setLayout(column(above, below, spacing=12, margins=(12, 12), grow=below))

    def refresh(self) -> None:
        if self._job:
            self._job.cancel()

        def done(board: Board) -> None:
            if job is self._job:
                self._show_versions(board)

        self.automatic.setChecked(automatic.is_on())
        self.rules.refresh()
        self.systems.refresh()
        work = self._scoreboard.board
        job = self._job = self.session.jobs.run("Measuring the models", work, done, quiet=True)

    @property
    def _chosen(self) -> ListedVersion | None:
        index = self.versions.currentIndex()
        return self._listed[index.row()] if index.isValid() else None

    def _turn(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())
        shown = self.tabs.currentWidget()
        (shown if shown in (self.rules, self.systems) else self.versions).setFocus()

    def _count_proposals(self, count: int) -> None:
        name = f"Rules ● {counted(count, 'ban')} proposed" if count else "Rules"
        self.tabs.setTabText(self.tabs.indexOf(self.rules), name)

    def _show_versions(self, board: Board) -> None:
        active, chosen = versions.active_version(self.session.store), self._chosen
        numbers = [each.version.number for each in reversed(board.listed)]
        if chosen and numbers[0] == self._listed[0].version.number:
            wanted = chosen.version.number
        else:
            wanted = numbers[0] if self._listed else active
        self._listed, self._board = board.listed[::-1], board
        table = self.versions
        table.show_rows([_version_row(each, active) for each in self._listed])
        rows = _VISIBLE_VERSIONS * table.verticalHeader().defaultSectionSize()
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows)
        self.curve.setFixedHeight(table.height() + 3 * self.method.fontMetrics().height())
        table.selectRow(numbers.index(wanted) if wanted in numbers else 0)
        self.method.setText(_method(board))
        show_curve(self.curve, board.listed)

    def _inspect(self) -> None:
        if chosen := self._chosen:
            active, board = versions.active_version(self.session.store), self._board
            self._use_button.setEnabled(chosen.version.number != active)
            self.session.jobs.run(
                "Reading the model",
                lambda store, _: report.inspect(store, chosen, board),
                lambda found: self._show_model(chosen, found),
                quiet=True,
            )

    def _show_model(self, listed: ListedVersion, found: Inspected) -> None:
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
        self.verdict.setText(found.verdict)
        self.figures.setText(found.figures)
        self.learnt.setPlainText("\n\n".join(found.learnt or [_SHIPPED]))
        self._since_learnt.setVisible(any(error.is_since_learnt for error in found.errors))
        place, self._errors = self.errors.currentIndex().row(), found.errors
        self.errors.show_rows([_error_row(error) for error in found.errors])
        self.errors.selectRow(min(max(place, 0), len(found.errors) - 1))
        self._error_stack.setCurrentIndex(int(bool(found.errors)))
        self.no_errors.title.setText("No errors" if listed.measured else "No score")
        why_none = _SEEN if self._board.has_enough_gold else _TOO_LITTLE
        self.no_errors.advice.setText("It agrees with the gold." if listed.measured else why_none)

    def _use(self) -> None:
        if (chosen := self._chosen) and self._use_button.isEnabled():
            model_commands.use(self.session, chosen.version.number)

    def _export(self) -> None:
        if chosen := self._chosen:
            model_commands.export(self.session, self, chosen.version.number)

    def _open_error(self, number: int) -> None:
        key, mistake, _ = self._errors[number]
        self.session.reveal(key, mistake.pair.short_span)


def _method(board: Board) -> str:
    total = next((each.measured.total for each in board.listed if each.measured), None)
    if not total:
        return f"No score yet. {_SEEN if board.has_enough_gold else _TOO_LITTLE}"
    kind = "document of the test set" if board.is_on_test_set else "complete document"
    sample = counted(total.documents, kind, kind.replace("document", "documents"))
    return (
        f"Every score is on the same {sample}, with {counted(total.score.gold, 'gold pair')}. "
        "A document that a model was trained on is scored by a copy trained without it."
    )


def _version_row(listed: ListedVersion, active: int) -> tuple[str, ...]:
    version, details = listed.version, listed.details
    name = f"{version.number}  ● in use" if version.number == active else str(version.number)
    made = f"{datetime.fromtimestamp(version.at):%Y-%m-%d %H:%M}"
    trained = f"{counted(details.pairs, 'gold pair')}, {counted(details.rejections, 'rejection')}"
    if version.number == versions.SHIPPED:
        made, trained = "–", "comes with the program"
    elif details.loaded_from:
        trained = f"{details.loaded_from}: {trained}" if details.documents else details.loaded_from
    if not listed.measured:
        return name, made, trained, "–", "–", "–", "–"
    score = listed.measured.total.score
    rates = (f"{rate:.1f}" for rate in (score.precision, score.recall, score.f1))
    return name, made, trained, *rates, "{:.1f} to {:.1f}".format(*listed.measured.interval)


def _error_row(error: ModelMistake) -> tuple[str, ...]:
    mistake, pair = error.mistake, error.mistake.pair
    kind = "missed" if mistake.kind == "missed" else f"not in gold ({pair.confidence or 0:.0%})"
    if error.is_since_learnt:
        kind = f"{kind}, since learnt"
    return kind, pair.short_form, pair.long_form, mistake.document_id

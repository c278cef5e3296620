"""The rules of the model in use: listing them, deleting them, and answering a proposed ban."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from abbrev_core.project.models import choices
from abbrev_core.project.models.choices import ListedRule
from abbrev_gui.commands import Command, Commands
from abbrev_gui.model import commands as model_commands
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import column, label, row
from abbrev_gui.widgets.table import Table

RULE_COMMANDS = (
    Command("use_rule", "Accept the ban, or restore the rule", "A", "Page/Rules"),
    Command("delete_rule", "Delete the rule, or decline the ban", "Del Backspace", "Page/Rules"),
)
_STATES = {"proposed": "● proposed to you", "in use": "in use", "deleted": "deleted"}
_NO_RULES = "The model in use has no rules. Retraining draws them from your decisions."
_HINT = "A deleted rule stays deleted, however often the model is retrained."


class RulesView(QWidget):
    # How many bans await an answer.
    proposed = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._all: list[ListedRule] = []
        self._shown: list[ListedRule] = []
        # A change was made while the model was being retrained, so it must be retrained again.
        self._is_behind = False
        self.table = Table("Rules", ("State", "Rule"))
        self.search = QLineEdit(placeholderText="Find a rule", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a rule")
        self.hint = label(_NO_RULES, "small", wrap=True)
        keys = Commands(RULE_COMMANDS)
        keys.bind(self.table, {"use_rule": self._use, "delete_rule": self._delete})
        self._use_button, self._delete_button = keys.button("use_rule"), keys.button("delete_rule")
        tools = row(self.search, None, self._use_button, self._delete_button)
        self.setLayout(column(tools, self.table, self.hint, margins=(10, 12), grow=self.table))
        self.setFocusProxy(self.table)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.selected.connect(lambda _: self._describe())
        session.jobs.changed.connect(self._catch_up)
        self._describe()

    def refresh(self) -> None:
        self._session.jobs.run(
            "Reading the rules", lambda store, _: choices.listed(store), self._show, quiet=True
        )

    @property
    def _chosen(self) -> ListedRule | None:
        index = self.table.currentIndex()
        return self._shown[index.row()] if index.isValid() else None

    def _show(self, listed: list[ListedRule]) -> None:
        self._all = listed
        self.proposed.emit(sum(each.state == "proposed" for each in listed))
        self._filter()

    def _filter(self) -> None:
        place, wanted = self.table.currentIndex().row(), self.search.text().casefold()
        self._shown = [each for each in self._all if wanted in str(each).casefold()]
        self.table.show_rows([(_STATES[each.state], str(each)) for each in self._shown])
        self.table.selectRow(min(max(place, 0), len(self._shown) - 1))
        self._describe()

    def _describe(self) -> None:
        chosen = self._chosen
        state = chosen and chosen.state
        self._use_button.setText("Ban them…" if state == "proposed" else "Restore")
        self._use_button.setEnabled(state in ("proposed", "deleted"))
        self._delete_button.setText("Decline" if state == "proposed" else "Delete")
        self._delete_button.setEnabled(state in ("proposed", "in use"))
        if chosen and state == "proposed":
            self.hint.setText(
                f"Curators keep rejecting {chosen.rule.short}. Nothing is banned unless you say "
                "so, and you will first see what a ban would remove."
            )
        else:
            self.hint.setText(_HINT if self._all else _NO_RULES)

    def _use(self) -> None:
        if not (chosen := self._chosen) or chosen.state == "in use":
            return
        kind = chosen.rule.short

        def accept() -> None:
            self._change(chosen, is_wanted=True)

        def ask(effect: str) -> None:
            dialogs.confirm(self, f"Stop suggesting {kind}?", effect, "Ban them", accept)

        if chosen.rule.sort == "ban":
            self._session.jobs.run(
                "Counting suggestions",
                lambda store, progress: choices.effect_of_ban(store, kind, progress),
                ask,
            )
        else:
            accept()

    def _delete(self) -> None:
        if (chosen := self._chosen) and chosen.state != "deleted":
            self._change(chosen, is_wanted=False)

    def _change(self, listed: ListedRule, *, is_wanted: bool) -> None:
        session, change = self._session, {"use" if is_wanted else "delete": [listed.rule]}

        def show(_: object) -> None:
            changed = ListedRule(listed.rule, "in use" if is_wanted else "deleted")
            self._show([changed if each == listed else each for each in self._all])
            # Declining a ban leaves the model as it is.
            self._is_behind |= is_wanted or listed.state == "in use"
            self._catch_up()

        session.write(lambda curation: choices.choose(curation.store, **change), show)

    def _catch_up(self) -> None:
        if self._is_behind and not self._session.jobs.is_running(model_commands.RETRAINING):
            self._is_behind = False
            model_commands.retrain(self._session, self, even_if_worse=True)

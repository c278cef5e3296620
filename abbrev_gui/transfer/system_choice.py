"""In the import preview: taking the files' pairs as a system's suggestions."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame

from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs
from abbrev_gui.widgets.basics import column, label, row


class SystemChoice(QFrame):
    def __init__(self, store: Store, name: str, *, is_chosen: bool) -> None:
        super().__init__()
        self._store, self._known = store, systems.names(store)
        self.is_chosen = QCheckBox("The pairs are no decisions, but the suggestions of a system")
        self.is_chosen.setChecked(is_chosen)
        self.name = QComboBox(editable=True, minimumContentsLength=14)
        self.name.setAccessibleName("The system's name")
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.addItems([*self._known])
        self.name.setCurrentText(name[: outputs.LONGEST_NAME])
        self._called, self._effect = label("called"), label(role="muted", wrap=True)
        self._effect.setIndent(22)
        self.setProperty("role", "prompt")
        choice = row(self.is_chosen, self._called, self.name, None)
        self.setLayout(column(choice, self._effect, spacing=2, margins=(14, 10)))
        self.is_chosen.toggled.connect(self._explain)
        self.name.currentTextChanged.connect(self._explain)
        self._explain()

    def checked_name(self) -> str:
        return outputs.checked_name(self._store, self.name.currentText())

    def _explain(self) -> None:
        name, is_chosen = self.name.currentText().strip(), self.is_chosen.isChecked()
        for part in (self._called, self.name, self._effect):
            part.setVisible(is_chosen)
        effect = "They wait for your verdict beside our model’s, and train nothing."
        if name.casefold() in map(str.casefold, self._known):
            effect += f" They replace all that {name} has suggested here."
        self._effect.setText(effect)

"""The parts that the team's dialogs and views share."""

import os
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.store import Store
from abbrev_gui.widgets.basics import button, label, row
from abbrev_gui.widgets.dialogs import choose_folder
from abbrev_gui.widgets.table import Table


def team_folder(store: Store) -> Path:
    return store.path.with_name(f"{store.path.stem}-team")


def fit_height(table: Table, most_rows: int) -> None:
    rows = min(len(table.rows), most_rows) * table.verticalHeader().defaultSectionSize()
    table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows)


def number(value: int, highest: int = 999_999_999) -> QSpinBox:
    field = QSpinBox(maximum=highest)
    field.setValue(value)
    return field


def percentage(share: float) -> QSpinBox:
    field = number(round(100 * share), 100)
    field.setSuffix("%")
    return field


class FolderField(QWidget):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._near = folder.parent
        self.line = QLineEdit(str(folder))
        self.line.setAccessibleName("Folder")
        self.setFocusProxy(self.line)
        choose = button("Choose…", lambda: choose_folder(self, "Folder", self._take))
        self.setLayout(row(self.line, choose, grow=self.line))

    def _take(self, folder: Path) -> None:
        self.line.setText(str(folder))

    def path(self) -> Path:
        """A bare name is a folder beside the one that was offered."""
        if not (typed := self.line.text().strip()):
            raise AbbrevError("Name a folder")
        return self._near / Path(os.path.expanduser(typed))  # noqa: PTH111


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
    for name, field in fields.items():
        field.setAccessibleName(name)
        layout.addRow(label(name), field)
    return layout

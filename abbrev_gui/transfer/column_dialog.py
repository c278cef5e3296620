"""Asking which column of a table holds the text."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableView, QWidget

from abbrev_core.formats.streams.report import UnclearColumn
from abbrev_gui.widgets.basics import label, row
from abbrev_gui.widgets.dialogs import Dialog
from abbrev_gui.widgets.table import Table


def ask_column(
    parent: QWidget, name: str, unclear: UnclearColumn, then: Callable[[int], object]
) -> None:
    """`then` is given the position of the column."""
    width = len(unclear.columns)
    dialog, choice = Dialog(parent, "Which column holds the text?", 820), QComboBox()
    choice.setAccessibleName("Text column")
    choice.addItems(unclear.columns)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    preview = Table("The first rows", unclear.columns)
    preview.show_rows(
        [[cell[:400] for cell in (*cells, *[""] * width)[:width]] for cells in unclear.rows]
    )
    preview.setSelectionBehavior(QTableView.SelectionBehavior.SelectColumns)
    preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    preview.setMinimumHeight(240)
    header = preview.horizontalHeader()
    header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
    header.setStretchLastSection(True)
    preview.setColumnWidth(width - 1, min(preview.sizeHintForColumn(width - 1) + 24, 320))
    preview.clicked.connect(lambda index: choice.setCurrentIndex(index.column()))
    header.sectionClicked.connect(choice.setCurrentIndex)
    choice.currentIndexChanged.connect(preview.selectColumn)
    dialog.present(
        label(f"These are the first rows of {name}. Click the column of the text.", wrap=True),
        preview,
        row(label("Text column"), choice, None),
        action="Use this column",
        then=lambda: then(choice.currentIndex()),
        grow=preview,
    )
    choice.setCurrentIndex(unclear.guess)
    preview.selectColumn(unclear.guess)
    choice.setFocus()

"""What a file may leave open: where its text is, and whether its annotations are complete."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QRadioButton, QTableView, QWidget

from abbrev_core.formats.streams.report import UnclearColumn
from abbrev_gui.widgets.basics import Part, column, label, row
from abbrev_gui.widgets.dialogs import Dialog
from abbrev_gui.widgets.table import Table


def explained(choice: QRadioButton, explanation: str) -> Part:
    choice.setAccessibleDescription(explanation)
    note = label(explanation, "muted", wrap=True)
    note.setIndent(22)
    return column(choice, note, spacing=1)


def ask_column(
    parent: QWidget, name: str, unclear: UnclearColumn, then: Callable[[int | None], object]
) -> None:
    """`then` is given the position of the column, or None if the file is to be left out."""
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
    dialog.rejected.connect(lambda: then(None))
    dialog.present(
        label(f"These are the first rows of {name}. Click the column of the abstracts.", wrap=True),
        preview,
        row(label("Text column"), choice, None),
        action="Import",
        then=lambda: then(choice.currentIndex()),
        grow=preview,
    )
    choice.setCurrentIndex(unclear.guess)
    preview.selectColumn(unclear.guess)
    choice.setFocus()


def ask_whether_complete(parent: QWidget, names: list[str], then: Callable[[bool], object]) -> None:
    dialog = Dialog(parent, "Are these annotations complete?", 560)
    partial, complete = QRadioButton("Some may be missing"), QRadioButton("Every pair is marked")
    partial.setChecked(True)
    files = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1:,} more"
    dialog.present(
        label(
            f"The abbreviations that are annotated in {files} come in as your decisions.", wrap=True
        ),
        explained(partial, "The abstracts stay open, and the model suggests what they lack."),
        explained(
            complete,
            "The abstracts are marked complete, even those with no pair, and count as gold in "
            "training, scores and exports.",
        ),
        action="Import",
        then=lambda: then(complete.isChecked()),
    )
    partial.setFocus()

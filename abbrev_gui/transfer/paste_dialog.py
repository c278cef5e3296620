"""Importing text from the clipboard."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_gui.transfer.import_item import ImportItem
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog


def ask_for_text(parent: QWidget, then: Callable[[ImportItem], object]) -> None:
    def take() -> None:
        # toPlainText() would change no-break spaces.
        text = field.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        if not text.strip():
            raise AbbrevError("Paste or type some text first.")
        then(ImportItem.of_text(text, paragraphs=paragraphs.isChecked()))

    dialog, field = Dialog(parent, "Paste text", 680), QPlainTextEdit(tabChangesFocus=True)
    field.setAccessibleName("Text to import")
    field.setMinimumHeight(260)
    paragraphs = QCheckBox("In plain text, an empty line starts a new document")
    QShortcut(QKeySequence("Ctrl+Return"), dialog, dialog.main_button.click)
    advice = (
        "An abstract with its title on the first line, records from PubMed or a reference "
        "manager, or rows of a spreadsheet with their header. Ctrl+Enter imports."
    )
    dialog.present(
        label(advice, "muted", wrap=True), field, paragraphs, action="Import", then=take, grow=field
    )
    field.setFocus()

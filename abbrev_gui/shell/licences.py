"""The program's licence and credits, and the notices of what is shipped with it."""

from importlib.metadata import distribution

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QWidget

from abbrev_core.paths import resource_path
from abbrev_gui.widgets.basics import row
from abbrev_gui.widgets.dialogs import Dialog, read_only_text


def notices() -> dict[str, str]:
    """Only a bundle has the folder `licences`, since only it holds others' programs."""
    of_data = sorted(resource_path("").rglob("*NOTICE*"))
    of_programs = sorted(resource_path("licences").glob("*.txt"), key=lambda f: f.name.lower())
    own = distribution("abbrev-curator").read_text("licenses/LICENSE") or ""
    others = {file.stem: file.read_text("utf-8") for file in of_data + of_programs}
    return {"Abbrev Curator": own} | others


def show(window: QWidget) -> None:
    texts = notices()
    names, page = QListWidget(), read_only_text("", "The licence")
    names.setAccessibleName("Parts of the program")
    names.addItems(list(texts))
    names.setFixedWidth(names.sizeHintForColumn(0) + 40)
    names.currentTextChanged.connect(lambda name: page.setPlainText(texts[name]))
    names.setCurrentRow(0)
    page.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    page.setMinimumHeight(480)
    both = QWidget()
    both.setLayout(row(names, page, spacing=12, grow=page))
    Dialog(window, "Licences", 1100).present(both, grow=both)
    names.setFocus()

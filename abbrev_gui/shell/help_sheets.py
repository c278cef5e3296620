"""The sheet of keys, the project's guidelines, and what the program is."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QPlainTextEdit, QScrollArea, QWidget

from abbrev_core.project import guidelines as stored_guidelines
from abbrev_gui import theme
from abbrev_gui.command_table import COMMANDS
from abbrev_gui.commands import Command
from abbrev_gui.editor.keys import READING_KEYS
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import button, label, row
from abbrev_gui.widgets.dialogs import Dialog, tell

_FEW = 12
_MAIN_KEYS = (
    *("accept", "reject", "edge_left", "edge_right", "next_edge", "new_pair", "next_miss"),
    *("accept_screen", "open", "go_on", "complete", "flag", "next_item", "undo"),
)
_READINGS = f"{READING_KEYS[0]}–{READING_KEYS[-1]}", "Take that reading or meaning"
# The other groups make a last column.
_COLUMNS = (
    ("Deciding", "Correcting", "Flags and notes"),
    ("Adding", "The document", "Text", "Panels"),
    ("Moving", "Finding", "Pages"),
)


def _key_groups(commands: Iterable[Command]) -> dict[str, list[tuple[str, str]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for command in commands:
        if command.keys and command.place:
            line = command.key_hint, command.label.rstrip("…")
            groups.setdefault(command.place.rpartition("/")[2], []).append(line)
    return groups


def _key_column(groups: dict[str, list[tuple[str, str]]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    grid.setHorizontalSpacing(12)
    for title, lines in groups.items():
        heading = label(title, "heading")
        heading.setContentsMargins(0, 8, 0, 0)
        grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
        for key, meaning in lines:
            cap, line = label(key, "muted"), grid.rowCount()
            cap.setFont(theme.font(0.9, bold=True, zoomed=False))
            grid.addWidget(cap, line, 0)
            grid.addWidget(label(meaning), line, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    grid.setColumnStretch(1, 1)
    return grid


def keys(parent: QWidget, of_this_page: Sequence[Command] = ()) -> None:
    """First the few keys that do the page's work. The rest are a click away."""
    rows = of_this_page or COMMANDS
    named = {command.name: command for command in rows}
    edits_pairs = "edge_left" in named
    groups = _key_groups([named[n] for n in _MAIN_KEYS if n in named] if edits_pairs else rows)
    lines = [line for own in groups.values() for line in own][:_FEW]
    if edits_pairs:
        lines = [*lines[:2], _READINGS, *lines[2:]]
    dialog, sheet = Dialog(parent, "Keys", 440), QWidget()
    sheet.setLayout(_key_column({"The keys that do the work on this page": lines}))

    def show_all() -> None:
        dialog.accept()
        _all_keys(parent, of_this_page)

    dialog.present(sheet, others=(button("All keys", show_all),))


def _all_keys(parent: QWidget, of_this_page: Sequence[Command]) -> None:
    groups = _key_groups(COMMANDS)
    groups["Deciding"].insert(2, _READINGS)
    columns = [{title: groups.pop(title) for title in titles} for titles in _COLUMNS]
    columns.append(groups)
    columns[0] = _key_groups(of_this_page) | columns[0]
    sheet = QWidget()
    sheet.setLayout(row(*map(_key_column, columns), spacing=20))
    scroller = QScrollArea(widgetResizable=True)
    scroller.setWidget(sheet)
    dialog = Dialog(parent, "All keys", min(sheet.sizeHint().width() + 70, parent.width()))
    dialog.resize(dialog.minimumWidth(), min(sheet.sizeHint().height() + 150, parent.height()))
    note = label("While you type in a field, letters and arrows belong to the field.", "small")
    dialog.present(scroller, grow=scroller, others=(note,))


def _named(version: stored_guidelines.Wording, is_present: bool) -> str:
    when = f" on {datetime.fromtimestamp(version.at):%Y-%m-%d %H:%M}" if version.at else ""
    origin = f"by {version.author}{when}" if version.author else "as the project began"
    return f"In use: {origin}" if is_present else f"Another version: {origin} (Save takes it)"


def guidelines(session: Session, parent: QWidget) -> None:
    versions = stored_guidelines.versions(session.store)
    editor = QPlainTextEdit(versions[0].text, tabChangesFocus=True)
    shown = QComboBox()
    shown.setAccessibleName("Version")
    shown.addItems([_named(version, n == 0) for n, version in enumerate(versions)])
    shown.currentIndexChanged.connect(lambda n: editor.setPlainText(versions[n].text))
    editor.setAccessibleName("Guidelines")
    dialog = Dialog(parent, "Guidelines of this project", 720)
    dialog.resize(720, min(640, parent.height()))

    def save() -> None:
        text = versions[shown.currentIndex()].text
        if editor.document().isModified():
            # Not toPlainText(), which changes no-break spaces.
            text = editor.document().toRawText().replace("\u2029", "\n")
        if text != versions[0].text:
            session.write(
                lambda curation: stored_guidelines.write(curation.store, text, curation.curator),
                lambda _: session.reload(),
            )

    note = label("Click in the text to edit it. Assigned files carry a copy.", "small")
    editor.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    parts = (shown, editor) if len(versions) > 1 else (editor,)
    dialog.present(*parts, action="Save", then=save, grow=editor, others=(note,))
    dialog.main_button.setFocus()


def about(parent: QWidget) -> None:
    tell(
        parent,
        f"Abbrev Curator {version('abbrev-curator')}",
        "Finds abbreviations in biomedical text with an alignment HMM (Movshovitz-Attias and "
        "Cohen 2012), and expands those that a text never defines (Bracewell, Ren and Kuroiwa "
        "2006).\n\nMIT licence. Built with Qt, under the LGPL. Help > Licences has the terms, "
        "and credits the data behind the models.",
    )

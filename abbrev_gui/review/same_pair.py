"""Deciding a pair once for all the abstracts in which it is suggested."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from abbrev_core.project.decisions import bulk
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.decisions.edits import Notice
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Pair, PairStatus
from abbrev_core.wording import counted
from abbrev_gui import theme
from abbrev_gui.review.desk import Desk
from abbrev_gui.widgets.basics import as_tooltip, button, label, one_line
from abbrev_gui.widgets.dialogs import Dialog
from abbrev_gui.widgets.table import ROOT, Index

_ROLE = Qt.ItemDataRole
_ID, _BEFORE, _PAIR, _AFTER = range(4)
_CHARACTERS_BEFORE = 32


class Occurrences(QAbstractTableModel):
    """One row for each abstract, read when it is first shown."""

    def __init__(self, store: Store, pair: Pair, keys: list[int], parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._pair, self._keys = store, pair, keys
        self._read: dict[int, tuple[str, ...]] = {}
        self._unticked: set[int] = set()

    @property
    def ticked(self) -> list[int]:
        return [key for key in self._keys if key not in self._unticked]

    def toggle(self, row: int) -> None:
        self._unticked ^= {self._keys[row]}
        self.dataChanged.emit(self.index(row, _ID), self.index(row, _ID))

    def toggle_all(self) -> None:
        self._unticked = set() if self._unticked else set(self._keys)
        self.dataChanged.emit(self.index(0, _ID), self.index(len(self._keys) - 1, _ID))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 4

    def _cells(self, key: int) -> tuple[str, ...]:
        if key not in self._read:
            found = next(bulk.same_pair(self._store, self._pair, [key]), None)
            cells = (found.document_id, *found.context) if found else ("", "", "decided since", "")
            self._read[key] = tuple(map(one_line, cells))
        return self._read[key]

    def data(self, index: Index, role: int = 0) -> Any:
        key, column = self._keys[index.row()], index.column()
        if role == _ROLE.DisplayRole:
            text = self._cells(key)[column]
            cut = column == _BEFORE and len(text) > _CHARACTERS_BEFORE
            return f"…{text[-_CHARACTERS_BEFORE:]}" if cut else text
        if role == _ROLE.ToolTipRole:
            return as_tooltip(" ".join(self._cells(key)[_BEFORE:]))
        if role == _ROLE.CheckStateRole and column == _ID:
            return Qt.CheckState.Unchecked if key in self._unticked else Qt.CheckState.Checked
        if role == _ROLE.FontRole and column == _PAIR:
            return theme.font(bold=True)
        if role == _ROLE.TextAlignmentRole and column == _BEFORE:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None


class _TickList(QTableView):
    def __init__(self, rows: Occurrences) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._rows = rows
        self.setAccessibleName("The pair in other abstracts")
        self.setModel(rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.hide()
        header.setResizeContentsPrecision(20)
        header.setMaximumSectionSize(420)
        header.setSectionResizeMode(_AFTER, QHeaderView.ResizeMode.Stretch)
        self.resizeColumnsToContents()
        # The style's tick box is wider than the one that was measured.
        self.setColumnWidth(_ID, self.columnWidth(_ID) + 20)
        self.selectRow(0)
        self.clicked.connect(lambda index: rows.toggle(index.row()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._rows.toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)


def decide_everywhere(desk: Desk, parent: QWidget, status: PairStatus) -> None:
    pair, sheet, session = desk.focus, desk.sheet, desk.session
    if not isinstance(pair, Pair) or desk.draft:
        desk.say("Choose a pair first")
        return
    if not (keys := bulk.documents_with(session.store, pair, sheet.key)):
        desk.say(f"This pair of {pair.short_form} is open in no other abstract")
        return
    verb = "Reject" if status == "rejected" else "Accept"
    dialog = Dialog(parent, f"{verb} in other abstracts too", min(1080, parent.width() - 80))
    rows = Occurrences(session.store, pair, keys, dialog)
    # A corrected or added pair stays that.
    settled = sheet.is_own(pair) and (pair.status == "rejected") == (status == "rejected")
    own = None if settled else (sheet.key, pair)

    def action() -> str:
        return f"{verb} here and in {counted(len(rows.ticked), 'other')}"

    def apply() -> None:
        ticked = rows.ticked

        def decide(curation: Curation) -> Notice:
            chosen = [(o.key, o.pair) for o in bulk.same_pair(curation.store, pair, ticked)]
            return bulk.decide(curation, chosen, status, own)

        session.edit_many(len(ticked), decide, lambda: desk.advance(pair.short_span))

    rows.dataChanged.connect(lambda *_: dialog.main_button.setText(action()))
    table = _TickList(rows)
    dialog.resize(dialog.minimumWidth(), min(260 + 30 * len(keys), parent.height()))
    dialog.present(
        label(f"{pair.short_form}: {one_line(pair.long_form)}", wrap=True),
        table,
        label("Space or a click unticks one. No abstract is marked complete.", "small"),
        action=action(),
        then=apply,
        grow=table,
        others=(button("Tick all or none", rows.toggle_all),),
    )
    table.setFocus()

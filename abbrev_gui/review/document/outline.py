"""A paper's headings, with the number of open suggestions under each."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QHeaderView, QTableView

from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.records import Document
from abbrev_gui import theme
from abbrev_gui.widgets.basics import as_tooltip, one_line
from abbrev_gui.widgets.table import ROOT, Index

_ROLE = Qt.ItemDataRole
_HEADING, _PAGE, _OPEN = range(3)
_COLUMNS = "Outline", "p.", "Open"


@dataclass
class Section:
    title: str
    level: int
    page: int | None
    start: int
    # Its subsections are part of it.
    end: int


def sections_of(document: Document) -> list[Section]:
    """Nothing if the document has no headings; else what stands before the first is one too."""
    text, blocks = document.text, document.blocks
    headings = [block for block in blocks if block.kind == "heading"]
    sections = []
    if headings and headings[0].span[0] > 0:
        sections.append(Section("Beginning", 1, blocks[0].page, 0, headings[0].span[0]))
    unfinished: list[Section] = []
    for block in headings:
        (start, end), level = block.span, block.level or 1
        while unfinished and unfinished[-1].level >= level:
            unfinished.pop().end = start
        unfinished.append(Section(one_line(text[start:end]), level, block.page, start, len(text)))
        sections.append(unfinished[-1])
    return sections


class _Sections(QAbstractTableModel):
    sections: Sequence[Section] = ()
    # Where each open suggestion stands, in text order.
    open_at: Sequence[int] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sections)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return _COLUMNS[section] if role == _ROLE.DisplayRole and section < len(_COLUMNS) else None

    def data(self, index: Index, role: int = 0) -> Any:
        section, column = self.sections[index.row()], index.column()
        if role == _ROLE.DisplayRole:
            count = bisect_left(self.open_at, section.end) - bisect_left(
                self.open_at, section.start
            )
            title = "   " * min(section.level - 1, 3) + section.title
            return str((title, section.page or "", count or "")[column])
        if role == _ROLE.ToolTipRole:
            return as_tooltip(section.title)
        if role == _ROLE.ForegroundRole and column != _HEADING:
            return QColor(theme.colours().accent if column == _OPEN else theme.colours().muted)
        if role == _ROLE.TextAlignmentRole and column != _HEADING:
            return Qt.AlignmentFlag.AlignCenter
        return None


class Outline(QTableView):
    # The offset of the heading that was clicked.
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName("Outline")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self._text, self._model = "", _Sections(self)
        self.setModel(self._model)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSectionResizeMode(_HEADING, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(lambda index: self.chosen.emit(self.sections[index.row()].start))
        self._fit()
        self.hide()

    @property
    def sections(self) -> Sequence[Section]:
        return self._model.sections

    def show_document(self, document: CuratorDocument) -> None:
        open_at = [pair.short_span[0] for pair in document.questions]
        if document.text != self._text:
            self._model.beginResetModel()
            self._text, self._model.sections = document.text, sections_of(document.document)
            self._model.endResetModel()
            self.setColumnHidden(_PAGE, not any(section.page for section in self.sections))
            self.setVisible(bool(self.sections))
        if open_at != self._model.open_at:
            self._model.open_at = open_at
            self.viewport().update()

    def row_at(self, offset: int) -> int:
        return bisect_right(self.sections, offset, key=lambda section: section.start) - 1

    def mark(self, offset: int) -> None:
        if (row := self.row_at(offset)) >= 0:
            self.selectRow(row)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():
            self._fit()

    def _fit(self) -> None:
        metrics = QFontMetrics(theme.font())
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 8)
        for column in (_PAGE, _OPEN):
            self.setColumnWidth(
                column, metrics.horizontalAdvance("Open" if column == _OPEN else "99") + 18
            )

"""The manual, in a window of its own. It needs no network."""

import re
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from abbrev_core.paths import manual_folder
from abbrev_gui import theme
from abbrev_gui.widgets.basics import column, row

_PICTURE_WIDTH = 760
_FIRST = "index.md"


def _contents() -> dict[str, str]:
    """The title of each page by its file, in the order of the index."""
    return {
        file: title
        for title, file in re.findall(
            r"\[([^]]+)]\(([\w-]+\.md)\)", (manual_folder() / _FIRST).read_text("utf-8")
        )
    }


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(str(manual_folder() / "images" / QUrl(name).fileName()))
        ratio = self.devicePixelRatioF()
        width = min(picture.width(), round(_PICTURE_WIDTH * ratio))
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = list(contents := _contents())
        self.pages, self.page = QListWidget(), _Page(openLinks=False)
        self.pages.setAccessibleName("Pages of the manual")
        self.pages.addItems(list(contents.values()))
        self.pages.setFixedWidth(230)
        self.page.setAccessibleName("The manual")
        self.page.setFont(theme.font(1.1))
        search = QLineEdit(placeholderText="Find on this page")
        search.setAccessibleName("Find on this page")
        search.returnPressed.connect(lambda: self._find(search.text()))
        side = column(search, self.pages)
        self.setLayout(row(side, self.page, margins=(12, 12), spacing=12, grow=self.page))
        self.pages.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(self._follow)
        self.pages.setCurrentRow(0)
        self.resize(_PICTURE_WIDTH + 340, min(820, parent.height()))

    def _show_page(self, number: int) -> None:
        self.page.setMarkdown((manual_folder() / self._files[number]).read_text("utf-8"))
        document = self.page.document()
        document.setDocumentMargin(18)
        # Qt sets Markdown without air.
        block = document.begin()
        while block.isValid():
            cursor, look = QTextCursor(block), block.blockFormat()
            if not (cursor.currentTable() or look.nonBreakableLines()):
                look.setTopMargin(20 if look.headingLevel() > 1 else 4)
                look.setBottomMargin(4 if block.textList() else 10)
                cursor.setBlockFormat(look)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(5)
                grid.setBorderCollapse(False)
                grid.setCellSpacing(0)
                grid.setBorder(0.5)
                grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(QColor(theme.colours().border))
                table.setFormat(grid)

    def _follow(self, link: QUrl) -> None:
        if link.scheme():
            QDesktopServices.openUrl(link)
            return
        if link.fileName() in self._files:
            self.pages.setCurrentRow(self._files.index(link.fileName()))
        block = self.page.document().begin()
        while block.isValid():
            anchor = re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == link.fragment():
                top = self.page.document().documentLayout().blockBoundingRect(block).top()
                self.page.verticalScrollBar().setValue(round(top))
            block = block.next()

    def _find(self, words: str) -> None:
        if not self.page.find(words):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(words)


def show(window: QWidget) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.show()
    manual.raise_()
    manual.activateWindow()

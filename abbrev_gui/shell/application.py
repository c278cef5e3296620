"""The application object, to which macOS sends the files that are opened from the Finder."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_opened = Signal(Path)

    def __init__(self) -> None:
        # macOS sends the command's own arguments too, which Qt passes over if it knows them.
        super().__init__(sys.argv if sys.platform == "darwin" else sys.argv[:1])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)

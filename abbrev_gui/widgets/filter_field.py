"""The field above a table that narrows it."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

_TYPING_MS = 150
_LEAVING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down, Qt.Key.Key_Escape


class FilterField(QLineEdit):
    # After a pause in the typing, or on leaving.
    changed = Signal()
    # Enter, Down and Esc leave the field; Esc also clears it.
    left = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName("Filter")
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self.changed)
        self.textEdited.connect(lambda _: self._pause.start())

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.key() in _LEAVING):
            return super().event(event)
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape and self.text():
                self.clear()
                self._pause.start()
            if self._pause.isActive():
                self._pause.stop()
                self.changed.emit()
            self.left.emit()
        return True

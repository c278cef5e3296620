"""Keys that work by their place on the keyboard, where its layout has no such letter or digit."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

# The rows of an English keyboard, by the scan code of their first key.
_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_BY_SCAN_CODE = {first + n: key for first, row in _ROWS.items() for n, key in enumerate(row)}
# X11 and Wayland count from here.
_LINUX_OFFSET = 8
_BY_MAC_CODE = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))
_LAST_LATIN_LETTER = 0x24F


def _english(event: QKeyEvent) -> str:
    if sys.platform == "darwin":
        return _BY_MAC_CODE.get(event.nativeVirtualKey(), "") if event.spontaneous() else ""
    offset = 0 if sys.platform == "win32" else _LINUX_OFFSET
    return _BY_SCAN_CODE.get(event.nativeScanCode() - offset, "")


def stands_for(event: QKeyEvent) -> int | None:
    """The key that is meant, if it is another: A for the Russian Ф, 1 for the French &."""
    english, key = _english(event), event.key()
    if english.isdigit():
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        return ord(english) if key != ord(english) and not is_shifted else None
    is_foreign = _LAST_LATIN_LETTER < key < Qt.Key.Key_Escape
    return ord(english) if english.isalpha() and is_foreign else None


class LayoutKeys(QObject):
    """Sends such a key again as the one that is meant, unless it is being typed into a field."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if new:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not (isinstance(watched, QWidget) and (key := stands_for(event))):
            return False
        takes_text = watched.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if takes_text and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        meant = QKeyEvent(event.type(), key, event.modifiers(), "", event.isAutoRepeat())
        meant.setTimestamp(event.timestamp())
        QApplication.sendEvent(watched, meant)
        return True

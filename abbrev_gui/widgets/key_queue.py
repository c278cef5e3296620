"""Keeping back the keys that come before the window is ready for them."""

import time
from collections import deque

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

# Whoever presses a key later than this is not typing ahead, but wondering why nothing happens.
_TYPING_AHEAD_SECONDS = 2


class KeyQueue(QObject):
    """Between `hold` and `release` no key has any effect. They then take effect in order."""

    refused = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._keys: deque[QKeyEvent] = deque()
        self._holds, self._since = 0, 0.0

    def hold(self) -> None:
        self._holds, self._since = self._holds + 1, time.monotonic()
        if app := QApplication.instance():
            app.installEventFilter(self)

    def release(self) -> None:
        self._holds -= 1
        if not self._holds and (app := QApplication.instance()):
            app.removeEventFilter(self)
        # A key may start another hold, which the rest then wait for.
        while self._keys and not self._holds:
            key = self._keys.popleft()
            if target := QApplication.focusWidget() or QApplication.activeWindow():
                QApplication.sendEvent(target, key)

    def close(self) -> None:
        self._keys.clear()
        self._holds = 1
        self.release()

    def forget(self) -> None:
        """Drop the presses. The releases still arrive, so that no key seems to stay down."""
        self._keys = deque(key for key in self._keys if key.type() == QEvent.Type.KeyRelease)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        # Accepting the override is what keeps a shortcut from firing.
        event.accept()
        is_late = time.monotonic() - self._since > _TYPING_AHEAD_SECONDS
        if event.type() == QEvent.Type.KeyPress and is_late:
            self.refused.emit()
        elif event.type() != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
            native = event.nativeScanCode(), event.nativeVirtualKey(), event.nativeModifiers()
            key = QKeyEvent(event.type(), event.key(), event.modifiers(), *native, event.text())
            key.setTimestamp(event.timestamp())
            self._keys.append(key)
        return True

"""Telling a key that is held down from one that is pressed again."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from abbrev_gui.widgets.layout_keys import stands_for

# X11 repeats a key as a release and a press with one time stamp. No finger is this quick.
_SAME_MOMENT_MS = 3


class HeldKeys(QObject):
    """Watches the keys of a widget and its children. Qt's own flag is lost on a busy machine."""

    def __init__(self, scope: QWidget) -> None:
        super().__init__(scope)
        # Whether the key that is being handled is a repeat.
        self.repeating = False
        self._down: int | None = None
        self._released = 0, 0
        scope.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._forget)

    def _forget(self) -> None:
        """The release may go to another widget, so it is not waited for."""
        self._down, self.repeating = None, False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        meant = stands_for(event)
        key, moment = meant or event.key(), event.timestamp()
        # Qt sends this for every press, before it looks for a shortcut. One that stands for
        # another key comes again as that key.
        if event.type() == QEvent.Type.ShortcutOverride and not meant:
            last_key, last_moment = self._released
            at_once = (
                key == last_key and last_moment > 0 and moment - last_moment <= _SAME_MOMENT_MS
            )
            self.repeating = event.isAutoRepeat() or key == self._down or at_once
            self._down = key
        elif event.type() == QEvent.Type.KeyRelease:
            self._released = key, moment
            self._forget()
        return False

"""What the window asks of a page."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from abbrev_gui.commands import Command, Commands
from abbrev_gui.session import Session


class Page(QWidget):
    """Built when it is first opened, and refreshed only while it can be seen."""

    # The page's own commands, for the help sheet.
    own_commands: tuple[Command, ...] = ()

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.session, self.commands = session, commands
        self._stale = True
        session.edited.connect(self.outdate)
        session.reloaded.connect(self.outdate)

    def refresh(self) -> None:
        """Show the project as it is now, in the current theme."""
        raise NotImplementedError

    def drop_unsaved(self) -> bool:
        """Take back what is on screen but not saved, for Ctrl+Z. False if there is nothing."""
        return False

    def outdate(self) -> None:
        self._stale = True
        self._refresh_if_stale()

    def _refresh_if_stale(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_stale()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and not self._stale:
            self._stale = True
            QTimer.singleShot(0, self, self._refresh_if_stale)

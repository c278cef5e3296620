"""A user at the window: keys and mouse in, and a look at what is on screen and on disk."""

from PySide6.QtCore import QEventLoop, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel

from abbrev_core import Document, Project
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_gui.shell.window import MainWindow

LEFT = Qt.MouseButton.LeftButton
# The first use of the model may compile its kernels.
PATIENCE_MS = 180_000


def wait_for_writes():
    QApplication.processEvents()
    for window in QApplication.topLevelWidgets():
        while getattr(window, "workspace", None) and window.workspace.session.is_saving:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def press(*keys):
    """Keys such as "A" or "Ctrl+Z", sent to whatever has the focus. Waits until all is saved."""
    for key in keys:
        hit(key)
        wait_for_writes()


def hit(*keys):
    """The same without waiting."""
    for key in keys:
        combination = QKeySequence(key)[0]
        QApplication.processEvents()
        window = QApplication.activePopupWidget() or QApplication.activeWindow()
        target = window.focusWidget() or window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
    QApplication.processEvents()


class Driver:
    press = staticmethod(press)

    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.path = folder / "work.abbrev"
        self.window = None
        self.start()

    def start(self, curator="first"):
        """Close the window, if there is one, and open a new one."""
        if self.window:
            self.window.close()
            self.window.deleteLater()
        self.window = MainWindow(curator)
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def project(self, *documents):
        """Make a project of texts or Documents, and open it."""
        found = [
            Document(f"d{number}", each) if isinstance(each, str) else each
            for number, each in enumerate(documents, 1)
        ]
        with Store.create(self.path) as store:
            importer.import_documents(store, found, "texts", curator="first")
        return self.open()

    def open(self, path=None):
        self.path = path or self.path
        assert self.window.open_project(self.path)
        self.settle()
        return self

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def session(self):
        return self.workspace.session

    @property
    def review(self):
        return self.workspace.review

    @property
    def state(self):
        return self.review.state

    @property
    def message(self):
        return self.workspace.status.message.text()

    def settle(self):
        """Wait until no job runs."""
        wait_for_writes()
        self.qtbot.waitUntil(lambda: not self.session.jobs.running, timeout=PATIENCE_MS)
        wait_for_writes()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def _is_busy(self):
        return bool(self.workspace and self.session.jobs.running)

    def dialog(self):
        """The dialog on top, once there is one."""
        self.qtbot.waitUntil(
            lambda: bool(self.dialogs()) or not self._is_busy(), timeout=PATIENCE_MS
        )
        self.qtbot.waitUntil(lambda: bool(self.dialogs()))
        QApplication.processEvents()
        return self.dialogs()[-1]

    def words(self, widget=None):
        """The text of all labels that can be seen."""
        labels = (widget or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def click(self, text, within=None):
        """Click the visible button whose label starts with `text`."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        [button, *_] = [b for b in buttons if b.isVisible() and b.text().startswith(text)]
        QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))
        wait_for_writes()

    def menu(self, command):
        """Choose a command, by its name in the table, with the mouse in its menu."""
        action = self.workspace.commands.actions[command]
        [menu] = [each for each in action.associatedObjects() if each.inherits("QMenu")]
        menu.popup(self.window.pos())
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        wait_for_writes()

    def give_path(self, path):
        """Answer the file dialog by typing a path."""
        dialog = self.dialog()
        assert isinstance(dialog, QFileDialog)
        dialog.focusWidget().selectAll()
        QTest.keyClicks(dialog.focusWidget(), str(path))
        if popup := QApplication.activePopupWidget():
            popup.close()
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        QApplication.processEvents()

    def drag(self, start, end, modifiers=Qt.KeyboardModifier.NoModifier):
        """Drag over the text from the left of one character to the right of another."""
        view = self.review.panel.text
        self.drag_between(view.point_of(start, 0.2), view.point_of(end - 1, 0.8), modifiers)

    def drag_between(self, first, last, modifiers=Qt.KeyboardModifier.NoModifier):
        viewport = self.review.panel.text.viewport()
        QTest.mousePress(viewport, LEFT, modifiers, first)
        QTest.mouseMove(viewport, (first + last) / 2)
        QTest.mouseRelease(viewport, LEFT, modifiers, last)
        wait_for_writes()

    def select(self, words):
        start = self.state.text.index(words)
        self.drag(start, start + len(words))

    def stored(self, include="all"):
        """The documents as another program finds them in the file at this moment."""
        wait_for_writes()
        with Project.open(self.path) as project:
            return list(project.documents(include))

    def decisions(self, number=0):
        pairs = self.stored()[number].pairs
        return [(p.short_form, p.long_form, p.status) for p in pairs if p.status != "suggested"]

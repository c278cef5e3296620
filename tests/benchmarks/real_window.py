"""The real window for a benchmark, with a data folder of its own."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from abbrev_gui.app import prepare
from abbrev_gui.shell.window import MainWindow

SHARED = Path(__file__).resolve().parents[3] / "shared/data"


class Bench:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        os.environ["ABBREV_DATA_DIR"] = str(self.folder)
        if not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        self.app = prepare()
        self.window = MainWindow("script")
        self.window.resize(1440, 860)
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)

    @property
    def session(self):
        return self.window.workspace.session

    @property
    def review(self):
        return self.window.workspace.review

    def press(self, key):
        """Returns when the key has had its effect and the window is repainted."""
        combination = QKeySequence(key)[0]
        QTest.keyClick(self.app.focusWidget(), combination.key(), combination.keyboardModifiers())
        while self.session.holds_keys:
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.app.processEvents()

    def idle(self, seconds):
        loop = QEventLoop()
        timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(loop.quit)
        timer.start(max(round(seconds * 1000), 0))
        loop.exec()

    def settle(self):
        while self.session.jobs.running or self.session.is_saving:
            self.idle(0.05)

    def timed(self, work):
        """The milliseconds until `work` is done and the window repainted."""
        start = time.perf_counter()
        work()
        self.app.processEvents()
        return 1000 * (time.perf_counter() - start)

"""Starting Qt and the main window."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from abbrev_core.parallel import tune_process
from abbrev_core.paths import resource_path
from abbrev_gui import theme
from abbrev_gui.shell import crashes
from abbrev_gui.shell.window import TITLE, MainWindow

# A job that computes hands the interpreter to the window this often, in seconds.
_SWITCH_INTERVAL = 0.00002


def prepare() -> QApplication:
    tune_process()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    app = QApplication(sys.argv[:1])
    app.setApplicationName(TITLE)
    app.setDesktopFileName("abbrev-curator")
    app.setWindowIcon(QIcon(str(resource_path("window/icon.svg"))))
    theme.install(app)
    return app


def run(paths: list[Path], curator: str | None) -> int:
    app = prepare()
    window = MainWindow(curator)
    crashes.install(window)
    window.show()
    window.activateWindow()
    QTimer.singleShot(0, window, lambda: window.open_paths(paths))
    return app.exec()

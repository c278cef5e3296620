"""The `abbrev-gui` command. Qt is imported only once the system is known to have what it needs."""

import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import click

from abbrev_core.parallel import tune_process
from abbrev_core.paths import resource_path
from abbrev_gui import system_libraries

if TYPE_CHECKING:
    from abbrev_gui.shell.application import Application

# A job that computes hands the interpreter to the window this often, in seconds. A key gives it
# up at many calls into Qt and SQLite, and by default would wait 5 ms each time to get it back.
_SWITCH_INTERVAL = 0.00002


def prepare() -> "Application":
    from PySide6.QtGui import QIcon

    from abbrev_gui import theme
    from abbrev_gui.shell.application import Application
    from abbrev_gui.shell.window import TITLE

    tune_process()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    app = Application()
    app.setApplicationName(TITLE)
    app.setDesktopFileName("abbrev-curator")
    app.setWindowIcon(QIcon(str(resource_path("window/icon.svg"))))
    theme.install(app)
    return app


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("paths", metavar="[PROJECT | FILE...]", nargs=-1, type=Path)
@click.option("--curator", metavar="NAME", help="Whose decisions these are. [default: login name]")
@click.version_option(package_name="abbrev-curator")
def main(paths: tuple[Path, ...], curator: str | None) -> None:
    """Open a project, or start one from files of abstracts or papers."""
    if obstacle := system_libraries.obstacle():
        raise click.ClickException(obstacle)
    from PySide6.QtCore import QTimer

    from abbrev_gui.shell import crashes
    from abbrev_gui.shell.window import MainWindow

    app = prepare()
    window = MainWindow(curator)
    crashes.install(window)
    app.file_opened.connect(lambda path: window.open_paths([path]))
    window.show()
    window.activateWindow()
    QTimer.singleShot(0, window, lambda: window.open_paths(list(paths)))
    status = app.exec()
    if threading.active_count() > 1:
        # A job that closing has left behind, such as the first compile, could crash a tidy exit.
        os._exit(status)
    sys.exit(status)

"""An unexpected error goes to a log file and a dialog, and the window carries on."""

import math
import platform
import sys
import time
import traceback
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from abbrev_core.errors import AbbrevError
from abbrev_core.paths import data_folder
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.project.store import DamagedProject
from abbrev_gui.widgets.basics import button, label
from abbrev_gui.widgets.dialogs import Dialog, read_only_text, tell

if TYPE_CHECKING:
    from abbrev_gui.shell.window import MainWindow

_NAME = "error dialog"
_QUIET_SECONDS = 60


def log_path() -> Path:
    return data_folder() / "errors.log"


def install(window: "MainWindow") -> None:
    last_seen: dict[object, float] = {}

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        place = kind, *(line for _, line in traceback.walk_tb(trace))
        # An error in painting comes again as soon as its dialog is closed.
        repeats = time.monotonic() - last_seen.get(place, -math.inf) < _QUIET_SECONDS
        last_seen[place] = time.monotonic()
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif isinstance(error, DamagedProject | MalformedValue) and window.workspace:
            window.leave_damaged_project(str(error))
        elif not repeats:
            QTimer.singleShot(0, window, lambda: report(window, error))

    sys.excepthook = hook


def _log(details: str) -> str:
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        with log_path().open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(details, file=log)
    except OSError as error:
        return f"They could not be written to {log_path()}: {error.strerror}."
    return f"They are also in {log_path()}."


def report(window: "MainWindow", error: BaseException) -> None:
    details = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S} Abbrev Curator {version('abbrev-curator')}, "
        f"Python {platform.python_version()}, {platform.platform()}\n"
        + "".join(traceback.format_exception(error))
    )
    logged = _log(details)
    if any(dialog.isVisible() for dialog in window.findChildren(Dialog, _NAME)):
        return
    if isinstance(error, AbbrevError):
        tell(window, "That did not work", str(error)).setObjectName(_NAME)
        return
    dialog = Dialog(window, "Something unexpected went wrong", 680)
    dialog.setObjectName(_NAME)
    advice = f"Your saved decisions are safe. Please send these details with a report. {logged}"
    text = read_only_text(details, "Details")
    copy = button("Copy details", lambda: QApplication.clipboard().setText(details))
    others = copy, button("Quit", window.close)
    dialog.present(label(advice, wrap=True), text, action="Carry on", grow=text, others=others)

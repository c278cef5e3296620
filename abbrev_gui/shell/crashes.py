"""An unexpected error goes to a log file and a dialog, and the window carries on."""

import platform
import sys
import traceback
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.paths import data_folder
from abbrev_gui.widgets.basics import button, label
from abbrev_gui.widgets.dialogs import Dialog, read_only_text, tell

_NAME = "error dialog"


def log_path() -> Path:
    return data_folder() / "errors.log"


def install(window: QWidget) -> None:
    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        else:
            report(window, error)

    sys.excepthook = hook


def _log(details: str) -> str:
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        with log_path().open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(details, file=log)
    except OSError as error:
        return f"They could not be written to {log_path()}: {error.strerror}."
    return f"They are also in {log_path()}."


def report(window: QWidget, error: BaseException) -> None:
    details = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S} Abbrev Curator {version('abbrev-curator')}, "
        f"Python {platform.python_version()}, {platform.platform()}\n"
        + "".join(traceback.format_exception(error))
    )
    logged = _log(details)
    # An error in painting repeats; one dialog is enough.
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
    dialog.present(label(advice, wrap=True), text, action="Carry on", grow=text, others=(copy,))

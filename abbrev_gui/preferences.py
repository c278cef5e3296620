"""What this user's copy of the program remembers: recent projects, layout, theme and zoom."""

from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QByteArray, QSettings

from abbrev_core.json_text import as_json, decode
from abbrev_core.paths import data_folder
from abbrev_core.project.storage import backups

_MOST_RECENT = 8


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def get(name: str, default: Any = None) -> Any:
    # As JSON, because an INI file forgets types, and makes a list of one into a string.
    try:
        return decode(str(_settings().value(name)))
    except msgspec.DecodeError:
        return default


def put(name: str, value: Any) -> None:
    _settings().setValue(name, as_json(value))


def layout(name: str) -> QByteArray:
    return QByteArray(bytes.fromhex(get(f"layout/{name}", "")))


def keep_layout(name: str, state: QByteArray) -> None:
    put(f"layout/{name}", state.data().hex())


def recent_projects() -> list[Path]:
    """One whose file is gone stays listed while a backup can bring it back."""
    listed = map(Path, get("recent", []))
    return [path for path in listed if path.is_file() or backups.available(path)]


def add_recent_project(path: Path) -> None:
    others = [str(other) for other in recent_projects() if other != path]
    put("recent", [str(path), *others][:_MOST_RECENT])

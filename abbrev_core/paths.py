"""Where the shipped resources and the user's own data are, and how SQLite names a file."""

import os
from pathlib import Path, PurePath
from urllib.parse import quote

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent


def resource_path(name: str) -> Path:
    # A wheel carries the folder inside the package; a checkout has it beside the package.
    packaged = _PACKAGE / "_resources"
    return (packaged if packaged.is_dir() else _PACKAGE.parent / "resources") / name


def manual_folder() -> Path:
    packaged = _PACKAGE / "_manual"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "docs"


def data_folder() -> Path:
    """For what is no part of a project: backups, preferences and the log."""
    chosen = os.environ.get("ABBREV_DATA_DIR")
    return Path(chosen) if chosen else user_data_path("abbrev-curator", appauthor=False)


def sqlite_address(path: PurePath, options: str) -> str:
    """Unlike `as_uri`, this leaves a server's name in the path, where SQLite wants it."""
    name = path.as_posix()
    return f"file://{quote(os.fsencode(name if name[0] == '/' else f'/{name}'), '/:')}?{options}"

"""The mined files that a project uses as dictionaries. They stay on disk, outside the project."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.glossary.senses import MINED, Sense
from abbrev_core.mining.layer import MinedLayer
from abbrev_core.mining.mined_file import MinedFile
from abbrev_core.project.store import Store

Result = TypeVar("Result")
_SETTING = "mined files"
# The curator must not wait for a run that is adding to the file.
_WAIT_SECONDS = 0.05


def _recorded(store: Store) -> list[str]:
    return [str(path) for path in store.setting(_SETTING, [])]


def _located(store: Store, recorded: str) -> Path:
    """Where it was, or else beside the project, as when both were moved to another computer."""
    beside = store.path.parent / recorded.replace("\\", "/").rpartition("/")[2]
    return beside if beside.is_file() and not Path(recorded).is_file() else Path(recorded)


def paths(store: Store) -> list[Path]:
    return list(dict.fromkeys(_located(store, recorded) for recorded in _recorded(store)))


def opened(store: Store) -> list[MinedFile]:
    return [MinedFile(path, _WAIT_SECONDS) for path in paths(store)]


def add(store: Store, *added: Path) -> None:
    with store.writing():
        new = [str(path) for path in added if path not in paths(store)]
        store.set_setting(_SETTING, _recorded(store) + new)


def remove(store: Store, path: Path) -> None:
    with store.writing():
        store.set_setting(_SETTING, [r for r in _recorded(store) if _located(store, r) != path])


def or_else(look_up: Callable[[], Result], nothing: Result) -> Result:
    """A file that is missing or busy holds nothing up. The Dictionaries view says what is wrong."""
    try:
        return look_up()
    except AbbrevError:
        return nothing


class OptionalLayer(MinedLayer):
    def __init__(self, file: MinedFile, passages: int) -> None:
        super().__init__(file, passages, MINED)

    def times_defined(self, form: str) -> float:
        return or_else(lambda: MinedLayer.times_defined(self, form), 0.0)

    def senses(self, form: str) -> list[Sense]:
        return or_else(lambda: MinedLayer.senses(self, form), [])

"""The project's annotation guidelines."""

from abbrev_core.paths import resource_path
from abbrev_core.project.storage.store import Store


def _default() -> str:
    return resource_path("guidelines.txt").read_text("utf-8")


def read(store: Store) -> str:
    return store.setting("guidelines") or _default()


def are_own(store: Store) -> bool:
    return read(store) != _default()


def write(store: Store, text: str) -> None:
    store.set_setting("guidelines", text)

"""Limiting a project's work on uses to some short forms."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from abbrev_core.expansion.language.spellings import base_form, glossary_key
from abbrev_core.project.glossary import catalogue
from abbrev_core.project.ledger import choices
from abbrev_core.project.store import Store

_SEPARATOR = re.compile(r"[,;\t\r\n]")
_CHOICE = "uses limit"


class Limit(NamedTuple):
    # The list is that of the ambiguous short forms, and follows the project as it grows.
    ambiguous: bool = False
    short_forms: tuple[str, ...] = ()

    @property
    def is_set(self) -> bool:
        return self.ambiguous or bool(self.short_forms)

    def among(self, forms: Iterable[str]) -> list[str]:
        """Those that are part of the work. In a typed list, case and hyphens do not count."""
        if not self.is_set:
            return [*forms]
        key = str if self.ambiguous else glossary_key
        wanted = set(map(key, self.short_forms))
        return [form for form in forms if key(form) in wanted]


def read(store: Store) -> Limit:
    ambiguous, short_forms = choices.read(store, _CHOICE, Limit())
    return Limit(ambiguous, tuple(short_forms))


def write(store: Store, limit: Limit) -> None:
    if limit != read(store):
        choices.write(store, _CHOICE, [limit.ambiguous, limit.short_forms])


def typed(text: str) -> Limit:
    """One short form a line, or separated by commas, semicolons or tabs; failing those, spaces."""
    parts = _SEPARATOR.split(text) if _SEPARATOR.search(text.strip()) else text.split()
    forms = (base_form(" ".join(part.split()).strip("\"'\ufeff")) for part in parts)
    return Limit(False, tuple(dict.fromkeys(filter(None, forms))))


def to_the_ambiguous(store: Store) -> Limit:
    """The short forms in use for which the glossary has more than one meaning."""
    headwords = catalogue.headwords(store, every_layer=True)
    keys = {headword.key for headword in headwords if len(headword.meanings) > 1}
    in_use = store.column("SELECT DISTINCT short_form FROM uses ORDER BY 1")
    return Limit(True, tuple(form for form in in_use if glossary_key(form) in keys))


def renew(store: Store) -> None:
    """A curator's file keeps the main project's list, so that colleagues are asked the same."""
    if read(store).ambiguous and store.is_writable and not store.setting("assignee"):
        write(store, to_the_ambiguous(store))

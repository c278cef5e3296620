"""The acronym database: layers of senses, read as one."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Protocol

from abbrev_core.expansion.glossary.profiles import Profiles
from abbrev_core.expansion.glossary.senses import Sense, combine
from abbrev_core.expansion.language.spellings import base_form, glossary_key
from abbrev_core.records import Candidate

_REMEMBERED_BYTES = 60_000_000


class Layer(Protocol):
    def times_defined(self, form: str) -> float:
        """How many documents define this very short form, or its plural. Large counts are rough."""

    def senses(self, form: str) -> list[Sense]:
        """The senses of a singular short form and of its other spellings, as new objects."""


# Gives, for a glossary key, the name that curators chose for each spelling key.
Names = Callable[[str], Mapping[str, str]]
# Gives, for a document's id, the short forms and meanings that other systems have proposed in it.
Proposals = Callable[[str], Iterable[tuple[str, Candidate]]]


class Glossary:
    def __init__(
        self,
        layers: Iterable[Layer],
        names: Names = lambda key: {},
        proposals: Proposals = lambda id_: (),
    ) -> None:
        self.proposals = proposals
        self._layers = list(layers)
        self._names = names
        self._remembered: OrderedDict[str, Profiles] = OrderedDict()
        self._size = 0

    def times_defined(self, short_form: str) -> float:
        form = base_form(short_form)
        return sum(layer.times_defined(form) for layer in self._layers)

    def look_up(self, short_form: str) -> Profiles:
        """The senses of a short form, and of those that differ from it in case or hyphens."""
        form = base_form(short_form)
        if form in self._remembered:
            self._remembered.move_to_end(form)
            return self._remembered[form]
        found = [senses for layer in self._layers if (senses := layer.senses(form))]
        names = self._names(glossary_key(form)) if found else {}
        alone = len(found) == 1 and not names
        profiles = Profiles(form, found[0] if alone else combine(chain(*found), names))
        self._remembered[form] = profiles
        self._size += profiles.size()
        while self._size > _REMEMBERED_BYTES:
            self._size -= self._remembered.popitem(last=False)[1].size()
        return profiles

    def forget(self, short_forms: Iterable[str]) -> None:
        """Read these short forms anew from the layers when they are next asked for."""
        keys = set(map(glossary_key, short_forms))
        for form in [form for form in self._remembered if glossary_key(form) in keys]:
            self._size -= self._remembered.pop(form).size()

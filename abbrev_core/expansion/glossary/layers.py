"""The glossary: layers of senses, read as one."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import Protocol

from abbrev_core.expansion.glossary.profiles import Profiles
from abbrev_core.expansion.glossary.senses import VARIANT, WRITTEN, Sense, combine
from abbrev_core.expansion.language.spellings import (
    base_form,
    glossary_key,
    same_meaning,
    spelling_key,
)
from abbrev_core.expansion.language.variants import Variant, as_variant
from abbrev_core.records import Candidate

_REMEMBERED_BYTES = 60_000_000
_MOST_SENSES_OF_A_BASE = 4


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
        found = [layer.senses(form) for layer in self._layers]
        attested = [sense for senses in found for sense in senses]
        found += [self._senses_as(form, variant, attested) for variant in as_variant(form)]
        found = [senses for senses in found if senses]
        names = self._names(glossary_key(form)) if found else {}
        alone = len(found) == 1 and not names
        profiles = Profiles(form, found[0] if alone else combine(found, names))
        self._remembered[form] = profiles
        self._size += profiles.size()
        while self._size > _REMEMBERED_BYTES:
            self._size -= self._remembered.popitem(last=False)[1].size()
        return profiles

    def _senses_as(self, form: str, variant: Variant, attested: list[Sense]) -> list[Sense]:
        """Also completes an `attested` name that is only the base's, as authors give for HDL3."""
        if not self.times_defined(variant.base):
            return []
        bases = [s for s in self.look_up(variant.base).senses if s.forms[variant.base]]
        bases = [s for s in bases if not (variant.is_numbered and s.name[-1].isdigit())]
        del bases[_MOST_SENSES_OF_A_BASE:]
        for base, sense in product(bases, attested):
            is_bare = spelling_key(sense.name) == spelling_key(base.name)
            if is_bare and variant.is_numbered and not sense.decided:
                sense.name = variant.meaning(sense.name)
        worded = [
            Sense(
                name := variant.meaning(base.name),
                Counter([name]),
                Counter([form]),
                Counter([VARIANT, WRITTEN] if base.is_model_written else [VARIANT]),
                base.words.times(1 / base.count),
                base_count=base.count,
            )
            for base in bases
        ]
        if variant.may_be_a_name:
            return [s for s in worded if any(same_meaning(s.name, o.name) for o in attested)]
        return worded

    def forget(self, short_forms: Iterable[str]) -> None:
        """Read these short forms and their variants anew when they are next asked for."""
        keys = set(map(glossary_key, short_forms))
        for form in list(self._remembered):
            bases = (variant.base for variant in as_variant(form))
            if not keys.isdisjoint(map(glossary_key, (form, *bases))):
                self._size -= self._remembered.pop(form).size()

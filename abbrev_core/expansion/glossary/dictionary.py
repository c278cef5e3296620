"""The glossary layer that a user's dictionaries make."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple, Self

from abbrev_core.expansion.acronyms.finder import OFTEN
from abbrev_core.expansion.glossary.library import sense_spelling
from abbrev_core.expansion.glossary.senses import DICTIONARY, SHORT_LIST, Sense
from abbrev_core.expansion.language.spellings import (
    base_form,
    glossary_key,
    group_spellings,
    same_meaning,
    spelling_key,
)
from abbrev_core.records import Concept

# A longer dictionary covers a literature at large, and not the user's own subject.
_LONGEST_SHORT_LIST = 2000


class DictionaryEntry(NamedTuple):
    short_form: str
    long_form: str
    # How often the dictionary's makers saw it, where they say.
    seen: int = 1
    # A CURIE, where the dictionary has a column of ids.
    concept_id: str | None = None


class DictionaryLayer:
    """`entries` gives what a dictionary holds under a glossary key; `size` is how many it has."""

    def __init__(
        self, entries: Callable[[str], Iterable[DictionaryEntry] | None], size: float = inf
    ) -> None:
        self._entries = entries
        self._layer = SHORT_LIST if size <= _LONGEST_SHORT_LIST else DICTIONARY

    @classmethod
    def of(cls, entries: Iterable[DictionaryEntry]) -> Self:
        by_key = defaultdict(list)
        for entry in entries:
            by_key[glossary_key(entry.short_form)].append(entry)
        return cls(dict(by_key).get, sum(map(len, by_key.values())))

    def times_defined(self, form: str) -> float:
        return OFTEN * any(base_form(entry.short_form) == form for entry in self._under(form))

    def senses(self, form: str) -> list[Sense]:
        seen: Counter[str] = Counter()
        forms = defaultdict(set)
        for entry in self._under(form):
            spelling = sense_spelling(entry.short_form, entry.long_form)
            seen[spelling] += entry.seen
            forms[spelling].add(base_form(entry.short_form))
        groups = group_spellings(seen)
        return [
            Sense(
                group[0],
                Counter(group),
                Counter({written for spelling in group for written in forms[spelling]}),
                Counter({self._layer: 1}),
                listed=sum(seen[spelling] for spelling in group) / seen.total(),
            )
            for group in groups
        ]

    def concept(self, form: str, long_form: str) -> Concept | None:
        """The one that the dictionaries give this sense, under their own name for it."""
        entries = list(self._under(form))
        if not any(entry.concept_id for entry in entries):
            return None
        spelled = [e for e in entries if spelling_key(e.long_form) == spelling_key(long_form)]
        meant = spelled or [e for e in entries if same_meaning(e.long_form, long_form)]
        names = {entry.concept_id: entry.long_form for entry in meant if entry.concept_id}
        return Concept(*names.popitem()) if len(names) == 1 else None

    def _under(self, form: str) -> Iterable[DictionaryEntry]:
        return self._entries(glossary_key(form)) or ()

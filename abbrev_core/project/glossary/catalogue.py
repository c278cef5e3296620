"""The glossary as a curator reads it: its short forms, and the senses of each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.library import Attestation, group_by_sense, sense_spelling
from abbrev_core.expansion.glossary.senses import DICTIONARY, MINED, SHIPPED, combine
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.language.spellings import (
    base_form,
    glossary_key,
    group_spellings,
    same_meaning,
    spelling_key,
)
from abbrev_core.mining.layer import as_sense
from abbrev_core.mining.mined_file import MinedFile, MinedSense, ShortForm
from abbrev_core.project.glossary import dictionaries, mined_files, names, uses
from abbrev_core.project.glossary.uses import Evidence, Usage
from abbrev_core.project.store import Store
from abbrev_core.records import fold

# Of a mined file, which may hold millions, this many short forms are listed, and senses shown.
MOST_MINED, _MOST_MINED_SENSES = 1000, 200
_MEANINGS_SHOWN = 3


@dataclass
class Headword:
    """A short form, standing for all that differ from it in case, hyphens or number."""

    key: str
    form: str
    # As the project's documents write it.
    written: set[str] = field(default_factory=set)
    documents: int = 0
    decided: int = 0
    # How many documents define it behind the built-in glossary and the mined files.
    elsewhere: int = 0
    # The project's own first, and the commonest first.
    meanings: list[str] = field(default_factory=list)
    # All its spellings, folded and run together, to be searched.
    searched: str = ""

    @property
    def summary(self) -> str:
        shown = "; ".join(self.meanings[:_MEANINGS_SHOWN])
        return shown + "; …" * (len(self.meanings) > _MEANINGS_SHOWN)

    def add(self, meaning: str) -> None:
        self.searched += f"\n{meaning.casefold()}"
        if len(self.meanings) <= _MEANINGS_SHOWN and not any(
            same_meaning(meaning, other) for other in self.meanings
        ):
            self.meanings.append(meaning)


class Meaning(NamedTuple):
    name: str
    spellings: list[str]
    forms: list[str]
    # The project's uses, those that a curator decided first.
    uses: list[Attestation[Evidence]]
    # How many documents behind the built-in glossary define it.
    shipped: int
    is_model_written: bool
    in_dictionary: bool
    # What the mined files have of it.
    mined: list[MinedSense]

    @property
    def documents(self) -> int:
        return len({use.source.document for use in self.uses})

    @property
    def decided(self) -> int:
        return len({use.source.document for use in self.uses if use.decided})

    @property
    def other_spellings(self) -> list[str]:
        return [spelling for spelling in self.spellings if spelling != self.name]


def _shows_suggestions(store: Store) -> bool:
    return not store.setting("blind", False)


def _own_headword(key: str, found: list[Usage], named: Mapping[tuple[str, str], str]) -> Headword:
    forms, counts, decided = Counter[str](), Counter[str](), Counter[str]()
    for usage in found:
        forms[base_form(usage.short_form)] += len(usage.documents)
        if not usage.long_form:
            continue
        spelling = sense_spelling(usage.short_form, usage.long_form)
        name = named and named.get((key, spelling_key(spelling)))
        counts[name or spelling] += len(usage.documents)
        if name or usage.decided:
            decided[name or spelling] += len(usage.documents)
    groups = sorted(
        group_spellings(counts, decided), key=lambda g: -sum(map(counts.__getitem__, g))
    )
    return Headword(
        key,
        forms.most_common(1)[0][0],
        {usage.short_form for usage in found},
        len({document for usage in found for document in usage.documents}),
        len({document for usage in found if usage.decided for document in usage.documents}),
        meanings=[max(group, key=decided.__getitem__) for group in groups],
        searched="\n".join([*counts, *(usage.long_form for usage in found)]).casefold(),
    )


def headwords(store: Store, *, every_layer: bool) -> list[Headword]:
    """The project's short forms, the commonest first; then those built in and of dictionaries."""
    by_key = defaultdict(list)
    for usage in uses.usages(store, suggested=_shows_suggestions(store)):
        by_key[glossary_key(usage.short_form)].append(usage)
    for form, documents in uses.undefined_uses(store).items():
        by_key[glossary_key(form)].append(Usage(form, "", [*documents], decided=False))
    named = names.standing(store)
    found = {key: _own_headword(key, usages, named) for key, usages in by_key.items()}
    if every_layer:
        for form, meaning, count in chain(shipped_layer().contents(), dictionaries.contents(store)):
            key = glossary_key(form)
            headword = found.setdefault(key, Headword(key, base_form(form)))
            headword.add((named and named.get((key, spelling_key(meaning)))) or meaning)
            headword.elsewhere += count
    return sorted(found.values(), key=lambda each: (-each.documents, -each.elsewhere, each.key))


def with_mined(store: Store, listed: list[Headword], query: str) -> list[Headword]:
    """Those that match the query, with the commonest that do so in the project's mined files."""
    key, words = glossary_key(query.strip()), fold(query)
    found = {headword.key: headword for headword in listed}
    for file in mined_files.opened(store):
        with closing(file):
            look_up = partial(file.short_forms, key, words, MOST_MINED)
            for mined in mined_files.or_else(look_up, list[ShortForm]()):
                known = found.get(mined.key) or Headword(mined.key, mined.form)
                elsewhere = known.elsewhere + mined.documents
                known = replace(known, elsewhere=elsewhere, meanings=[*known.meanings])
                known.add(mined.commonest_sense)
                known.searched += f"\n{words}"
                found[mined.key] = known
    ranked = sorted(found.values(), key=lambda each: (-each.documents, -each.elsewhere, each.key))
    return matching(ranked, query)


def matching(listed: list[Headword], query: str) -> list[Headword]:
    """The very short form first, then those that begin so, then any that mention the query."""
    key, words = glossary_key(query.strip()), " ".join(query.casefold().split())
    if not words:
        return listed
    ranks: tuple[list[Headword], ...] = [], [], []
    for headword in listed:
        if key and headword.key.startswith(key):
            ranks[headword.key != key].append(headword)
        elif words in headword.form.casefold() or (len(words) > 3 and words in headword.searched):
            ranks[2].append(headword)
    return [headword for rank in ranks for headword in rank]


def _mined(file: MinedFile, key: str) -> list[MinedSense]:
    with closing(file):
        return mined_files.or_else(lambda: file.senses(key, _MOST_MINED_SENSES), [])


def meanings_of(store: Store, headword: Headword) -> list[Meaning]:
    """From all the layers; the commonest in the project first."""
    with store.snapshot():
        own = uses.uses_of(store, headword.written) if headword.written else []
        listed = dictionaries.entries_under(store, headword.key)
        named = names.chosen(store, headword.key)
        if not _shows_suggestions(store):
            own = [use for use in own if use.decided]
        mined = [
            sense for file in mined_files.opened(store) for sense in _mined(file, headword.key)
        ]
    senses = combine(
        [
            [sense for sense, _ in group_by_sense(own)],
            DictionaryLayer(lambda _: listed).senses(headword.form),
            *([as_sense(sense, MINED)] for sense in mined),
            shipped_layer().senses(headword.form),
        ],
        named,
    )
    by_spelling = defaultdict(list)
    for use in own:
        by_spelling[sense_spelling(use.short_form, use.long_form)].append(use)
    meanings = [
        Meaning(
            sense.name,
            [spelling for spelling, _ in sense.spellings.most_common()],
            [form for form, _ in sense.forms.most_common()],
            sorted(
                (use for spelling in sense.spellings for use in by_spelling.pop(spelling, ())),
                key=lambda use: (not use.decided, use.source),
            ),
            sense.layers[SHIPPED],
            sense.is_model_written,
            bool(sense.layers[DICTIONARY]),
            [each for each in mined if each.name in sense.spellings],
        )
        for sense in senses
    ]
    return sorted(meanings, key=lambda meaning: -meaning.documents)

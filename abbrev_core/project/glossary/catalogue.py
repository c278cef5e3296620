"""The glossary as a curator reads it: its short forms, and the senses of each."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.library import Use, group_uses, sense_spelling
from abbrev_core.expansion.glossary.senses import DICTIONARY, SHIPPED, combine
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.language.spellings import base_form, glossary_key
from abbrev_core.project.glossary import dictionaries, names, uses
from abbrev_core.project.glossary.uses import Place
from abbrev_core.project.storage.store import Store


@dataclass
class Headword:
    """A short form, standing for all that differ from it in case, hyphens or number."""

    key: str
    form: str
    # As the project's abstracts write it.
    written: set[str] = field(default_factory=set)
    abstracts: int = 0
    # Its meanings and their names, folded and run together, to be searched.
    meanings: str = ""


class Meaning(NamedTuple):
    name: str
    spellings: list[str]
    forms: list[str]
    # The project's uses, those that a curator decided first.
    uses: list[Use[Place]]
    # How many abstracts behind the shipped glossary define it.
    shipped: int
    in_dictionary: bool

    @property
    def abstracts(self) -> int:
        return len({use.source.document for use in self.uses})

    @property
    def decided(self) -> int:
        return len({use.source.document for use in self.uses if use.decided})

    @property
    def other_spellings(self) -> list[str]:
        return [spelling for spelling in self.spellings if spelling != self.name]


def _shows_suggestions(store: Store) -> bool:
    return not store.setting("blind", False)


def headwords(store: Store, *, every_layer: bool) -> list[Headword]:
    """The project's short forms, the commonest first; then those of the other layers."""
    found: dict[str, Headword] = {}

    def note(form: str, meanings: str) -> Headword:
        key = glossary_key(form)
        headword = found.setdefault(key, Headword(key, base_form(form)))
        headword.meanings += f"\n{meanings.casefold()}"
        return headword

    for form, count, meanings in uses.abstracts_by_form(store, suggested=_shows_suggestions(store)):
        headword = note(form, meanings)
        headword.written.add(form)
        headword.abstracts += count
    if every_layer:
        for form, meanings in (*shipped_layer().contents(), *dictionaries.contents(store)):
            note(form, meanings)
    for (key, _), name in names.standing(store).items():
        if key in found:
            note(found[key].form, name)
    return [found[key] for key in sorted(found, key=lambda key: (-found[key].abstracts, key))]


def matching(listed: list[Headword], query: str) -> list[Headword]:
    """The very short form first, then those that begin so, then any that mention the query."""
    key, words = glossary_key(query.strip()), " ".join(query.casefold().split())
    if not words:
        return listed
    ranks: tuple[list[Headword], ...] = [], [], []
    for headword in listed:
        if key and headword.key.startswith(key):
            ranks[headword.key != key].append(headword)
        elif words in headword.form.casefold() or (len(words) > 3 and words in headword.meanings):
            ranks[2].append(headword)
    return [headword for rank in ranks for headword in rank]


def meanings_of(store: Store, headword: Headword) -> list[Meaning]:
    """From all three layers; the commonest in the project first."""
    with store.snapshot():
        own = uses.uses_of(store, headword.written) if headword.written else []
        listed = dictionaries.entries_under(store, headword.key)
        named = names.chosen(store, headword.key)
        if not _shows_suggestions(store):
            own = [use for use in own if use.decided]
    senses = combine(
        [
            *(sense for sense, _ in group_uses(own)),
            *DictionaryLayer(lambda _: listed).senses(headword.form),
            *shipped_layer().senses(headword.form),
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
            bool(sense.layers[DICTIONARY]),
        )
        for sense in senses
    ]
    return sorted(meanings, key=lambda meaning: -meaning.abstracts)

"""Suggesting concepts for the pairs and mentions of documents."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.layers import Layer
from abbrev_core.records import Concept, Document, Mention, Pair
from abbrev_core.vocabularies.linker import Linker

Item = TypeVar("Item", Pair, Mention)

_WORD = re.compile(r"\w+")


class DocumentLinker:
    """An id that one of the dictionaries among `layers` gives comes before the linker's.

    A concept that is there already stays, and what a curator has rejected gets none.
    """

    def __init__(self, linker: Linker, layers: Iterable[Layer] = ()) -> None:
        self._linker = linker
        self._dictionaries = [layer for layer in layers if isinstance(layer, DictionaryLayer)]

    def document(self, document: Document) -> Document:
        defined = _definitions(document.pairs)
        mentions = (self._linked(m, m.text, m.expansion, defined) for m in document.mentions)
        return replace(document, pairs=(*self.pairs(document.pairs),), mentions=(*mentions,))

    def pairs(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Those of one text."""
        if not self._linker.vocabularies and not self._dictionaries:
            return list(pairs)
        defined = _definitions(pairs := list(pairs))
        return [self._linked(pair, pair.short_form, pair.long_form, defined) for pair in pairs]

    def _linked(self, item: Item, short: str, long: str | None, defined: Mapping[str, str]) -> Item:
        if not long or item.concept or item.status == "rejected":
            return item
        # "NO synthase" is nitric oxide synthase where the text defines NO.
        spelled_out = _WORD.sub(lambda word: defined.get(word[0], word[0]), long)
        concept = _concept(self, short, spelled_out) or _concept(self, short, long)
        return replace(item, concept=concept) if concept else item

    def concept(self, short_form: str, long_form: str) -> Concept | None:
        for dictionary in self._dictionaries:
            if listed := dictionary.concept(short_form, long_form):
                term = self._linker.lookup(listed.id or "")
                return term.concept() if term else listed
        term = self._linker.link(long_form, short_form)
        return term.concept() if term else None


_concept = lru_cache(maxsize=50_000)(DocumentLinker.concept)


def _definitions(pairs: Iterable[Pair]) -> dict[str, str]:
    return {pair.short_form: pair.long_form for pair in pairs if pair.status != "rejected"}

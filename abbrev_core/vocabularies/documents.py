"""Suggesting concepts for the pairs and mentions of documents."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from abbrev_core.records import Concept, Document, Mention, Pair
from abbrev_core.vocabularies.linker import Linker

_WORD = re.compile(r"\w+")


def with_concepts(document: Document, linker: Linker) -> Document:
    """A concept that is there already stays, and what a curator has rejected gets none."""
    defined = _definitions(document.pairs)
    mentions = tuple(_linked_mention(each, defined, linker) for each in document.mentions)
    return replace(document, pairs=linked_pairs(document.pairs, linker), mentions=mentions)


def linked_pairs(pairs: Iterable[Pair], linker: Linker) -> tuple[Pair, ...]:
    """The pairs of one text."""
    defined = _definitions(pairs := tuple(pairs))
    return tuple(
        replace(pair, concept=_concept(pair.long_form, pair.short_form, defined, linker))
        if _is_open(pair)
        else pair
        for pair in pairs
    )


def _linked_mention(mention: Mention, defined: Mapping[str, str], linker: Linker) -> Mention:
    if not mention.expansion or not _is_open(mention):
        return mention
    return replace(mention, concept=_concept(mention.expansion, mention.text, defined, linker))


def _is_open(item: Pair | Mention) -> bool:
    return item.concept is None and item.status != "rejected"


def _definitions(pairs: Iterable[Pair]) -> dict[str, str]:
    return {pair.short_form: pair.long_form for pair in pairs if pair.status != "rejected"}


def _concept(
    long_form: str, short_form: str, defined: Mapping[str, str], linker: Linker
) -> Concept | None:
    # "NO synthase" is nitric oxide synthase where the text defines NO.
    spelled_out = _WORD.sub(lambda word: defined.get(word[0], word[0]), long_form)
    return _link(linker, spelled_out, short_form) or _link(linker, long_form, short_form)


@lru_cache(maxsize=50_000)
def _link(linker: Linker, long_form: str, short_form: str) -> Concept | None:
    term = linker.link(long_form, short_form)
    return term.concept() if term else None

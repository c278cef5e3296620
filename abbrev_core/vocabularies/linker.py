"""From long forms and typed words to the terms of some vocabularies."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product

from abbrev_core.vocabularies import matching
from abbrev_core.vocabularies.curies import as_curie
from abbrev_core.vocabularies.spelling import plain_words, unfinished_words
from abbrev_core.vocabularies.vocabulary import Name, Term, Vocabulary
from abbrev_core.vocabularies.wordings import Words, rewordings

_ALIKE_ENOUGH_TO_OFFER = 0.3
# What a term gains among the offers for having the short form, or the long form's last words.
_FOR_SHORT_FORM, _FOR_LAST_WORDS = 1.3, 1.25
# How many are compared closely with a query, so that more vocabularies make no answer slow.
_NAMES_IN_ALL = 160
_LONGEST_QUERY = 300
_SYMBOL = re.compile(r"[A-Z]{2,}s?")


class Linker:
    """Answers from several vocabularies. Where two are equally good, the earlier one wins.

    The first question to a vocabulary indexes it, which takes a few seconds for MeSH. A window
    calls `prepare` in the background, and then every answer takes milliseconds.
    """

    def __init__(self, vocabularies: Iterable[Vocabulary]) -> None:
        self.vocabularies = tuple(vocabularies)

    def prepare(self) -> None:
        for vocabulary in self.vocabularies:
            vocabulary.prepare()

    def lookup(self, id: str) -> Term | None:
        """The term with this id, which may be spelled "mesh:D004721" or be a web address."""
        curie = as_curie(id) or id.strip()
        return next(filter(None, (each.lookup(curie) for each in self.vocabularies)), None)

    def link(self, long_form: str, short_form: str = "") -> Term | None:
        """The term that the long form names, or None where that is in doubt.

        The short form only settles doubts: it never makes a link by itself.
        """
        if not self.vocabularies or len(long_form) > _LONGEST_QUERY:
            return None
        if not (own := plain_words(long_form)):
            return None
        for words in rewordings(long_form):
            in_doubt = False
            for vocabulary in self.vocabularies:
                terms = _named(vocabulary, words, long_form, short_form)
                if len(terms) == 1:
                    return terms[0]
                in_doubt |= bool(terms)
            if in_doubt:
                return None
        for vocabulary in self.vocabularies:
            terms = [
                term
                for term in _abbreviated(vocabulary, short_form)
                if any(matching.is_nearly(vocabulary, own, short_form, name) for name in term.names)
            ]
            if len(terms) == 1:
                return terms[0]
        return None

    def offers(self, long_form: str, short_form: str = "", limit: int = 5) -> list[Term]:
        """The terms that the long form may mean, likeliest first. Any `link` is the first."""
        long_form = long_form[:_LONGEST_QUERY]
        if not (words := plain_words(long_form)):
            return []
        named = (
            term
            for wording in rewordings(long_form)
            for vocabulary in self.vocabularies
            for term in _terms(vocabulary, matching.equal_names(vocabulary, wording))
        )
        linked = filter(None, [self.link(long_form, short_form)])
        return _distinct(chain(linked, named, self._resembling(words, short_form)), limit)

    def search(self, typed: str, limit: int = 20) -> list[Term]:
        """For search as you type: an id, or the beginnings of a name's words in any order.

        Where no name has them all, as after a slip, the most similar names are given.
        """
        typed = typed.strip()[:_LONGEST_QUERY]
        words, begun = plain_words(typed), unfinished_words(typed)
        wordings = filter(None, [words] if begun == words else [words, begun])
        found = _distinct(chain(self._with_id(typed), self._completing(*wordings)), limit)
        return found or (_distinct(self._resembling(words), limit) if words else [])

    def _with_id(self, typed: str) -> Iterator[Term]:
        """With its prefix or without."""
        for vocabulary in self.vocabularies:
            ids = (as_curie(typed, prefix) for prefix in vocabulary.prefixes)
            yield from filter(None, map(vocabulary.lookup, filter(None, ids)))

    def _completing(self, *wordings: Words) -> Iterator[Term]:
        found = []
        for words, vocabulary in product(wordings, self.vocabularies):
            yield from _terms(vocabulary, matching.equal_names(vocabulary, words))
            found += [(vocabulary, name) for name in matching.completions(vocabulary, words)]
        for vocabulary, name in sorted(found, key=lambda each: len(each[1].text)):
            yield vocabulary.term_at(name.position)

    def _resembling(self, words: Words, short_form: str = "") -> Iterator[Term]:
        scored = []
        for vocabulary in self.vocabularies:
            limit = _NAMES_IN_ALL // len(self.vocabularies) + 1
            scored += _resembled(vocabulary, words, short_form, limit)
        scored.sort(key=lambda each: -each[0])
        yield from (term for score, term in scored if score >= _ALIKE_ENOUGH_TO_OFFER)


def _terms(vocabulary: Vocabulary, names: list[Name]) -> list[Term]:
    """Those whose preferred name it is come first."""
    ranked = sorted(names, key=lambda name: not name.is_preferred)
    return [vocabulary.term_at(at) for at in dict.fromkeys(name.position for name in ranked)]


def _named(vocabulary: Vocabulary, words: Words, long_form: str, short_form: str) -> list[Term]:
    """The terms with the best claim to these words. More than one is a doubt."""
    names = [
        name
        for name in matching.equal_names(vocabulary, words)
        # CAT and REST are genes, and "cat" and "rest" are not.
        if name.text in long_form or not _SYMBOL.fullmatch(name.text)
    ]
    if len(terms := _terms(vocabulary, names)) < 2:
        return terms
    preferring = _terms(vocabulary, [name for name in names if name.is_preferred])
    terms = preferring or terms
    return [term for term in terms if short_form in term.names] or terms


def _abbreviated(vocabulary: Vocabulary, short_form: str) -> list[Term]:
    return _terms(vocabulary, matching.equal_names(vocabulary, plain_words(short_form)))


def _resembled(
    vocabulary: Vocabulary, words: Words, short_form: str, limit: int
) -> list[tuple[float, Term]]:
    best: dict[int, float] = {}
    for score, name in matching.similar_names(vocabulary, words, limit):
        best[name.position] = max(score, best.get(name.position, 0.0))
    # A long form's last words name a wider concept, which may be the nearest that there is.
    tails = (matching.equal_names(vocabulary, words[start:]) for start in range(1, len(words)))
    for name in next(filter(None, tails), []):
        best[name.position] = matching.similarity(vocabulary, words, name.text) * _FOR_LAST_WORDS
    scored = [(score, vocabulary.term_at(position)) for position, score in best.items()]
    for term in _abbreviated(vocabulary, short_form):
        score = max(matching.similarity(vocabulary, words, name) for name in term.names)
        scored.append((score * _FOR_SHORT_FORM, term))
    return scored


def _distinct(terms: Iterable[Term], limit: int) -> list[Term]:
    def first_sightings() -> Iterator[Term]:
        seen = set()
        for term in terms:
            if term.id not in seen:
                seen.add(term.id)
                yield term

    return list(islice(first_sightings(), limit))

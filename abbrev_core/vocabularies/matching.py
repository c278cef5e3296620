"""Which names of one vocabulary some words are, which they resemble, and which they begin."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Indel, Prefix

from abbrev_core.vocabularies.index import NameIndex
from abbrev_core.vocabularies.spelling import plain_words
from abbrev_core.vocabularies.vocabulary import Name, Vocabulary
from abbrev_core.vocabularies.wordings import Words

_NAMES_COMPARED = 100
_ALIKE_ENOUGH = 0.8
_LAST_WORDS_TO_SPARE = plain_words("gene protein enzyme")
_LABEL = re.compile(rb"\d+|alpha|beta|gamma|delta")


def equal_names(vocabulary: Vocabulary, words: Words) -> list[Name]:
    """The names that are these words, but for spacing and order."""
    anagrams = vocabulary.names_at(vocabulary.index.anagrams(words)) if words else []
    return [name for name in anagrams if _is_same(words, name.text)]


def _is_same(words: Words, name: str) -> bool:
    others = plain_words(name)
    # MeSH writes "Anemia, Hemolytic, Autoimmune".
    upright = plain_words(" ".join(reversed(name.split(", "))))
    if _joined(words) in (_joined(others), _joined(upright)):
        return True
    # "Donor blood" is no "blood donor", nor "2-methyl-3-ethyl" "3-methyl-2-ethyl".
    labels = _LABEL.findall(b" ".join(words))
    may_turn = len(words) > 2 or bool(labels) or " of " in name
    return may_turn and len(labels) < 2 and sorted(words) == sorted(others)


def _joined(words: Words) -> bytes:
    """Only two numbers need a space between them: "1,2" is not "12"."""
    return re.sub(rb"(?<!\d) | (?!\d)", b"", b" ".join(words))


def completions(vocabulary: Vocabulary, words: Words) -> list[Name]:
    """The names in which some word begins with each of these, the shortest first."""
    return [
        name
        for name in vocabulary.names_at(vocabulary.index.completing(words, _NAMES_COMPARED))
        if all(b" " + word in b" " + b" ".join(plain_words(name.text)) for word in words)
    ]


def similar_names(vocabulary: Vocabulary, words: Words, limit: int) -> Iterator[tuple[float, Name]]:
    for name in vocabulary.names_at(
        vocabulary.index.resembling(words, min(limit, _NAMES_COMPARED))
    ):
        yield similarity(vocabulary, words, name.text), name


def similarity(vocabulary: Vocabulary, words: Words, name: str) -> float:
    """From 0 to 1, by the words in common, rare ones above all, and by the letters in common."""
    if not (others := plain_words(name)):
        return 0.0
    index = vocabulary.index
    letters = Indel.normalized_similarity(b"".join(words), b"".join(others))
    return (_covered(index, words, others) + _covered(index, others, words) + letters) / 3


def is_nearly(vocabulary: Vocabulary, words: Words, short_form: str, name: str) -> bool:
    """Whether the words are the name, loosely worded, given that its term has the short form.

    An enzyme's inhibitor is not the enzyme, though, nor a family its first member.
    """
    others, short = plain_words(name), plain_words(short_form)
    labels = _LABEL.findall(b" ".join([*words, *short]))
    return (
        others != short
        and similarity(vocabulary, words, name) >= _ALIKE_ENOUGH
        and (words[-1] in _LAST_WORDS_TO_SPARE or any(_likeness(words[-1], w) for w in others))
        and set(_LABEL.findall(others[-1])) <= set(labels)
    )


def _covered(index: NameIndex, words: Words, others: Words) -> float:
    found = whole = 0.0
    for word in words:
        whole += (weight := _rarity(index, word))
        found += weight * max(_likeness(word, other) for other in others)
    return found / whole


_rarity = lru_cache(maxsize=2000)(NameIndex.rarity)


def _likeness(word: bytes, other: bytes) -> float:
    likeness = Indel.normalized_similarity(word, other)
    return likeness if likeness > 0.75 or Prefix.similarity(word, other) > 4 else 0.0

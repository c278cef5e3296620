"""What a project's own text adds to the shipped lexicon: its function words and its pairs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from abbrev_core.extraction.candidates.vocabulary import STOP_WORDS
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.rules import Forms
from abbrev_core.records import Pair

# A word that stands alone or is elided, and the mark after it if that ends a clause.
_WORD = re.compile(r"(?<![\w-])([^\W\d_]+)(?![\w-])(\s?[.,;:()])?")
_LETTERS = re.compile(r"[^\W\d_]+")
_MOST_CHARACTERS = 200_000
_LONGEST = 6
_LEAST_TEXTS = 5
_LEAST_SHARE_OF_WORDS = 0.001
_MOST_AT_CLAUSE_END = 0.08
# A text of so many words is not English if fewer than this share are English function words.
_LEAST_WORDS = 20
_MOST_ENGLISH = 0.12
_LEAST_SHARE_OF_TEXTS = 0.15
_WORD_BEFORE = re.compile(r"([^\W\d_]+)[\s'’-]\Z")


def function_words(texts: Sequence[str], gold: Iterable[Forms]) -> set[str]:
    """Words such as "de" and "la": short, frequent, and hardly ever last in a clause."""
    texts = texts[:: 1 + sum(map(len, texts)) // _MOST_CHARACTERS]
    uses, ends, spread = Counter[str](), Counter[str](), Counter[str]()
    foreign = 0
    for text in texts:
        found = _WORD.findall(text)
        words = [word for word, _ in found]
        english = sum(word in STOP_WORDS for word in words)
        if len(words) >= _LEAST_WORDS and english < _MOST_ENGLISH * len(words):
            foreign += 1
            uses.update(words)
            spread.update(set(words))
            ends.update(word for word, mark in found if mark)
    if foreign < _LEAST_SHARE_OF_TEXTS * len(texts):
        return set()
    total = uses.total()
    candidates = {
        word
        for word, count in uses.items()
        if count >= _LEAST_SHARE_OF_WORDS * total
        and len(word) <= _LONGEST
        and word.islower()
        and spread[word] >= _LEAST_TEXTS
        and ends[word] <= _MOST_AT_CLAUSE_END * count
    }
    return candidates - STOP_WORDS - _content_words(gold)


def _content_words(gold: Iterable[Forms]) -> set[str]:
    """The words that mostly give a short form one of its letters."""
    balance = Counter[str]()
    for short, long in set(gold):
        words = _LETTERS.findall(long)
        spare = Counter(short.lower()) - Counter(word[0] for word in words if len(word) > 3)
        for word in words:
            gives = word[0] in (short.lower() if len(word) > 3 else spare)
            balance[word] += 1 if gives else -1
    return {word for word, count in balance.items() if count > 0}


def of_pairs(found: Iterable[tuple[str, Sequence[Pair]]], unsure: bool = False) -> Lexicon:
    """The pairs of these texts, and the words before them.

    Pairs that nobody has checked count once less, so that no suggestion is its own evidence.
    """
    pairs, before = Counter[Forms](), Counter[str]()
    for text, own in found:
        pairs.update(sorted({pair.forms for pair in own}))
        starts = (pair.long_spans[0][0] for pair in own)
        words = (_WORD_BEFORE.search(text, max(0, start - 30), start) for start in starts)
        before.update(sorted({word[1].lower() for word in words if word}))
    rows = ((*forms, count - unsure) for forms, count in pairs.items() if count > unsure)
    counts = {word: count - unsure for word, count in before.items() if count > unsure}
    return Lexicon(Lexicon.of_pairs(rows).pairs, counts)

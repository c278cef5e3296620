"""Mining a lexicon from unlabelled texts, with a model that has seen no labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import product, takewhile

from abbrev_core.extraction.candidates.spelling import spells, stands_out
from abbrev_core.extraction.candidates.vocabulary import STOP_WORDS
from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.ranker import in_batches
from abbrev_core.records import fold

_LAST_WORD = re.compile(r"([^\W\d_]+)[\s-]\Z")
_ASIDE = re.compile(r"[(\[]([^()\[\];,]{1,22})[)\];,]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SHORT_FORM = re.compile(r" \((?=\S*?[^\W\d_])([^\s(),;=<>%]{2,12})\)")
_MOST_WORDS = 5
# A word in more texts than this is an ordinary one.
_RARE = 100
# A short form has a settled meaning if so many texts give it the same long form, which aligns.
_SETTLED = 5
# A phrase must stand before this share of a short form's brackets that the model cannot explain.
_LEAST_SHARE = 0.03

# The words before a bracket.
Lead = tuple[str, ...]


def mine(model: Model, texts: Sequence[str], concepts: Iterable[Sequence[str]]) -> Lexicon:
    """`concepts` has the names of each concept of some vocabularies."""
    engine = Engine(model)
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    before, asides, words = (Counter[str]() for _ in range(3))
    unexplained: dict[str, set[Lead]] = defaultdict(set)
    for batch in in_batches(texts):
        for text, found in zip(batch, engine.extract_many(batch, aligned=False), strict=True):
            for short, long in sorted({pair.forms for pair in found}):
                pairs[short][long] += 1
            starts = (pair.long_spans[0][0] for pair in found)
            previous = (_LAST_WORD.search(text[max(0, start - 30) : start]) for start in starts)
            before.update({word[1].lower() for word in previous if word})
            defined = {form for pair in found for form in (pair.short_form, pair.long_form)}
            for aside in _SHORT_FORM.finditer(text):
                if aside[1] not in defined:
                    leading = text[max(0, aside.start() - 100) : aside.start()]
                    unexplained[aside[1]].add(tuple(fold(leading).split()[-_MOST_WORDS - 2 :]))
            asides.update(filter(_WORD.search, set(_ASIDE.findall(text)) - defined))
            words.update({word.lower() for word in _WORD.findall(text) if word.islower()})
    # A bracket that holds an ordinary word, as "(years)" and "(Sigma)" do, is an aside.
    unexplained = {
        short: leads
        for short, leads in unexplained.items()
        if stands_out(short) or not ((len(short) > 4 and short.isalpha()) or words[short] > _RARE)
    }
    listed = _listed(concepts, {*pairs, *unexplained}, words.keys())
    settled = {short.upper() for short, longs in pairs.items() if max(longs.values()) >= _SETTLED}
    for short, leads in unexplained.items():
        own = listed.get(short, {})
        for long, count in _recurring(short, leads, own):
            # Where letters mostly stand for something else, this is their use, as in "mean (SD)".
            is_use = short.isalpha() and short.upper() in settled and long not in own
            if not is_use or short[0].lower() in (word[0] for word in _WORD.findall(long)):
                pairs[short][long] += count
    return Lexicon(
        {short: kept for short, longs in sorted(pairs.items()) if (kept := _credible(longs))},
        _common(before, 2),
        _common(asides, 2),
        _common(words, 5),
        listed=listed,
    )


def _listed(
    concepts: Iterable[Sequence[str]], shorts: Set[str], words: Set[str]
) -> dict[str, dict[str, int]]:
    """For these short forms, the other names of their concepts that are a few of these words.

    A name that spells its short form is left out, since the alignment finds it unaided.
    """
    listed: dict[str, dict[str, int]] = defaultdict(dict)
    for names in concepts:
        for short, long in product(filter(shorts.__contains__, names), map(fold, names)):
            own = _WORD.findall(long)
            is_plain = 0 < len(own) < _MOST_WORDS and all(word in words for word in own)
            is_name = is_plain and len(long) > len(short) + 2 and ", " not in long
            if is_name and not spells(short, long):
                listed[short][long] = 1
    return dict(sorted(listed.items()))


def _recurring(
    short: str, leads: set[Lead], listed: Mapping[str, int]
) -> Iterator[tuple[str, int]]:
    """The phrases that keep standing before a short form whose letters do not align with them.

    A phrase starts after a small word or a mark, as in "of glycated haemoglobin (HbA1c)".
    """
    phrases: dict[str, list[Lead]] = defaultdict(list)
    for lead in sorted(leads):
        phrases[_last_phrase(lead, listed)].append(lead)
    for phrase, own in phrases.items():
        # If the same words mostly come before it, it is only an ending, as "mean" is for "SEM".
        longer = Counter(lead[-len(phrase.split()) - 2 :] for lead in own)
        is_whole = 2 * max(longer.values()) <= (count := len(own))
        is_usual = is_whole and count >= _LEAST_SHARE * len(leads)
        shares_letters = not set(filter(str.isalpha, short.lower())).isdisjoint(phrase)
        is_likely = is_usual and (shares_letters or count > 2) and len(phrase) > len(short) + 1
        if phrase in listed or is_likely:
            yield phrase, count


def _last_phrase(lead: Lead, listed: Mapping[str, int]) -> str:
    for start in range(len(lead)):
        if (ending := " ".join(lead[start:])) in listed:
            return ending
    words = [*takewhile(_is_in_phrase, reversed(lead))]
    return " ".join(reversed(words)) if len(words) <= _MOST_WORDS else ""


def _is_in_phrase(word: str) -> bool:
    return word not in STOP_WORDS and word[-1].isalnum() and word[0] not in "(["


def _credible(longs: Counter[str]) -> dict[str, int]:
    """A long form with a comma or a bracket is mostly a chance match, unless it recurs."""
    return {long: n for long, n in longs.items() if n > 1 or not (", " in long or " (" in long)}


def _common(counts: Counter[str], least: int) -> dict[str, int]:
    return {key: count for key, count in sorted(counts.items()) if count >= least}

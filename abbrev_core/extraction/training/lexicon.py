"""Mining a lexicon from unlabelled abstracts, with a model that has seen no labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from abbrev_core.extraction.candidates.encoding import STOP_WORDS
from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.ranker import in_batches

_LAST_WORD = re.compile(r"([^\W\d_]+)[\s-]\Z")
_ASIDE = re.compile(r"[(\[]([^()\[\];,]{1,22})[)\];,]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_ACRONYM = re.compile(r" \(((?=[^\s()]*[A-Z])[^\s(),;=<>]{2,12})\)")
_MOST_WORDS = 7


def mine(model: Model, texts: Sequence[str]) -> Lexicon:
    engine = Engine(model)
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    before, asides, words = (Counter[str]() for _ in range(3))
    unexplained: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for batch in in_batches(texts):
        for text, found in zip(batch, engine.extract_many(batch, aligned=False), strict=True):
            for short, long in sorted({pair.forms for pair in found}):
                pairs[short][long] += 1
            starts = (pair.long_spans[0][0] for pair in found)
            previous = (_LAST_WORD.search(text[max(0, start - 30) : start]) for start in starts)
            before.update({word[1].lower() for word in previous if word})
            defined = {form for pair in found for form in (pair.short_form, pair.long_form)}
            for aside in _ACRONYM.finditer(text):
                if aside[1] not in defined:
                    leading = text[max(0, aside.start() - 80) : aside.start()]
                    unexplained[aside[1]].add(tuple(leading.lower().split()[-_MOST_WORDS:]))
            asides.update(filter(_WORD.search, set(_ASIDE.findall(text)) - defined))
            words.update({word.lower() for word in _WORD.findall(text) if word.islower()})
    for short, leads in unexplained.items():
        if (ending := _shared_ending(leads)) and not set(short.lower()).isdisjoint(ending[0]):
            pairs[short][ending[0]] += ending[1]
    return Lexicon(
        {short: dict(longs) for short, longs in sorted(pairs.items())},
        _common(before, 1),
        _common(asides, 2),
        _common(words, 3),
    )


def _shared_ending(leads: set[tuple[str, ...]]) -> tuple[str, int] | None:
    """The longest phrase that most of these end with, as "estradiol" before "(E2)", and how many.

    This finds the pairs that recur although their letters do not align.
    """
    for size in range(_MOST_WORDS - 1, 0, -1) if len(leads) > 1 else ():
        [(words, count)] = Counter(lead[-size:] for lead in sorted(leads)).most_common(1)
        if count > max(1, len(leads) / 2) and words and words[0] not in STOP_WORDS:
            return " ".join(words), count
    return None


def _common(counts: Counter[str], least: int) -> dict[str, int]:
    return {key: count for key, count in sorted(counts.items()) if count >= least}

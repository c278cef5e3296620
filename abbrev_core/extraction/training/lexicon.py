"""Mining a lexicon from unlabelled abstracts, with a model that has seen no labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.ranker import in_batches

_LAST_WORD = re.compile(r"([^\W\d_]+)[\s-]\Z")
_ASIDE = re.compile(r"[(\[]([^()\[\];,]{1,22})[)\];,]")
_WORD = re.compile(r"[^\W\d_]{2,}")


def mine(model: Model, texts: Sequence[str]) -> Lexicon:
    engine = Engine(model)
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    before, asides, words = (Counter[str]() for _ in range(3))
    for batch in in_batches(texts):
        for text, found in zip(batch, engine.extract_many(batch), strict=True):
            for short, long in sorted({pair.forms for pair in found}):
                pairs[short][long] += 1
            starts = (pair.long_spans[0][0] for pair in found)
            previous = (_LAST_WORD.search(text[max(0, start - 30) : start]) for start in starts)
            before.update({word[1].lower() for word in previous if word})
            defined = {form for pair in found for form in (pair.short_form, pair.long_form)}
            asides.update(filter(_WORD.search, set(_ASIDE.findall(text)) - defined))
            words.update({word.lower() for word in _WORD.findall(text) if word.islower()})
    return Lexicon(
        {short: dict(longs) for short, longs in sorted(pairs.items())},
        _common(before, 1),
        _common(asides, 2),
        _common(words, 3),
    )


def _common(counts: Counter[str], least: int) -> dict[str, int]:
    return {key: count for key, count in sorted(counts.items()) if count >= least}

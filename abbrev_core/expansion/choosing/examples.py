"""Ranking the uses of one short form again, after a curator has decided a few of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from abbrev_core.expansion.choosing.passage import Passages
from abbrev_core.expansion.language.spellings import same_wording
from abbrev_core.expansion.language.surroundings import Floats, unit
from abbrev_core.records import Candidate, Span

# The chance of a meaning that the glossary does not offer for a use.
_LEAST_CHANCE = 0.005
# The weights of the examples' evidence and of the glossary's confidence. They were fitted by
# maximum likelihood to abstracts of MSH WSD with their definitions cut out.
_OF_EVIDENCE = np.array([-3.26, -0.51, 9.07, 6.28], np.float32)
_OF_GLOSSARY = 0.57


class Use(NamedTuple):
    """A short form in one document. `Undefined` has its spans and candidates."""

    text: str
    spans: Sequence[Span]
    candidates: Sequence[Candidate]


class Reranker:
    """Reads the uses once, so that `rerank` is cheap enough to call after every choice.

    A use leans to the meaning whose examples are most like it in their words. This needs no
    glossary, and changes none.
    """

    def __init__(self, uses: Sequence[Use]) -> None:
        self._candidates = [tuple(use.candidates) for use in uses]
        passages = [Passages(use.text).around(use.spans) for use in uses]
        # The uses' weighted words, end to end, each with the number of its use.
        numbers: dict[str, int] = {}
        words = [numbers.setdefault(w, len(numbers)) for p in passages for w in p.topic.words]
        self._words, self._word_count = np.array(words, np.intp), len(numbers)
        self._weights = np.concatenate([[], *(p.topic.weights.values for p in passages)])
        self._owners = np.arange(len(uses)).repeat([len(p.topic.words) for p in passages])
        self._directions = np.array([passage.direction for passage in passages])

    def rerank(self, chosen: Mapping[int, str]) -> list[tuple[Candidate, ...]]:
        """Every use's candidates, likeliest first, given the meanings chosen for some uses.

        `chosen` goes by a use's place in the list. Any string can be a meaning, such as "" for
        "no acronym". A chosen meaning is offered for every use, in the curator's wording, and
        with the source "curator" where the glossary did not offer it.
        """
        if not chosen:
            return list(self._candidates)
        examples = defaultdict(list)
        for number, meaning in chosen.items():
            examples[meaning].append(number)
        gains = np.exp([_OF_EVIDENCE @ self._evidence(e, len(chosen)) for e in examples.values()])
        names = {each.expansion for candidates in self._candidates for each in candidates}
        wordings = {n: meaning for n in names for meaning in examples if same_wording(n, meaning)}
        wordings |= {meaning: meaning for meaning in examples}
        return [
            _reranked(candidates, dict(zip(examples, row, strict=True)), wordings)
            for candidates, row in zip(self._candidates, gains.T.tolist(), strict=True)
        ]

    def _evidence(self, examples: list[int], all_chosen: int) -> Floats:
        """For one meaning: a column a use. Its share offsets that many examples resemble more."""
        size = len(self._candidates)
        is_example = np.zeros(size, bool)
        is_example[examples] = True
        theirs = is_example[self._owners]
        sums = np.bincount(self._words[theirs], self._weights[theirs], self._word_count)
        centre = unit(sums.astype(np.float32))
        return np.array(
            [
                np.ones(size),
                np.full(size, np.log(len(examples) / all_chosen)),
                np.sqrt(np.bincount(self._owners, centre[self._words] * self._weights, size)),
                self._directions @ unit(self._directions[examples].sum(0)),
            ],
            np.float32,
        )


def _reranked(
    candidates: Sequence[Candidate], gains: Mapping[str, float], wordings: Mapping[str, str]
) -> tuple[Candidate, ...]:
    chances = dict.fromkeys(gains, 0.0)
    sources: dict[str, str | None] = {}
    for each in reversed(candidates):
        name = wordings.get(each.expansion, each.expansion)
        chances[name] = chances.get(name, 0.0) + (each.confidence or 0.0)
        sources[name] = each.source
    odds = {name: _damped(chance) * gains.get(name, 1.0) for name, chance in chances.items()}
    total = sum(odds.values()) + _damped(1 - sum(chances.values()))
    return tuple(
        Candidate(name, round(odds[name] / total, 3), sources.get(name, "curator"))
        for name in sorted(odds, key=odds.__getitem__, reverse=True)
    )


def _damped(chance: float) -> float:
    return max(chance, _LEAST_CHANCE) ** _OF_GLOSSARY

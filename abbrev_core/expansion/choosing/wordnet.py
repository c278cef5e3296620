"""WordNet's nouns, their Jiang-Conrath similarity, and the paper's clustering of a text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import ceil, log

import numpy as np
from numpy.typing import NDArray

from abbrev_core.expansion.language.words import STOP_WORDS, read_resource, singular
from abbrev_core.json_text import decode

TOP_SHARE = 0.15
CLUSTER_THRESHOLD = 0.8
# What a synset's distance from itself counts as.
_LEAST_DISTANCE = 0.1
# Clustering is quadratic, and a full article has thousands of words.
_MOST_WORDS = 150
_WORD = re.compile(r"[^\W\d_][^\W_]+")


class Taxonomy:
    """Synsets are numbers. The count of a synset includes the counts of all below it."""

    def __init__(
        self,
        nouns: Mapping[str, Sequence[int]],
        hypernyms: Sequence[Sequence[int]],
        counts: Sequence[int],
    ) -> None:
        self._nouns = nouns
        self._hypernyms = hypernyms
        self.information = log(max(counts)) - np.log(np.array(counts, dtype=np.float64))
        self._ancestors = lru_cache(maxsize=None)(self._find_ancestors)

    def senses(self, word: str) -> Sequence[int]:
        return self._nouns.get(word) or self._nouns.get(singular(word), ())

    def _find_ancestors(self, synset: int) -> frozenset[int]:
        return frozenset({synset}).union(*map(self._ancestors, self._hypernyms[synset]))

    def distances(self, first: Sequence[int], second: Sequence[int]) -> NDArray[np.float64]:
        """IC(a) + IC(b) - 2 IC(their most informative common ancestor), for every a and b."""
        below: dict[int, list[int]] = {}
        for column, synset in enumerate(second):
            for ancestor in self._ancestors(synset):
                below.setdefault(ancestor, []).append(column)
        shared = np.zeros((len(first), len(second)))
        for row, synset in enumerate(first):
            common = self._ancestors(synset) & below.keys()
            for ancestor in sorted(common, key=self.information.__getitem__):
                shared[row, below[ancestor]] = self.information[ancestor]
        return self.information[list(first), None] + self.information[list(second)] - 2 * shared

    def similarities(self, first: Sequence[int], second: Sequence[int]) -> NDArray[np.float64]:
        """The inverse of the distance, as is usual, so that unrelated nouns add next to nothing."""
        return 1 / np.maximum(self.distances(first, second), _LEAST_DISTANCE)


@cache
def wordnet() -> Taxonomy:
    return Taxonomy(**decode(read_resource("wordnet.json")))


def top_words(text: str) -> list[str]:
    """The most frequent 15% of a text's words, without stop words, numbers and acronyms."""
    words = Counter(
        singular(word.lower())
        for word in _WORD.findall(text)
        if word.isalpha() and word[1:].islower() and word.lower() not in STOP_WORDS
    )
    return [word for word, _ in words.most_common(min(ceil(TOP_SHARE * len(words)), _MOST_WORDS))]


class Clusters:
    """The noun senses of some words, each put with the cluster most similar to it."""

    def __init__(self, taxonomy: Taxonomy, words: Sequence[str]) -> None:
        self._taxonomy = taxonomy
        word_of = {synset: word for word in words for synset in taxonomy.senses(word)}
        self._synsets, self._words = list(word_of), list(word_of.values())
        similarity = taxonomy.similarities(self._synsets, self._synsets)
        self.members: list[list[int]] = []
        cluster_of: list[list[int]] = []
        for index, row in enumerate(similarity):
            # Equation 2: a sense is as similar to a cluster as to the nearest of its members.
            nearest = int(row[:index].argmax()) if index else None
            if nearest is not None and row[nearest] >= CLUSTER_THRESHOLD:
                cluster = cluster_of[nearest]
            else:
                self.members.append(cluster := [])
            cluster.append(index)
            cluster_of.append(cluster)

    def score(self, expansion: str) -> tuple[float, list[str]]:
        """Equations 3 and 4, and the words of the cluster that adds most to them.

        The paper's sum over the expansion's senses is made a mean, or the vaguest words would win.
        """
        words = [w for w in _WORD.findall(expansion.lower()) if w not in STOP_WORDS]
        senses = [synset for word in words for synset in self._taxonomy.senses(word)]
        if not senses or not self.members:
            return 0.0, []
        similarity = self._taxonomy.similarities(senses, self._synsets)
        scores = [len(c) * float(similarity[:, c].max(axis=1).mean()) for c in self.members]
        best = self.members[scores.index(max(scores))]
        return sum(scores), list(dict.fromkeys(self._words[index] for index in best))

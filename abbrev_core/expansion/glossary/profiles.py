"""The senses of one short form as arrays, so that a text is compared with all of them at once."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count
from math import log, log1p

import numpy as np
from rapidfuzz.distance import LCSseq

from abbrev_core.expansion.glossary.senses import PROJECT, Sense
from abbrev_core.expansion.language.spellings import letters_of, same_wording
from abbrev_core.expansion.language.standard import is_everyday
from abbrev_core.expansion.language.surroundings import (
    Floats,
    Topic,
    Vector,
    rows_of,
    tokens,
    unit_rows,
    vocabulary,
)
from abbrev_core.expansion.language.words import STOP_WORDS

# Summed weights are damped, so that a sense's rarer words count beside its commonest.
_DAMPING = 0.65
# Larger counts are scaled down to what the network has seen.
_MOST_DOCUMENTS = 2000


class Table:
    """Some vectors as the columns of a matrix with a row a word."""

    def __init__(self, vectors: Sequence[Vector]) -> None:
        words = list(chain.from_iterable(vectors))
        self.rows = dict(zip(dict.fromkeys(words), count(1)))
        self.matrix: Floats = np.zeros((len(self.rows) + 1, len(vectors)), np.float32)
        columns = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
        weights = chain.from_iterable(vector.values() for vector in vectors)
        self.matrix[rows_of(words, self.rows), columns] = np.fromiter(weights, np.float32)

    def at(self, words: Sequence[str]) -> Floats:
        return self.matrix.take(rows_of(words, self.rows), 0)

    def directions(self) -> Floats:
        known = vocabulary()
        return unit_rows(self.matrix[1:].T @ known.vectors.take(rows_of(self.rows, known.rows), 0))

    def damp(self) -> "Table":
        np.power(self.matrix, _DAMPING, out=self.matrix, where=self.matrix > 0)
        self.matrix = np.ascontiguousarray(unit_rows(self.matrix.T).T)
        return self


class Arrays:
    def __init__(self, form: str, senses: Sequence[Sense]) -> None:
        known = vocabulary()
        names = [
            {w: known.rarity[known.rows.get(w, 0)] for w in tokens(s.name) if w not in STOP_WORDS}
            for s in senses
        ]
        # A sense that only a dictionary lists has nothing but its name to go by.
        self.topics = Table([s.words or name for s, name in zip(senses, names, strict=True)])
        self.directions = self.topics.directions()
        self.topics.damp()
        self.neighbours = Table([sense.neighbours for sense in senses]).damp()
        self.names = Table(names)
        self.name_directions = self.names.directions()
        in_name = self.names.matrix > 0
        self.names.matrix = (in_name / np.maximum(in_name.sum(0), 1)).astype(np.float32)
        total = sum(sense.count for sense in senses)
        own = sum(sense.layers[PROJECT] for sense in senses)
        scale = min(1.0, _MOST_DOCUMENTS / total)
        singles = sum(sense.count == 1 for sense in senses)
        letters = letters_of(form)
        # The features of "none of these senses".
        self.novelty = (
            *(min(len(letters), 6), form.isupper(), log(len(senses)), log(total * scale)),
            log((singles + 0.5) / (total * scale + 1)),
        )
        self.priors: Floats = np.array(
            [
                (
                    log(max(sense.count * scale, 0.5)),
                    log((sense.forms[form] + 0.05) / (sense.count + 0.05)),
                    log1p(sense.layers[PROJECT] * scale),
                    sense.layers[PROJECT] / (own + 1),
                    sense.listed**0.5,
                    not sense.words,
                    sense.standard,
                    sense.standard and is_everyday(form),
                    sense.count / total,
                    *_fit_of_name(letters, sense),
                    *self.novelty,
                )
                for sense in senses
            ],
            np.float32,
        ).T

    def share_of_name_in(self, topic: Topic) -> Floats:
        shared = [self.names.rows[word] for word in self.names.rows if word in topic.counts]
        return self.names.matrix.take(shared, 0).sum(0)


def _fit_of_name(letters: str, sense: Sense) -> tuple[float, float, float]:
    """The share of letters that are initials, of words that give one, and of uses in its words."""
    initials = "".join(word[0] for word in tokens(sense.name) if word not in STOP_WORDS)
    shared = LCSseq.similarity(letters, initials)
    alike = sum(n for words, n in sense.spellings.most_common(8) if same_wording(words, sense.name))
    return (
        shared / max(len(letters), 1),
        shared / max(len(initials), 1),
        alike / max(sense.spellings.total(), 1),
    )


class Profiles:
    """The senses of a singular short form."""

    def __init__(self, form: str, senses: Sequence[Sense]) -> None:
        self.form, self.senses = form, senses

    @cached_property
    def arrays(self) -> Arrays:
        return Arrays(self.form, self.senses)

    def size(self) -> int:
        """Roughly, in bytes."""
        words = sum(len(sense.words) + len(sense.neighbours) + 20 for sense in self.senses)
        return 500 + words * (150 + 2 * len(self.senses))

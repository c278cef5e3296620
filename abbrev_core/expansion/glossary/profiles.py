"""The senses of one short form as arrays, so that a text is compared with all of them at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from abbrev_core.expansion.glossary.priors import form_features, sense_features
from abbrev_core.expansion.glossary.senses import Sense
from abbrev_core.expansion.language.surroundings import (
    Floats,
    Ids,
    Weights,
    tokens,
    unit_rows,
    vocabulary,
)
from abbrev_core.expansion.language.words import STOP_WORDS

# Summed weights are damped, so that a sense's rarer words count beside its commonest.
_DAMPING = 0.65
_NO_WORD = Weights(np.array([2**32 - 1], np.uint32), np.zeros(1, np.float32))


class Table:
    """Weighted words as a matrix, with a row a word and a column a sense."""

    def __init__(self, columns: Sequence[Weights]) -> None:
        # The last row is empty, and stands for every word that no sense has.
        ids, values = Weights.joined([*columns, _NO_WORD])
        self._ids, rows = np.unique(ids, return_inverse=True)
        width = len(columns)
        cells = rows * width
        cells[:-1] += np.arange(width).repeat([len(column.ids) for column in columns])
        sums = np.bincount(cells, values, len(self._ids) * width)
        self.matrix: Floats = sums.astype(np.float32).reshape(-1, width)

    def at(self, ids: Ids) -> Floats:
        rows = self._ids.searchsorted(ids)
        rows[self._ids.take(rows) != ids] = -1
        return self.matrix.take(rows, 0)

    def directions(self) -> Floats:
        return unit_rows(self.matrix.T @ vocabulary().vectors(self._ids))

    def damp(self) -> "Table":
        np.power(self.matrix, _DAMPING, out=self.matrix, where=self.matrix > 0)
        self.matrix = np.ascontiguousarray(unit_rows(self.matrix.T).T)
        return self


class Arrays:
    def __init__(self, form: str, senses: Sequence[Sense]) -> None:
        words = [[word for word in tokens(s.name) if word not in STOP_WORDS] for s in senses]
        ids = map(vocabulary().ids_of, words)
        names = [Weights(each, vocabulary().rarity(each)) for each in ids]
        # A sense that only a dictionary lists has nothing but its name to go by.
        self.topics = Table(
            [s.words if len(s.words.ids) else name for s, name in zip(senses, names, strict=True)]
        )
        self.directions = self.topics.directions()
        self.topics.damp()
        self.neighbours = Table([sense.neighbours for sense in senses]).damp()
        self.names = Table(names)
        self.name_directions = self.names.directions()
        self.name_weights: Floats = self.names.matrix.sum(0) + np.float32(1e-6)
        self.of_form = form_features(form, senses)
        self.of_senses: Floats = np.array(sense_features(form, senses, words), np.float32).T


class Profiles:
    """The senses of a singular short form."""

    def __init__(self, form: str, senses: Sequence[Sense]) -> None:
        self.form, self.senses = form, senses

    @cached_property
    def arrays(self) -> Arrays:
        return Arrays(self.form, self.senses)

    def size(self) -> int:
        """Roughly, in bytes."""
        words = sum(len(sense.words.ids) + len(sense.neighbours.ids) for sense in self.senses)
        return 500 + 3000 * len(self.senses) + words * (12 + 3 * len(self.senses))

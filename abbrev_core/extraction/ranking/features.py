"""The evidence that the ranker weighs for each reading, beyond its own measures."""

import numpy as np

from abbrev_core.extraction.alignment.aligner import Readings
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.ranking.lexicon import KnownPairs, Lexicon
from abbrev_core.extraction.tables.arrays import DERIVED


class FeatureMaker:
    def __init__(self, lexicon: Lexicon, known_pairs: KnownPairs | None = None) -> None:
        self._lexicon, self._known_pairs = lexicon, known_pairs

    def of(self, readings: Readings) -> np.ndarray:
        """The network's inputs, a row for each reading."""
        return np.sqrt(np.hstack([readings.matrix, self.derived(readings)]))

    def derived(self, readings: Readings) -> np.ndarray:
        batch, windows, keys = readings.batch, readings.windows, readings.keys
        lexicons = [self._lexicon]
        if self._known_pairs:
            lexicons.append(Lexicon.of_pairs(self._known_pairs(batch.short_forms(windows))))
        rows = np.zeros((len(readings), len(DERIVED.names or ())), np.float32)
        found = rows.view(DERIVED)[:, 0]
        for lexicon in lexicons:
            tallies = [(tally.finder, tally.logarithms) for tally in lexicon.index]
            compiled().look_up_readings(keys, *zip(*tallies, strict=True), found)
        compiled().compare_readings(batch.kinds, windows, keys, readings.measures, found, rows)
        return rows

"""The HMM at work: arrays for the kernels, and their results as records."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.alignment.substitutions import SUBSTITUTIONS, Substitution
from abbrev_core.extraction.candidates.batch import Batch
from abbrev_core.extraction.candidates.encoding import encode
from abbrev_core.extraction.candidates.vocabulary import string_bounds, vocabulary
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.tables import arrays
from abbrev_core.extraction.tables import operations as op

NO_WORD_PARTS = np.zeros(0, np.float32)
_scratch = threading.local()


@dataclass(frozen=True)
class Readings:
    """Some windows' readings. A site's are together, as are a candidate's, the shortest first."""

    batch: Batch
    windows: np.ndarray
    # A row of `keys` and of `matrix` for each reading.
    keys: np.ndarray
    matrix: np.ndarray

    @property
    def measures(self) -> np.ndarray:
        """The columns of `matrix` by name."""
        return self.matrix.view(arrays.MEASURES)[:, 0]

    def __len__(self) -> int:
        return len(self.keys)


@dataclass(frozen=True)
class Paths:
    """The best alignment of each of several pairs: those of `steps` between its `bounds`."""

    log_probabilities: np.ndarray
    bounds: np.ndarray
    # A state, an operation, and where the step ends in the short and in the long form.
    steps: np.ndarray


class Aligner:
    def __init__(
        self,
        counts: Counts,
        extended: bool,
        learned: Iterable[tuple[str, str]] = (),
        function_words: Iterable[str] = (),
        word_parts: np.ndarray = NO_WORD_PARTS,
    ) -> None:
        self.extended = extended
        function_words = tuple(function_words)
        self._vocabulary = vocabulary(function_words)
        # Languages such as French put more small words in a long form than English does.
        self._spare_words = 3 if function_words else 0
        self._probabilities = transitions, emissions = counts.probabilities()
        anchored = np.where(np.arange(4) == op.M, transitions[op.START], 0)
        with np.errstate(divide="ignore"):
            self._logs = np.log(np.vstack([transitions, anchored])), np.log(emissions)
        rules = [*SUBSTITUTIONS, *(Substitution(*row, op.LEARNED) for row in learned)]
        allowed = [rule for rule in rules if emissions[op.M, rule.operation] > 0]
        self._grammar = arrays.Grammar(
            *_rule_tables(allowed), self._vocabulary, word_parts, extended
        )

    def read(self, batch: Batch, windows: np.ndarray) -> Readings:
        """Find and measure every place where each candidate's long form might start."""
        text = batch.codes, batch.kinds, windows
        keys = np.empty(len(windows) * arrays.MAX_READINGS, arrays.READING)
        # Room that is never written costs nothing, and a block so large stays with the process
        # instead of being fetched from the system page by page for every batch.
        rows = np.empty((len(keys) + 1, len(arrays.MEASURES.names or ())), np.float32)
        keys = keys[: compiled().find_starts(*text, self.extended, self._spare_words, keys)]
        rows = rows[: len(keys) + 1]
        found = rows.view(arrays.MEASURES)[:, 0]
        unused = np.empty((2, 128), np.int8)
        compiled().measure_surface(*text, keys, self._vocabulary, unused, found, rows)
        compiled().measure_alignments(*text, keys, self._grammar, *self._logs, _work(), found)
        return Readings(batch, windows, keys, rows[:-1])

    def best_paths(self, forms: Sequence[tuple[str, str]]) -> Paths:
        """Align each short form with the whole of its long form."""
        codes, kinds, spans = _lay_out(forms)
        room = (spans["end"] - spans["start"] + spans["short_end"] - spans["short_start"]).sum()
        found = Paths(np.empty(len(spans)), np.zeros(len(spans) + 1, int), np.empty((room, 4), int))
        results = found.log_probabilities, found.bounds, found.steps
        compiled().best_paths(codes, kinds, spans, self._grammar, *self._logs, _work(), *results)
        return found

    def expect(self, forms: Sequence[tuple[str, str]]) -> tuple[Counts, np.ndarray]:
        """The E step: expected counts, and each pair's probability over all of its alignments."""
        counts = Counts(*(np.zeros_like(table) for table in self._probabilities))
        likelihoods = np.zeros(len(forms))
        forward = np.empty((arrays.MAX_CELLS, 4))
        results = likelihoods, counts.transitions, counts.emissions
        model = self._grammar, *self._probabilities
        compiled().expected_counts(*_lay_out(forms), *model, _work(), forward, *results)
        return counts, likelihoods


def _lay_out(forms: Sequence[tuple[str, str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # A pair that is too large for the grid is laid out as one that has no alignment.
    pieces = [form for pair in forms for form in pair]
    edges = string_bounds(pieces) + np.arange(1, len(pieces) + 2)
    spans = np.zeros(len(forms), arrays.WINDOW)
    spans["short_start"], spans["short_end"] = edges[:-1:2], edges[1::2] - 1
    spans["start"], spans["end"] = edges[1::2], edges[2::2] - 1
    size, length = spans["short_end"] - spans["short_start"], spans["end"] - spans["start"]
    unfit = (size == 0) | (size > arrays.MAX_SHORT) | (length > arrays.MAX_LONG)
    spans["short_start"][unfit], spans["short_end"][unfit] = 0, 1
    spans["end"][unfit] = spans["start"][unfit]
    return *encode(" ".join(["", *pieces, " " * arrays.MAX_SHORT])), spans


def _rule_tables(rules: list[Substitution]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rules in 64 buckets by their first character, their letters, and the buckets' bounds."""
    sides = [side for rule in rules for side in (rule.short, rule.long)]
    letters, bounds = encode("".join(sides))[0], string_bounds(sides)
    table = np.zeros(len(rules), arrays.RULE)
    table["short"], table["long"], table["end"] = bounds[:-1:2], bounds[1::2], bounds[2::2]
    table["operation"] = [rule.operation for rule in rules]
    buckets = letters[table["short"]] & 63
    order = np.argsort(buckets, kind="stable")
    return table[order], letters, np.searchsorted(buckets[order], np.arange(65))


def _work() -> arrays.Work:
    """Each thread has its own."""
    if not hasattr(_scratch, "arrays"):
        _scratch.arrays = arrays.Work(
            np.empty(arrays.MAX_EDGES, arrays.EDGE),
            np.empty(arrays.MAX_LONG + 2, np.int64),
            np.empty((arrays.MAX_SHORT + 1, 32), np.int64),
            np.empty(arrays.MAX_SHORT + 1, np.int64),
            np.empty(arrays.MAX_SHORT + 1, np.int64),
            np.empty((arrays.MAX_CELLS, arrays.ANCHORED + 1)),
            np.empty((arrays.MAX_CELLS, arrays.ANCHORED + 1), np.int32),
            np.empty(arrays.PART_CONTEXTS, np.int64),
        )
    return _scratch.arrays

"""Pairs with their alignments, as steps in the document's offsets."""

import gc
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import cached_property, partial
from itertools import accumulate, pairwise, repeat
from operator import itemgetter
from typing import Any, NamedTuple, Self

import numpy as np

from abbrev_core.extraction.alignment.aligner import Aligner, Paths
from abbrev_core.extraction.tables import operations as op
from abbrev_core.records import Pair, Span, Step

_LEADING = re.compile(r"[^\W_]+|\s+|.")
_STATES, _NAMES = np.array(op.STATES, object), np.array([*op.OPERATION_DESCRIPTIONS], object)


class Placed(NamedTuple):
    """Pairs that have yet to be aligned, as columns."""

    texts: Sequence[str]
    # The short span and the fragments.
    spans: Sequence[tuple[Span, tuple[Span, ...]]]
    confidences: Sequence[float | None]
    # So many characters before the long form are shown as its leading gap.
    leads: Sequence[int]

    @classmethod
    def of(cls, text: str, pairs: Sequence[Pair], confidence: float | None) -> Self:
        spans = [(pair.short_span, pair.long_spans) for pair in pairs]
        return cls([text] * len(pairs), spans, [confidence] * len(pairs), [0] * len(pairs))

    def forms(self) -> list[tuple[str, str]]:
        return [
            (
                text[start:end],
                text[spans[0][0] : spans[0][1]]
                if len(spans) == 1
                else " ".join([text[a:b] for a, b in spans]),
            )
            for text, ((start, end), spans) in zip(self.texts, self.spans, strict=True)
        ]


def is_valid(paths: Paths, short_lengths: Sequence[int], extended: bool) -> np.ndarray:
    """Equation 3, and at most one character in three without a source: which alignments count."""
    states, operations = paths.steps[: paths.bounds[-1], :2].T

    def total(chosen: np.ndarray) -> np.ndarray:
        return np.diff(np.append(0, np.cumsum(chosen))[paths.bounds])

    matches, gaps = total(states == op.M), total(states == op.IG)
    if extended:
        # The stops of "i.v." and the "max" of "Cmax" are no gaps, and "HbA1c" is worth drawing.
        letters = total(operations >= op.MATCH_WORD)
        gaps -= total((states == op.IG) & np.isin(operations, (op.DROP_MARK, op.MOVED_PART)))
        lost = total(np.isin(operations, (op.UNMATCHED, op.MOVED)))
        gaps[(letters >= 2) & (letters >= lost) & (total(operations == op.SKIP_WORD) < 2)] = 0
    return (matches > gaps) & (3 * total(operations == op.UNMATCHED) <= short_lengths)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Making many small records would start the garbage collector over and over, to no end."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def unaligned_pairs(placed: Placed) -> list[Pair]:
    return _pairs(placed, placed.forms())


@_without_collecting()
def aligned_pairs(aligner: Aligner, placed: Placed) -> list[Pair]:
    """The pairs are aligned now, but their `Step`s are made only when some are first read."""
    if not (forms := placed.forms()):
        return []
    paths = aligner.best_paths(forms)
    valid = is_valid(paths, [len(short) for short, _ in forms], aligner.extended)
    scores = np.where(valid, paths.log_probabilities.round(4), 0).tolist()
    steps_of = _UnreadSteps(paths, placed).of
    return _pairs(
        placed,
        forms,
        log_probability=[score or None for score in scores],
        alignment=[partial(steps_of, n) if score else () for n, score in enumerate(scores)],
    )


def _pairs(placed: Placed, forms: list[tuple[str, str]], **more: Iterable[Any]) -> list[Pair]:
    return _records(
        Pair,
        len(forms),
        short_form=map(itemgetter(0), forms),
        long_form=map(itemgetter(1), forms),
        short_span=map(itemgetter(0), placed.spans),
        long_spans=map(itemgetter(1), placed.spans),
        confidence=placed.confidences,
        **more,
    )


def _records(kind: Any, count: int, **columns: Iterable[Any]) -> list[Any]:
    """Many records of a frozen dataclass, in a quarter of the time that its constructor takes."""
    records = [*map(object.__new__, repeat(kind, count))]
    for field in fields(kind):
        values = columns.get(field.name, repeat(field.default))
        deque(map(getattr(kind, field.name).__set__, records, values), maxlen=0)
    return records


class _UnreadSteps:
    """What is needed to make the steps of some pairs, all at once."""

    def __init__(self, paths: Paths, placed: Placed) -> None:
        self._rows = paths.steps[: paths.bounds[-1]].astype(np.int16)
        self._bounds, self._spans = paths.bounds, placed.spans
        self._leads = [
            text[fragments[0][0] - size : fragments[0][0]]
            for text, (_, fragments), size in zip(
                placed.texts, placed.spans, placed.leads, strict=True
            )
        ]

    def of(self, number: int) -> tuple[Step, ...]:
        (leading, own), fragments = self._steps[number], self._spans[number][1]
        return leading + (_over_fragments(own, fragments) if len(fragments) > 1 else own)

    @cached_property
    @_without_collecting()
    def _steps(self) -> list[tuple[tuple[Step, ...], tuple[Step, ...]]]:
        starts = np.array([(short[0], fragments[0][0]) for short, fragments in self._spans])
        rows, bounds = _leading_rows(self._leads)
        lead_starts = starts - [(0, len(lead)) for lead in self._leads]
        leading = _steps(rows, bounds, lead_starts)
        return [*zip(leading, _steps(self._rows, self._bounds, starts), strict=True)]


def _leading_rows(leads: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The words and gaps before each long form, as the `steps` and `bounds` of `Paths`."""
    pieces = [*map(_LEADING.findall, leads)]
    rows = np.zeros((sum(map(len, pieces)), 4), int)
    is_word = [piece.isalnum() for own in pieces for piece in own]
    rows[:, 0], rows[:, 1] = op.LG, np.where(is_word, op.SKIP_WORD, op.SKIP_GAP)
    rows[:, 3] = [end for own in pieces for end in accumulate(map(len, own))]
    return rows, np.cumsum([0, *map(len, pieces)])


def _steps(rows: np.ndarray, bounds: np.ndarray, starts: np.ndarray) -> list[tuple[Step, ...]]:
    """Each pair's steps. A row of `starts` is where its short form and its long form start."""
    sizes = np.diff(bounds)
    ends = rows[:, 2:] + starts.repeat(sizes, axis=0)
    begins = np.roll(ends, 1, axis=0)
    begins[bounds[:-1][sizes > 0]] = starts[sizes > 0]
    short, long = (zip(begins[:, n].tolist(), ends[:, n].tolist(), strict=True) for n in (0, 1))
    states, names = _STATES[rows[:, 0]].tolist(), _NAMES[rows[:, 1]].tolist()
    steps = tuple(_records(Step, len(rows), state=states, op=names, short=short, long=long))
    return [steps[first:last] for first, last in pairwise(bounds.tolist())]


def _over_fragments(steps: Iterable[Step], fragments: tuple[Span, ...]) -> tuple[Step, ...]:
    """Move steps from the joined long form to its fragments. A joining space takes no text."""
    origins = list(
        accumulate((end - start + 1 for start, end in fragments), initial=fragments[0][0])
    )
    moved = []
    for step in steps:
        index = min(bisect_right(origins, step.long[0]), len(fragments)) - 1
        start, end = fragments[index]
        first, last = (min(start + at - origins[index], end) for at in step.long)
        moved.append(Step(step.state, step.op, step.short, (first, last)))
    return tuple(moved)

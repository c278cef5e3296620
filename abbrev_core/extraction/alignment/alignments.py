"""Pairs with their alignments, as steps in the document's offsets."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from struct import iter_unpack
from typing import Any, NamedTuple

import numpy as np

from abbrev_core.extraction.alignment import operations as op
from abbrev_core.extraction.alignment.aligner import Aligner, Paths
from abbrev_core.records import Pair, Span, Step

_LEADING = re.compile(r"([^\W_]+)|\s+|.")
_NAMES = tuple(op.OPERATION_DESCRIPTIONS)


class Placed(NamedTuple):
    """A pair that has yet to be aligned."""

    text: str
    short: Span
    fragments: tuple[Span, ...]
    confidence: float | None = None
    # So many characters before the long form are shown as its leading gap.
    lead: int = 0


def is_valid(paths: Paths, short_lengths: Sequence[int]) -> np.ndarray:
    """Equation 3, and at most one character in three without a source: which alignments count."""
    states, operations = paths.steps[: paths.bounds[-1], :2].T

    def total(chosen: np.ndarray) -> np.ndarray:
        return np.diff(np.append(0, np.cumsum(chosen))[paths.bounds])

    return (total(states == op.M) > total(states == op.IG)) & (
        3 * total(operations == op.UNMATCHED) <= short_lengths
    )


def unaligned_pairs(placed: Sequence[Placed]) -> list[Pair]:
    return [
        Pair(short_form, long_form, short, fragments, "suggested", None, confidence)
        for (short_form, long_form), (_, short, fragments, confidence, _) in zip(
            _forms(placed), placed, strict=True
        )
    ]


def aligned_pairs(aligner: Aligner, placed: Sequence[Placed]) -> list[Pair]:
    """Each pair is aligned now, but its `Step`s are made only when they are first read."""
    if not (forms := _forms(placed)):
        return []
    paths = aligner.best_paths(forms)
    valid = is_valid(paths, [len(short) for short, _ in forms]).tolist()
    bounds, scores = paths.bounds.tolist(), paths.log_probabilities.round(4).tolist()
    rows, pairs = paths.steps[: bounds[-1]].astype(np.int16).tobytes(), []
    for index, (text, short, fragments, confidence, lead) in enumerate(placed):
        steps: Any = ()
        if score := scores[index] if valid[index] else None:
            own, start = rows[8 * bounds[index] : 8 * bounds[index + 1]], fragments[0][0]
            steps = partial(_steps, own, short[0], fragments, text[start - lead : start])
        pairs.append(
            Pair(*forms[index], short, fragments, "suggested", None, confidence, score, steps)
        )
    return pairs


def _forms(placed: Sequence[Placed]) -> list[tuple[str, str]]:
    return [
        (
            text[start:end],
            text[spans[0][0] : spans[0][1]]
            if len(spans) == 1
            else " ".join([text[a:b] for a, b in spans]),
        )
        for text, (start, end), spans, _, _ in placed
    ]


def _steps(path: bytes, short: int, fragments: tuple[Span, ...], lead: str) -> tuple[Step, ...]:
    """`path` holds rows of `Paths.steps`, and `short` is where the short form starts."""
    long, leading, steps = fragments[0][0], [], []
    for piece in _LEADING.finditer(lead):
        span = long - len(lead) + piece.start(), long - len(lead) + piece.end()
        skip = op.SKIP_WORD if piece.lastindex else op.SKIP_GAP
        leading.append(Step("LG", _NAMES[skip], (short, short), span))
    in_short, in_long = short, long
    for state, operation, row, column in iter_unpack("4h", path):
        spans = (in_short, in_short := short + row), (in_long, in_long := long + column)
        steps.append(Step(op.STATES[state], _NAMES[operation], *spans))
    return (*leading, *(_over_fragments(steps, fragments) if len(fragments) > 1 else steps))


def _over_fragments(steps: list[Step], fragments: tuple[Span, ...]) -> list[Step]:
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
    return moved

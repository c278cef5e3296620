"""Pairs with their alignments, as steps in the document's offsets."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from struct import iter_unpack
from typing import Any, NamedTuple, Self

import numpy as np

from abbrev_core.extraction.alignment.aligner import Aligner, Paths
from abbrev_core.extraction.tables import operations as op
from abbrev_core.records import Pair, Span, Step

_LEADING = re.compile(r"([^\W_]+)|\s+|.")
_NAMES = tuple(op.OPERATION_DESCRIPTIONS)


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


def is_valid(paths: Paths, short_lengths: Sequence[int]) -> np.ndarray:
    """Equation 3, and at most one character in three without a source: which alignments count."""
    states, operations = paths.steps[: paths.bounds[-1], :2].T

    def total(chosen: np.ndarray) -> np.ndarray:
        return np.diff(np.append(0, np.cumsum(chosen))[paths.bounds])

    return (total(states == op.M) > total(states == op.IG)) & (
        3 * total(operations == op.UNMATCHED) <= short_lengths
    )


def unaligned_pairs(placed: Placed) -> list[Pair]:
    rows = zip(placed.forms(), placed.spans, placed.confidences, strict=True)
    return [
        Pair(*forms, *spans, "suggested", None, confidence) for forms, spans, confidence in rows
    ]


def aligned_pairs(aligner: Aligner, placed: Placed) -> list[Pair]:
    """Each pair is aligned now, but its `Step`s are made only when they are first read."""
    if not (forms := placed.forms()):
        return []
    paths = aligner.best_paths(forms)
    valid = is_valid(paths, [len(short) for short, _ in forms])
    scores = np.where(valid, paths.log_probabilities.round(4), 0).tolist()
    rows = paths.steps[: paths.bounds[-1]].astype(np.int16).tobytes()
    bounds, pairs = pairwise((8 * paths.bounds).tolist()), []
    for text, (short, fragments), confidence, lead, (short_form, long_form), score, (a, b) in zip(
        *placed, forms, scores, bounds, strict=True
    ):
        steps: Any = ()
        if score := score or None:
            start = fragments[0][0]
            steps = partial(_steps, rows[a:b], short[0], fragments, text[start - lead : start])
        pairs.append(
            Pair(
                short_form, long_form, short, fragments, "suggested", None, confidence, score, steps
            )
        )
    return pairs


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

"""Pairs with their alignments, as steps in the document's offsets."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.alignment import operations as op
from abbrev_core.extraction.alignment.aligner import Aligner, Paths
from abbrev_core.extraction.alignment.steps import many_steps
from abbrev_core.records import Pair, Span, Step

_LEADING = re.compile(r"([^\W_]+)|\s+|.")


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


def aligned_pairs(aligner: Aligner, placed: Sequence[Placed]) -> list[Pair]:
    forms = [
        (text[short[0] : short[1]], " ".join([text[start:end] for start, end in fragments]))
        for text, short, fragments, _, _ in placed
    ]
    if not forms:
        return []
    paths = aligner.best_paths(forms)
    valid = is_valid(paths, [len(short) for short, _ in forms]).tolist()
    steps = _steps(paths, [(pair.short[0], pair.fragments[0][0]) for pair in placed])
    leading, lead_bounds = _leading_gaps(placed)
    bounds, scores = paths.bounds.tolist(), paths.log_probabilities.round(4).tolist()
    pairs = []
    for index, (_, short, fragments, confidence, _) in enumerate(placed):
        score, alignment = None, []
        if valid[index]:
            score, alignment = scores[index], steps[bounds[index] : bounds[index + 1]]
            if len(fragments) > 1:
                alignment = _over_fragments(alignment, fragments)
            alignment = leading[lead_bounds[index] : lead_bounds[index + 1]] + alignment
        pairs.append(
            Pair(
                *forms[index], short, fragments, "suggested", None, confidence, score, (*alignment,)
            )
        )
    return pairs


def _steps(paths: Paths, origins: list[Span]) -> list[Step]:
    steps, sizes = paths.steps[: paths.bounds[-1]], np.diff(paths.bounds)
    ends = steps[:, 2:]
    starts = np.roll(ends, 1, axis=0)
    starts[paths.bounds[:-1][sizes > 0]] = 0
    shift = np.repeat(np.array(origins), sizes, axis=0)
    shorts, longs = zip((starts + shift).T, (ends + shift).T, strict=True)
    return many_steps(steps[:, 0], steps[:, 1], shorts, longs)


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


def _leading_gaps(placed: Sequence[Placed]) -> tuple[list[Step], list[int]]:
    """The steps before the long forms, and the bounds of each pair's among them."""
    rows: list[int] = []
    bounds = [0]
    for text, short, fragments, _, lead in placed:
        for piece in _LEADING.finditer(text, fragments[0][0] - lead, fragments[0][0]):
            rows += op.SKIP_WORD if piece.lastindex else op.SKIP_GAP, short[0], *piece.span()
        bounds.append(len(rows) // 4)
    operations, places, starts, ends = np.array(rows, int).reshape(-1, 4).T
    states = np.full(len(operations), op.LG)
    return many_steps(states, operations, (places, places), (starts, ends)), bounds

"""Making many `Step`s at once. One by one, they would take longer than finding them does."""

from collections import deque
from dataclasses import fields
from functools import cache
from itertools import repeat

import numpy as np

from abbrev_core.extraction.alignment import operations as op
from abbrev_core.records import Span, Step

# Where some spans start, and where they end.
Spans = tuple[np.ndarray, np.ndarray]

_STATE_NAMES = np.array(op.STATES, object)
_OPERATION_NAMES = np.array(list(op.OPERATION_DESCRIPTIONS), object)
# Short spans early in a text are the same in every abstract, so all steps share them.
_SHARED_STARTS, _SHARED_LENGTHS = 2500, 14


def many_steps(states: np.ndarray, operations: np.ndarray, short: Spans, long: Spans) -> list[Step]:
    names = _STATE_NAMES[states].tolist(), _OPERATION_NAMES[operations].tolist()
    # A frozen dataclass's constructor is slow, so the slots are filled a field at a time.
    made = list(map(object.__new__, repeat(Step, len(states))))
    for field, column in zip(fields(Step), (*names, _tuples(*short), _tuples(*long)), strict=True):
        deque(map(getattr(Step, field.name).__set__, made, column), maxlen=0)
    return made


@cache
def _shared_spans() -> np.ndarray:
    places = [*range(_SHARED_STARTS + _SHARED_LENGTHS)]
    spans = (
        (start, places[start + length])
        for length in range(_SHARED_LENGTHS)
        for start in places[:_SHARED_STARTS]
    )
    return np.fromiter(spans, object)


def _tuples(starts: np.ndarray, ends: np.ndarray) -> list[Span]:
    lengths = ends - starts
    spans = _shared_spans().take(lengths * _SHARED_STARTS + starts, mode="clip")
    own = np.flatnonzero((starts >= _SHARED_STARTS) | (lengths >= _SHARED_LENGTHS))
    spans[own] = np.fromiter(zip(starts[own].tolist(), ends[own].tolist(), strict=True), object)
    found: list[Span] = spans.tolist()
    return found

"""Sites that gave no suggestion but may define a pair, as a project stores them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger.shapes import StoredPair
from abbrev_core.project.storage.values import read_stored
from abbrev_core.records import Pair, Span

# Above this probability a miss is worth a look, until the curator chooses another point.
LIKELY = 0.02

_STORED = list[tuple[Span, float, Annotated[list[StoredPair], Meta(min_length=1)]]]


class Miss(NamedTuple):
    span: Span
    # The model's estimate that the site defines a pair.
    probability: float
    # Best first, and without alignments.
    readings: tuple[Pair, ...]


def stored_value(misses: Iterable[Miss]) -> str | None:
    """A document's misses as one value; None if it has none."""
    rows = [(m.span, m.probability, list(map(StoredPair.of, m.readings))) for m in misses]
    return as_json(rows) if rows else None


# A document is loaded again after each decision on it.
@lru_cache(maxsize=2)
def read_value(value: str | None) -> tuple[Miss, ...]:
    if value is None:
        return ()
    return tuple(
        Miss(span, probability, tuple(reading.as_pair(None) for reading in readings))
        for span, probability, readings in read_stored(value, _STORED, "a stored miss")
    )

"""What an engine says of a text, besides its pairs."""

from dataclasses import dataclass

from abbrev_core.records import Pair, Span


@dataclass(frozen=True, slots=True)
class RankedSite:
    """A place where a definition may stand, and the ways to read it, best first."""

    span: Span
    readings: tuple[Pair, ...]
    taken: bool
    # For a curator: why it was not taken.
    reason: str
    # The chance that it defines a pair: the sum over all of its readings, shown or not.
    probability: float = 0.0


@dataclass(frozen=True, slots=True)
class Analysis:
    pairs: list[Pair]
    # How likely it is that the text holds a pair that was not suggested.
    miss_score: float
    # The untaken sites that have some chance, in text order. Their readings are not aligned.
    misses: tuple[RankedSite, ...] = ()

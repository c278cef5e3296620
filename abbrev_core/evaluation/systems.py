"""Several systems' scores on the same gold, and their errors by kind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, get_args

from abbrev_core.evaluation.intervals import Interval, f1_difference, f1_interval
from abbrev_core.evaluation.scores import Evaluation, Score, compare
from abbrev_core.records import Document, Pair, overlap

ErrorKind = Literal["missed", "wrong edges", "spurious", "not in the text"]
ERROR_KINDS: tuple[ErrorKind, ...] = get_args(ErrorKind)


class SystemMistake(NamedTuple):
    """A pair with wrong edges has both sides: what the system found, and the gold there."""

    kind: ErrorKind
    document_id: str
    found: Pair | None
    gold: Pair | None

    @property
    def pair(self) -> Pair:
        either = self.found or self.gold
        assert either
        return either


@dataclass(frozen=True)
class SystemScore:
    name: str
    by_document: tuple[Score, ...]
    errors: tuple[SystemMistake, ...]
    f1: Interval

    @classmethod
    def of(cls, name: str, gold: Sequence[Document], found: Sequence[Sequence[Pair]]) -> Self:
        """`found` has each document's pairs. One that is not in the text has no spans."""
        parts = [compare(*each) for each in zip(gold, found, strict=True)]
        scores = tuple(part.score for part in parts)
        errors = tuple(error for part in parts for error in _errors(part))
        return cls(name, scores, errors, f1_interval(scores))

    @property
    def score(self) -> Score:
        return sum(self.by_document, Score())


class Difference(NamedTuple):
    """By how much the first system's F1 is higher than the second's, in a paired test."""

    first: str
    second: str
    f1: Interval

    @classmethod
    def between(cls, one: SystemScore, other: SystemScore) -> Self:
        first, second = (one, other) if one.f1.value >= other.f1.value else (other, one)
        return cls(first.name, second.name, f1_difference(second.by_document, first.by_document))

    @property
    def is_clear(self) -> bool:
        return self.f1.low > 0

    def __str__(self) -> str:
        gap, low, high = (100 * rate for rate in self.f1)
        verdict = "is better than" if self.is_clear else "cannot be told apart from"
        interval = f"95% interval {low:+.1f} to {high:+.1f}"
        return f"{self.first} {verdict} {self.second}: F1 {gap:+.1f} ({interval})."


def _errors(part: Evaluation) -> Iterator[SystemMistake]:
    missed = [mistake for mistake in part.mistakes if mistake.kind == "missed"]
    for mistake in part.mistakes:
        id_, pair = mistake.document_id, mistake.pair
        if mistake.kind == "missed":
            continue
        if not pair.long_spans:
            yield SystemMistake("not in the text", id_, pair, None)
        elif near := next((m for m in missed if overlap(m.pair.short_span, pair.short_span)), None):
            missed.remove(near)
            yield SystemMistake("wrong edges", id_, pair, near.pair)
        else:
            yield SystemMistake("spurious", id_, pair, None)
    yield from (
        SystemMistake("missed", mistake.document_id, None, mistake.pair) for mistake in missed
    )

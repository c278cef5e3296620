"""The JSON value that each kind of slot holds: its shape, and writing and reading it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from abbrev_core.json_text import as_json
from abbrev_core.project.storage.values import read_stored
from abbrev_core.records import (
    GOLD_STATUSES,
    Adjudication,
    Concept,
    Help,
    Mention,
    Pair,
    PairStatus,
    Remark,
    Span,
    State,
    Step,
)


class StoredPair(Struct, omit_defaults=True, gc=False):
    short_form: str
    long_form: str
    spans: Annotated[tuple[Span, ...], Meta(min_length=2)]
    status: PairStatus
    confidence: float | None
    log_probability: float | None
    alignment: list[tuple[State, str, int, int, int, int]]
    bulk: bool = False
    blind: bool = False
    replaces: tuple[Span, ...] = ()
    # Kept with a rejection, which says nothing of another system's reading of the site.
    sources: tuple[str, ...] = ()
    by_sample: bool = False

    @classmethod
    def of(cls, pair: Pair) -> Self:
        return cls(
            pair.short_form,
            pair.long_form,
            pair.spans,
            pair.status,
            pair.confidence,
            pair.log_probability,
            [(step.state, step.op, *step.short, *step.long) for step in pair.alignment],
            pair.bulk,
            pair.blind,
            pair.replaces,
            pair.sources if pair.status == "rejected" else (),
            by_sample=pair.by_sample,
        )

    def as_pair(self, curator: str | None) -> Pair:
        return Pair(
            self.short_form,
            self.long_form,
            self.spans[0],
            self.spans[1:],
            self.status,
            curator,
            self.confidence,
            self.log_probability,
            tuple([Step(state, op, (a, b), (c, d)) for state, op, a, b, c, d in self.alignment]),
            self.bulk,
            self.blind,
            self.replaces,
            sources=self.sources,
            by_sample=self.by_sample,
        )


class StoredAdjudication(Struct):
    site: Span
    pairs: list[StoredPair]
    mention: Mention | None
    note: str
    basis: str


class StoredOutput(Struct, omit_defaults=True, gc=False):
    pairs: list[StoredPair] = []
    # The short and the long form of each pair whose words are not in the text.
    unplaced: list[tuple[str, str]] = []
    # Short forms that the text does not define, each with a meaning.
    senses: list[tuple[str, str]] = []
    # The system was given only a part of this text, or a very different one, so it is not scored.
    of_other_text: bool = False


class StoredSystem(Struct):
    # False while its output is being written, and if that was interrupted.
    is_whole: bool


class StoredExclusion(Struct):
    reason: str


class StoredLink(Struct, frozen=True, omit_defaults=True):
    # None says that no concept fits. The name is kept too, so that no vocabulary is needed.
    id: str | None
    name: str
    # The words that were linked.
    short_form: str
    long_form: str
    # Of a ruling: the concepts that the curators had given.
    ruled_on: list[str] | None = None
    bulk: bool = False

    @property
    def forms(self) -> tuple[str, str]:
        return self.short_form, self.long_form

    @property
    def concept(self) -> Concept:
        return Concept(self.id, self.name, chosen=True)


Split = Literal["train", "dev", "test"]


class StoredSplit(Struct, omit_defaults=True):
    split: Split
    # The other splits in which earlier releases had the document.
    earlier: tuple[Split, ...] = ()


class StoredUsesFinished(Struct, omit_defaults=True):
    limited_to: tuple[str, ...] = ()


class StoredMark(Struct, omit_defaults=True):
    blind: bool = False
    help: tuple[Help, ...] = ()
    # Of a screening: the ids of the events that stood then. None if that is not known.
    vouched: list[str] | None = None


class StoredDraw(Struct):
    # Each place as spelling, document id and item, in the order in which they are drawn.
    places: list[tuple[str, str, str]]


class StoredVouching(Struct):
    """What a sample showed when the rest of its places were accepted."""

    rows: int
    wrong: int
    accepted: int
    least_precision: float


# What the slots of each kind hold. The other kinds hold a mark.
_SHAPES: dict[str, Any] = {
    "pair": StoredPair,
    "mention": Mention,
    "remark": Remark,
    "adjudication": StoredAdjudication,
    "excluded": StoredExclusion,
    "output": StoredOutput,
    "system": StoredSystem,
    "split": StoredSplit,
    "uses finished": StoredUsesFinished,
    "name": str,
    "guidelines": str,
    "sense name": str,
    "sense link": StoredLink,
    "place link": StoredLink,
    "choice": Any,
    "draw": StoredDraw,
    "vouching": StoredVouching,
}


# What the project's choices hold. Those of other files are checked against this.
CHOICES: dict[str, Any] = {
    "banned kinds": list[str],
    "citation": dict,
    "deleted rules": list[tuple[str, str, str]],
    "precision by sample": Annotated[float, Meta(ge=0.5, lt=1)],
    "release splits": tuple[int, float, float],
    "sample": tuple[Annotated[int, Meta(ge=0)], int],
    "spot check size": Annotated[int, Meta(ge=0)],
    "spot check width": Annotated[float, Meta(gt=0, le=1)],
    "stop at misses of": Annotated[float, Meta(ge=0, le=1)],
    "vocabularies": list[str],
    "uses limit": tuple[bool, list[str]],
}


def read_value(kind: str, value: str) -> Any:
    return read_stored(value, _SHAPES.get(kind, StoredMark), f"a stored {kind}")


def pair_value(pair: Pair) -> str:
    return as_json(StoredPair.of(pair))


# Each key in a long paper reads all of its pairs again.
@lru_cache(maxsize=8192)
def read_pair(value: str, curator: str | None = None) -> Pair:
    stored: StoredPair = read_value("pair", value)
    return stored.as_pair(curator)


def kept_pair(kind: str, value: str | None) -> Pair | None:
    """The pair that a slot holds, unless it is rejected."""
    pair = read_pair(value) if kind == "pair" and value else None
    return pair if pair and pair.status in GOLD_STATUSES else None


def is_by_sample(kind: str, value: str | None) -> bool:
    return bool(kind == "pair" and value and "by_sample" in value and read_pair(value).by_sample)


def mention_value(mention: Mention) -> str:
    return as_json(replace(mention, curator=None, concept=None, candidates=(), readers=None))


def remark_value(remark: Remark) -> str | None:
    return as_json(remark) if remark.flagged or remark.note or remark.settles else None


def adjudication_value(ruling: Adjudication) -> str:
    pairs = [StoredPair.of(pair) for pair in ruling.pairs]
    mention = ruling.mention and replace(ruling.mention, curator=None, concept=None)
    return as_json(StoredAdjudication(ruling.site, pairs, mention, ruling.note, ruling.basis))


def completion_value(blind: bool, help: tuple[Help, ...] = ()) -> str:
    return as_json(StoredMark(blind, help))


def screening_value(vouched: Iterable[str]) -> str:
    return as_json(StoredMark(vouched=sorted(vouched)))


def uses_finished_value(limited_to: Iterable[str] = ()) -> str:
    return as_json(StoredUsesFinished(tuple(sorted(limited_to))))


def exclusion_value(reason: str) -> str:
    return as_json(StoredExclusion(reason))


def same_verdict(kind: str, first: str | None, second: str | None) -> bool:
    """Whether two values of a slot say the same, whichever models aligned and scored them."""
    if first == second or not (first and second):
        return first == second
    if kind == "pair":
        return bool(kept_pair(kind, first)) == bool(kept_pair(kind, second))
    return kind not in _SHAPES or bool(read_value(kind, first) == read_value(kind, second))

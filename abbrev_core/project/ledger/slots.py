"""How records are stored: each thing that can be decided is a slot that holds a JSON value."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta, Struct

from abbrev_core.json_text import as_json
from abbrev_core.project.storage.values import read_stored
from abbrev_core.records import (
    GOLD_STATUSES,
    Adjudication,
    Concept,
    Document,
    Help,
    Mention,
    Pair,
    PairStatus,
    Remark,
    Review,
    Span,
    State,
    Step,
)

Kind = Literal[
    "pair",
    "mention",
    "complete",
    "screened",
    "uses finished",
    "excluded",
    "remark",
    "adjudication",
    # The concept of one pair or use. The item is its short form's span, then its whole extent.
    "place link",
    "reserved",
    "removed",
    "assigned",
    # The owner has been shown the document's gold, as practice.
    "practised",
    # The owner has seen colleagues' decisions on the document before completing it.
    "shown",
    # The owner has seen colleagues' senses in the document.
    "senses shown",
    # The item is the hash of a text that the document had before it was corrected.
    "former text",
    # The document came with a merge that has been undone.
    "absent",
    # What the system that the item names has found in the document. It is nobody's decision.
    "output",
    # The split in which the document has been released.
    "split",
    # The rest concern the whole project.
    # The item names a system whose output has been imported.
    "system",
    "name",
    # The item is the id that the owner has in another project.
    "alias",
    "guidelines",
    "sense name",
    # As for a sense's name, the item is a glossary key and a spelling key.
    "sense link",
    "choice",
    # The sure places from which a sample is taken, and their acceptance on its strength.
    "draw",
    "vouching",
    # The item is a batch whose events do not count.
    "reverted",
]
# What was decided on a text's words, and so cannot simply be kept when the text is corrected.
ON_THE_TEXT: tuple[Kind, ...] = (
    "pair",
    "mention",
    "complete",
    "screened",
    "uses finished",
    "excluded",
    "remark",
    "adjudication",
    "place link",
)
# A curator's link to a concept or, where the project owns the slot, the ruling on it.
LINKS: tuple[Kind, ...] = ("sense link", "place link")
# Their item is a list of spans, and they affect nothing far from those.
AT_SPANS: tuple[Kind, ...] = ("pair", "mention", "remark")
HIDING: tuple[Kind, ...] = ("removed", "absent")
NOT_SUMMARISED: tuple[Kind, ...] = (
    "assigned",
    "practised",
    "shown",
    "senses shown",
    "former text",
    "split",
    "place link",
)
# These are about one file's merges, and would be untrue in another file.
OF_THIS_FILE: tuple[Kind, ...] = ("absent", "reverted")
OF_SYSTEMS: tuple[Kind, ...] = ("system", "output")
OF_A_CURATOR: tuple[Kind, ...] = ("name", "alias")
OF_THE_PROJECT: tuple[Kind, ...] = (
    *OF_A_CURATOR,
    "system",
    "guidelines",
    "sense name",
    "sense link",
    "choice",
    "reverted",
    "draw",
    "vouching",
)
# While a curator's slot of the second kind is set, those of the first kind cannot change.
LOCKED_BY: dict[Kind, Kind] = {"pair": "complete"}

# The owner of what is no single curator's: adjudications, the test set, the guidelines.
PROJECT = ""
# The document of what concerns no single document.
WHOLE_PROJECT = 0
SET = "{}"
_TWO_STRINGS = re.compile(r'\["([^"\\]|\\.)*","([^"\\]|\\.)*"\]')
_TWO_SPANS = re.compile(r"[0-9]{1,9}-[0-9]{1,9} [0-9]{1,9}-[0-9]{1,9}")
_SPANS = re.compile(r"(mention )?([0-9]{1,9}-[0-9]{1,9}( |$))*")


class Slot(NamedTuple):
    document: int
    owner: str
    kind: Kind
    item: str = ""


# The new value of each slot; None withdraws the decision.
Changes = Mapping[Slot, str | None]


class Decided(NamedTuple):
    """What stands in one slot of a document, with curators by name."""

    kind: str
    owner: str
    author: str
    value: str


def item_of(spans: Iterable[Span]) -> str:
    return " ".join(f"{start}-{end}" for start, end in spans)


def spans_of(item: str) -> tuple[Span, ...]:
    edges = (span.partition("-") for span in item.split())
    return tuple((int(start), int(end)) for start, _, end in edges)


def is_item(kind: str, item: str) -> bool:
    """Whether a slot of this kind can have this item."""
    if kind in ("sense name", "sense link"):
        return bool(_TWO_STRINGS.fullmatch(item))
    if kind == "place link":
        return bool(_TWO_SPANS.fullmatch(item))
    if kind == "reverted":
        return item.isascii() and item.isdigit()
    return kind not in ON_THE_TEXT or bool(_SPANS.fullmatch(item))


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


def adjudication_slot(document: int, ruling: Adjudication) -> Slot:
    # A pair and a mention can be disputed at the same place.
    prefix = "mention " if ruling.mention else ""
    return Slot(document, PROJECT, "adjudication", prefix + item_of([ruling.site]))


def _adjudication(stored: StoredAdjudication, curator: str) -> Adjudication:
    pairs = tuple(pair.as_pair(curator) for pair in stored.pairs)
    mention = stored.mention and replace(stored.mention, curator=curator)
    return Adjudication(stored.site, curator, pairs, mention, stored.note, stored.basis)


def assemble(document: Document, decided: Iterable[Decided]) -> Document:
    """A bare document with its decisions put in."""
    pairs, mentions, rulings = [], [], []
    reviews: dict[str, Review] = {}
    reserved = False
    for kind, owner, author, value in decided:
        if kind == "pair":
            pairs.append(read_pair(value, owner))
            continue
        stored = read_value(kind, value)
        review = reviews.get(owner) or Review(owner)
        if kind == "mention":
            mentions.append(replace(stored, curator=owner))
        elif kind == "adjudication":
            rulings.append(_adjudication(stored, author))
        elif kind == "reserved":
            reserved = True
        elif kind == "complete":
            reviews[owner] = replace(review, complete=True, blind=stored.blind, help=stored.help)
        elif kind == "screened":
            reviews[owner] = replace(review, screened=True)
        elif kind == "uses finished":
            reviews[owner] = replace(review, uses_finished=True, uses_limited_to=stored.limited_to)
        elif kind == "excluded":
            reviews[owner] = replace(review, excluded=stored.reason)
        elif kind == "remark":
            reviews[owner] = replace(review, remarks=(*review.remarks, stored))
    complete = any(review.complete for review in reviews.values())
    started = pairs or mentions or any(review.screened for review in reviews.values())
    return replace(
        document,
        status="complete" if complete else "started" if started else "new",
        pairs=tuple(sorted(pairs, key=lambda pair: (pair.spans, pair.curator))),
        mentions=tuple(sorted(mentions, key=lambda mention: (mention.span, mention.curator))),
        reviews=tuple(reviews[name] for name in sorted(reviews)),
        adjudications=tuple(sorted(rulings, key=lambda ruling: ruling.site)),
        reserved=reserved,
    )


def completion_value(blind: bool, help: tuple[Help, ...] = ()) -> str:
    return as_json(StoredMark(blind, help))


def screening_value(vouched: Iterable[str]) -> str:
    return as_json(StoredMark(vouched=sorted(vouched)))


def uses_finished_value(limited_to: Iterable[str] = ()) -> str:
    return as_json(StoredUsesFinished(tuple(sorted(limited_to))))


def exclusion_value(reason: str) -> str:
    return as_json(StoredExclusion(reason))


def disassemble(
    key: int, document: Document, id_of: Callable[[str | None], str]
) -> Iterator[tuple[Slot, str, str]]:
    """Each decision in a document as slot, value and author. `id_of` finds a curator by name."""

    def own(
        name: str | None, kind: Kind, spans: Iterable[Span], value: str
    ) -> tuple[Slot, str, str]:
        return Slot(key, id_of(name), kind, item_of(spans)), value, id_of(name)

    for pair in document.pairs:
        if pair.status != "suggested":
            yield own(pair.curator, "pair", pair.spans, pair_value(pair))
    for mention in document.mentions:
        if mention.status != "suggested":
            yield own(mention.curator, "mention", [mention.span], mention_value(mention))
    for review in document.reviews:
        if review.complete:
            yield own(review.curator, "complete", (), completion_value(review.blind, review.help))
        if review.screened:
            yield own(review.curator, "screened", (), SET)
        if review.uses_finished:
            finished = uses_finished_value(review.uses_limited_to)
            yield own(review.curator, "uses finished", (), finished)
        if review.excluded is not None:
            yield own(review.curator, "excluded", (), exclusion_value(review.excluded))
        for remark in review.remarks:
            if value := remark_value(remark):
                yield own(review.curator, "remark", remark.spans, value)
    for ruling in document.adjudications:
        yield adjudication_slot(key, ruling), adjudication_value(ruling), id_of(ruling.curator)
    if document.reserved:
        yield Slot(key, PROJECT, "reserved"), SET, id_of(None)
    if document.removed:
        yield Slot(key, PROJECT, "removed"), SET, id_of(None)


def same_verdict(kind: str, first: str | None, second: str | None) -> bool:
    """Whether two values of a slot say the same, whichever models aligned and scored them."""
    if first == second or not (first and second):
        return first == second
    if kind == "pair":
        return bool(kept_pair(kind, first)) == bool(kept_pair(kind, second))
    return kind not in _SHAPES or bool(read_value(kind, first) == read_value(kind, second))

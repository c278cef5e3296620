"""How records are stored: each thing that can be decided is a slot that holds a JSON value."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any, Literal, NamedTuple

import msgspec
import orjson

from abbrev_core.project.storage.store import as_json
from abbrev_core.records import Adjudication, Document, Mention, Pair, Remark, Review, Span, Step

Kind = Literal[
    "pair",
    "mention",
    "complete",
    "excluded",
    "remark",
    "adjudication",
    "reserved",
    "removed",
    "assigned",
]
# The owner of what is decided for the project as a whole: adjudications, the test set, removals.
PROJECT = ""
SET = "{}"


class Slot(NamedTuple):
    document: int
    owner: str
    kind: Kind
    item: str = ""


# The new value of each slot; None withdraws the decision.
Changes = Mapping[Slot, str | None]


class Decided(NamedTuple):
    """What stands in one slot of a document, with curators by name."""

    kind: Kind
    owner: str
    author: str
    value: str


def item_of(spans: Iterable[Span]) -> str:
    return " ".join(f"{start}-{end}" for start, end in spans)


def spans_of(item: str) -> tuple[Span, ...]:
    return _spans(map(int, span.split("-")) for span in item.split())


def _spans(stored: Iterable[Iterable[int]]) -> tuple[Span, ...]:
    return tuple((start, end) for start, end in stored)


def _pair_fields(pair: Pair) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "short_form": pair.short_form,
        "long_form": pair.long_form,
        "spans": pair.spans,
        "status": pair.status,
        "confidence": pair.confidence,
        "log_probability": pair.log_probability,
        "alignment": [(step.state, step.op, *step.short, *step.long) for step in pair.alignment],
    }
    rare = {"bulk": pair.bulk, "blind": pair.blind, "replaces": pair.replaces}
    return fields | {name: value for name, value in rare.items() if value}


def _pair(fields: dict[str, Any], curator: str | None) -> Pair:
    spans = _spans(fields["spans"])
    return Pair(
        fields["short_form"],
        fields["long_form"],
        spans[0],
        spans[1:],
        fields["status"],
        curator,
        fields["confidence"],
        fields["log_probability"],
        tuple([Step(state, op, (a, b), (c, d)) for state, op, a, b, c, d in fields["alignment"]]),
        fields.get("bulk", False),
        fields.get("blind", False),
        _spans(fields.get("replaces", ())),
    )


def pair_value(pair: Pair) -> str:
    return as_json(_pair_fields(pair))


def read_pair(value: str, curator: str | None = None) -> Pair:
    return _pair(orjson.loads(value), curator)


def mention_value(mention: Mention) -> str:
    return as_json(replace(mention, curator=None))


def _mention(fields: dict[str, Any], curator: str) -> Mention:
    return replace(msgspec.convert(fields, Mention), curator=curator)


def remark_value(remark: Remark) -> str | None:
    return as_json(remark) if remark.flagged or remark.note else None


def adjudication_value(ruling: Adjudication) -> str:
    return as_json(
        {
            "site": ruling.site,
            "pairs": [_pair_fields(pair) for pair in ruling.pairs],
            "mention": ruling.mention and asdict(replace(ruling.mention, curator=None)),
            "note": ruling.note,
            "basis": ruling.basis,
        }
    )


def adjudication_slot(document: int, ruling: Adjudication) -> Slot:
    # A pair and a mention can be disputed at the same place.
    prefix = "mention " if ruling.mention else ""
    return Slot(document, PROJECT, "adjudication", prefix + item_of([ruling.site]))


def _adjudication(fields: dict[str, Any], curator: str) -> Adjudication:
    return Adjudication(
        site=tuple(fields["site"]),
        curator=curator,
        pairs=tuple(_pair(pair, curator) for pair in fields["pairs"]),
        mention=fields["mention"] and _mention(fields["mention"], curator),
        note=fields["note"],
        basis=fields["basis"],
    )


def assemble(document: Document, decided: Iterable[Decided]) -> Document:
    """A bare document with its decisions put in."""
    pairs, mentions, rulings = [], [], []
    reviews: dict[str, Review] = {}
    reserved = False
    for kind, owner, author, value in decided:
        fields = orjson.loads(value)
        review = reviews.get(owner) or Review(owner)
        if kind == "pair":
            pairs.append(_pair(fields, owner))
        elif kind == "mention":
            mentions.append(_mention(fields, owner))
        elif kind == "adjudication":
            rulings.append(_adjudication(fields, author))
        elif kind == "reserved":
            reserved = True
        elif kind == "complete":
            reviews[owner] = replace(review, complete=True, blind=fields.get("blind", False))
        elif kind == "excluded":
            reviews[owner] = replace(review, excluded=fields["reason"])
        elif kind == "remark":
            remark = msgspec.convert(fields, Remark)
            reviews[owner] = replace(review, remarks=(*review.remarks, remark))
    complete = any(review.complete for review in reviews.values())
    return replace(
        document,
        status="complete" if complete else "started" if pairs or mentions else "new",
        pairs=tuple(sorted(pairs, key=lambda pair: (pair.spans, pair.curator))),
        mentions=tuple(sorted(mentions, key=lambda mention: (mention.span, mention.curator))),
        reviews=tuple(reviews[name] for name in sorted(reviews)),
        adjudications=tuple(sorted(rulings, key=lambda ruling: ruling.site)),
        reserved=reserved,
    )


def completion_value(blind: bool) -> str:
    return as_json({"blind": True}) if blind else SET


def exclusion_value(reason: str) -> str:
    return as_json({"reason": reason})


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
            yield own(review.curator, "complete", (), completion_value(review.blind))
        if review.excluded is not None:
            yield own(review.curator, "excluded", (), exclusion_value(review.excluded))
        for remark in review.remarks:
            if value := remark_value(remark):
                yield own(review.curator, "remark", remark.spans, value)
    for ruling in document.adjudications:
        yield adjudication_slot(key, ruling), adjudication_value(ruling), id_of(ruling.curator)
    if document.reserved:
        yield Slot(key, PROJECT, "reserved"), SET, id_of(None)


def same_verdict(slot: Slot, first: str | None, second: str | None) -> bool:
    """Whether two values of a slot say the same, whichever models aligned and scored them."""
    if slot.kind == "pair" and first and second:
        return (read_pair(first).status == "rejected") == (read_pair(second).status == "rejected")
    return first == second

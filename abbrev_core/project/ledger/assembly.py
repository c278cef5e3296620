"""Putting the values of slots into a document, and taking a document apart into slots."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from abbrev_core.project.ledger.shapes import (
    StoredAdjudication,
    adjudication_value,
    completion_value,
    exclusion_value,
    mention_value,
    pair_value,
    read_pair,
    read_value,
    remark_value,
    uses_finished_value,
)
from abbrev_core.project.ledger.slots import PROJECT, SET, Kind, Slot, adjudication_slot, item_of
from abbrev_core.records import (
    Adjudication,
    Document,
    Review,
    Span,
)


class Decided(NamedTuple):
    """What stands in one slot of a document, with curators by name."""

    kind: str
    owner: str
    author: str
    value: str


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

"""The one definition of gold: what is settled in a document, and what is disputed."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from abbrev_core.records import (
    GOLD_STATUSES,
    Adjudication,
    Document,
    Mention,
    Pair,
    Review,
    Span,
    fold,
    overlap,
)

DISPUTED = "with an open disagreement"


@dataclass(frozen=True)
class Disagreement:
    """A place where curators differ, with each one's pairs there or each one's mention."""

    site: Span
    # Identifies the versions, so that a ruling lapses when one of them changes.
    basis: str
    pairs: Mapping[str, tuple[Pair, ...]]
    mentions: Mapping[str, Mention]
    ruling: Adjudication | None
    # The pairs that each curator has rejected there.
    rejections: Mapping[str, tuple[Pair, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Site:
    """One place where pairs were decided, and what stands there."""

    # Every curator's, rejections included.
    decisions: tuple[Pair, ...]
    # Gold pairs and rejections. None stands while the site is in dispute.
    standing: tuple[Pair, ...]
    # The adjudicator; else all who completed the document or decided here.
    deciders: tuple[str, ...]
    disagreement: Disagreement | None = None

    @property
    def gold(self) -> tuple[Pair, ...]:
        return kept(self.standing)

    @property
    def state(self) -> Literal["kept", "rejected", "disputed"]:
        if self.disagreement and not self.disagreement.ruling:
            return "disputed"
        return "kept" if self.gold else "rejected"

    @property
    def overruled(self) -> tuple[Pair, ...]:
        """The decisions that say the opposite of what stands."""
        if self.state == "disputed":
            return ()
        spans = {pair.spans for pair in self.gold}
        return tuple(p for p in self.decisions if (p.spans in spans) != (p.status in GOLD_STATUSES))


@dataclass(frozen=True)
class Settled:
    """A document that holds its undisputed decisions only, rejections included."""

    document: Document
    disagreements: tuple[Disagreement, ...]

    @property
    def disputed(self) -> bool:
        """Whether a pair is in dispute. Senses are optional, so they hold nothing up."""
        return any(found.pairs and not found.ruling for found in self.disagreements)


def kept(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    return tuple(pair for pair in pairs if pair.status in GOLD_STATUSES)


def is_excluded(document: Document) -> bool:
    return any(review.excluded is not None for review in document.reviews)


def completers(document: Document) -> list[str]:
    return [review.curator for review in document.reviews if review.complete]


def only_by(document: Document, curator: str) -> Document:
    pairs = tuple(pair for pair in document.pairs if pair.curator == curator)
    mentions = tuple(mention for mention in document.mentions if mention.curator == curator)
    reviews = tuple(review for review in document.reviews if review.curator == curator)
    complete = any(review.complete for review in reviews)
    is_started = pairs or mentions or any(review.screened for review in reviews)
    return replace(
        document,
        status="complete" if complete else "started" if is_started else "new",
        pairs=pairs,
        mentions=mentions,
        reviews=reviews,
        adjudications=(),
    )


def same_site(first: Pair, second: Pair) -> bool:
    """Whether two pairs are readings of one definition, in either orientation."""

    def inside(one: Pair, other: Pair) -> bool:
        return any(overlap(one.short_span, span) for span in other.long_spans)

    return overlap(first.short_span, second.short_span) or (
        inside(first, second) and inside(second, first)
    )


def by_site(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """The pairs in groups that are readings of one definition, in text order."""
    passed: list[list[Pair]] = []
    near: list[list[Pair]] = []
    for pair in sorted(pairs, key=lambda pair: min(pair.spans)):
        joined, others = [], []
        for site in near:
            if all(end <= min(pair.spans)[0] for other in site for _, end in other.spans):
                passed.append(site)
            elif any(same_site(pair, other) for other in site):
                joined += site
            else:
                others.append(site)
        near = [*others, [*joined, pair]]
    groups = (sorted(site, key=lambda pair: pair.spans) for site in passed + near)
    return sorted(groups, key=lambda site: site[0].spans)


def _basis(versions: Iterable[object]) -> str:
    # Without the curators' names, which can change.
    return hashlib.sha256(repr(sorted(map(repr, versions))).encode()).hexdigest()[:16]


def _shape(version: Iterable[Pair]) -> tuple[tuple[Span, ...], ...]:
    return tuple(sorted(pair.spans for pair in version))


def basis_of_pairs(versions: Mapping[str, Iterable[Pair]], readers: Collection[str]) -> str:
    """One who did not complete the document, and only sides with one who did, adds nothing."""
    shapes = {name: _shape(version) for name, version in versions.items()}
    own = [shapes[name] for name in readers]
    return _basis([*own, *(shape for shape in shapes.values() if shape not in own)])


def basis_of_senses(mentions: Iterable[Mention]) -> str:
    return _basis((mention.span, *sense(mention)) for mention in mentions)


def _ruling(document: Document, basis: str) -> Adjudication | None:
    return next((ruling for ruling in document.adjudications if ruling.basis == basis), None)


def _settle_site(document: Document, decisions: tuple[Pair, ...]) -> Site:
    # Whoever decided here has a vote. So has whoever completed the document, if only by silence.
    readers = completers(document)
    # What a sample accepted stands only until someone has looked.
    cast = [pair for pair in decisions if not pair.by_sample or pair.curator in readers]
    cast = cast if cast or readers else [*decisions]
    voters = (*readers, *sorted({pair.curator or "" for pair in cast}.difference(readers)))
    votes = {name: [p for p in cast if (p.curator or "") == name] for name in voters}
    versions = {name: kept(own) for name, own in votes.items()}
    rejections = {
        name: tuple(pair for pair in own if pair.status == "rejected")
        for name, own in votes.items()
    }
    if len(set(map(_shape, versions.values()))) == 1:
        rejected = {pair.spans: pair for own in rejections.values() for pair in own}
        return Site(decisions, (*versions[voters[0]], *rejected.values()), voters)
    shorts = [pair.short_span for version in versions.values() for pair in version]
    place = min(start for start, _ in shorts), max(end for _, end in shorts)
    basis = basis_of_pairs(versions, readers)
    ruling = _ruling(document, basis)
    disagreement = Disagreement(place, basis, versions, {}, ruling, rejections)
    if ruling:
        return Site(decisions, ruling.pairs, (ruling.curator,), disagreement)
    return Site(decisions, (), voters, disagreement)


def sites(document: Document) -> list[Site]:
    """Each place where a curator has decided a pair, in text order."""
    return [_settle_site(document, tuple(site)) for site in by_site(document.pairs)]


def sense(mention: Mention) -> tuple[bool, str]:
    """What two decisions on a mention must share to agree."""
    rejected = mention.status == "rejected"
    return rejected, "" if rejected else fold(mention.expansion or "")


def _settle_mention(
    document: Document, span: Span, mentions: list[Mention]
) -> tuple[Mention | None, Disagreement | None]:
    # Deciding mentions is optional, so here silence is no vote.
    mentions = [m for m in mentions if m.curator in completers(document)] or mentions
    if len(set(map(sense, mentions))) == 1:
        return mentions[0], None
    basis = basis_of_senses(mentions)
    ruling = _ruling(document, basis)
    versions = {mention.curator or "": mention for mention in mentions}
    return ruling.mention if ruling else None, Disagreement(span, basis, {}, versions, ruling)


def settle(document: Document) -> Settled:
    """The ruling, else what all agree on who completed the document or decided at a site."""
    deciders = {item.curator for item in document.pairs} | {m.curator for m in document.mentions}
    if len(deciders | set(completers(document))) <= 1:
        return Settled(document, ())
    by_span: dict[Span, list[Mention]] = {}
    for mention in document.mentions:
        by_span.setdefault(mention.span, []).append(mention)
    decided = sites(document)
    senses = [_settle_mention(document, span, mentions) for span, mentions in by_span.items()]
    disagreements = [site.disagreement for site in decided if site.disagreement]
    disagreements += [found for _, found in senses if found]
    standing = (pair for site in decided for pair in site.standing)
    settled = Settled(
        replace(
            document,
            pairs=tuple(sorted(standing, key=lambda pair: pair.spans)),
            mentions=tuple(mention for mention, _ in senses if mention),
        ),
        tuple(sorted(disagreements, key=lambda found: found.site)),
    )
    if settled.disputed:
        # With a dispute open, what the document lacks says nothing.
        return replace(settled, document=replace(settled.document, status="started"))
    return settled


def gold_of(document: Document) -> Document | str:
    """The gold of a document, or the reason why it has none."""
    if is_excluded(document):
        return "excluded"
    if document.status != "complete":
        return "not complete"
    settled = settle(document)
    if settled.disputed:
        return DISPUTED
    pairs, mentions = kept(settled.document.pairs), settled.document.mentions
    reviews = tuple(replace(r, remarks=(), screened=False) for r in document.reviews if r.complete)
    if len(reviews) > 1:
        # Joint gold is nobody's own: with names, an import would take it for a disagreement.
        pairs, reviews = tuple(replace(pair, curator=None) for pair in pairs), ()
        mentions = tuple(replace(mention, curator=None) for mention in mentions)
    return replace(document, pairs=pairs, mentions=mentions, reviews=reviews, adjudications=())


def screened_of(document: Document) -> Document | str:
    """A document that was screened and not read, with the pairs that stand; or why it is none."""
    if is_excluded(document):
        return "excluded"
    reviews = tuple(Review(r.curator, screened=True) for r in document.reviews if r.screened)
    if document.status == "complete" or not reviews:
        return "not complete or screened"
    settled = settle(document)
    if settled.disputed:
        return DISPUTED
    pairs = kept(settled.document.pairs)
    return replace(settled.document, pairs=pairs, reviews=reviews, adjudications=())

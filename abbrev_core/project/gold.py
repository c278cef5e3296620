"""The one definition of gold: what is settled in a document, and what is disputed."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from abbrev_core.project import sense_votes
from abbrev_core.project.sense_votes import Vote
from abbrev_core.records import (
    GOLD_STATUSES,
    Adjudication,
    Document,
    Mention,
    Pair,
    Review,
    Span,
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
    # Of a mention: the versions of which the basis is made.
    positions: tuple[Mention, ...] = ()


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
        """Whether a pair is in dispute. A disputed sense does not hold the pairs up."""
        return any(found.pairs and not found.ruling for found in self.disagreements)


def kept(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    return tuple(pair for pair in pairs if pair.status in GOLD_STATUSES)


def is_excluded(document: Document) -> bool:
    return any(review.excluded is not None for review in document.reviews)


def completers(document: Document) -> list[str]:
    return [review.curator for review in document.reviews if review.complete]


def readers(document: Document) -> list[str]:
    """Those who have finished its pairs, its uses or both."""
    return [r.curator for r in document.reviews if r.complete or r.uses_finished]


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
    return _basis((mention.span, *sense_votes.sense(mention)) for mention in mentions)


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


def _settle_use(document: Document, vote: Vote) -> tuple[Mention | None, Disagreement | None]:
    versions, positions = vote.versions, tuple(vote.positions)
    first = vote.representative
    if len(set(map(sense_votes.sense, versions.values()))) == 1:
        return first, None
    basis = basis_of_senses(positions)
    ruling = _ruling(document, basis)
    if vote.is_unanimous and not ruling:
        return first, None
    found = Disagreement(vote.span, basis, {}, versions, ruling, positions=positions)
    return ruling.mention if ruling else None, found


def settle(document: Document) -> Settled:
    """The ruling, else what all agree on who completed the document or decided at a site."""
    deciders = {item.curator for item in document.pairs} | {m.curator for m in document.mentions}
    if len(deciders.union(readers(document))) <= 1:
        return Settled(document, ())
    decided = sites(document)
    senses = [_settle_use(document, vote) for vote in sense_votes.votes(document)]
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


class Senses(NamedTuple):
    """The gold among a document's uses, and what is held back."""

    # Each says how many readers stand behind it. "No acronym" is among them.
    uses: tuple[Mention, ...]
    disputed: int
    # Answers that nobody has finished, and that not every reader of the pairs has given.
    unfinished: int


def senses_of(document: Document) -> Senses:
    uses, disputed, unfinished = [], 0, 0
    for vote in sense_votes.votes(document):
        use, disagreement = _settle_use(document, vote)
        if use is None:
            disputed += 1
        elif vote.finishers or disagreement or vote.versions.keys() >= {*completers(document)}:
            given = sense_votes.answer(use)
            behind = {n for n, own in vote.versions.items() if sense_votes.answer(own) == given}
            uses.append(replace(use, readers=len(behind | {use.curator or ""})))
        else:
            unfinished += 1
    return Senses(tuple(uses), disputed, unfinished)


def _finished_work(
    document: Document, pairs: Iterable[Pair], reviews: Iterable[Review]
) -> Document:
    """The document with these pairs and reviews of them, and with the gold among its uses."""
    senses = senses_of(document)
    by_name = {r.curator: replace(r, uses_finished=False, uses_limited_to=()) for r in reviews}
    # With a dispute open, what the uses lack says nothing.
    finished = [] if senses.disputed else [r for r in document.reviews if r.uses_finished]
    for review in finished:
        own = by_name.get(review.curator) or Review(review.curator)
        by_name[own.curator] = replace(
            own, uses_finished=True, uses_limited_to=review.uses_limited_to
        )
    return replace(
        document,
        pairs=kept(pairs),
        mentions=senses.uses,
        reviews=tuple(by_name[name] for name in sorted(by_name)),
        adjudications=(),
    )


def _as_joint(finished: Document) -> Document:
    """Joint gold is nobody's own: with names, an import would take it for a disagreement."""
    limits = [review.uses_limited_to for review in finished.reviews if review.uses_finished]
    limit = tuple(sorted({form for forms in limits for form in forms})) if all(limits) else ()
    return replace(
        finished,
        pairs=tuple(replace(pair, curator=None) for pair in finished.pairs),
        mentions=tuple(replace(use, curator=None) for use in finished.mentions),
        reviews=(Review("", uses_finished=True, uses_limited_to=limit),) if limits else (),
    )


def gold_of(document: Document) -> Document | str:
    """The gold of a document, or the reason why it has none."""
    if is_excluded(document):
        return "excluded"
    if document.status != "complete":
        return "not complete"
    settled = settle(document)
    if settled.disputed:
        return DISPUTED
    reviews = (replace(r, remarks=(), screened=False) for r in document.reviews if r.complete)
    finished = _finished_work(document, settled.document.pairs, reviews)
    return _as_joint(finished) if len(readers(document)) > 1 else finished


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
    return _finished_work(document, settled.document.pairs, reviews)


def uses_alone(document: Document) -> Document | str | None:
    """The finished uses of a document whose pairs are no gold. It has no pair, and is "started"."""
    finishers = sense_votes.finishers(document)
    if is_excluded(document) or not finishers:
        return None
    finished = replace(_finished_work(document, (), ()), status="started")
    if not finished.reviews:
        return DISPUTED
    return _as_joint(finished) if len(finishers) > 1 else finished

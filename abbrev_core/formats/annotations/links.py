"""Pairs as annotation tools hold them: labelled spans, and relations between those."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from abbrev_core.formats.annotations import senses
from abbrev_core.formats.annotations.annotators import with_named_curators
from abbrev_core.formats.annotations.offsets import Spans, placed, trimmed
from abbrev_core.formats.fields.columns import plain
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Concept, Document, Mention, Pair, Span, overlap

# What a file calls one of its annotations.
Key = Any

SHORT, LONG, ABBREVIATES, FRAGMENT = "SF", "LF", "ABBR", "FRAGMENT"

_SHORT_LABELS = re.compile(r"sf|ac|short(form)?|abbr(ev(iation)?)?|acronym")
_LONG_LABELS = re.compile(r"lf|long(form)?|full(form|name)|expansion|definition")
_DEFINING_LABELS = re.compile(r"abbr.*|acronym.*|(stands|short)for|expandsto")
_DENYING_LABELS = re.compile(r"no(ne|rel.*)")
# What may stand between two forms that no relation joins.
_BETWEEN_FORMS = re.compile(r"\W{0,4}((or|abbreviated( as)?|termed|called)\W{1,3})?")
_BETWEEN_LISTED = re.compile(r"[\s,/-]{0,3}((and|or)\s)?")
_OPENING = re.compile(r" ?[(\[]")
_UNJOINED = {
    LONG: "documents with a long form that is joined to no short form",
    SHORT: "documents with a short form at a bracket that is joined to no long form",
}


@dataclass(frozen=True)
class Entity:
    label: str
    spans: Spans
    quoted: str | None = None
    # The stretch of the document from whose start the spans count, if that is not all of it.
    passage: slice | None = None
    properties: senses.Properties = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Link:
    label: str
    origin: Key
    target: Key
    suggested: bool = False
    curator: str | None = None

    @property
    def status(self) -> dict[str, str]:
        """An extra field that keeps a suggestion from coming back as a decision."""
        return {"status": "suggested"} if self.suggested else {}


def role_of(label: str) -> str | None:
    spelled = plain(label)
    if _SHORT_LABELS.fullmatch(spelled):
        return SHORT
    return LONG if _LONG_LABELS.fullmatch(spelled) else None


def with_pairs(
    source: Source, document: Document, entities: Mapping[Key, Entity], links: Sequence[Link]
) -> Document:
    """The document with the abbreviations among its annotations as gold. The rest is counted."""
    pairing = _Pairing(source, document.text, entities)
    uses = [key for key, entity in entities.items() if entity.label in senses.USE_LABELS]
    denied = [link for link in links if _DENYING_LABELS.fullmatch(plain(link.label))]
    kept_apart = {end for link in denied for end in (link.origin, link.target)}
    found = pairing.linked(links) or pairing.adjacent(kept_apart)
    pairs = {(pair.spans, pair.curator or ""): pair for pair in map(pairing.pair, found) if pair}
    used = {key for definition in found for key in (definition.short, *definition.fragments)}
    unused = (link for link in links if not (link.origin in used and link.target in used))
    source.pass_over(link.label for link in unused if link not in denied)
    pairing.account_for(entities.keys() - used - kept_apart - {*uses}, pairs.values())
    mentions = sorted(filter(None, map(pairing.use, uses)), key=lambda use: use.span)
    statuses = {pair.status for pair in pairs.values()} | {use.status for use in mentions}
    annotated = replace(
        document,
        pairs=tuple(pairs[key] for key in sorted(pairs)),
        mentions=tuple(mentions),
        status="started" if statuses - {"suggested"} else "new",
    )
    return with_named_curators(source, annotated)


@dataclass
class _Definition:
    short: Key
    fragments: list[Key]
    suggested: bool = False
    curator: str | None = None


class _Pairing:
    def __init__(self, source: Source, text: str, entities: Mapping[Key, Entity]) -> None:
        self.source, self.text, self.entities = source, text, entities
        self.roles = {key: role_of(entity.label) for key, entity in entities.items()}
        self.places: dict[Key, Spans] = {}

    def place(self, key: Key) -> Spans:
        """Where an entity stands; nowhere, once it has been reported as missing its text."""
        if key not in self.places:
            entity = self.entities[key]
            passage = entity.passage or slice(0, None)
            try:
                spans = placed(self.source, self.text[passage], entity.spans, entity.quoted)
            except BadRecord as error:
                self.source.skip(str(error))
                spans = ()
            moved = ((a + passage.start, b + passage.start) for a, b in spans)
            self.places[key] = trimmed(self.text, moved)
        return self.places[key]

    def linked(self, links: Sequence[Link]) -> list[_Definition]:
        found: list[_Definition] = []
        holders: dict[Key, list[_Definition]] = {}
        waiting = []
        for link in links:
            if not plain(link.label).startswith("frag"):
                if definition := self._definition(link):
                    found.append(definition)
                    holders.setdefault(definition.fragments[0], []).append(definition)
            elif link.target not in self.entities or link.origin not in self.entities:
                self.source.skip(f"the relation {link.label[:40]!r} names a missing annotation")
            # Pairs can share a fragment; the one that was listed last is then meant.
            elif found and found[-1].fragments[-1] == link.origin:
                found[-1].fragments.append(link.target)
                holders.setdefault(link.target, []).append(found[-1])
            else:
                waiting.append(link)
        for link in waiting:
            for held, other, after in (link.origin, link.target, 1), (link.target, link.origin, 0):
                for definition in holders.get(held, ()):
                    if other not in definition.fragments:
                        definition.fragments.insert(definition.fragments.index(held) + after, other)
                        holders.setdefault(other, []).append(definition)
        return found

    def _definition(self, link: Link) -> _Definition | None:
        ends, label = [link.origin, link.target], plain(link.label)
        roles = [self.roles.get(end) for end in ends]
        typed = set(roles) == {SHORT, LONG} and not _DENYING_LABELS.fullmatch(label)
        if not (typed or _DEFINING_LABELS.fullmatch(label)):
            return None
        if link.origin == link.target or not all(end in self.entities for end in ends):
            self.source.skip(f"the relation {link.label[:40]!r} lacks one of its two annotations")
            return None
        if roles[0] == roles[1]:
            ends.sort(key=lambda end: sum(b - a for a, b in self.entities[end].spans))
        elif roles[0] == LONG or roles[1] == SHORT:
            ends.reverse()
        return _Definition(
            ends[0], [ends[1]], link.suggested, None if link.suggested else link.curator
        )

    def adjacent(self, kept_apart: set[Key]) -> list[_Definition]:
        """Where a tool has no relations, a short and a long form side by side are a pair."""
        if not {SHORT, LONG} <= set(self.roles.values()):
            return []
        forms = [key for key, role in self.roles.items() if role and self.place(key)]
        forms = [key for key in forms if key not in kept_apart]
        forms.sort(key=lambda key: min(self.place(key)))
        found, at = [], 0
        while at + 1 < len(forms):
            first, second = forms[at : at + 2]
            is_one_pair = self.roles[first] != self.roles[second] and not any(
                self._are_listed(*forms[start : start + 2])
                for start in (at - 1, at + 1)
                if 0 <= start < len(forms) - 1
            )
            if is_one_pair and _BETWEEN_FORMS.fullmatch(self._between(first, second)):
                short, long = (first, second) if self.roles[first] == SHORT else (second, first)
                found.append(_Definition(short, [long]))
                at += 1
            at += 1
        return found

    def _between(self, first: Key, second: Key) -> str:
        return self.text[max(self.place(first))[1] : min(self.place(second))[0]]

    def _are_listed(self, first: Key, second: Key) -> bool:
        """In "left and right atrium (LA, RA)", the nearest form is not the right one."""
        is_alike = self.roles[first] == self.roles[second]
        return is_alike and bool(_BETWEEN_LISTED.fullmatch(self._between(first, second)))

    def pair(self, definition: _Definition) -> Pair | None:
        short, fragments = self.place(definition.short), [*map(self.place, definition.fragments)]
        if not short or not all(fragments):
            return None
        short_span = (min(short)[0], max(short)[1])
        long_spans = _without_repeats(span for spans in fragments for span in spans)
        status = "suggested" if definition.suggested else "accepted"
        concept, curator = self._concept(definition), definition.curator
        pair = Pair.at(
            self.text, short_span, long_spans, status=status, curator=curator, concept=concept
        )
        if any(self.text[a[1] : b[0]].strip() for a, b in pairwise(sorted(short))):
            self.source.skip(f"the short form {pair.short_form[:80]!r} is in fragments")
        elif any(overlap(short_span, span) for span in long_spans):
            self.source.skip(f"the short form {pair.short_form[:80]!r} overlaps its long form")
        else:
            return pair
        return None

    def _concept(self, definition: _Definition) -> Concept | None:
        """Either form may have it. One that a person chose comes before a suggestion."""
        forms = (self.entities[key] for key in (definition.short, *definition.fragments))
        found = [concept for form in forms if (concept := senses.concept_in(form.properties))]
        found = [concept for concept in found if concept.chosen] or found
        if len({concept.id for concept in found}) > 1:
            self.source.counts["pairs whose forms have different concepts, and so get none"] += 1
            return None
        return found[0] if found else None

    def use(self, key: Key) -> Mention | None:
        entity, spans = self.entities[key], self.place(key)
        if not spans:
            return None
        span = (min(spans)[0], max(spans)[1])
        try:
            return senses.use_in(self.text, span, entity.label, entity.properties)
        except BadRecord as error:
            self.source.skip(f"the use of {self.text[slice(*span)][:80]!r}: {error}")
            return None

    def account_for(self, unpaired: Iterable[Key], pairs: Iterable[Pair]) -> None:
        """Count what is in no pair. Only a mere use of an acronym lets the document be complete."""
        source, defined = self.source, {pair.short_form for pair in pairs}
        lone = set()
        for key in unpaired:
            if not (role := self.roles[key]):
                source.pass_over([self.entities[key].label])
                continue
            source.report.other_annotations += 1
            if role == LONG or self._may_be_defined(key, defined):
                lone.add(role)
        for role in lone:
            source.record_has_gap = True
            source.counts[_UNJOINED[role]] += 1

    def _may_be_defined(self, short: Key, defined: set[str]) -> bool:
        """Whether a short form that no pair has stands in brackets, or just before some."""
        return any(
            self.text[start:end] not in defined
            and (self.text[start - 1 : start] in ("(", "[") or _OPENING.match(self.text, end))
            for start, end in self.place(short)
        )


def _without_repeats(fragments: Iterable[Span]) -> list[Span]:
    """With those that overlap made one, so that no word is there twice."""
    merged: list[Span] = []
    for span in fragments:
        met = [other for other in merged if overlap(span, other)]
        at = merged.index(met[0]) if met else len(merged)
        merged = [other for other in merged if other not in met]
        starts, ends = zip(span, *met, strict=True)
        merged.insert(at, (min(starts), max(ends)))
    return merged


def standing_pairs(document: Document) -> list[Pair]:
    """What a format with no statuses or curators is given: each pair once, and no rejection."""
    pairs = {pair.spans: pair for pair in document.pairs if pair.status != "rejected"}
    return [pairs[spans] for spans in sorted(pairs)]


def curators_pairs(document: Document) -> list[Pair]:
    """What a format that names curators is given: each one's pairs, and no rejection."""
    pairs = {(p.spans, p.curator or ""): p for p in document.pairs if p.status != "rejected"}
    return [pairs[key] for key in sorted(pairs)]


def as_links(
    pairs: Iterable[Pair], *, discontinuous: bool, with_concepts: bool = False
) -> tuple[list[Entity], list[Link]]:
    """The entities of these pairs, and the links between them by position in that list."""
    numbers: dict[Entity, int] = {}
    links = []
    for pair in pairs:
        parts = [pair.long_spans] if discontinuous else [(span,) for span in pair.long_spans]
        long = [numbers.setdefault(Entity(LONG, spans), len(numbers)) for spans in parts]
        concept = senses.of_concept(pair.concept if with_concepts else None)
        short_form = Entity(SHORT, (pair.short_span,), properties=concept)
        short = numbers.setdefault(short_form, len(numbers))
        for step, (origin, target) in enumerate(zip([short, *long], long, strict=False)):
            label = FRAGMENT if step else ABBREVIATES
            links.append(Link(label, origin, target, pair.status == "suggested", pair.curator))
    return list(numbers), links

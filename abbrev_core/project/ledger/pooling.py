"""Joining our model's suggestions with those of the other systems that were run on a document."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from abbrev_core.project import gold
from abbrev_core.project.ledger.shapes import StoredOutput
from abbrev_core.records import Pair, Span, fold

# What `sources` calls the project's own model, whichever version is in use.
OURS = "default"


def pooled(ours: Sequence[Pair], outputs: Mapping[str, StoredOutput]) -> tuple[Pair, ...]:
    """Each reading once, in text order, with the systems that have its forms in this text."""
    pairs = {pair.spans: pair for pair in ours}
    sources = defaultdict[tuple[str, str], dict[str, None]](dict)
    taken = defaultdict[tuple[str, str], set[Span]](set)
    for pair in ours:
        sources[pair.forms][OURS] = None
        taken[pair.forms].update(pair.spans)
    for name, output in outputs.items():
        for stored in output.pairs:
            forms = stored.short_form, fold(stored.long_form)
            sources[forms][name] = None
            # Placed by its words alone, a pair may take another copy of one of its forms.
            if taken[forms].isdisjoint(stored.spans):
                taken[forms].update(stored.spans)
                pairs[stored.spans] = stored.as_pair(None)
    return tuple(replace(p, sources=(*sources[p.forms],)) for _, p in sorted(pairs.items()))


def is_from_others(pair: Pair) -> bool:
    """Whether only other systems than ours suggest it."""
    return bool(pair.sources) and OURS not in pair.sources


def rivals(pairs: Sequence[Pair]) -> dict[tuple[Span, ...], list[Pair]]:
    """For each suggestion that has any, the other readings of its site."""
    if not any(map(is_from_others, pairs)):
        return {}
    found = {
        pair.spans: [o for o in site if _are_rivals(o, pair)]
        for site in gold.by_site(pair for pair in pairs if pair.status == "suggested")
        for pair in site
    }
    return {spans: others for spans, others in found.items() if others}


def _are_rivals(one: Pair, other: Pair) -> bool:
    is_apart = one.spans != other.spans and (is_from_others(one) or is_from_others(other))
    return is_apart and gold.same_site(one, other)


def leaders(pairs: Sequence[Pair]) -> dict[tuple[Span, ...], Pair]:
    """For each that has rivals, the first among them all: ours, or else the most suggested."""
    others = rivals(pairs)
    return {
        pair.spans: max(
            (pair, *others[pair.spans]), key=lambda p: (OURS in p.sources, len(p.sources), p.spans)
        )
        for pair in pairs
        if pair.spans in others
    }


def without_outvoted(pairs: Sequence[Pair]) -> list[Pair]:
    """What to keep when these are accepted at once."""
    first = leaders(pairs)
    return [pair for pair in pairs if first.get(pair.spans, pair) is pair]

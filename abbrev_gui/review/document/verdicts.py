"""In words: what stands at a place where several curators have a say, and who said what."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from abbrev_core.project import gold
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.records import Pair
from abbrev_core.wording import manner


def names(document: CuratorDocument, curators: Iterable[str]) -> str:
    *others, last = ["you" if name == document.review.curator else name for name in curators]
    return f"{', '.join(others)} and {last}" if others else last


def _quoted(pairs: Iterable[Pair]) -> str:
    return " and ".join(f"“{pair.long_form}”" for pair in pairs)


def badge(document: CuratorDocument, pair: Pair, site: gold.Site) -> tuple[str, str]:
    """The state of a pair, and the theme's colour for it."""
    word = "gold" if document.document.status == "complete" else "kept"
    if site.state == "disputed":
        return "⚠ disputed", "warning"
    stands = any(other.spans == pair.spans for other in site.gold)
    return (f"✓ {word}", "good") if stands else (f"✕ not {word}", "bad")


def _decisions(document: CuratorDocument, pair: Pair, site: gold.Site) -> Iterator[str]:
    """What each curator did. Those who did the same share a line."""
    completers = gold.completers(document.document)
    did: dict[str, list[str]] = {}
    for decision in site.decisions:
        words = decision.status + manner(decision)
        if decision.spans != pair.spans:
            words = (
                f"{'rejected' if decision.status == 'rejected' else 'kept'} {_quoted([decision])}"
            )
        if completers and decision.curator not in completers:
            words += ", without completing the document"
        did.setdefault(words, []).append(decision.curator or "")
    decided = {decision.curator for decision in site.decisions}
    if silent := [name for name in completers if name not in decided]:
        did["completed the document without it"] = silent
    return (f"{names(document, curators)}: {words}" for words, curators in did.items())


def lines(document: CuratorDocument, pair: Pair, site: gold.Site) -> Iterator[tuple[str, str]]:
    """Each line of the explanation, with its colour."""
    ruled = bool(site.disagreement and site.disagreement.ruling)
    who = f"{'Ruled' if ruled else 'Decided'} by {names(document, site.deciders)}"
    if site.state == "disputed":
        yield "Neither version counts until it is ruled on, on the Team page.", "warning"
    elif other := [each for each in site.gold if each.spans != pair.spans]:
        yield f"{who}: {_quoted(other)}", "good"
    elif ruled or site.overruled:
        yield who if site.gold else f"{who}: no pair here", "text"
    yield from ((line, "muted") for line in _decisions(document, pair, site))


def as_they_stand(document: CuratorDocument, pair: Pair) -> tuple[Pair, ...]:
    """What to draw in the text for a pair: the gold, where that is settled otherwise."""
    site = document.sites.get(pair.spans)
    if not site:
        return (pair,)
    if site.state == "disputed":
        # Drawn as an open question, and neither as kept nor as struck out.
        return (replace(pair, status="suggested"),)
    return site.gold or (replace(pair, status="rejected"),)

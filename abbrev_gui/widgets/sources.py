"""Saying which systems suggest a pair."""

from collections.abc import Iterable

from abbrev_core.project.ledger import pooling
from abbrev_core.records import Pair


def named(systems: Iterable[str], ours: str = "our model") -> str:
    return ", ".join(ours if name == pooling.OURS else name for name in systems)


def sentences(pair: Pair, rivals: Iterable[Pair]) -> list[str]:
    """Who suggests it, and how its rivals read its site."""
    if pair.status != "suggested" or not pair.sources:
        return []
    only = " only" if len(pair.sources) == 1 else ""
    lines = [f"Suggested by {named(pair.sources)}{only}"]
    for rival in rivals:
        short = "" if rival.short_span == pair.short_span else f"{rival.short_form} = "
        lines.append(f"Rival, from {named(rival.sources)}: {short}{rival.long_form}")
    return lines

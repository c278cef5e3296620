"""Units, which look like acronyms and are told from them by the amount before."""

import re
from collections.abc import Iterator
from functools import cache

from abbrev_core.paths import resource_path
from abbrev_core.records import Span

_AMOUNT_BEFORE = re.compile(r"(?:\d\)?[\s‐-]?|/|\bper )$")
_AFTER_AMOUNT = re.compile(r"[\d/][\s‐-]?((?:mm\s)?[a-zµμ]{0,5}[A-Z]\w*)")


@cache
def _units() -> dict[str, str]:
    lines = resource_path("expansion/units.txt").read_text("utf-8").splitlines()
    return dict(line.split(" = ") for line in lines if not line.startswith("#"))


def follows_amount(text: str, position: int) -> bool:
    return bool(_AMOUNT_BEFORE.search(text[max(0, position - 6) : position]))


def unit_at(text: str, span: Span) -> str | None:
    """The name of the unit that stands here, as in "5 Mb" or "mg/dL"."""
    name = _units().get(" ".join(text[slice(*span)].split()))
    return name if name and follows_amount(text, span[0]) else None


def units_in(text: str) -> Iterator[Span]:
    """Those with a capital, which would otherwise be taken for acronyms."""
    spans = (found.span(1) for found in _AFTER_AMOUNT.finditer(text))
    return (span for span in spans if unit_at(text, span))

"""Standard acronyms and units, which authors seldom define and mining therefore seldom finds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from abbrev_core.expansion.language.spellings import base_form, glossary_key
from abbrev_core.paths import resource_path
from abbrev_core.records import Span

_AMOUNT_BEFORE = re.compile(r"(?:\d\)?[\s‐-]?|/|\bper )$")
_AFTER_AMOUNT = re.compile(r"[\d/][\s‐-]?((?:mm\s)?[a-zµμ]{0,5}[A-Z]\w*)")
_NUMBER_BEFORE = re.compile(r"(?:[\d%±=]|\+/-|\b[Mm]eans?)[\s,;(\[]*$")
_NUMBER_AFTER = re.compile(r"[\s=:,)\]]{0,4}\.?\d")


class Meaning(NamedTuple):
    form: str
    name: str
    # "unit", "statistic", "everyday" or "common": the head of the file explains them.
    kind: str


@cache
def standard_meanings() -> dict[str, list[Meaning]]:
    """By glossary key."""
    meanings, kind = defaultdict(list), ""
    for line in resource_path("expansion/standard.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            form, name = line.split(" = ")
            meanings[glossary_key(form)].append(Meaning(form, name, kind))
    return dict(meanings)


@cache
def _of_kind(kind: str) -> dict[str, str]:
    every = (meaning for listed in standard_meanings().values() for meaning in listed)
    return {meaning.form: meaning.name for meaning in every if meaning.kind == kind}


def is_standard(form: str) -> bool:
    return any(form in _of_kind(kind) for kind in ("everyday", "statistic", "common"))


def is_everyday(form: str) -> bool:
    return not _of_kind("everyday").keys().isdisjoint({base_form(form), form.replace(".", "")})


def is_statistic(text: str, uses: Sequence[Span]) -> bool:
    """Whether these are uses of SD or the like, and one of them stands beside a number."""
    return text[slice(*uses[0])].replace(".", "") in _of_kind("statistic") and any(
        _NUMBER_BEFORE.search(text[max(0, start - 12) : start]) or _NUMBER_AFTER.match(text, end)
        for start, end in uses
    )


def follows_amount(text: str, position: int) -> bool:
    return bool(_AMOUNT_BEFORE.search(text[max(0, position - 6) : position]))


def unit_at(text: str, span: Span) -> str | None:
    """The name of the unit that stands here, as in "5 Mb" or "mg/dL"."""
    name = _of_kind("unit").get(" ".join(text[slice(*span)].split()))
    return name if name and follows_amount(text, span[0]) else None


def units_in(text: str) -> Iterator[Span]:
    """Those with a capital, which would otherwise be taken for acronyms."""
    spans = (found.span(1) for found in _AFTER_AMOUNT.finditer(text))
    return (span for span in spans if unit_at(text, span))

"""Standard acronyms and units, which authors seldom define and mining therefore seldom finds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from abbrev_core.expansion.language.spellings import base_form, glossary_key
from abbrev_core.paths import resource_path
from abbrev_core.records import Span

_AMOUNT_BEFORE = re.compile(r"(?:\d\)?[\s‐-]?|/|\bper )$")
_AFTER_AMOUNT = re.compile(r"[\d/][\s‐-]?((?:mm\s)?[a-zµμ]{0,5}[A-Z]\w*)")


class Meaning(NamedTuple):
    form: str
    name: str
    # "everyday": so unless a text clearly means another. "common": one sense among others.
    # "unit": so after an amount.
    kind: str

    @property
    def is_unit(self) -> bool:
        return self.kind == "unit"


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
    return form in _of_kind("everyday") or form in _of_kind("common")


def everyday_meaning(form: str) -> str | None:
    return _of_kind("everyday").get(base_form(form))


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

"""What the model sees in a sheet besides its pairs: other readings, misses and acronyms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from abbrev_core.project.documents.sheet import Sheet
from abbrev_core.project.gold import same_site
from abbrev_core.records import Mention, Pair, Span, overlap
from abbrev_gui.session import Session

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined
    from abbrev_core.extraction import Engine, Site

# Beyond the first few, a reading is offered only if it has some chance.
_ALWAYS_OFFERED, _SOME_CHANCE = 4, 0.005


@dataclass(frozen=True)
class Stop:
    """A place where a pair may have been missed: a bracket, or else a use of an acronym."""

    span: Span
    site: "Site | None" = None


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _explains(pair: Pair, bracket: Span) -> bool:
    return overlap(pair.short_span, bracket) or _holds(bracket, pair.long_spans[0])


def uses_of(text: str, form: str) -> list[Span]:
    whole = re.compile(rf"{re.escape(form)}s?(?![^\W_])")
    found = (match.span() for match in whole.finditer(text))
    return [span for span in found if not text[max(span[0] - 1, 0) : span[0]].isalnum()]


class Findings:
    """Found in two stages, so that a decision is painted before the slower one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._source: tuple[str, Engine | None] = "", None
        self._forget()

    def _forget(self) -> None:
        self._sites: list[Site] | None = None
        self._readings: dict[Span, list[Pair]] = {}
        self._prepared_text: str | None = None
        self._expanded_sheet: Sheet | None = None
        self.undefined: tuple[Undefined, ...] = ()
        self.mentions: tuple[Mention, ...] = ()

    def turn_to(self, sheet: Sheet) -> None:
        self._sheet = sheet
        if self._source != (source := (sheet.text, self._session.engine)):
            self._source = source
            self._forget()

    def find_sites(self) -> None:
        if self._sites is None and (engine := self._session.engine):
            self._sites = engine.sites(self._sheet.text)
            if self._session.curation.blind:
                self._sites = [replace(site, readings=(), reason="") for site in self._sites]

    def preparing(self) -> Iterator[None]:
        """Short steps, after which `find_all` is quick."""
        sheet = self._sheet
        if self._prepared_text != sheet.text and (expander := self._session.expander):
            yield from expander.preparing(replace(sheet.document, pairs=sheet.pairs))
            self._prepared_text = sheet.text
            yield

    def find_all(self) -> None:
        self.find_sites()
        sheet = self._sheet
        if self._expanded_sheet is sheet or not (expander := self._session.expander):
            return
        own = tuple(filter(sheet.is_own, sheet.document.mentions))
        found = expander.expand(replace(sheet.document, pairs=sheet.pairs, mentions=own))
        self._expanded_sheet, self.undefined, self.mentions = sheet, found.undefined, found.mentions
        if self._session.curation.blind:
            self.undefined = tuple(replace(u, candidates=(), best=None) for u in found.undefined)
            self.mentions = own

    @property
    def brackets(self) -> list[Stop]:
        """The brackets that no pair on the sheet accounts for."""
        pairs = self._sheet.pairs
        shorts = {pair.short_span for pair in pairs}
        # In a full article, comparing each bracket with each pair would slow every key.
        marked = bytearray(len(self._sheet.text))
        for start, end in (span for pair in pairs for span in pair.spans):
            marked[start:end] = b"\1" * (end - start)
        return [
            Stop(site.span, site)
            for site in self._sites or ()
            if not (site.readings and site.readings[0].short_span in shorts)
            and (marked.find(1, *site.span) < 0 or not any(_explains(p, site.span) for p in pairs))
        ]

    @property
    def stops(self) -> list[Stop]:
        """The brackets, and the first use of each acronym that is neither defined nor decided."""
        brackets = self.brackets
        firsts = [acronym.spans[0] for acronym in self.undefined if not acronym.decision]
        # "(E2)" is one stop, not two.
        alone = {(stop.span[0] + 1, stop.span[1] - 1) for stop in brackets}
        stops = brackets + [Stop(span) for span in firsts if span not in alone]
        return sorted(stops, key=lambda stop: stop.span)

    def acronym_at(self, span: Span) -> "Undefined | None":
        return next((u for u in self.undefined if any(overlap(span, s) for s in u.spans)), None)

    def readings_of(self, short: Span) -> list[Pair]:
        engine = self._session.engine
        if not engine or self._session.curation.blind or self._sites is None:
            return []
        if short not in self._readings:
            self._readings[short] = engine.readings(self._sheet.text, short)
        return self._readings[short]

    def rivals_of(self, pair: Pair) -> list[Pair]:
        near = (site for site in self._sites or () if _explains(pair, site.span))
        site = next((s for s in near if any(same_site(pair, other) for other in s.readings)), None)
        readings = site.readings if site else self.readings_of(pair.short_span)
        taken = {shown.spans for shown in self._sheet.pairs}
        return worth_offering([reading for reading in readings if reading.spans not in taken])


def worth_offering(readings: Sequence[Pair]) -> list[Pair]:
    return [
        reading
        for place, reading in enumerate(readings)
        if place < _ALWAYS_OFFERED or (reading.confidence or 0) >= _SOME_CHANCE
    ]

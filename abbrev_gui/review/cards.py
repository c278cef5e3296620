"""What the cards beside the text say: pairs, a possible miss, and undefined acronyms."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from abbrev_core.records import Pair, Remark
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.review.desk import MANY, Desk
from abbrev_gui.review.findings import Stop
from abbrev_gui.widgets.card_list import Card, Line

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

_SOURCES = {"window": "spelled out nearby", "global": "from glossary", "guess": "a guess"}


def _percent(confidence: float | None) -> str:
    if confidence is None:
        return ""
    return "<1%" if confidence < 0.005 else f"{min(confidence, 0.99):.0%}"


def _heading(text: str, space_above: int = 14) -> Card:
    return Card((Line(text, scale=1.05, bold=True, space_above=space_above),), framed=False)


def _title(text: str, badge: str, tone: str = "muted") -> Line:
    return Line(text, aside=badge, aside_tone=tone, scale=1.15, bold=True)


def _small(text: str, tone: str = "muted", space_above: int = 8) -> Line:
    return Line(text, tone=tone, scale=0.9, wraps=True, space_above=space_above)


def remark_text(remark: Remark) -> str:
    return " ".join(filter(None, ("⚑" * remark.flagged, remark.note or "flagged" * remark.flagged)))


class CardWriter:
    def __init__(self, desk: Desk, commands: Commands) -> None:
        self._desk, self._commands = desk, commands

    def cards(self) -> list[Card]:
        desk = self._desk
        placed = [(pair.short_span, self._pair(pair)) for pair in desk.sheet.pairs]
        if desk.draft:
            placed.append((desk.draft.pair.short_span, self._draft(desk.draft.pair)))
        elif isinstance(desk.focus, Stop) and desk.focus.site:
            placed.append((desk.focus.span, self._miss(desk.focus, desk.focus.site.reason)))
        cards = [_heading("Pairs", 4), *(card for _, card in sorted(placed, key=lambda p: p[0]))]
        if not placed:
            none = "None marked." if desk.sheet.review.complete or desk.curation.blind else ""
            advice = f"{none or 'None suggested.'} Select one in the text and press N to add it."
            cards.append(Card((_small(advice, space_above=0),), framed=False))
        if desk.findings.undefined:
            cards.append(_heading("Used but not defined here"))
            cards += map(self._acronym, desk.findings.undefined)
        return cards

    def _link(self, command: str, text: str, space_above: int = 5) -> Line:
        return Line(
            text,
            aside=self._commands.rows[command].key_hint,
            tone="accent",
            scale=0.9,
            space_above=space_above,
            click=self._commands.actions[command].trigger,
        )

    def _choice(self, number: int, text: str, confidence: float | None) -> Line:
        click = self._commands.actions[f"reading_{number}"].trigger
        return Line(text, str(number), _percent(confidence), space_above=5, click=click)

    def _readings(self, heading: str, short_form: str | None) -> Iterator[Line]:
        for number, reading in enumerate(self._desk.readings, 1):
            if number == 1:
                yield _small(heading, space_above=10)
            name = "" if reading.short_form == short_form else f"{reading.short_form}: "
            yield self._choice(number, name + reading.long_form, reading.confidence)

    def _badge(self, pair: Pair) -> tuple[str, str]:
        if pair.status == "suggested":
            return _percent(pair.confidence), "muted"
        if not self._desk.sheet.is_own(pair):
            return f"{pair.status} by {pair.curator}", "muted"
        words = pair.status + " in bulk" * pair.bulk
        return (f"✕ {words}", "bad") if pair.status == "rejected" else (f"✓ {words}", "good")

    def _long_form(self, pair: Pair, *, whole: bool) -> Line:
        fragments = " + ".join(self._desk.text[start:end] for start, end in pair.long_spans)
        return Line(fragments, tone="muted" if pair.status == "rejected" else "text", wraps=whole)

    def _pair(self, pair: Pair) -> Card:
        desk = self._desk
        current = pair is desk.pair
        lines = [_title(pair.short_form, *self._badge(pair)), self._long_form(pair, whole=current)]
        if remark := remark_text(desk.sheet.remark(pair.spans)):
            lines.append(_small(remark, "warning", 4))
        if not current:
            return Card(tuple(lines), click=partial(desk.go_to, pair))
        lines += self._readings("Other readings", pair.short_form)
        if count := desk.elsewhere:
            others = (
                f"{MANY}+ other abstracts" if count == MANY else counted(count, "other abstract")
            )
            command = "reject_everywhere" if pair.status == "rejected" else "accept_everywhere"
            lines.append(self._link(command, f"Same pair in {others}", 12))
        return Card(tuple(lines), current=True)

    def _draft(self, pair: Pair) -> Card:
        lines = (
            _title(pair.short_form, "new, not yet added", "warning"),
            self._long_form(pair, whole=True),
            *self._readings("Readings", pair.short_form),
            self._link("accept", "Add this pair", 12),
            self._link("cancel", "Cancel"),
        )
        return Card(lines, current=True)

    def _miss(self, stop: Stop, reason: str) -> Card:
        bracket = self._desk.text[stop.span[0] : stop.span[1]]
        lines = (
            _title(bracket, "possible miss"),
            *([_small(reason, space_above=4)] if reason else []),
            *self._readings("Add a reading", bracket[1:-1]),
            self._link("new_pair", "Start a pair here", 12),
        )
        return Card(lines, current=True)

    def _acronym(self, acronym: "Undefined") -> Card:
        current, decision, best = acronym is self._desk.acronym, acronym.decision, acronym.best
        if decision and decision.status == "rejected":
            badge, meaning = ("✕ rejected", "bad"), "not an acronym"
        elif decision:
            badge, meaning = (f"✓ {decision.status}", "good"), decision.expansion or ""
        else:
            badge = _SOURCES.get(best.source, best.source) if best else "", "muted"
            meaning = best.expansion if best else "no meaning known"
        known = decision.expansion if decision else best
        lines = [
            _title(acronym.text, *badge),
            Line(meaning, tone="text" if known else "muted", wraps=current),
        ]
        if not current:
            return Card(tuple(lines), click=partial(self._desk.go_to, Stop(acronym.spans[0])))
        if best and best.words and not decision:
            lines.append(_small(f"Because of: {', '.join(best.words)}", space_above=4))
        if acronym.candidates:
            lines.append(_small("Meanings", space_above=10))
        for number, candidate in enumerate(acronym.candidates, 1):
            lines.append(self._choice(number, candidate.expansion, candidate.confidence))
        lines += (
            self._link("type_sense", "Type a meaning", 12),
            self._link("reject", "Not an acronym"),
            self._link("new_pair", "It is defined here: start a pair"),
        )
        return Card(tuple(lines), current=True)

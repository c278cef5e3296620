"""What the cards beside the text say: pairs, possible misses, and undefined acronyms."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from abbrev_core.project.review.findings import PLAUSIBLE, Stop
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.project.screening import table
from abbrev_core.records import Pair, Span
from abbrev_core.wording import counted, manner
from abbrev_gui.commands import Commands
from abbrev_gui.editor import notes
from abbrev_gui.review.document import verdicts
from abbrev_gui.widgets import sources
from abbrev_gui.widgets.card_list import Card, CardLine

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

_SOURCES = {
    "window": "spelled out nearby",
    "global": "from glossary",
    "model-written": "model-written",
}
# The count of other documents with the same pair stops here.
_MANY = 100
_MOST_CARDS = 60


def _percent(confidence: float | None) -> str:
    if confidence is None:
        return ""
    return "<1%" if confidence < 0.005 else f"{min(confidence, 0.99):.0%}"


def _heading(text: str, space_above: int = 14) -> Card:
    return Card((CardLine(text, scale=1.05, bold=True, space_above=space_above),), framed=False)


def _title(text: str, badge: str, tone: str = "muted") -> CardLine:
    return CardLine(text, aside=badge, aside_tone=tone, scale=1.1, bold=True)


def _miss_title(name: str, stop: Stop) -> CardLine:
    chance = stop.site.probability if stop.site else 0.0
    if chance < PLAUSIBLE:
        return _title(name, "no pair")
    return _title(name, f"missed? {_percent(chance)}", "warning")


def _small(text: str, tone: str = "muted", space_above: int = 8) -> CardLine:
    return CardLine(text, tone=tone, scale=0.9, wraps=True, space_above=space_above)


class CardWriter:
    def __init__(self, state: ReviewState, commands: Commands) -> None:
        self._state, self._commands = state, commands
        self._elsewhere: dict[tuple[int, tuple[str, str]], int] = {}
        # Where in the text each card's pair or miss stands, by the card's row.
        self.offsets: dict[int, int] = {}

    def count_elsewhere(self) -> None:
        """In how many other documents the current pair is open."""
        state = self._state
        if (pair := state.pair) and not state.draft:
            others = table.documents_with(state.curation.store, pair, state.document.key, _MANY)
            self._elsewhere = {(state.document.key, pair.forms): len(others)}

    def cards(self) -> list[Card]:
        state = self._state
        placed = [(pair.short_span, self._pair(pair)) for pair in self._pairs_in_part()]
        likely = [stop for stop in state.findings.misses_between(*state.part) if stop.is_likely]
        stops = [stop for stop in likely[:_MOST_CARDS] if stop != state.focus]
        placed += [(stop.span, self._miss(stop)) for stop in stops]
        if state.draft and (new := state.shown or state.pair):
            placed.append((new.short_span, self._draft(new)))
        elif state.stop:
            placed.append((state.stop.span, self._current_miss(state.stop)))
        placed.sort(key=lambda each: each[0])
        self.offsets = {row: span[0] for row, (span, _) in enumerate(placed, 1)}
        cards = [self._pairs_heading(), *(card for _, card in placed)]
        if not placed and not state.is_long:
            none = "None marked." if state.document.review.complete or state.curation.blind else ""
            advice = f"{none or 'None suggested.'} Select one in the text and press N to add it."
            cards.append(Card((_small(advice, space_above=0),), framed=False))
        if undefined := state.undefined:
            cards.append(_heading("Used but not defined here"))
            cards += map(self._acronym, undefined)
        return cards

    def _pairs_in_part(self) -> list[Pair]:
        """Each pair once: at the current place, or else at its first one in the part."""
        state, document = self._state, self._state.document
        near = document.pairs_between(*state.part)
        current = [state.focus] if isinstance(state.focus, Pair) else []
        shown: dict[tuple[Span, ...], Pair] = {}
        for pair in [*current, *(p for p in near if state.has_card(p))]:
            shown.setdefault(document.places_of(pair)[0].spans, pair)
        return list(shown.values())[:_MOST_CARDS]

    def _pairs_heading(self) -> Card:
        document = self._state.document
        if not self._state.is_long:
            return _heading("Pairs", 4)
        total, waiting = counted(len(document.distinct_pairs), "pair"), len(document.questions)
        counts = _small(f"{total} in the document, {waiting:,} open", space_above=0)
        return Card((*_heading("Pairs in this part", 4).lines, counts), framed=False)

    def _link(self, command: str, text: str, space_above: int = 5) -> CardLine:
        return CardLine(
            text,
            aside=self._commands.rows[command].key_hint,
            tone="accent",
            scale=0.9,
            space_above=space_above,
            click=self._commands.actions[command].trigger,
        )

    def _choice(self, number: int, text: str, confidence: float | None) -> CardLine:
        click = self._commands.actions[f"reading_{number}"].trigger
        return CardLine(
            text, str(number), _percent(confidence), wraps=True, space_above=4, click=click
        )

    def _readings(self, heading: str, short_form: str | None) -> Iterator[CardLine]:
        for number, reading in enumerate(self._state.readings, 1):
            if number == 1:
                yield _small(heading, space_above=10)
            name = "" if reading.short_form == short_form else f"{reading.short_form}: "
            yield self._choice(number, name + reading.long_form, reading.confidence)

    def _badge(self, pair: Pair) -> tuple[str, str]:
        document = self._state.document
        if site := document.sites.get(pair.spans):
            return verdicts.badge(document, pair, site)
        if pair.status == "suggested":
            return _percent(pair.confidence), "muted"
        words = pair.status + manner(pair)
        return (f"✕ {words}", "bad") if pair.status == "rejected" else (f"✓ {words}", "good")

    def _long_form(self, pair: Pair, *, whole: bool) -> CardLine:
        fragments = " + ".join(self._state.text[start:end] for start, end in pair.long_spans)
        return CardLine(
            fragments, tone="muted" if pair.status == "rejected" else "text", wraps=whole
        )

    def _pair(self, pair: Pair) -> Card:
        state, document = self._state, self._state.document
        current, places = pair is state.pair, document.places_of(pair)
        name = f"{pair.short_form}  ×{len(places)}" if len(places) > 1 else pair.short_form
        lines = [_title(name, *self._badge(pair)), self._long_form(pair, whole=current)]
        if current and state.editor.is_changed and (shown := state.editor.pair):
            lines = [_title(shown.short_form, "✎ not saved yet", "warning")]
            lines.append(self._long_form(shown, whole=True))
        if site := document.sites.get(pair.spans):
            lines += [_small(*line, 2) for line in verdicts.lines(document, pair, site)]
        said = sources.sentences(pair, document.suggested_rivals(pair))
        lines += [_small(line, space_above=2) for line in said]
        lines += [_small(*line, 4) for line in notes.lines(document, pair.spans)]
        if not current:
            return Card(tuple(lines), click=partial(state.leave_for, pair))
        if not document.review.complete and len(state.readings) > 1:
            lines += self._readings("Readings", pair.short_form)
        if len(places) > 1:
            lines += self._places(places.index(pair) + 1, len(places))
        if count := self._elsewhere.get((document.key, pair.forms)):
            others = counted(count, "other document")
            others = f"{_MANY}+ other documents" if count == _MANY else others
            lines.append(self._link("accept_everywhere", f"In {others}", 10))
        return Card(tuple(lines), current=True)

    def _places(self, number: int, count: int) -> Iterator[CardLine]:
        decided = len(self._state.repeats) + 1
        alone = decided == 1
        reach = (
            "this one only" if alone else "them all" if decided == count else f"{decided} of them"
        )
        yield _small(f"Place {number} of {count}. You decide {reach}.")
        yield self._link("next_place", "Next place")
        yield self._link("place_alone", "Decide all places" if alone else "Decide this one alone")

    def _draft(self, pair: Pair) -> Card:
        lines = (
            _title(pair.short_form, "new, not yet added", "warning"),
            self._long_form(pair, whole=True),
            *self._readings("Readings", pair.short_form),
            self._link("accept", "Add this pair", 10),
            self._link("cancel", "Cancel"),
        )
        return Card(lines, current=True)

    def _miss(self, stop: Stop) -> Card:
        assert stop.site
        best = stop.site.readings[0]
        lines = _miss_title(best.short_form, stop), CardLine(best.long_form, tone="muted")
        return Card(lines, click=partial(self._state.leave_for, stop))

    def _current_miss(self, stop: Stop) -> Card:
        state = self._state
        readings, reason = state.readings, state.findings.reason_at(stop)
        name = readings[0].short_form if readings else state.text[slice(*stop.span)]
        lines = (
            _miss_title(name, stop),
            *([_small(reason, space_above=4)] if reason else []),
            *self._readings("Add a reading", name),
            self._link("new_pair", "Start a pair here", 10),
            *([self._link("reject", "Not a pair")] if readings else []),
        )
        return Card(lines, current=True)

    def _acronym(self, acronym: "Undefined") -> Card:
        current, decision, best = acronym is self._state.acronym, acronym.decision, acronym.best
        if decision and decision.status == "rejected":
            badge, meaning = ("✕ rejected", "bad"), "not an acronym"
        elif decision and decision.cannot_tell:
            badge, meaning = ("? answered", "warning"), "cannot tell"
        elif decision and not decision.is_answered:
            badge, meaning = ("marked", "muted"), best.expansion if best else "no meaning known"
        elif decision:
            badge, meaning = (
                (f"✓ {decision.status}" + " in bulk" * decision.bulk, "good"),
                decision.expansion or "",
            )
        else:
            badge = _SOURCES.get(best.source or "", "") if best else "", "muted"
            meaning = best.expansion if best else "no meaning known"
        known = decision.expansion if decision else best
        lines = [
            _title(acronym.text, *badge),
            CardLine(meaning, tone="text" if known else "muted", wraps=current),
        ]
        if not current:
            return Card(tuple(lines), click=partial(self._state.leave_for, Stop(acronym.spans[0])))
        if best and acronym.deciding_words and not decision:
            lines.append(_small(f"Because of: {', '.join(acronym.deciding_words)}", space_above=4))
        if acronym.candidates:
            lines.append(_small("Meanings", space_above=10))
        for number, candidate in enumerate(acronym.candidates, 1):
            # Only another system's meaning comes without a confidence.
            is_noted = candidate.confidence is None or candidate.source == "model-written"
            whose = f" ({candidate.source})" if is_noted else ""
            lines.append(self._choice(number, candidate.expansion + whose, candidate.confidence))
        lines += (
            self._link("type_meaning", "Type a meaning", 10),
            self._link("reject", "Not an acronym"),
            self._link("cannot_tell", "Cannot tell"),
            self._link("accept_everywhere", "In other documents too"),
            self._link("new_pair", "It is defined here: start a pair"),
        )
        return Card(tuple(lines), current=True)

"""Moving about in a sheet, by key and by mouse. Nothing here decides anything."""

from PySide6.QtWidgets import QApplication

from abbrev_core.records import Span, overlap
from abbrev_gui.review.desk import Desk, Focus
from abbrev_gui.review.findings import Stop
from abbrev_gui.tracks import words


def step_item(desk: Desk, direction: int) -> None:
    """Through the pairs, and then the acronyms that are not defined."""
    desk.findings.find_all()
    items: list[Focus] = [*desk.sheet.pairs, *(Stop(u.spans[0]) for u in desk.findings.undefined)]
    here = Stop(desk.acronym.spans[0]) if desk.acronym else desk.focus
    if here in items:
        desk.go_to(items[(items.index(here) + direction) % len(items)])
    elif items:
        desk.go_to(items[0 if direction > 0 else -1])


def step_miss(desk: Desk, direction: int) -> None:
    desk.findings.find_all()
    stops = desk.findings.stops[::direction]
    if stops:
        beyond = (stop for stop in stops if (stop.span[0] - desk.place) * direction > 0)
        desk.go_to(next(beyond, stops[0]))
    elif desk.session.engine:
        desk.say("No bracket or acronym is left unexplained")
    else:
        desk.say("The model is still loading")


def _starting_point(desk: Desk) -> Span:
    if desk.selection is None and desk.pair:
        return desk.pair.short_span
    return desk.span or (0, 0)


def select_word(desk: Desk, direction: int) -> None:
    if word := words.word_beside(desk.text, _starting_point(desk), direction):
        desk.selection = word
        desk.announce(moved=True)


def extend_selection(desk: Desk, direction: int) -> None:
    if word := words.word_beside(desk.text, _starting_point(desk), direction):
        start, end = desk.selection or word
        desk.selection = min(start, word[0]), max(end, word[1])
        desk.announce(moved=True)


def drag_over(desk: Desk, start: int, end: int, exact: bool) -> None:
    span = words.trimmed(desk.text, (start, end))
    desk.select(words.whole_words(desk.text, span) if span and not exact else span)


def click(desk: Desk, offset: int) -> None:
    """Go to what is under the pointer. While a pair is being added, a click only deselects."""
    desk.findings.find_all()
    at, pairs = (offset, offset + 1), desk.sheet.pairs
    found: list[Focus] = [
        *(pair for pair in pairs if overlap(pair.short_span, at)),
        *(Stop(s) for u in desk.findings.undefined for s in u.spans if overlap(s, at)),
        *(pair for pair in pairs if any(overlap(span, at) for span in pair.long_spans)),
        *(stop for stop in desk.findings.brackets if overlap(stop.span, at)),
    ]
    if found and not desk.draft:
        # Where things lie on top of each other, a second click takes the next.
        desk.go_to(found[(found.index(desk.focus) + 1) % len(found) if desk.focus in found else 0])
    else:
        desk.select(None)


def cancel(desk: Desk) -> None:
    if desk.selection:
        desk.selection = None
    elif not desk.confirming:
        desk.draft = None
    desk.announce()


def copy(desk: Desk) -> None:
    if span := desk.span:
        QApplication.clipboard().setText(desk.text[span[0] : span[1]])


def explain(desk: Desk, offset: int) -> str:
    """The tooltip of a character: what its acronym means, or why its bracket gave no pair."""
    at = offset, offset + 1
    for pair in desk.sheet.pairs:
        if overlap(pair.short_span, at) and pair.status != "rejected":
            return f"{pair.short_form}: {pair.long_form}"
    for mention in desk.findings.mentions:
        if overlap(mention.span, at) and mention.status != "rejected":
            return f"{mention.text}: {mention.expansion or 'no meaning is known'}"
    brackets = (stop.site for stop in desk.findings.brackets if overlap(stop.span, at))
    return next((site.reason for site in brackets if site), "")

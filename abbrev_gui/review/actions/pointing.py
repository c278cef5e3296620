"""Moving about in a document, by key and by mouse. Nothing here decides anything."""

from PySide6.QtWidgets import QApplication

from abbrev_core.records import Pair, Span, overlap
from abbrev_gui.review.state.desk import Desk, Focus
from abbrev_gui.review.state.findings import Stop
from abbrev_gui.tracks import words


def _start_of(item: Pair | Stop) -> Span:
    return item.short_span if isinstance(item, Pair) else item.span


def step_item(desk: Desk, direction: int) -> None:
    """Through the cards: pairs and likely misses, and then the acronyms that are not defined."""
    likely = [stop for stop in desk.findings.misses if stop.is_likely]
    items: list[Pair | Stop] = sorted([*desk.sheet.distinct_pairs, *likely], key=_start_of)
    desk.hasten_acronyms()
    items += [Stop(acronym.spans[0]) for acronym in desk.undefined]
    here = Stop(desk.acronym.spans[0]) if desk.acronym else desk.focus
    if desk.is_long:
        # A paper's acronyms are known only near the view, so they come in turn with the pairs.
        items.sort(key=_start_of)
    if not items:
        return
    if here in items:
        desk.go_to(items[(items.index(here) + direction) % len(items)])
    else:
        start = _start_of(here)[0] if here else desk.place
        beyond = (i for i in items[::direction] if (_start_of(i)[0] - start) * direction > 0)
        desk.go_to(next(beyond, items[::direction][0]))


def step_place(desk: Desk) -> None:
    """To the next place where the document defines the same pair."""
    places = desk.sheet.places_of(desk.pair) if desk.pair and not desk.draft else []
    if desk.pair and len(places) > 1:
        desk.go_to(places[(places.index(desk.pair) + 1) % len(places)])
    else:
        desk.say("Choose a pair that this document defines more than once")


def step_miss(desk: Desk, direction: int) -> None:
    if desk.curation.blind:
        # Which sites are plausible is the model's opinion.
        step_other(desk, direction)
    elif stops := desk.findings.misses[::direction]:
        beyond = (stop for stop in stops if (stop.span[0] - desk.place) * direction > 0)
        desk.go_to(next(beyond, stops[0]))
    else:
        desk.say("The model sees no possible miss here. B goes to every bracket and acronym")


def step_other(desk: Desk, direction: int) -> None:
    """To the next site without a pair, however unlikely, or the next undecided acronym."""
    desk.hasten_acronyms()
    acronyms = [Stop(acronym.spans[0]) for acronym in desk.undefined if not acronym.decision]
    for place in (desk.place, -1 if direction > 0 else len(desk.text)):
        # "(E2)" is one stop, not two.
        beyond = [
            stop
            for stop in acronyms
            if (stop.span[0] - place) * direction > 0
            and not (desk.stop and overlap(stop.span, desk.stop.span))
        ]
        site = next(desk.findings.stops_beyond(place, direction), None)
        if site:
            beyond = [site, *(stop for stop in beyond if not overlap(stop.span, site.span))]
        if beyond:
            desk.go_to(min(beyond, key=lambda stop: stop.span[0] * direction))
            return
    is_loaded = desk.session.engine is not None
    desk.say("No bracket or acronym is left unexplained" if is_loaded else "The model is loading")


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
    desk.hasten_acronyms()
    at, pairs = (offset, offset + 1), desk.sheet.pairs
    misses = [stop for stop in desk.findings.misses if overlap(stop.span, at)]
    found: list[Focus] = [
        *(pair for pair in pairs if overlap(pair.short_span, at)),
        *misses,
        *(Stop(s) for u in desk.undefined for s in u.spans if overlap(s, at)),
        *(pair for pair in pairs if any(overlap(span, at) for span in pair.long_spans)),
        *(stop for stop in desk.findings.stops_touching(at) if stop not in misses),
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
    for mention in desk.acronyms.mentions:
        if overlap(mention.span, at) and mention.status != "rejected":
            # In a paper the definition may be far from the part that is in view.
            defined = (p for p in desk.sheet.pairs if p.status != "rejected")
            meanings = (p.long_form for p in defined if p.short_form == mention.text)
            local = mention.source == "local"
            meaning = mention.expansion if local else next(meanings, mention.expansion)
            return f"{mention.text}: {meaning or 'no meaning is known'}"
    return next(map(desk.findings.reason_at, desk.findings.stops_touching(at)), "")

"""Moving about in a document, by key and by mouse. Nothing here decides anything."""

from PySide6.QtWidgets import QApplication

from abbrev_core.project.review import words
from abbrev_core.project.review.findings import Stop
from abbrev_core.project.review.review_state import Focus, ReviewState
from abbrev_core.records import Pair, Span, overlap


def _start_of(item: Pair | Stop) -> Span:
    return item.short_span if isinstance(item, Pair) else item.span


def step_item(state: ReviewState, direction: int) -> None:
    """Through the cards: pairs and likely misses, and then the acronyms that are not defined."""
    likely = [stop for stop in state.findings.misses if stop.is_likely]
    pairs = [p for p in state.document.distinct_pairs if state.has_card(p)]
    items: list[Pair | Stop] = sorted([*pairs, *likely], key=_start_of)
    state.hasten_acronyms()
    items += [Stop(acronym.spans[0]) for acronym in state.undefined]
    here = Stop(state.acronym.spans[0]) if state.acronym else state.focus
    if state.is_long:
        # A paper's acronyms are known only near the view, so they come in turn with the pairs.
        items.sort(key=_start_of)
    if not items:
        return
    if here in items:
        state.leave_for(items[(items.index(here) + direction) % len(items)])
    else:
        start = _start_of(here)[0] if here else state.place
        beyond = (i for i in items[::direction] if (_start_of(i)[0] - start) * direction > 0)
        state.leave_for(next(beyond, items[::direction][0]))


def step_place(state: ReviewState) -> None:
    """To the next place where the document defines the same pair."""
    places = state.document.places_of(state.pair) if state.pair and not state.draft else []
    if state.pair and len(places) > 1:
        state.leave_for(places[(places.index(state.pair) + 1) % len(places)])
    else:
        state.say("Choose a pair that this document defines more than once")


def step_miss(state: ReviewState, direction: int) -> None:
    if state.curation.blind:
        # Which sites are plausible is the model's opinion.
        step_other(state, direction)
    elif stops := state.findings.misses[::direction]:
        beyond = (stop for stop in stops if (stop.span[0] - state.place) * direction > 0)
        state.leave_for(next(beyond, stops[0]))
    else:
        state.say("The model sees no possible miss here. B goes to every bracket and acronym")


def step_other(state: ReviewState, direction: int) -> None:
    """To the next site without a pair, however unlikely, or the next undecided acronym."""
    state.hasten_acronyms()
    acronyms = [Stop(acronym.spans[0]) for acronym in state.undefined if not acronym.is_answered]
    for place in (state.place, -1 if direction > 0 else len(state.text)):
        # "(E2)" is one stop, not two.
        beyond = [
            stop
            for stop in acronyms
            if (stop.span[0] - place) * direction > 0
            and not (state.stop and overlap(stop.span, state.stop.span))
        ]
        site = next(state.findings.stops_beyond(place, direction), None)
        if site:
            beyond = [site, *(stop for stop in beyond if not overlap(stop.span, site.span))]
        if beyond:
            state.leave_for(min(beyond, key=lambda stop: stop.span[0] * direction))
            return
    is_loaded = state.session.engine is not None
    state.say("No bracket or acronym is left unexplained" if is_loaded else "The model is loading")


def _starting_point(state: ReviewState) -> Span:
    if state.selection is None and state.editor.pair:
        return state.editor.pair.short_span
    return state.span or (0, 0)


def select_word(state: ReviewState, direction: int) -> None:
    if word := words.word_beside(state.text, _starting_point(state), direction):
        state.editor.selection = word
        state.announce(moved=True)


def extend_selection(state: ReviewState, direction: int) -> None:
    if word := words.word_beside(state.text, _starting_point(state), direction):
        start, end = state.selection or word
        state.editor.selection = min(start, word[0]), max(end, word[1])
        state.announce(moved=True)


def click(state: ReviewState, offset: int) -> None:
    """Go to what is under the pointer. While a pair is being shaped, a click only deselects."""
    state.hasten_acronyms()
    at, pairs = (offset, offset + 1), state.document.pairs
    misses = [stop for stop in state.findings.misses if overlap(stop.span, at)]
    found: list[Focus] = [
        *(pair for pair in pairs if overlap(pair.short_span, at)),
        *misses,
        *(Stop(s) for u in state.undefined for s in u.spans if overlap(s, at)),
        *(pair for pair in pairs if any(overlap(span, at) for span in pair.long_spans)),
        *(stop for stop in state.findings.stops_touching(at) if stop not in misses),
    ]
    if found and not (state.draft or state.editor.is_changed):
        # Where things lie on top of each other, a second click takes the next.
        state.leave_for(
            found[(found.index(state.focus) + 1) % len(found) if state.focus in found else 0]
        )
    else:
        state.select(None)


def cancel(state: ReviewState) -> None:
    if state.draft and not (state.selection or state.confirming):
        state.go_to(state.focus)
    elif state.confirming or not state.editor.cancel():
        state.announce()


def copy(state: ReviewState) -> None:
    if span := state.span:
        QApplication.clipboard().setText(state.text[span[0] : span[1]])


def explain(state: ReviewState, offset: int) -> str:
    """The tooltip of a character: what its acronym means, or why its bracket gave no pair."""
    at = offset, offset + 1
    for pair in state.document.pairs:
        if overlap(pair.short_span, at) and pair.status != "rejected":
            return f"{pair.short_form}: {pair.long_form}"
    for mention in state.acronyms.mentions:
        if overlap(mention.span, at) and mention.status != "rejected":
            # In a paper the definition may be far from the part that is in view.
            defined = (p for p in state.document.pairs if p.status != "rejected")
            meanings = (p.long_form for p in defined if p.short_form == mention.text)
            local = mention.source == "local"
            meaning = mention.expansion if local else next(meanings, mention.expansion)
            return f"{mention.text}: {meaning or 'no meaning is known'}"
    return next(map(state.findings.reason_at, state.findings.stops_touching(at)), "")

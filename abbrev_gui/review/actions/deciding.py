"""One key, one decision: on a pair, a miss, or an acronym."""

from abbrev_core.records import Pair, overlap
from abbrev_gui.review.actions import acronyms, adding, correcting
from abbrev_gui.review.state.desk import Desk

_NOTHING = "Choose a pair first, with ↑ ↓ or the mouse"


def _selection_contradicts(desk: Desk, pair: Pair) -> bool:
    """Whether the curator has selected what looks like another long form for the pair."""
    selection = desk.selection
    if not selection or selection in pair.spans or overlap(selection, pair.short_span):
        return False
    return any(overlap(selection, span) for span in pair.long_spans)


def accept(desk: Desk) -> None:
    pair, repeats = desk.pair, desk.repeats
    if desk.draft:
        adding.finish(desk)
    elif pair and _selection_contradicts(desk, pair):
        desk.say("Press L to make the selected words the long form, or Esc to drop the selection")
    elif pair:
        if desk.save_pairs(lambda: desk.curation.accept(desk.sheet, pair, repeats)):
            desk.advance(pair.short_span)
    elif desk.stop and desk.selection:
        adding.finish_at_stop(desk)
    elif desk.acronym:
        acronyms.accept(desk)
    elif desk.readings:
        take_reading(desk, 1)
    else:
        desk.say("No reading is on offer here; N starts a pair" if desk.stop else _NOTHING)


def reject(desk: Desk) -> None:
    pair, repeats = desk.pair, desk.repeats
    if desk.draft:
        desk.go_to(desk.focus)
    elif pair:
        if desk.save_pairs(lambda: desk.curation.reject(desk.sheet, pair, repeats)):
            desk.advance(pair.short_span)
    elif desk.acronym:
        acronyms.decide(desk, "rejected")
    elif readings := desk.readings:
        _dismiss(desk, readings[0])
    else:
        desk.say("Nothing is suggested here, so there is nothing to reject")


def _dismiss(desk: Desk, reading: Pair) -> None:
    """A dismissed miss is stored as its best reading, rejected."""
    place = desk.place
    if desk.save_pairs(lambda: desk.curation.reject(desk.sheet, reading)):
        desk.go_to(desk.sheet.pair_at(reading.spans))
        desk.place = place


def delete(desk: Desk) -> None:
    """Withdraw one's own decision. A suggestion can only be got rid of by rejecting it."""
    pair, repeats = desk.pair, desk.repeats
    if pair and not desk.draft and desk.sheet.is_own(pair):
        desk.save_pairs(lambda: desk.curation.delete(desk.sheet, pair, repeats))
    elif desk.acronym:
        acronyms.decide(desk, "suggested")
    else:
        reject(desk)


def take_reading(desk: Desk, number: int) -> None:
    acronym, readings = desk.acronym, desk.readings
    if number > len(acronym.candidates if acronym else readings):
        desk.say(f"There is no reading {number} here")
    elif acronym:
        acronyms.take_meaning(desk, number)
    elif desk.pair and not desk.draft:
        new = desk.session.aligned(desk.text, readings[number - 1])
        if correcting.save(desk, desk.pair, new):
            desk.advance(new.short_span)
    else:
        adding.add(desk, readings[number - 1])


def toggle_alone(desk: Desk) -> None:
    if desk.pair and not desk.draft and len(desk.sheet.places_of(desk.pair)) > 1:
        desk.together = set() if desk.repeats else None
        desk.announce()
    else:
        desk.say("Choose a pair that this document defines more than once")


def show_elsewhere(desk: Desk) -> None:
    if isinstance(desk.focus, Pair) and not desk.draft:
        desk.session.reveal_pair(desk.focus)
    else:
        desk.say("Choose a pair or an acronym first")

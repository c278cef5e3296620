"""One key, one decision: on a pair, a miss, or an acronym."""

from functools import partial

from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import Pair, overlap
from abbrev_gui.review.actions import acronyms, adding, correcting
from abbrev_gui.session import Session

_NOTHING = "Choose a pair first, with ↑ ↓ or the mouse"


def _selection_contradicts(state: ReviewState, pair: Pair) -> bool:
    """Whether the curator has selected what looks like another long form for the pair."""
    selection = state.selection
    if not selection or selection in pair.spans or overlap(selection, pair.short_span):
        return False
    return any(overlap(selection, span) for span in pair.long_spans)


def accept(state: ReviewState) -> None:
    pair, shown = state.pair, state.shown
    if state.draft:
        adding.finish(state)
    elif shown and _selection_contradicts(state, shown):
        state.say("Press L to make the selected words the long form, or Esc to drop the selection")
    elif pair and shown:
        correcting.keep(state, pair, shown)
    elif state.stop and state.selection:
        adding.finish_at_stop(state)
    elif state.acronym:
        acronyms.accept(state)
    elif state.readings:
        take_reading(state, 1)
    else:
        state.say("No reading is on offer here; N starts a pair" if state.stop else _NOTHING)


def reject(state: ReviewState) -> None:
    pair, repeats = state.pair, state.repeats
    if state.draft:
        state.go_to(state.focus)
    elif pair:
        edit = partial(Curation.reject, pair=pair, repeats=repeats)
        state.editor.open(state.document.document, pair)
        state.save_pairs(edit, partial(state.advance, pair.short_span))
    elif state.acronym:
        acronyms.reject(state)
    elif readings := state.readings:
        _dismiss(state, readings[0])
    else:
        state.say("Nothing is suggested here, so there is nothing to reject")


def _dismiss(state: ReviewState, reading: Pair) -> None:
    """A dismissed miss is stored as its best reading, rejected."""
    place = state.place

    def stay() -> None:
        state.go_to(state.document.pair_at(reading.spans))
        state.place = place

    state.save_pairs(partial(Curation.reject, pair=reading), stay)


def delete(state: ReviewState) -> None:
    """Withdraw one's own decision. A suggestion can only be got rid of by rejecting it."""
    pair, repeats = state.pair, state.repeats
    if pair and not state.draft and state.document.is_own(pair):
        state.save_pairs(partial(Curation.delete, pair=pair, repeats=repeats))
    elif state.acronym:
        acronyms.withdraw(state)
    else:
        reject(state)


def take_reading(state: ReviewState, number: int) -> None:
    acronym, readings = state.acronym, state.readings
    if number > len(acronym.candidates if acronym else readings):
        state.say(f"There is no reading {number} here")
    elif acronym:
        acronyms.take_meaning(state, number)
    elif state.pair and not state.draft:
        correcting.keep(state, state.pair, readings[number - 1])
    else:
        adding.add(state, readings[number - 1])


def toggle_alone(state: ReviewState) -> None:
    if state.pair and not state.draft and len(state.document.places_of(state.pair)) > 1:
        state.alone = not state.alone
        state.announce()
    else:
        state.say("Choose a pair that this document defines more than once")


def show_elsewhere(state: ReviewState, session: Session) -> None:
    if isinstance(state.focus, Pair) and not state.draft:
        session.reveal_pair(state.focus)
    elif state.acronym:
        acronyms.show_elsewhere(state, session)
    else:
        state.say("Choose a pair or an acronym first")

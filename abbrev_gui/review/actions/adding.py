"""Adding a pair that the model did not suggest."""

from functools import partial

from abbrev_core.project.review import reshaping, words
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.findings import Stop
from abbrev_core.project.review.review_state import Draft, ReviewState
from abbrev_core.records import Pair, Span, overlap


def add(state: ReviewState, pair: Pair, *, second: bool = False) -> None:
    pair = pair if pair.alignment else state.session.aligned(state.text, pair)

    def go_there() -> None:
        state.go_to(state.document.pair_at(pair.spans))
        state.place = pair.short_span[0]

    if state.editor.may_save(pair):
        state.save_pairs(partial(Curation.add, pair=pair, second=second), go_there)


def finish(state: ReviewState, *, second: bool = False) -> None:
    """Save the new pair as it is shown."""
    if pair := state.shown:
        add(state, pair, second=second)
    else:
        state.say(
            "Select the long form or the short form alone, or press Esc to drop the selection"
        )


def finish_at_stop(state: ReviewState) -> None:
    """Save the selection as a form of the site's pair, in the place of the model's reading."""
    stop, selection = state.stop, state.selection
    if stop and _start_at(state, stop):
        state.select(selection)
        finish(state)


def new_pair(state: ReviewState, *, second: bool = False) -> None:
    """Start a pair from the selection or the possible miss; or finish the one that is started."""
    text, selection, focus = state.text, state.selection, state.focus
    if not state.may_change_pairs():
        return
    if state.draft:
        finish(state, second=second)
    elif not state.editor.may_leave():
        return
    elif selection and (whole := reshaping.from_definition(text, selection)):
        add(state, whole, second=second)
    elif second:
        _add_second_reading(state)
    elif selection and (pair := reshaping.from_long_form(text, selection)):
        _start(state, selection, state.findings.readings_of(pair.short_span), pair)
    elif selection:
        _start(state, selection, state.findings.readings_of(selection))
    elif isinstance(focus, Stop):
        _start_at(state, focus)
    else:
        state.say("Select the short form, the long form or both, or Tab to a miss; then press N")


def _add_second_reading(state: ReviewState) -> None:
    pair, selection = state.pair, state.selection
    if pair and selection and not overlap(selection, pair.short_span):
        add(state, Pair.at(state.text, pair.short_span, [selection]), second=True)
    else:
        state.say("Go to a pair, select its second long form, and then press Shift+N")


def _start_at(state: ReviewState, stop: Stop) -> bool:
    if readings := state.findings.readings_at(stop):
        return _start(state, readings[0].short_span, readings)
    inside = words.trimmed(state.text, stop.span, reshaping.BRACKETS) or stop.span
    return _start(state, inside, state.findings.readings_of(inside))


def _start(
    state: ReviewState, anchor: Span, readings: list[Pair], selected: Pair | None = None
) -> bool:
    offered = state.findings.worth_offering([selected, *readings] if selected else readings)
    neighbours = state.findings.worth_offering(reshaping.with_neighbours(state.text, anchor))
    if not (first := next(iter(offered or neighbours), None)):
        state.say("A pair needs two stretches of text")
        return False
    pair = first if first.alignment else state.session.aligned(state.text, first)
    state.start_draft(Draft(anchor, tuple(offered)), pair)
    return True

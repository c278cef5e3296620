"""Changing the spans of the current pair. Each change is realigned and saved as it is made."""

from dataclasses import replace
from functools import partial

from abbrev_core.project.ledger import rules
from abbrev_core.project.review import reshaping, words
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import Pair, edges


def _current(state: ReviewState) -> Pair | None:
    if state.pair is None:
        state.say("Choose a pair to correct first, or add one with N")
    return state.pair if state.pair and state.may_change_pairs() else None


def _repeated(state: ReviewState, old: Pair, new: Pair, repeat: Pair) -> Pair | None:
    pair = reshaping.repeated_at(state.text, old, new, repeat)
    is_sound = pair and not rules.fault_of_pair(state.document.document, pair)
    return state.session.aligned(state.text, pair) if pair and is_sound else None


def save(
    state: ReviewState, old: Pair, new: Pair, edge: int | None = None, *, advance: bool = False
) -> None:
    """Put `new` in the place of `old`, here and at the pair's other places, and go to it."""
    repeats = [(repeat, _repeated(state, old, new, repeat)) for repeat in state.repeats]

    def go_there() -> None:
        # On its way an edge may pass a reading that was chosen elsewhere, which must not follow it.
        together = {pair.spans for _, pair in repeats if pair}
        state.go_to(state.document.pair_at(new.spans), edge=edge, together=together)
        if advance:
            state.advance(new.short_span)

    if state.may_keep(new):
        state.save_pairs(partial(Curation.correct, old=old, new=new, repeats=repeats), go_there)


def _reshape(state: ReviewState, new: Pair | None, otherwise: str, edge: int | None = None) -> None:
    old = state.pair
    if old is None or new is None:
        state.say(otherwise)
        return
    pair = state.session.aligned(state.text, new)
    edge = reshaping.far_edge(pair) if edge is None else edge
    if state.draft:
        state.draft, state.selection, state.edge = replace(state.draft, pair=pair), None, edge
        state.announce(moved=True)
    else:
        save(state, old, pair, edge)


def move_edge(state: ReviewState, direction: int, *, by_word: bool) -> None:
    if state.draft and state.selection:
        _reshape(state, state.drafted, "Press Esc to drop the selection first")
    if pair := _current(state):
        new = reshaping.moved(state.text, pair, state.edge, direction, by_word=by_word)
        _reshape(state, new, "This edge can go no further; E chooses another", state.edge)


def drag_edge(state: ReviewState, edge: int, offset: int, exact: bool, let_go: bool) -> None:
    if not (pair := state.pair):
        return
    offset = words.nearest_edge(state.text, offset, is_end=bool(edge % 2), by_word=not exact)
    new = reshaping.with_edge(state.text, pair, edge, offset) or state.preview
    state.edge = edge
    state.preview = state.session.aligned(state.text, new) if new and not let_go else None
    if let_go and new and new.spans != pair.spans:
        _reshape(state, new, "", edge)
    state.announce()


def step_edge(state: ReviewState, direction: int) -> None:
    if pair := _current(state):
        state.edge = (state.edge + direction) % len(edges(pair))
        state.announce()


def set_form(state: ReviewState, *, short: bool) -> None:
    if pair := _current(state):
        if short:
            new = reshaping.pair_of(state.text, state.selection, pair.long_spans)
        else:
            new = reshaping.pair_of(state.text, pair.short_span, [state.selection])
        _reshape(state, new, "Select the words first, with the mouse or Ctrl+← →")


def swap(state: ReviewState) -> None:
    if pair := _current(state):
        _reshape(state, reshaping.swapped(state.text, pair), "A short form cannot have fragments")


def add_fragment(state: ReviewState) -> None:
    if pair := _current(state):
        new = reshaping.with_fragment(state.text, pair, state.selection)
        added = [span for span in new.long_spans if span not in pair.long_spans] if new else []
        edge = 2 * new.spans.index(added[0]) + 1 if new and added else None
        _reshape(state, new if added else None, "Select the words to add first", edge)


def drop_fragment(state: ReviewState) -> None:
    """Cut out the selection or, with none, the fragment whose edge the arrows move."""
    if pair := _current(state):
        span = state.selection or pair.spans[state.edge // 2 or -1]
        new = reshaping.without(state.text, pair, span)
        changed = new if new and new.spans != pair.spans else None
        _reshape(state, changed, "Select the words to drop; some of the long form must remain")

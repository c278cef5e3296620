"""The pair editor on the review page, where a correction reaches the pair's other places too."""

from collections.abc import Callable
from functools import partial

from abbrev_core.project.ledger import rules
from abbrev_core.project.review import reshaping
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import GOLD_STATUSES, Pair


def reshape(state: ReviewState, command: Callable[[], object]) -> None:
    if not state.pair:
        state.say("Choose a pair to correct first, or add one with N")
    elif state.may_change_pairs():
        command()
        state.announce(moved=True)


def move_edge(state: ReviewState, command: Callable[[], object]) -> None:
    """A new pair is shown with the selection as one of its forms, so the edge is that pair's."""
    if state.draft and state.selection:
        state.editor.become(state.shown, "Press Esc to drop the selection first")
    reshape(state, command)


def drag_edge(state: ReviewState, edge: int, offset: int, exact: bool) -> None:
    if state.may_change_pairs():
        state.editor.drag_edge(edge, offset, exact)


def _repeated(state: ReviewState, old: Pair, new: Pair, repeat: Pair) -> Pair | None:
    pair = reshaping.repeated_at(state.text, old, new, repeat)
    is_sound = pair and not rules.fault_of_pair(state.document.document, pair)
    return state.session.aligned(state.text, pair) if pair and is_sound else None


def keep(state: ReviewState, old: Pair, new: Pair) -> None:
    """Accept `new`, which may be `old` itself, here and at the pair's other places, and go on."""

    def go_on() -> None:
        state.go_to(state.document.pair_at(new.spans))
        state.advance(new.short_span)

    is_kept = new.spans == old.spans and old.status in GOLD_STATUSES and state.document.is_own(old)
    if not (state.may_change_pairs() and (is_kept or state.editor.may_save(new))):
        return
    if new.spans == old.spans:
        state.save(partial(Curation.accept, pair=old, repeats=state.repeats), go_on)
    else:
        new = state.session.aligned(state.text, new)
        repeats = [(p, moved) for p in state.repeats if (moved := _repeated(state, old, new, p))]
        state.save(partial(Curation.correct, old=old, new=new, repeats=repeats), go_on)

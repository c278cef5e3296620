"""Changing the spans of the current pair. Each change is realigned and saved as it is made."""

from dataclasses import replace

from abbrev_core.project.ledger import rules
from abbrev_core.records import Pair, edges
from abbrev_gui.review.state.desk import Desk
from abbrev_gui.tracks import reshaping, words


def _current(desk: Desk) -> Pair | None:
    if desk.pair is None:
        desk.say("Choose a pair to correct first, or add one with N")
    return desk.pair if desk.pair and desk.may_change_pairs() else None


def _repeated(desk: Desk, old: Pair, new: Pair, repeat: Pair) -> Pair | None:
    pair = reshaping.repeated_at(desk.text, old, new, repeat)
    is_sound = pair and not rules.fault_of_pair(desk.sheet.document, pair)
    return desk.session.aligned(desk.text, pair) if pair and is_sound else None


def save(desk: Desk, old: Pair, new: Pair, edge: int | None = None) -> bool:
    """Put `new` in the place of `old`, here and at the pair's other places, and go to it."""
    if not desk.may_keep(new):
        return False
    repeats = [(repeat, _repeated(desk, old, new, repeat)) for repeat in desk.repeats]
    if not desk.save_pairs(lambda: desk.curation.correct(desk.sheet, old, new, repeats)):
        return False
    # On its way an edge may pass a reading that was chosen elsewhere, which must not follow it.
    together = {pair.spans for _, pair in repeats if pair}
    desk.go_to(desk.sheet.pair_at(new.spans), edge=edge, together=together)
    return True


def _reshape(desk: Desk, new: Pair | None, otherwise: str, edge: int | None = None) -> None:
    old = desk.pair
    if old is None or new is None:
        desk.say(otherwise)
        return
    pair = desk.session.aligned(desk.text, new)
    edge = reshaping.far_edge(pair) if edge is None else edge
    if desk.draft:
        desk.draft, desk.selection, desk.edge = replace(desk.draft, pair=pair), None, edge
        desk.announce(moved=True)
    else:
        save(desk, old, pair, edge)


def move_edge(desk: Desk, direction: int, *, by_word: bool) -> None:
    if desk.draft and desk.selection:
        _reshape(desk, desk.drafted, "Press Esc to drop the selection first")
    if pair := _current(desk):
        new = reshaping.moved(desk.text, pair, desk.edge, direction, by_word=by_word)
        _reshape(desk, new, "This edge can go no further; E chooses another", desk.edge)


def drag_edge(desk: Desk, edge: int, offset: int, exact: bool, let_go: bool) -> None:
    if not (pair := desk.pair):
        return
    offset = words.nearest_edge(desk.text, offset, is_end=bool(edge % 2), by_word=not exact)
    new = reshaping.with_edge(desk.text, pair, edge, offset) or desk.preview
    desk.edge = edge
    desk.preview = desk.session.aligned(desk.text, new) if new and not let_go else None
    if let_go and new and new.spans != pair.spans:
        _reshape(desk, new, "", edge)
    desk.announce()


def step_edge(desk: Desk, direction: int) -> None:
    if pair := _current(desk):
        desk.edge = (desk.edge + direction) % len(edges(pair))
        desk.announce()


def set_form(desk: Desk, *, short: bool) -> None:
    if pair := _current(desk):
        if short:
            new = reshaping.pair_of(desk.text, desk.selection, pair.long_spans)
        else:
            new = reshaping.pair_of(desk.text, pair.short_span, [desk.selection])
        _reshape(desk, new, "Select the words first, with the mouse or Ctrl+← →")


def swap(desk: Desk) -> None:
    if pair := _current(desk):
        _reshape(desk, reshaping.swapped(desk.text, pair), "A short form cannot have fragments")


def add_fragment(desk: Desk) -> None:
    if pair := _current(desk):
        new = reshaping.with_fragment(desk.text, pair, desk.selection)
        added = [span for span in new.long_spans if span not in pair.long_spans] if new else []
        edge = 2 * new.spans.index(added[0]) + 1 if new and added else None
        _reshape(desk, new if added else None, "Select the words to add first", edge)


def drop_fragment(desk: Desk) -> None:
    """Cut out the selection or, with none, the fragment whose edge the arrows move."""
    if pair := _current(desk):
        span = desk.selection or pair.spans[desk.edge // 2 or -1]
        new = reshaping.without(desk.text, pair, span)
        changed = new if new and new.spans != pair.spans else None
        _reshape(desk, changed, "Select the words to drop; some of the long form must remain")

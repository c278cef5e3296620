"""Adding a pair that the model did not suggest."""

from abbrev_core.records import Pair, Span, overlap
from abbrev_gui.review.state.desk import Desk, Draft
from abbrev_gui.review.state.findings import Stop, worth_offering
from abbrev_gui.tracks import reshaping, words


def add(desk: Desk, pair: Pair, *, second: bool = False) -> None:
    pair = pair if pair.alignment else desk.session.aligned(desk.text, pair)
    if desk.may_keep(pair) and desk.save_pairs(
        lambda: desk.curation.add(desk.sheet, pair, second=second)
    ):
        desk.go_to(desk.sheet.pair_at(pair.spans))
        desk.place = pair.short_span[0]


def finish(desk: Desk, *, second: bool = False) -> None:
    """Save the new pair as it is shown."""
    if pair := desk.drafted:
        add(desk, pair, second=second)
    else:
        desk.say("Select the long form or the short form alone, or press Esc to drop the selection")


def finish_at_stop(desk: Desk) -> None:
    """Save the selection as a form of the site's pair, in the place of the model's reading."""
    stop, selection = desk.stop, desk.selection
    if stop and _start_at(desk, stop):
        desk.select(selection)
        finish(desk)


def new_pair(desk: Desk, *, second: bool = False) -> None:
    """Start a pair from the selection or the possible miss; or finish the one that is started."""
    text, selection, focus = desk.text, desk.selection, desk.focus
    if not desk.may_change_pairs():
        return
    if desk.draft:
        finish(desk, second=second)
    elif selection and (whole := reshaping.from_definition(text, selection)):
        add(desk, whole, second=second)
    elif second:
        _add_second_reading(desk)
    elif selection and (pair := reshaping.from_long_form(text, selection)):
        _start(desk, selection, desk.findings.readings_of(pair.short_span), pair)
    elif selection:
        _start(desk, selection, desk.findings.readings_of(selection))
    elif isinstance(focus, Stop):
        _start_at(desk, focus)
    else:
        desk.say("Select the short form, the long form or both, or Tab to a miss; then press N")


def _add_second_reading(desk: Desk) -> None:
    pair, selection = desk.pair, desk.selection
    if pair and selection and not overlap(selection, pair.short_span):
        add(desk, Pair.at(desk.text, pair.short_span, [selection]), second=True)
    else:
        desk.say("Go to a pair, select its second long form, and then press Shift+N")


def _start_at(desk: Desk, stop: Stop) -> bool:
    if readings := desk.findings.readings_at(stop):
        return _start(desk, readings[0].short_span, readings)
    inside = words.trimmed(desk.text, stop.span, reshaping.BRACKETS) or stop.span
    return _start(desk, inside, desk.findings.readings_of(inside))


def _start(desk: Desk, anchor: Span, readings: list[Pair], selected: Pair | None = None) -> bool:
    offered = worth_offering([selected, *readings] if selected else readings)
    first = selected or next(iter(offered), None) or reshaping.with_neighbour(desk.text, anchor)
    if not first:
        desk.say("A pair needs two stretches of text")
        return False
    pair = first if first.alignment else desk.session.aligned(desk.text, first)
    desk.draft = Draft(anchor, pair, tuple(offered))
    desk.selection, desk.edge = None, reshaping.far_edge(pair)
    desk.announce(moved=True)
    return True

"""One key, one decision: on a pair, on a new pair, or on what an acronym means."""

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.records import Mention, Pair, PairStatus, Span
from abbrev_gui.review.desk import Desk, Draft
from abbrev_gui.review.findings import Stop, worth_offering
from abbrev_gui.tracks import reshaping, words
from abbrev_gui.widgets import dialogs

_NOTHING = "Choose a pair first, with ↑ ↓ or the mouse"


def accept(desk: Desk) -> None:
    pair = desk.pair
    if desk.draft:
        add(desk, desk.draft.pair)
    elif pair:
        if desk.save(lambda: desk.curation.accept(desk.sheet, pair)):
            desk.advance(pair.short_span)
    elif (acronym := desk.acronym) and acronym.decision and acronym.decision.expansion:
        _next_acronym(desk)
    elif acronym and not acronym.candidates:
        desk.say(f"No meaning of {acronym.text} is on offer; T lets you type one")
    elif acronym or desk.readings:
        take_reading(desk, 1)
    else:
        desk.say(_NOTHING)


def reject(desk: Desk) -> None:
    pair = desk.pair
    if desk.draft:
        desk.go_to(desk.focus)
    elif pair:
        if desk.save(lambda: desk.curation.reject(desk.sheet, pair)):
            desk.advance(pair.short_span)
    elif desk.acronym:
        _decide_acronym(desk, "rejected")
    else:
        desk.say("Nothing is suggested here, so there is nothing to reject")


def delete(desk: Desk) -> None:
    """Withdraw one's own decision. A suggestion can only be got rid of by rejecting it."""
    pair = desk.pair
    if pair and not desk.draft and desk.sheet.is_own(pair):
        desk.save(lambda: desk.curation.delete(desk.sheet, pair))
    elif desk.acronym:
        _decide_acronym(desk, "suggested")
    else:
        reject(desk)


def take_reading(desk: Desk, number: int) -> None:
    acronym, readings, old = desk.acronym, desk.readings, desk.pair
    if number > len(acronym.candidates if acronym else readings):
        desk.say(f"There is no reading {number} here")
    elif acronym:
        chosen = acronym.candidates[number - 1]
        status: PairStatus = "accepted" if chosen == acronym.best else "corrected"
        _decide_acronym(desk, status, chosen.expansion, chosen.source)
    elif old and not desk.draft:
        new = readings[number - 1]
        if desk.save(lambda: desk.curation.correct(desk.sheet, old, new)):
            desk.go_to(desk.sheet.pair_at(new.spans))
            desk.advance(new.short_span)
    else:
        add(desk, readings[number - 1])


def add(desk: Desk, pair: Pair) -> None:
    pair = pair if pair.alignment else desk.session.aligned(desk.text, pair)
    if desk.save(lambda: desk.curation.add(desk.sheet, pair)):
        desk.go_to(desk.sheet.pair_at(pair.spans))
        desk.place = pair.short_span[0]


def new_pair(desk: Desk) -> None:
    """Start a pair from the selection or the possible miss; or finish the one that is started."""
    text, selection, stop = desk.text, desk.selection, desk.focus
    desk.findings.find_sites()
    if desk.draft:
        second = selection and reshaping.from_two(text, desk.draft.anchor, selection)
        add(desk, second or desk.draft.pair)
    elif selection and (whole := reshaping.from_definition(text, selection)):
        add(desk, whole)
    elif selection and (pair := reshaping.from_long_form(text, selection)):
        _start(desk, selection, [pair, *desk.findings.readings_of(pair.short_span)])
    elif selection:
        _start(desk, selection, desk.findings.readings_of(selection))
    elif isinstance(stop, Stop) and stop.site and stop.site.readings:
        _start(desk, stop.site.readings[0].short_span, list(stop.site.readings))
    elif isinstance(stop, Stop):
        inside = words.trimmed(text, stop.span, "()[]{}（）") or stop.span
        _start(desk, inside, desk.findings.readings_of(inside))
    else:
        desk.say("Select the short form, the long form or both, or Tab to a miss; then press N")


def _start(desk: Desk, anchor: Span, readings: list[Pair]) -> None:
    distinct = list({reading.spans: reading for reading in readings}.values())
    if not (first := distinct[0] if distinct else reshaping.with_neighbour(desk.text, anchor)):
        desk.say("A pair needs two stretches of text")
        return
    pair = first if first.alignment else desk.session.aligned(desk.text, first)
    desk.draft = Draft(anchor, pair, tuple(worth_offering(distinct)[:9]))
    desk.selection, desk.edge = None, reshaping.far_edge(pair)
    desk.announce(moved=True)


def type_sense(desk: Desk, parent: QWidget) -> None:
    if not (acronym := desk.acronym):
        desk.say("Choose an acronym that is used but not defined first")
        return

    def save(meaning: str) -> None:
        if not meaning:
            raise AbbrevError("Type what it stands for, or cancel.")
        _decide_acronym(desk, "corrected" if acronym.best else "added", meaning, "curator")

    known = acronym.decision or acronym.best
    question = f"What does {acronym.text} stand for in this text?"
    dialogs.ask_text(parent, "Meaning", question, save, (known and known.expansion) or "")


def _decide_acronym(
    desk: Desk, status: PairStatus, meaning: str | None = None, source: str | None = None
) -> None:
    from abbrev_core.expansion.definitions import agree

    if not (acronym := desk.acronym):
        return
    uses = [(desk.text[start:end], (start, end)) for start, end in acronym.spans]
    mentions = [
        Mention(word, span, meaning and agree(meaning, acronym.text, word), source, status=status)
        for word, span in uses
    ]
    if desk.save(lambda: desk.curation.decide_mentions(desk.sheet, mentions)):
        desk.findings.find_all()
        if status == "suggested":
            desk.announce()
        else:
            _next_acronym(desk)


def _next_acronym(desk: Desk) -> None:
    waiting = [acronym.spans[0] for acronym in desk.findings.undefined if not acronym.decision]
    later = [span for span in waiting if span[0] > desk.place]
    desk.go_to(Stop(later[0]) if later else desk.focus)

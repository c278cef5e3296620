"""Deciding what an acronym means where the document does not define it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.records import Mention, PairStatus, Span
from abbrev_gui.review.state.desk import Desk
from abbrev_gui.review.state.findings import Stop
from abbrev_gui.tracks import words
from abbrev_gui.widgets import dialogs

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined


def accept(desk: Desk) -> None:
    if not (acronym := desk.acronym):
        return
    if acronym.decision and acronym.decision.expansion:
        go_on(desk)
    elif acronym.candidates:
        take_meaning(desk, 1)
    else:
        desk.say(f"No meaning of {acronym.text} is on offer; T lets you type one")


def take_meaning(desk: Desk, number: int) -> None:
    if acronym := desk.acronym:
        chosen = acronym.candidates[number - 1]
        status: PairStatus = "accepted" if chosen == acronym.best else "corrected"
        decide(desk, status, chosen.expansion, chosen.source)


def type_meaning(desk: Desk, parent: QWidget) -> None:
    if not (acronym := desk.acronym):
        desk.say("Choose an acronym that is used but not defined first")
        return

    def save(meaning: str) -> None:
        if not meaning:
            raise AbbrevError("Type what it stands for, or cancel.")
        decide(desk, "corrected" if acronym.best else "added", meaning, "curator")

    known = acronym.decision or acronym.best
    question = f"What does {acronym.text} stand for in this text?"
    dialogs.ask_text(parent, "Meaning", question, save, (known and known.expansion) or "")


def singular(acronym: "Undefined") -> str:
    from abbrev_core.expansion.language.spellings import base_form

    return base_form(acronym.text)


def like(decision: Mention, text: str, spans: Iterable[Span]) -> list[Mention]:
    """The same decision on each of these uses, singular or plural as the use is."""
    from abbrev_core.expansion.definitions import agree

    meaning = decision.expansion
    return [
        replace(
            decision,
            text=(word := text[start:end]),
            span=(start, end),
            expansion=meaning and agree(meaning, decision.text, word),
        )
        for start, end in spans
    ]


def spans_in_document(desk: Desk, acronym: "Undefined") -> list[Span]:
    """Of a long text, the acronym itself knows only the uses in the part that is in view."""
    others = words.uses_of(desk.text, singular(acronym)) if desk.is_long else []
    return sorted({*acronym.spans, *others})


def decide(
    desk: Desk, status: PairStatus, meaning: str | None = None, source: str | None = None
) -> None:
    if not (acronym := desk.acronym):
        return
    decision = Mention(acronym.text, acronym.spans[0], meaning, source, status=status)
    mentions = like(decision, desk.text, spans_in_document(desk, acronym))
    if not desk.save(lambda: desk.curation.decide_mentions(desk.sheet, mentions)):
        return
    if status == "suggested":
        desk.find_acronyms()
        desk.announce()
    else:
        go_on(desk)


def go_on(desk: Desk) -> None:
    desk.find_acronyms()
    waiting = [acronym.spans[0] for acronym in desk.undefined if not acronym.decision]
    later = [span for span in waiting if span[0] > desk.place]
    desk.go_to(Stop(later[0]) if later else desk.focus)

"""Deciding what an acronym means where the document does not define it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.review import words
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.findings import Stop
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import Mention, PairStatus, Span
from abbrev_gui.widgets import dialogs

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined


def accept(state: ReviewState) -> None:
    if not (acronym := state.acronym):
        return
    if acronym.decision and acronym.decision.expansion:
        go_on(state)
    elif acronym.candidates:
        take_meaning(state, 1)
    else:
        state.say(f"No meaning of {acronym.text} is on offer; T lets you type one")


def take_meaning(state: ReviewState, number: int) -> None:
    if acronym := state.acronym:
        chosen = acronym.candidates[number - 1]
        status: PairStatus = "accepted" if chosen == acronym.best else "corrected"
        decide(state, status, chosen.expansion, chosen.source)


def type_meaning(state: ReviewState, parent: QWidget) -> None:
    if not (acronym := state.acronym):
        state.say("Choose an acronym that is used but not defined first")
        return

    def save(meaning: str) -> None:
        if not meaning:
            raise AbbrevError("Type what it stands for, or cancel.")
        decide(state, "corrected" if acronym.best else "added", meaning, "curator")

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


def spans_in_document(state: ReviewState, acronym: "Undefined") -> list[Span]:
    """Of a long text, the acronym itself knows only the uses in the part that is in view."""
    others = words.uses_of(state.text, singular(acronym)) if state.is_long else []
    return sorted({*acronym.spans, *others})


def decide(
    state: ReviewState, status: PairStatus, meaning: str | None = None, source: str | None = None
) -> None:
    if not (acronym := state.acronym):
        return
    decision = Mention(acronym.text, acronym.spans[0], meaning, source, status=status)
    mentions = like(decision, state.text, spans_in_document(state, acronym))

    def stay() -> None:
        state.find_acronyms()
        state.announce()

    then = stay if status == "suggested" else partial(go_on, state)
    state.save(partial(Curation.decide_mentions, mentions=mentions), then)


def go_on(state: ReviewState) -> None:
    state.find_acronyms()
    waiting = [acronym.spans[0] for acronym in state.undefined if not acronym.decision]
    later = [span for span in waiting if span[0] > state.place]
    state.go_to(Stop(later[0]) if later else state.focus)

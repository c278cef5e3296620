"""Marking an acronym, and deciding what it means where the document does not define it."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from abbrev_core.project.review import words
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.findings import Stop
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import Candidate, Mention
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

_LONGEST_USE = 40
_CHOOSE_FIRST = "Choose an acronym that is used but not defined first"


def accept(state: ReviewState) -> None:
    if not (acronym := state.acronym):
        return
    if acronym.is_answered and acronym.decision and acronym.decision.status != "rejected":
        go_on(state)
    elif acronym.candidates:
        take_meaning(state, 1)
    else:
        state.say(f"No meaning of {acronym.text} is on offer; T lets you type one")


def take_meaning(state: ReviewState, number: int) -> None:
    if acronym := state.acronym:
        _answer(state, _in_the_singular(acronym)[number - 1].expansion)


def type_meaning(state: ReviewState, parent: QWidget) -> None:
    from abbrev_core.project.uses import deciding

    if not (acronym := state.acronym):
        state.say(_CHOOSE_FIRST)
        return
    known = deciding.sense_of(acronym.decision) if acronym.decision else None
    if not known and acronym.best:
        known = _in_the_singular(acronym)[0].expansion
    question = f"What does {_singular(acronym.text)} stand for in this text?"
    dialogs.ask_text(
        parent, "Meaning", question, lambda text: _answer(state, deciding.typed(text)), known or ""
    )


def reject(state: ReviewState) -> None:
    from abbrev_core.project.uses.deciding import NO_ACRONYM

    _answer(state, NO_ACRONYM)


def cannot_tell(state: ReviewState) -> None:
    from abbrev_core.project.uses.deciding import CANNOT_TELL

    _answer(state, CANNOT_TELL)


def withdraw(state: ReviewState) -> None:
    _answer(state, None)


def mark(state: ReviewState) -> None:
    """Make the selection a use, here and wherever else the document has it as a word."""
    span = state.selection and words.trimmed(state.text, state.selection)
    word = state.text[slice(*span)] if span else ""
    defined = {_singular(p.short_form) for p in state.document.pairs if p.status != "rejected"}
    if not span or len(word) > _LONGEST_USE or not word.isprintable():
        state.say("Select the acronym first, with the mouse or with Ctrl and an arrow key")
        return
    if _singular(word) in defined:
        state.say(f"A pair defines {word} in this document, so it is no undefined use")
        return

    def show() -> None:
        state.find_acronyms()
        state.go_to(Stop(span))

    state.hasten_acronyms()
    if (known := state.acronyms.at(span)) and span in known.spans:
        show()
    else:
        spans = sorted({span, *words.uses_of(state.text, _singular(word))})
        marks = [Mention(state.text[slice(*each)], each, status="added") for each in spans]
        state.save(partial(Curation.decide_mentions, mentions=marks), show)


def show_elsewhere(state: ReviewState, session: Session) -> None:
    if acronym := state.acronym:
        session.uses_revealed.emit(_singular(acronym.text))


def go_on(state: ReviewState) -> None:
    state.find_acronyms()
    waiting = [acronym.spans[0] for acronym in state.undefined if not acronym.is_answered]
    later = [span for span in waiting if span[0] > state.place]
    state.go_to(Stop(later[0]) if later else state.focus)


def _singular(word: str) -> str:
    from abbrev_core.expansion.language.spellings import base_form

    return base_form(word)


def _in_the_singular(acronym: "Undefined") -> list[Candidate]:
    from abbrev_core.expansion.definitions import agree

    word = acronym.text
    return [
        replace(each, expansion=agree(each.expansion, word, _singular(word)))
        for each in acronym.candidates
    ]


def _answer(state: ReviewState, sense: str | None) -> None:
    from abbrev_core.project.uses import deciding

    if not (acronym := state.acronym):
        state.say(_CHOOSE_FIRST)
        return
    form = _singular(acronym.text)
    # Of a long text, the acronym itself knows only the uses in the part that is in view.
    spans = sorted({*acronym.spans, *(words.uses_of(state.text, form) if state.is_long else ())})
    place = state.document.key, state.text, form, spans
    answers = [deciding.Answer(*place, sense, _in_the_singular(acronym), bool(acronym.best))]

    def then(_: object) -> None:
        if sense is None:
            state.find_acronyms()
            state.announce()
        else:
            go_on(state)

    change, preview = (partial(f, answers=answers) for f in (deciding.decide, deciding.rehearse))
    state.session.write(change, then, preview=preview)

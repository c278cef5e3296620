"""Flags, notes, a pair's history, and leaving a document out."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger.queries import history
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import Document, Pair, Remark, Span
from abbrev_core.wording import manner
from abbrev_gui.editor import notes
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.table import Table


def _subject(state: ReviewState, *, whole: bool) -> tuple[Span, ...]:
    """The spans of the current pair; with no pair, a remark is on the document."""
    return state.focus.spans if isinstance(state.focus, Pair) and not whole else ()


def flag(state: ReviewState, *, whole: bool) -> None:
    remark = notes.flag_toggled(state.document, _subject(state, whole=whole))
    state.save(partial(Curation.remark, remark=remark))


def note(state: ReviewState, parent: QWidget, *, whole: bool) -> None:
    document = state.document

    def save(remark: Remark) -> None:
        state.save(lambda curation, _: curation.remark(document, remark))

    notes.ask(parent, document, _subject(state, whole=whole), save)


def exclude(state: ReviewState, parent: QWidget) -> None:
    document = state.document

    def save(reason: str) -> None:
        if not reason:
            raise AbbrevError("Give a reason, such as “not in English”.")
        state.save(lambda curation, _: curation.exclude(document, reason))

    if document.review.excluded is None:
        advice = "It stays in the project, but out of the gold and of training. Why?"
        dialogs.ask_text(parent, "Exclude this document", advice, save, action="Exclude")
    else:
        state.save(partial(Curation.exclude, reason=None))


def show_history(state: ReviewState, parent: QWidget) -> None:
    pair = state.focus
    events = (
        history.of_pair(state.curation.store, state.document.key, pair)
        if isinstance(pair, Pair)
        else []
    )
    if state.document.hides_colleagues:
        events = [event for event in events if event.curator == state.document.review.curator]
    if not events:
        state.say("Nothing has been decided here yet")
        return
    table = Table("History", ("When", "Curator", "Decision", "Short form", "Long form"))
    table.show_rows(
        [
            (
                f"{datetime.fromtimestamp(event.at):%Y-%m-%d %H:%M:%S}",
                event.curator,
                event.verdict + ("" if event.verdict == "withdrawn" else manner(event.pair)),
                event.pair.short_form,
                event.pair.long_form,
            )
            for event in events
        ]
    )
    dialogs.Dialog(parent, "History of the pair", 780).present(table, grow=table)


def pubmed_address(document: Document) -> str | None:
    pmid = str(document.meta.get("pmid", ""))
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isascii() and pmid.isdigit() else None


def open_pubmed(state: ReviewState) -> None:
    if address := pubmed_address(state.document.document):
        QDesktopServices.openUrl(QUrl(address))
    else:
        state.say("This document has no PMID")

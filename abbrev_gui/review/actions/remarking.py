"""Flags, notes, a pair's history, and leaving a document out."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger.queries import history
from abbrev_core.records import Document, Pair, Span
from abbrev_gui.review.state.desk import Desk
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.table import Table


def _subject(desk: Desk, *, whole: bool) -> tuple[Span, ...]:
    """The spans of the current pair; with no pair, a remark is on the document."""
    return desk.focus.spans if isinstance(desk.focus, Pair) and not whole else ()


def _save_or_stay(saved: bool) -> None:
    if not saved:
        raise AbbrevError("This could not be saved; the window says why.")


def flag(desk: Desk, *, whole: bool) -> None:
    remark = desk.sheet.remark(_subject(desk, whole=whole))
    desk.save(lambda: desk.curation.remark(desk.sheet, replace(remark, flagged=not remark.flagged)))


def note(desk: Desk, parent: QWidget, *, whole: bool) -> None:
    sheet, remark = desk.sheet, desk.sheet.remark(_subject(desk, whole=whole))
    subject = sheet.text[slice(*remark.spans[0])] if remark.spans else "this document"

    def save(text: str) -> None:
        _save_or_stay(desk.save(lambda: desk.curation.remark(sheet, replace(remark, note=text))))

    advice = f"On {subject}. Leave it empty to remove the note."
    dialogs.ask_text(parent, "Note", advice, save, remark.note)


def exclude(desk: Desk, parent: QWidget) -> None:
    sheet = desk.sheet

    def save(reason: str) -> None:
        if not reason:
            raise AbbrevError("Give a reason, such as “not in English”.")
        _save_or_stay(desk.save(lambda: desk.curation.exclude(sheet, reason)))

    if sheet.review.excluded is None:
        advice = "It stays in the project, but out of the gold and of training. Why?"
        dialogs.ask_text(parent, "Exclude this document", advice, save, action="Exclude")
    else:
        desk.save(lambda: desk.curation.exclude(sheet, None))


def show_colleagues(desk: Desk) -> None:
    if not desk.sheet.hides_colleagues:
        desk.say("Nothing is hidden here")
    elif desk.session.edit(partial(desk.curation.show_colleagues, desk.sheet.key)):
        desk.session.reload()


def show_history(desk: Desk, parent: QWidget) -> None:
    pair = desk.focus
    events = (
        history.of_pair(desk.session.store, desk.sheet.key, pair) if isinstance(pair, Pair) else []
    )
    if desk.sheet.hides_colleagues:
        events = [event for event in events if event.curator == desk.sheet.review.curator]
    if not events:
        desk.say("Nothing has been decided here yet")
        return
    table = Table("History", ("When", "Curator", "Decision", "Short form", "Long form"))
    table.show_rows(
        [
            (
                f"{datetime.fromtimestamp(event.at):%Y-%m-%d %H:%M:%S}",
                event.curator,
                event.verdict + " in bulk" * (event.pair.bulk and event.verdict != "withdrawn"),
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


def open_pubmed(desk: Desk) -> None:
    if address := pubmed_address(desk.sheet.document):
        QDesktopServices.openUrl(QUrl(address))
    else:
        desk.say("This document has no PMID")

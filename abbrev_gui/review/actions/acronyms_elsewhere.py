"""Deciding an acronym once for all the documents that use it without defining it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.records import Mention, Span
from abbrev_core.wording import counted
from abbrev_gui.review.actions import acronyms
from abbrev_gui.review.state.desk import Desk
from abbrev_gui.tracks import words
from abbrev_gui.widgets.basics import button, label, one_line
from abbrev_gui.widgets.dialogs import Dialog
from abbrev_gui.widgets.tick_list import Excerpt, TickList

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined

_BEFORE, _AFTER = 45, 90


class _Use(NamedTuple):
    key: int
    excerpt: Excerpt


def _open_spans(entry: Entry, form: str, curator: str) -> list[Span]:
    """Where a document uses the acronym, if that is for this curator to decide in bulk."""
    document = entry.document
    pairs = [*gold.kept(document.pairs), *entry.open_suggestions]
    decided = [mention.text for mention in document.mentions if mention.curator == curator]
    is_answered = {form, f"{form}s"} & {*decided, *(pair.short_form for pair in pairs)}
    if is_answered or document.reserved or gold.is_excluded(document):
        return []
    return words.uses_of(document.text, form)


def _uses(store: Store, progress: Progress, form: str, curator: str, here: int) -> list[_Use]:
    everything = queues.named(store, queues.DEFAULT)
    keys = {key for word in (form, f"{form}s") for key in queues.keys(store, everything, word)}
    found = []
    for done, entry in enumerate(entries.load(store, sorted(keys - {here}))):
        progress(f"Looking for {form}", done / len(keys))
        if spans := _open_spans(entry, form, curator):
            (start, end), text = spans[0], entry.document.text
            around = (
                text[max(start - _BEFORE, 0) : start],
                text[start:end],
                text[end : end + _AFTER],
            )
            found.append(_Use(entry.key, Excerpt(entry.document.id, *around)))
    return found


def _decision(acronym: "Undefined", *, rejecting: bool) -> Mention | None:
    use = acronym.text, acronym.spans[0]
    if rejecting:
        return Mention(*use, status="rejected")
    if acronym.decision and acronym.decision.expansion:
        return replace(acronym.decision, bulk=False)
    best = acronym.best
    return Mention(*use, best.expansion, best.source, status="accepted") if best else None


def decide(desk: Desk, parent: QWidget, *, rejecting: bool) -> None:
    if not (acronym := desk.acronym):
        return
    if not (decision := _decision(acronym, rejecting=rejecting)):
        desk.say(f"Choose what {acronym.text} means here first, with a number or T")
        return
    sheet, form, curator = desk.sheet, acronyms.singular(acronym), desk.curation.curator.name
    own = acronyms.like(decision, sheet.text, acronyms.spans_in_document(desk, acronym))

    def save(keys: Sequence[int]) -> None:
        def change(curation: Curation) -> Notice:
            # Read again, since some may have been decided while the list was open.
            elsewhere = {
                e.key: acronyms.like(decision, e.document.text, _open_spans(e, form, curator))
                for e in entries.load(curation.store, keys)
            }
            return curation.decide_mentions(sheet, own, elsewhere)

        desk.session.edit_many(len(keys), change, lambda: acronyms.go_on(desk))

    def ask(uses: list[_Use]) -> None:
        if not uses:
            desk.say(f"No other document uses {form} without a definition or a decision")
            return
        verb = "Reject" if rejecting else "Accept"
        dialog = Dialog(parent, f"{verb} in other documents too", min(1000, parent.width() - 80))
        table = TickList("Uses in other documents", [use.excerpt for use in uses])

        def action() -> str:
            return f"{verb} here and in {counted(len(table.ticked), 'other')}"

        table.changed.connect(lambda: dialog.main_button.setText(action()))
        dialog.resize(dialog.minimumWidth(), min(260 + 30 * len(uses), parent.height()))
        dialog.present(
            label(
                f"{decision.text}: {one_line(decision.expansion or 'not an acronym')}", wrap=True
            ),
            table,
            label("Space or a click unticks a document where it means something else.", "small"),
            action=action(),
            then=lambda: save([uses[row].key for row in table.ticked]),
            grow=table,
            others=(button("Tick all or none", table.toggle_all),),
        )
        table.setFocus()

    desk.session.jobs.run(
        f"Looking for {form}",
        lambda store, progress: _uses(store, progress, form, curator, sheet.key),
        ask,
    )

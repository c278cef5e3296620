"""Deciding an acronym once for all the documents that use it without defining it."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.review import words
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.project.store import Store
from abbrev_core.records import Mention, Span
from abbrev_core.wording import counted
from abbrev_gui.review.actions import acronyms
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import button, label, one_line
from abbrev_gui.widgets.dialogs import Dialog
from abbrev_gui.widgets.places import InContext, PlaceList

if TYPE_CHECKING:
    from abbrev_core.expansion import Undefined


class _Use(NamedTuple):
    key: int
    shown: InContext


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
            document = entry.document
            found.append(_Use(entry.key, InContext(document.id, document.text, (spans[0],))))
    return found


def _decision(acronym: "Undefined", *, rejecting: bool) -> Mention | None:
    use = acronym.text, acronym.spans[0]
    if rejecting:
        return Mention(*use, status="rejected")
    if acronym.decision and acronym.decision.expansion:
        return replace(acronym.decision, bulk=False)
    best = acronym.best
    return Mention(*use, best.expansion, best.source, status="accepted") if best else None


def decide(state: ReviewState, session: Session, parent: QWidget, *, rejecting: bool) -> None:
    if not (acronym := state.acronym):
        return
    if not (decision := _decision(acronym, rejecting=rejecting)):
        state.say(f"Choose what {acronym.text} means here first, with a number or T")
        return
    document, form, curator = (
        state.document,
        acronyms.singular(acronym),
        state.curation.curator.name,
    )
    own = acronyms.like(decision, document.text, acronyms.spans_in_document(state, acronym))

    def save(keys: Sequence[int]) -> None:
        def change(curation: Curation) -> Notice:
            # Read again, since some may have been decided while the list was open.
            elsewhere = {
                e.key: acronyms.like(decision, e.document.text, _open_spans(e, form, curator))
                for e in entries.load(curation.store, keys)
            }
            changes = curation.deciding_uses(document.key, own)
            for key, uses in elsewhere.items():
                changes |= curation.deciding_uses(key, [replace(use, bulk=True) for use in uses])
            return curation.apply(f"Decide {form}", changes)

        session.write(change, lambda _: acronyms.go_on(state))

    def ask(uses: list[_Use]) -> None:
        if not uses:
            state.say(f"No other document uses {form} without a definition or a decision")
            return
        verb = "Reject" if rejecting else "Accept"
        dialog = Dialog(parent, f"{verb} in other documents too", min(1000, parent.width() - 80))
        table = PlaceList("Uses in other documents")
        table.show_places(uses, attrgetter("shown"), unticked=set())

        def action() -> str:
            return f"{verb} here and in {counted(len(table.ticked), 'other')}"

        table.ticks_changed.connect(lambda: dialog.main_button.setText(action()))
        dialog.resize(dialog.minimumWidth(), min(260 + 48 * len(uses), parent.height()))
        dialog.present(
            label(
                f"{decision.text}: {one_line(decision.expansion or 'not an acronym')}", wrap=True
            ),
            table,
            label("Space or a click unticks a document where it means something else.", "small"),
            action=action(),
            then=lambda: save([use.key for use in table.ticked]),
            grow=table,
            others=(button("Tick all or none", table.toggle_all),),
        )
        table.setFocus()

    session.jobs.run(
        f"Looking for {form}",
        lambda store, progress: _uses(store, progress, form, curator, document.key),
        ask,
    )

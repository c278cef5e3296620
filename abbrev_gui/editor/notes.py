"""Reading, answering and settling the notes on a pair or a document."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from abbrev_core.project.ledger.remarks import Conversation
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.records import Remark, Span
from abbrev_gui.commands import Command, Commands
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog

_SETTLE = Command("settle", "Mark as settled", "Ctrl+Return Ctrl+Enter")


def lines(document: CuratorDocument, spans: tuple[Span, ...]) -> list[tuple[str, str]]:
    """What has been said, each line with the theme's colour for it."""
    talk, me = Conversation.on(document.document, spans), document.review.curator
    found = []
    for name, remark in talk.said:
        flag = "⚑ " if name in talk.flagged_by else ""
        speaker = "" if name == me and len(talk.said) == 1 else f"{name}: "
        tone = "warning" if (name, remark) in talk.unsettled else "muted"
        found.append((f"{flag}{speaker}{remark.note or 'flagged'}", tone))
    if settler := talk.settled_by:
        found.append((f"✓ Settled by {'you' if settler == me else settler}", "good"))
    return found


def flag_toggled(document: CuratorDocument, spans: tuple[Span, ...]) -> Remark:
    return Conversation.on(document.document, spans).with_flag_toggled(document.review.curator)


def show_colleagues(session: Session, document: CuratorDocument) -> None:
    if document.hides_colleagues:
        change = partial(Curation.show_colleagues, key=document.key)
        session.write(change, lambda _: session.reload())
    else:
        session.say("Nothing is hidden here")


def ask(
    parent: QWidget,
    document: CuratorDocument,
    spans: tuple[Span, ...],
    save: Callable[[Remark], object],
) -> None:
    talk, me = Conversation.on(document.document, spans), document.review.curator
    subject = document.text[slice(*spans[0])][:40] if spans else "this document"
    dialog, field = Dialog(parent, f"Notes on {subject}", 560), QLineEdit(talk.own(me).note)
    field.setAccessibleName("Your note")
    is_answer = any(name != me for name, _ in talk.said)
    said = [label(text, wrap=True) for text, _ in lines(document, spans)]
    advice = "Your answer" if is_answer else "Your note. Leave it empty to remove it."

    def settle() -> None:
        save(talk.settled(me, field.text().strip()))
        dialog.accept()

    keys = Commands([_SETTLE])
    if talk.unsettled:
        keys.bind(dialog, {"settle": settle})
    dialog.present(
        *(said if is_answer or talk.settled_by else ()),
        label(advice, "muted"),
        field,
        action="Save",
        then=lambda: save(talk.with_note(me, field.text().strip())),
        others=(keys.button("settle"),) if talk.unsettled else (),
    )
    field.setFocus()

"""One disagreement: the curators' versions side by side, and the ways to rule on it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QStackedLayout, QWidget

from abbrev_core.project.sense_votes import UNMARKED
from abbrev_core.project.team.adjudication import Case
from abbrev_core.records import Adjudication, Mention, Pair, extent, overlap
from abbrev_gui.commands import Commands
from abbrev_gui.team.keys import VERSION_KEYS
from abbrev_gui.tracks.legend import Legend
from abbrev_gui.tracks.marks import Marks
from abbrev_gui.tracks.text_view import TextView
from abbrev_gui.widgets.basics import ElidedLabel, EmptyState, column, label, row, set_role

Version = Sequence[Pair] | Mention


def in_words(version: Version) -> str:
    if isinstance(version, Mention):
        if version.source == UNMARKED:
            return "Not marked as a use"
        return version.answer_in_words
    words = "; ".join(f"{pair.short_form} = {pair.long_form}" for pair in version)
    return words or "No pair"


def _ruled(ruling: Adjudication) -> str:
    return in_words(ruling.mention or ruling.pairs)


class VersionCard(QFrame):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._curator, self._words = ElidedLabel(role="muted"), ElidedLabel(role="heading")
        self._remark = ElidedLabel(role="warning")
        self.text = TextView("Version", title=False)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.set_zoom(0.9)
        top = row(self._curator, *buttons, grow=self._curator)
        parts = (top, self._words, self.text, self._remark)
        self.setLayout(column(*parts, spacing=4, margins=(12, 8), grow=self.text))

    def show_version(self, case: Case, curator: str, version: Version) -> None:
        site, pairs = case.disagreement.site, () if isinstance(version, Mention) else version
        self._curator.setText(curator)
        # The short form is in the title, and the room is needed for what differs.
        rejected = () if version else case.disagreement.rejections.get(curator, ())
        words = in_words(rejected or version).removeprefix(f"{case.short_form} = ")
        self._words.setText(f"Rejected: {words}" if rejected else words)
        self.text.setAccessibleName(f"The version of {curator}")
        marks = Marks(pairs, pairs[0]) if pairs else Marks(selection=site)
        self.text.show_text(case.document.text, marks, blocks=case.document.blocks)
        self.text.scroll_to(extent(pairs[0]) if pairs else site)
        notes = [
            remark.note
            for review in case.document.reviews
            for remark in review.remarks
            if review.curator == curator and remark.note
            if not remark.spans or overlap(remark.spans[0], site)
        ]
        self._remark.setText(f"Note: {'; '.join(notes)}" if notes else "")


class _NoteField(QLineEdit):
    """Enter and Esc hand the keys back, so that the next one can rule."""

    def __init__(self, back_to: QWidget) -> None:
        super().__init__(placeholderText="A note to keep with the ruling (C)")
        self.setAccessibleName("Note on the ruling")
        self._back_to = back_to

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._back_to.setFocus()
        else:
            super().keyPressEvent(event)


class CasePanel(QFrame):
    def __init__(self, keys: Commands, back_to: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.case: Case | None = None
        self._title, self._where = ElidedLabel(role="heading"), label(role="muted")
        self._status = ElidedLabel()
        self.cards = [VersionCard(keys.button(f"take_{n}", "Take")) for n in VERSION_KEYS]
        self.note = _NoteField(back_to)
        self._neither, self._reopen = keys.button("neither"), keys.button("reopen", "Reopen")
        versions = row(*self.cards)
        for card in self.cards:
            versions.setStretchFactor(card, 1)
            card.hide()
        reveal = keys.button("reveal", "Review", "link")
        third = keys.button("third", "Another version")
        self._shown = QWidget()
        self._shown.setLayout(
            column(
                row(self._title, self._where, reveal, grow=self._title),
                self._status,
                versions,
                Legend(),
                row(self.note, third, self._neither, self._reopen, grow=self.note),
                margins=(18, 14),
                grow=versions,
            )
        )
        self._empty = EmptyState(
            "Nothing in this list",
            "A document is gold once it is complete and none of its disagreements is open.",
        )
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self._shown)

    def show_case(self, case: Case | None) -> None:
        before, self.case = self.case, case
        self._stack.setCurrentWidget(self._shown if case else self._empty)
        if not case:
            return
        ruling, outdated = case.disagreement.ruling, case.outdated
        # A note that is being written outlasts a reload.
        if not before or (before.identity, before.disagreement.ruling) != (case.identity, ruling):
            earlier = ruling or outdated
            self.note.setText(earlier.note if earlier else "")
        self._title.setText(f"{case.short_form}: {case.kind}")
        self._where.setText(case.document.id[:40])
        if ruling:
            self._status.setText(f"Adjudicated by {ruling.curator}: {_ruled(ruling)}")
        elif outdated:
            self._status.setText(
                f"Open again, because a version has changed. The ruling was: {_ruled(outdated)}"
            )
        self._status.setVisible(bool(ruling or outdated))
        set_role(self._status, "warning" if outdated else "")
        self._neither.setText("Not an acronym" if case.kind == "sense" else "No pair")
        self._reopen.setVisible(bool(ruling))
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(case.versions))
        for card, (curator, version) in zip(self.cards, case.versions.items(), strict=False):
            card.show_version(case, curator, version)

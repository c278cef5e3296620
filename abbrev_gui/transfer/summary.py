"""Saying what an import has brought in, and what it has not."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtWidgets import QFrame, QWidget
from shiboken6 import isValid

from abbrev_core.progress import Progress
from abbrev_core.project.importing import questions
from abbrev_core.project.importing.summary import ImportSummary, Question
from abbrev_core.project.store import Store
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import Part, button, frame, label, row
from abbrev_gui.widgets.dialogs import Dialog, read_only_text

_FILES_NAMED = 4


@dataclass
class Outcome:
    summaries: list[ImportSummary] = field(default_factory=list)
    # Why a whole file was not taken.
    refusals: list[str] = field(default_factory=list)
    cancelled: bool = False
    # The PMIDs of documents that have come in without their abstract.
    fetchable: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        added = f"{counted(sum(summary.added for summary in self.summaries), 'document')} added"
        if self.cancelled:
            return f"Import cancelled; {added}"
        return str(self.summaries[0]) if len(self.summaries) == 1 else added

    def show(
        self,
        session: Session,
        parent: QWidget,
        fetch: Callable[[], object] | None = None,
        *,
        open_first: bool = False,
    ) -> None:
        """A line in the status bar, and a dialog only where there is something to see to."""
        session.reload()
        if open_first and self.summaries and (key := self.summaries[0].first_key):
            session.reveal(key)
        session.said.emit(self.headline)
        reports = [summary.report for summary in self.summaries]
        asked = [question for summary in self.summaries for question in summary.questions]
        details = [question.line for question in asked]
        details += [f"Skipped: {problem}" for report in reports for problem in report.problems]
        details += [f"Note: {warning}" for report in reports for warning in report.remarks]
        if not (details or self.refusals or self.fetchable):
            return
        title = "Import finished" if self.summaries else "Nothing was imported"
        dialog = Dialog(parent, title, 680)
        files = [
            (f"Not imported: {refusal}" if self.summaries else refusal, "error")
            for refusal in self.refusals
        ]
        files += [(f"{summary}.", "") for summary in self.summaries]
        parts: list[Part] = [label(line, role, wrap=True) for line, role in files[:_FILES_NAMED]]
        details[:0] = [line for line, _ in files[_FILES_NAMED:]]
        view = read_only_text("\n".join(details), "Skipped records and notes") if details else None
        parts += [view] if view else []
        parts += [_Offer(session, parent, offer) for offer in questions.offers(asked)]
        if self.fetchable and fetch:
            parts.append(self._offer_to_fetch(dialog, fetch))
        dialog.present(*parts, grow=view)
        dialog.main_button.setFocus()

    def _offer_to_fetch(self, dialog: Dialog, fetch: Callable[[], object]) -> QWidget:
        def take() -> None:
            dialog.accept()
            fetch()

        count = counted(len(self.fetchable), "document")
        offer = label(f"{count} came with a PMID but no abstract.", wrap=True)
        take_up = button("Fetch from PubMed…", take)
        return frame("prompt", row(offer, take_up, margins=(14, 10), grow=offer))


class _Offer(QFrame):
    """Something on which a file and the project differ, and the button that takes the file's."""

    def __init__(self, session: Session, parent: QWidget, offer: questions.Offer) -> None:
        super().__init__()
        self._session, self._page, self._questions = session, parent, offer.questions
        self._sentence = label(offer.sentence, wrap=True)
        self._button = button(offer.action, self._agree)
        self.setProperty("role", "prompt")
        self.setLayout(row(self._sentence, self._button, margins=(14, 10), grow=self._sentence))

    def _agree(self) -> None:
        session, asked, further = self._session, self._questions, list[Question]()
        curator = session.curation.curator.name

        def work(store: Store, progress: Progress) -> str:
            return questions.agree(store, asked, curator, progress, further=further)

        def done(outcome: str) -> None:
            session.reload()
            session.said.emit(outcome)
            # The dialog may have been closed meanwhile.
            if isValid(self):
                self._sentence.setText(f"{outcome}.")
                self._button.hide()
            for offer in questions.offers(further):
                dialog = Dialog(self._page, "The new text brings other readings", 680)
                lines = read_only_text("\n".join(q.line for q in offer.questions), "Differences")
                dialog.present(lines, _Offer(session, self._page, offer), grow=lines)

        self._button.setEnabled(False)
        session.jobs.run("Importing", work, done)

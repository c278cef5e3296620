"""One import from the window: a look at the files, the questions that it raises, and the work."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError, Cancelled
from abbrev_core.formats import ReadReport
from abbrev_core.formats.read import read_text
from abbrev_core.formats.streams.report import UnclearColumn
from abbrev_core.progress import Progress
from abbrev_core.project.importing import importer
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document
from abbrev_gui.session import Session
from abbrev_gui.transfer import questions
from abbrev_gui.transfer.pubmed_dialog import PubMedDialog
from abbrev_gui.transfer.summary import Outcome

_LOOKED_AT = 500


@dataclass
class Arrival:
    """A file, a folder or pasted text, and what has been learned of it."""

    name: str
    read: Callable[..., Iterator[Document]]
    text_column: str | None = None
    unclear: UnclearColumn | None = None
    # It has pairs, and does not say whether those are all.
    is_open_question: bool = False

    @classmethod
    def of_path(cls, path: Path) -> Self:
        return cls(path.absolute().name, partial(importer.read_file, path))

    @classmethod
    def of_text(cls, text: str, *, paragraphs: bool) -> Self:
        return cls("Pasted text", partial(read_text, text, "Pasted text", paragraphs=paragraphs))

    def look(self, progress: Progress) -> None:
        # Other faults are met again, and reported, by the import itself.
        with suppress(AbbrevError):
            try:
                found = list(islice(self.read(ReadReport(), progress=progress), _LOOKED_AT))
            except UnclearColumn as unclear:
                self.unclear = unclear
                return
            decided = any(pair.status != "suggested" for d in found for pair in d.pairs)
            says = any(d.status == "complete" or any(p.curator for p in d.pairs) for d in found)
            self.is_open_question = decided and not says


class ImportRun:
    def __init__(self, session: Session, parent: QWidget, arrivals: list[Arrival]) -> None:
        self._session, self._parent, self._arrivals = session, parent, arrivals

    def start(self) -> None:
        def look(store: Store, progress: Progress) -> None:
            for arrival in self._arrivals:
                arrival.look(progress)

        self._session.jobs.run("Reading", look, lambda _: self._ask())

    def _ask(self) -> None:
        for arrival in self._arrivals:
            if arrival.unclear:
                then = partial(self._take_column, arrival)
                questions.ask_column(self._parent, arrival.name, arrival.unclear, then)
                return
        if annotated := [arrival.name for arrival in self._arrivals if arrival.is_open_question]:
            questions.ask_whether_complete(self._parent, annotated, self._import)
        elif self._arrivals:
            self._import(False)

    def _take_column(self, arrival: Arrival, column: int | None) -> None:
        arrival.unclear = None
        if column is None:
            self._arrivals.remove(arrival)
        else:
            arrival.text_column = str(column + 1)
        self._ask()

    def _import(self, complete: bool) -> None:
        curator = self._session.curation.curator.name

        def work(store: Store, progress: Progress) -> Outcome:
            outcome = Outcome()
            for arrival in self._arrivals:
                report = ReadReport()
                try:
                    summary = importer.import_documents(
                        store,
                        arrival.read(report, text_column=arrival.text_column, progress=progress),
                        arrival.name,
                        curator=curator,
                        complete=complete and arrival.is_open_question,
                        parallel=True,
                        report=report,
                        progress=progress,
                    )
                    outcome.summaries.append(summary)
                except AbbrevError as error:
                    outcome.refusals.append(str(error))
                except Cancelled:
                    outcome.cancelled = True
                    break
            named = {pmid for s in outcome.summaries for pmid in s.report.pmids_without_abstract}
            if named:
                outcome.fetchable = sorted(named & {*importer.pmids_without_abstract(store)})
            return outcome

        def done(outcome: Outcome) -> None:
            fetch = partial(PubMedDialog, self._session, self._parent, outcome.fetchable)
            outcome.show(self._session, self._parent, fetch)

        self._session.jobs.run("Importing", work, done)

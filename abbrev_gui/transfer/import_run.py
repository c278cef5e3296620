"""One import from the window: a look at the files, a preview, and the work."""

from functools import partial

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError, Cancelled
from abbrev_core.formats import READERS, ReadReport
from abbrev_core.formats.streams.report import UnclearColumn
from abbrev_core.progress import Progress
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.transfer.column_dialog import ask_column
from abbrev_gui.transfer.import_item import ImportItem
from abbrev_gui.transfer.preview_dialog import PreviewDialog
from abbrev_gui.transfer.pubmed_dialog import PubMedDialog
from abbrev_gui.transfer.summary import Outcome


def start_import(session: Session, parent: QWidget, items: list[ImportItem]) -> None:
    def look(store: Store, progress: Progress) -> None:
        for item in items:
            item.contents = item.look(progress)
        if any(item.is_surely_a_systems for item in items) and not store.setting("blind", False):
            for item in items:
                item.of_a_system = True
                item.contents = item.look(progress)

    def take_column(position: int) -> None:
        items[0].text_column = str(position + 1)
        start_import(session, parent, items)

    def ask(_: None) -> None:
        first, contents = items[0], items[0].contents
        if len(items) == 1 and isinstance(contents.error, UnclearColumn) and not first.text_column:
            ask_column(parent, first.name, contents.error, take_column)
        elif (
            first.is_pasted
            and contents.taken_for == READERS["text"].label
            and not contents.report.warnings
        ):
            # The curator has just seen all that a preview would show.
            run_import(session, parent, items, False)
        else:
            PreviewDialog(
                session,
                parent,
                items,
                partial(run_import, session, parent),
                partial(import_output, session, parent, items),
            )

    session.jobs.run("Reading", look, ask)


def import_output(session: Session, parent: QWidget, items: list[ImportItem], system: str) -> None:
    """The items together are what this system has found."""

    def work(store: Store, progress: Progress) -> Outcome:
        report = ReadReport()
        records = (record for item in items for record in item.read(report, progress))
        name = items[0].name if len(items) == 1 else counted(len(items), "file")
        try:
            summary = outputs.import_records(
                store, records, name, system, report, progress, parallel=True
            )
        except AbbrevError as error:
            return Outcome(refusals=[str(error)])
        except Cancelled:
            return Outcome(cancelled=True)
        return Outcome([summary])

    session.jobs.run("Importing", work, lambda outcome: outcome.show(session, parent))


def run_import(session: Session, parent: QWidget, items: list[ImportItem], complete: bool) -> None:
    curator = session.curation.curator.name

    def work(store: Store, progress: Progress) -> Outcome:
        outcome = Outcome()
        for item in items:
            report = ReadReport()
            try:
                summary = importer.import_documents(
                    store,
                    item.read(report, progress),
                    item.name,
                    curator=curator,
                    complete=complete and item.contents.may_be_complete,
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
        fetch = partial(PubMedDialog, session, parent, outcome.fetchable)
        outcome.show(session, parent, fetch, open_first=items[0].is_pasted)

    session.jobs.run("Importing", work, done)

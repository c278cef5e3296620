"""Bringing documents and their decisions into a project, a file whole or not at all."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.annotations.annotators import unnamed_if_alone
from abbrev_core.formats.streams.source import printable
from abbrev_core.progress import Progress, silent
from abbrev_core.project.importing import questions, writer
from abbrev_core.project.importing.run import RunningImport
from abbrev_core.project.importing.summary import ImportSummary, QuestionKind
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.store import Store, is_project
from abbrev_core.records import Document
from abbrev_core.twins.likeness import LONGEST_TITLE

# In documents, and the last in characters.
_FIRST_BATCH, _LARGEST_BATCH, _LONGEST_BATCH = 64, 2048, 3_000_000


def read_file(path: str | Path, report: ReadReport, **options: Any) -> Iterator[Document]:
    """As `read_documents`, but it keeps away from a project, which may be open."""
    if is_project(path):
        raise AbbrevError(f"{path}: is a project, not documents; open it or merge it instead")
    return read_documents(path, report, **options)


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else printable(Path(path).absolute().name)


def import_file(
    store: Store,
    path: str | Path,
    *,
    curator: str | None = None,
    complete: bool = False,
    agreed: Collection[QuestionKind] = (),
    keep_twins: bool = False,
    parallel: bool = False,
    progress: Progress = silent,
    **reading: Any,
) -> ImportSummary:
    """Import a file, and say yes to the questions of the kinds that are `agreed`."""
    report = ReadReport()
    found = read_file(path, report, progress=progress, **reading)
    if curator is not None:
        found = unnamed_if_alone(found)
    summary = import_documents(
        store,
        found,
        name_of(path),
        curator=curator,
        complete=complete,
        keep_twins=keep_twins,
        parallel=parallel,
        report=report,
        progress=progress,
    )
    # A new text can raise questions of the other kinds, so it comes first.
    for kind in sorted(agreed, key=lambda kind: kind != "text"):
        if own := [question for question in summary.questions if question.kind == kind]:
            rest = summary.questions = [q for q in summary.questions if q.kind != kind]
            summary.answers.append(questions.agree(store, own, curator, progress, further=rest))
    return summary


def import_documents(
    store: Store,
    found: Iterable[Document],
    name: str,
    *,
    curator: str | None = None,
    complete: bool = False,
    keep_twins: bool = False,
    parallel: bool = False,
    report: ReadReport | None = None,
    progress: Progress = silent,
) -> ImportSummary:
    """Add documents in short transactions, hidden until the last, so that review can go on.

    A further copy of a paper is left out, unless it has annotations or `keep_twins` is set.
    `parallel` starts processes, which import the main module again: it is for our own programs.
    """
    name = name.encode(errors="replace").decode()
    summary = ImportSummary(name, report=report or ReadReport())
    size = len(found) if isinstance(found, list) else 0
    with import_turn(store, progress):
        writer.discard_unfinished(store)
        running = RunningImport(
            store, summary, curator, complete=complete, keep_twins=keep_twins, parallel=parallel
        )
        try:
            done = 0
            for batch in _batches(found):
                if size:
                    progress("Finding abbreviations", done / size)
                done += len(batch)
                running.add(batch)
            running.finish()
        except BaseException:
            # On a full disk this fails too; the rows stay hidden, and the next import clears them.
            with suppress(AbbrevError):
                writer.discard_unfinished(store)
            raise
        finally:
            running.close()
    return summary


def _batches(found: Iterable[Document]) -> Iterator[list[Document]]:
    """Each is one transaction. They grow, since each rewrites many pages of the indexes."""
    batch, length, most = list[Document](), 0, _FIRST_BATCH
    for document in found:
        batch.append(document)
        length += len(document.text)
        if len(batch) >= most or length >= _LONGEST_BATCH:
            yield batch
            batch, length, most = [], 0, min(2 * most, _LARGEST_BATCH)
    if batch:
        yield batch


def pubmed_import_name(query: str | None) -> str:
    return f"PubMed ({' '.join(query.split())[:60]})" if query else "PubMed"


def pmids_without_abstract(store: Store) -> list[str]:
    """Of the documents that are only a title, those whose text can still be replaced."""
    return store.column(
        "SELECT id FROM listed JOIN texts ON document = key "
        "WHERE status = 'new' AND NOT instr(text, char(10)) AND length(text) <= ? "
        "AND id = json_extract(meta, '$.pmid') ORDER BY key",
        LONGEST_TITLE,
    )

"""`abbrev import`."""

import shlex
from pathlib import Path

import click

from abbrev_core.cli.common import progress_bar, reading_options, say, say_report
from abbrev_core.errors import AbbrevError
from abbrev_core.project.importing import importer
from abbrev_core.project.storage.store import Store


@click.command("import")
@click.argument("project", type=Path)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--curator", metavar="NAME", help="Owns the decisions that name no curator.")
@click.option("--complete", is_flag=True, help="The files hold all the pairs of their texts.")
@reading_options
def command(
    project: Path,
    files: tuple[str, ...],
    curator: str | None,
    complete: bool,
    format: str | None,
    text_column: str | None,
) -> None:
    """Add abstracts and their annotations to PROJECT, which is made if need be."""
    created = not project.exists()
    refused, skipped, lacking = 0, 0, set()
    with Store.create(project) if created else Store(project) as store, progress_bar() as progress:
        for file in files:
            try:
                summary = importer.import_file(
                    store,
                    file,
                    curator=curator,
                    complete=complete,
                    format=format,
                    text_column=text_column,
                    parallel=True,
                    progress=progress,
                )
            except AbbrevError as error:
                say(f"Error: {error}")
                refused += 1
            else:
                say_report(summary.report)
                say(summary)
                skipped += len(summary.report.problems)
                lacking |= {*summary.report.pmids_without_abstract}
        if lacking and (fetchable := lacking & {*importer.pmids_without_abstract(store)}):
            say(
                f"Documents with a PMID but no abstract: {len(fetchable):,}. "
                f"To ask PubMed: abbrev fetch --missing --into {shlex.quote(str(project))}"
            )
        unused = created and not store.value("SELECT 1 FROM documents LIMIT 1")
    if refused and unused:
        project.unlink()
    if refused or skipped:
        raise click.exceptions.Exit(1)

"""`abbrev fetch`."""

from pathlib import Path

import click

from abbrev_core.cli.common import output_option, progress_bar, say, say_report
from abbrev_core.errors import AbbrevError
from abbrev_core.formats import WRITERS, ReadReport, write_documents
from abbrev_core.formats.literature import eutils
from abbrev_core.formats.streams.output import refuse_replacing
from abbrev_core.formats.streams.source import opened
from abbrev_core.formats.write import format_of
from abbrev_core.project.importing import importer
from abbrev_core.project.models import renewal
from abbrev_core.project.store import Store


def _listed(arguments: tuple[str, ...]) -> list[str]:
    pmids = []
    for argument in arguments:
        if argument == "-" or Path(argument).is_file():
            with opened(argument) as source:
                text = source.text()
            try:
                pmids += eutils.pmids_in(text)
            except AbbrevError as error:
                raise source.error(str(error)) from None
        else:
            pmids += eutils.pmids_in(argument)
    return pmids


@click.command("fetch")
@click.argument("pmids", metavar="[PMID|FILE]...", nargs=-1)
@click.option("-q", "--query", help="A PubMed search, as typed on its site.")
@click.option(
    "--limit",
    type=click.IntRange(1, eutils.SEARCH_CEILING, clamp=True),
    default=eutils.SEARCH_CEILING,
    help="The most records to take from the search.",
)
@click.option("--into", "project", type=Path, metavar="PROJECT", help="Add them to this project.")
@click.option("--missing", is_flag=True, help="The abstracts of PROJECT's title-only documents.")
@click.option("--email", envvar="NCBI_EMAIL", show_envvar=True, default="", help="For NCBI.")
@click.option("--api-key", envvar="NCBI_API_KEY", show_envvar=True, default="")
@click.option("--base-url", envvar="ABBREV_PUBMED_URL", show_envvar=True, default=eutils.NCBI)
@output_option
def command(
    pmids: tuple[str, ...],
    query: str | None,
    limit: int,
    project: Path | None,
    missing: bool,
    email: str,
    api_key: str,
    base_url: str,
    out: str,
) -> None:
    """Fetch abstracts from PubMed, as JSONL or into a project. A FILE is a list of PMIDs."""
    if missing and not project:
        raise click.UsageError("--missing needs --into PROJECT.")
    if project and out != "-":
        raise click.UsageError("Give either --into PROJECT or -o FILE.")
    refuse_replacing(out, pmids)
    format = format_of(out)
    if WRITERS[format].holds_only_pairs:
        raise AbbrevError(
            f"{out}: a table lists pairs, and fetched abstracts have none; use .jsonl"
        )
    wanted = _listed(pmids)
    if not (wanted or query or missing):
        raise click.UsageError("Give PMIDs, --query or --missing.")
    if project and (missing or project.exists()):
        with Store(project) as store:
            wanted += importer.pmids_without_abstract(store) if missing else []
    report = ReadReport()
    with progress_bar() as progress:
        pubmed = eutils.PubMed(eutils.Access(base_url, email, api_key), report, progress)
        found = list(pubmed.fetch(wanted + (pubmed.search(query, limit) if query else [])))
        outcome = f"Documents fetched: {len(found):,}"
        left_out = report.problems
        if found and project:
            with Store(project) if project.exists() else Store.create(project) as store:
                if notice := renewal.renew(store, progress):
                    say(notice)
                name = importer.pubmed_import_name(query)
                summary = importer.import_documents(
                    store, found, name, report=report, progress=progress
                )
            outcome, left_out = str(summary), summary.left_out
        elif found:
            write_documents(found, out, format)
    say_report(report)
    for line in left_out[len(report.problems) :]:
        say(f"Skipped: {line}")
    say(outcome)
    if left_out:
        raise click.exceptions.Exit(1)

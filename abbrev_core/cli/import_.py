"""`abbrev import`."""

import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from abbrev_core.cli.common import progress_bar, reading_options, say, say_report
from abbrev_core.errors import AbbrevError
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.importing.summary import ImportSummary, QuestionKind
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import renewal
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs

_FLAGS: dict[QuestionKind, str] = {
    "reading": "--replace",
    "text": "--carry-over",
    "removed": "--restore",
}


def _report(summary: ImportSummary) -> None:
    say_report(summary.report)
    for question in summary.questions:
        say(f"{'Warning' if question.kind == 'removed' else 'Skipped'}: {question.line}")
    say("; ".join([str(summary), *summary.answers]))
    for offer in questions.offers(summary.questions):
        flag = _FLAGS[offer.questions[0].kind]
        say(f"{offer.sentence} To {offer.action.lower()}, import it again with {flag}.")


@click.command("import")
@click.argument("project", type=Path)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--curator", metavar="NAME", help="Owns the decisions that name no curator.")
@click.option(
    "--suggestions",
    "system",
    metavar="NAME",
    help="The pairs are what this system has found, and replace those that it had here.",
)
@click.option("--complete", is_flag=True, help="The files hold all the pairs of their texts.")
@click.option(
    "--replace", is_flag=True, help="Where a curator's decisions differ here, take the file's."
)
@click.option(
    "--carry-over",
    is_flag=True,
    help="Take a corrected text where there are decisions, with those whose words are unchanged.",
)
@click.option("--restore", is_flag=True, help="Bring back documents that were removed.")
@click.option("--keep-twins", is_flag=True, help="Add a paper that is there under another id too.")
@reading_options
def command(
    project: Path,
    files: tuple[str, ...],
    curator: str | None,
    system: str | None,
    complete: bool,
    replace: bool,
    carry_over: bool,
    restore: bool,
    keep_twins: bool,
    **reading: Any,
) -> None:
    """Add documents and their annotations to PROJECT, which is made if need be."""
    agreed = [k for k, given in zip(_FLAGS, (replace, carry_over, restore), strict=True) if given]
    if system is not None and (curator or complete or agreed):
        raise AbbrevError(
            "suggestions are no decisions, so --suggestions takes no option for those"
        )
    created = not project.exists()
    refused, skipped, lacking = 0, 0, set()
    with Store.create(project) if created else Store(project) as store, progress_bar() as progress:
        if notice := renewal.renew(store, progress):
            say(notice)
        options: dict[str, Any] = {"parallel": True, "progress": progress, **reading}
        imports: list[Callable[[], ImportSummary]]
        if system is None:
            options |= {
                "curator": curator,
                "complete": complete,
                "agreed": agreed,
                "keep_twins": keep_twins,
            }
            imports = [partial(importer.import_file, store, file, **options) for file in files]
        else:
            imports = [partial(outputs.import_files, store, files, system, **options)]
        for run in imports:
            try:
                summary = run()
            except AbbrevError as error:
                say(f"Error: {error}")
                refused += 1
            else:
                _report(summary)
                # A pair that a system has made up is a finding, and no fault of the file.
                skipped += len(summary.report.problems if system else summary.left_out)
                lacking |= {*summary.report.pmids_without_abstract}
        if lacking and (fetchable := lacking & {*importer.pmids_without_abstract(store)}):
            say(
                f"Documents with a PMID but no abstract: {len(fetchable):,}. "
                f"To ask PubMed: abbrev fetch --missing --into {shlex.quote(str(project))}"
            )
        unused = created and entries.is_empty(store)
    if refused and unused:
        project.unlink()
    if refused or skipped:
        raise click.exceptions.Exit(1)

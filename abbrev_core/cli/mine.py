"""`abbrev mine`: count the definitions of a whole literature, in one SQLite file."""

from pathlib import Path
from typing import Any

import click

from abbrev_core.api import load_model
from abbrev_core.cli.common import model_option, progress_bar, reading_options, say, say_report
from abbrev_core.formats import ReadReport
from abbrev_core.mining.run import mine


@click.command("mine")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "-o",
    "--out",
    required=True,
    metavar="NAME.sqlite",
    help="The mined file to make, to go on with, or to add to.",
)
@model_option
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most cores to use. The result is the same. [default: all]",
)
@reading_options
def command(
    files: tuple[str, ...],
    out: str,
    source: str,
    jobs: int | None,
    **reading: Any,
) -> None:
    """Mine files, folders and archives into a dictionary with counts.

    Run the same command again to go on after a stop. A FILE that is itself a mined file is merged.
    """
    if out == "-" or Path(out).suffix.lower() == ".abbrev":
        raise click.UsageError("The output is a database; give it a name such as pubmed.sqlite.")
    report, faults = ReadReport(), 0

    def tell() -> None:
        """At once, since a run may take hours."""
        nonlocal faults
        faults += len(report.problems)
        say_report(ReadReport(report.problems, report.warnings))
        report.problems.clear()
        report.warnings.clear()

    with progress_bar() as show:

        def progress(stage: str, share: float | None) -> None:
            tell()
            show(stage, share)

        model = load_model(source)
        mined = mine(
            *(files, Path(out), model, report),
            jobs=jobs,
            progress=progress,
            **reading,
        )
    tell()
    say(f"{out}: {mined}")
    if faults:
        raise click.exceptions.Exit(1)

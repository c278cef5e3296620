"""`abbrev export`."""

import click

from abbrev_core.cli.common import output_option, progress_bar, say
from abbrev_core.formats import WRITERS
from abbrev_core.project import exporting
from abbrev_core.project.models import renewal
from abbrev_core.project.store import Store


@click.command("export")
@click.argument("project")
@click.option(
    "--format",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="[default: as the output's name says, else jsonl]",
)
@click.option(
    "--include",
    type=click.Choice(exporting.INCLUDES),
    default="gold",
    show_default=True,
    help="gold: complete documents and their gold pairs. screened: those, and the screened "
    "documents with their decided pairs, marked as screened. reviewed: every decision, rejections "
    "too. all: every document, and the open suggestions too.",
)
@click.option("--curator", metavar="NAME", help="Only this curator's decisions.")
@output_option
def command(
    project: str, format: str | None, include: exporting.Include, curator: str | None, out: str
) -> None:
    """Write the documents of PROJECT with their annotations."""
    with Store(project) as store, progress_bar() as progress:
        if notice := renewal.renew(store, progress) if include == "all" else "":
            say(notice)
        summary = exporting.export(
            store, out, format=format, include=include, curator=curator, progress=progress
        )
    say(f"Exported {summary}.")

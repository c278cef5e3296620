"""`abbrev export`."""

from typing import Any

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
    default=exporting.FINISHED,
    show_default=True,
    help="screened: all finished work, read in full or screened, each document marked. gold: only "
    "the documents that were read in full. Both add finished uses. reviewed: every decision, "
    "rejections too. all: every document, with the open suggestions, and in JSONL all else that "
    "people chose.",
)
@click.option("--curator", metavar="NAME", help="Only this curator's decisions.")
@click.option(
    "--separate",
    is_flag=True,
    help="Write the test set and the screened documents to files of their own, beside the output.",
)
@output_option
def command(
    project: str,
    format: str | None,
    include: exporting.Include,
    curator: str | None,
    separate: bool,
    out: str,
) -> None:
    """Write the documents of PROJECT with their annotations."""
    with Store(project) as store, progress_bar() as progress:
        if notice := renewal.renew(store, progress) if include == "all" else "":
            say(notice)
        choices: dict[str, Any] = {"format": format, "include": include, "curator": curator}
        if separate:
            files = exporting.export_apart(store, out, progress=progress, **choices)
            lines = [f"{path}: {summary}" for path, summary in files.items()]
        else:
            lines = [str(exporting.export(store, out, progress=progress, **choices))]
    for line in lines:
        say(f"Exported {line}.")

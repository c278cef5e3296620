"""`abbrev practise`."""

from pathlib import Path

import click

from abbrev_core.cli.common import progress_bar
from abbrev_core.project.store import Store
from abbrev_core.project.team import practice_file


@click.command("practise", context_settings={"show_default": True})
@click.argument("project", type=Path)
@click.argument("name")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", default=practice_file.SIZE, help="Documents."
)
@click.option("--blind", is_flag=True, help="Hide the model's suggestions.")
@click.option(
    "-o", "--out", type=Path, metavar="FOLDER", help="Where it goes. [default: beside PROJECT]"
)
def command(project: Path, name: str, limit: int, blind: bool, out: Path | None) -> None:
    """Make a file in which the curator NAME practises on adjudicated documents.

    Its Team page shows where they differ from the gold. Nothing in it is ever merged.
    """
    with Store(project) as store, progress_bar() as progress:
        folder = out or project.parent
        handout = practice_file.make(store, name, folder, limit, blind=blind, progress=progress)
    click.echo(handout)

"""`abbrev assign`."""

from pathlib import Path
from typing import Any

import click

from abbrev_core.cli.common import progress_bar
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.storage.store import Store
from abbrev_core.project.team import assigning
from abbrev_core.project.team.assigning import Plan


@click.command("assign", context_settings={"show_default": True})
@click.argument("project", type=Path)
@click.argument("curators", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--overlap",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    default=Plan.overlap,
    help="The share of the documents that goes to two curators.",
)
@click.option("--seed", default=Plan.seed, help="Decides who gets what.")
@click.option(
    "--from",
    "pool",
    type=click.Choice(list(assigning.POOLS)),
    default=Plan.pool,
    help="The documents to deal.",
)
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Deal only so many, at random.")
@click.option("--blind", is_flag=True, help="Hide the model's suggestions.")
@click.option("--again", is_flag=True, help="Also deal documents that were assigned before.")
@click.option(
    "-o", "--out", type=Path, metavar="FOLDER", help="Where the files go. [default: beside PROJECT]"
)
def command(project: Path, out: Path | None, **plan: Any) -> None:
    """Deal the documents of PROJECT to curators, each of whom gets a project file.

    Run it again for a later batch: it extends the files that it finds.
    """
    with Store(project) as store, progress_bar() as progress:
        handouts = assigning.assign(Curation(store), Plan(**plan), out or project.parent, progress)
    for handout in handouts:
        click.echo(handout)

"""`abbrev assign`."""

from pathlib import Path
from typing import Any

import click

from abbrev_core.cli.common import progress_bar
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning
from abbrev_core.project.team.dealing import Plan


@click.command("assign", context_settings={"show_default": True})
@click.argument("project", type=Path)
@click.argument("curators", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--overlap",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="The share of the documents that goes to two curators. "
    f"[default: {Plan.overlap}; 0 for a second reading]",
)
@click.option("--seed", default=Plan.seed, help="Decides who gets what.")
@click.option(
    "--from",
    "pool",
    metavar="QUEUE",
    help="unfinished, test-set, all, a queue of the review page (uncertain, misses, sample, "
    "flagged, new, started, screened, complete) or an imported file's name. [default: unfinished]",
)
@click.option("--search", metavar="WORDS", default="", help="Only the documents that match.")
@click.option(
    "--completed-by",
    metavar="NAME",
    default="",
    help="Only what this curator has completed, for a second reading by someone else.",
)
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Deal only so many.")
@click.option("--blind", is_flag=True, help="Hide the model's suggestions.")
@click.option("--again", is_flag=True, help="Also deal documents that were assigned before.")
@click.option(
    "-o", "--out", type=Path, metavar="FOLDER", help="Where the files go. [default: beside PROJECT]"
)
def command(project: Path, out: Path | None, **plan: Any) -> None:
    """Deal the documents of PROJECT to curators, each of whom gets a project file.

    Run it again for a later batch: it extends the files that it finds.
    """
    plan["pool"] = plan["pool"] or ("complete" if plan["completed_by"] else Plan.pool)
    if plan["overlap"] is None:
        plan["overlap"] = 0 if plan["completed_by"] or plan["pool"] == "complete" else Plan.overlap
    with Store(project) as store, progress_bar() as progress:
        handouts = assigning.assign(Curation(store), Plan(**plan), out or project.parent, progress)
    for handout in handouts:
        click.echo(handout)

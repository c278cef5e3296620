"""`abbrev merge`."""

from pathlib import Path

import click

from abbrev_core.cli.common import progress_bar, say, say_report
from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.project.models import renewal
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team import merging


@click.command("merge")
@click.argument("project", type=Path)
@click.argument("files", metavar="FILE|FOLDER...", nargs=-1, required=True)
@click.option("--curator", metavar="NAME", help="Who can undo the merge in the window.")
def command(project: Path, files: tuple[str, ...], curator: str | None) -> None:
    """Merge curators' project files into PROJECT, which is made if need be.

    A FOLDER stands for all the project files in it. Repeat it as work goes on, in any order.
    """
    created = not project.exists()
    try:
        with Store.create(project) if created else Store(project) as store, progress_bar() as shown:
            if not created and store.backup_is_due():
                try:
                    backups.take(store.conn, store.path, progress=shown)
                except AbbrevError as error:
                    say(f"Warning: {error}")
            if notice := renewal.renew(store, shown):
                say(notice)
            merged = merging.merge(Curation(store, curator), files, shown)
    except AbbrevError:
        if created:
            project.unlink(missing_ok=True)
        raise
    say_report(ReadReport(warnings=merged.warnings, problems=merged.problems))
    say("\n".join([*merged.lines, merged.outcome]))
    if merged.problems:
        raise click.exceptions.Exit(1)

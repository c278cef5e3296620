"""`abbrev systems`."""

from pathlib import Path

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs
from abbrev_core.wording import counted


@click.command("systems")
@click.argument("project", type=Path)
@click.option("--remove", metavar="NAME", help="Take its suggestions out. Decisions stay.")
def command(project: Path, remove: str | None) -> None:
    """List the systems whose suggestions were imported into PROJECT, or remove one."""
    with Store(project) as store:
        if remove is not None:
            with progress_bar() as progress:
                outputs.remove(store, remove, progress)
            say(f"The suggestions of {remove} are removed.")
        for name, is_whole in systems.names(store).items():
            run_on = counted(len(systems.documents_of(store, name)), "document")
            click.echo(f"{name}\t{run_on}" + ("" if is_whole else "\tits import stopped midway"))

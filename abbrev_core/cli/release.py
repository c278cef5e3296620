"""`abbrev release`."""

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.project.storage.store import Store
from abbrev_core.project.team import data_card, releasing
from abbrev_core.project.team.releasing import Splitter

_SHARE = click.FloatRange(0, 1)


@click.command("release", context_settings={"show_default": True})
@click.argument("project")
@click.argument("folder")
@click.option("--title", default=data_card.TITLE, help="The heading of the data card.")
@click.option("--seed", default=Splitter.seed, help="Keep it from one release to the next.")
@click.option("--dev", type=_SHARE, metavar="SHARE", default=Splitter.dev, help="The dev split.")
@click.option(
    "--test",
    type=_SHARE,
    metavar="SHARE",
    default=Splitter.test,
    help="The test split, unless the project has a reserved test set.",
)
def command(project: str, folder: str, title: str, seed: int, dev: float, test: float) -> None:
    """Write the gold of PROJECT to a new FOLDER: three splits, a data card and checksums."""
    with Store(project) as store, progress_bar() as progress:
        contents = releasing.release(store, folder, Splitter(seed, dev, test), title, progress)
    say(f"Released {contents}.")

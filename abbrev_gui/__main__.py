"""The `abbrev-gui` command. It looks at the system before it imports Qt."""

import sys
from pathlib import Path

import click

from abbrev_gui import system_libraries


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("paths", metavar="[PROJECT | FILE...]", nargs=-1, type=Path)
@click.option("--curator", metavar="NAME", help="Whose decisions these are. [default: login name]")
@click.version_option(package_name="abbrev-curator")
def main(paths: tuple[Path, ...], curator: str | None) -> None:
    """Open a project, or start one from files of abstracts or papers."""
    if obstacle := system_libraries.obstacle():
        raise click.ClickException(obstacle)
    from abbrev_gui import app

    sys.exit(app.run(list(paths), curator))


if __name__ == "__main__":
    main()

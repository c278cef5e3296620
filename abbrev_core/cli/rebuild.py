"""`abbrev rebuild`."""

import click

from abbrev_core.cli.common import progress_bar, say, say_report
from abbrev_core.formats.literature import eutils
from abbrev_core.project.team.release import rebuilding


@click.command("rebuild")
@click.argument("release")
@click.argument("folder")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--pubmed", is_flag=True, help="Also ask PubMed, for the texts that the files lack.")
@click.option("--email", envvar="NCBI_EMAIL", show_envvar=True, default="", help="For NCBI.")
@click.option("--api-key", envvar="NCBI_API_KEY", show_envvar=True, default="")
@click.option("--base-url", envvar="ABBREV_PUBMED_URL", show_envvar=True, default=eutils.NCBI)
def command(release: str, folder: str, files: tuple[str, ...], pubmed: bool, **access: str) -> None:
    """Put the texts back into a RELEASE that has none, as a new FOLDER.

    They come from the FILEs, in any format, or without any from PubMed. A document whose text has
    changed or is missing is named and left out, and the status is then 1.
    """
    asked = eutils.Access(**access) if pubmed or not files else None
    with progress_bar() as progress:
        rebuilt = rebuilding.rebuild(release, folder, files, asked, progress)
    say_report(rebuilt.report)
    for id_, why in rebuilt.left_out:
        say(f"Left out: document {' '.join(id_.split())}: {why}")
    say(rebuilt)
    if rebuilt.left_out:
        raise click.exceptions.Exit(1)

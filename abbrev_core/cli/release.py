"""`abbrev release`."""

import sys
from dataclasses import replace
from typing import Any

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.project.store import Store
from abbrev_core.project.team.release import citation, history, releasing, splits
from abbrev_core.project.team.release.citation import Citation

_SHARE = click.FloatRange(0, 1)
_QUESTIONS = {
    "title": "Title",
    "authors": "Authors, with semicolons between them; an ORCID may follow a name",
    "licence": "Licence of the annotations, such as CC-BY-4.0",
    "source": "Source of the texts",
}


def _ask(question: str, default: str = "") -> str:
    return str(click.prompt(question, default=default, show_default=bool(default), err=True))


def _is_at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
    if warnings and _is_at_a_terminal():
        click.confirm("Write the release?", default=True, abort=True, err=True)


@click.command("release", context_settings={"show_default": True})
@click.argument("project")
@click.argument("folder")
@click.option("--title", help=f"The data set's name. [default: {citation.TITLE}]")
@click.option(
    "--author",
    "authors",
    metavar="NAME",
    multiple=True,
    help='One for each: "Family, Given", or an organisation in {braces}. An ORCID may follow.',
)
@click.option("--licence", "--license", "licence", help="Of the annotations, such as CC-BY-4.0.")
@click.option("--source", help="Where the texts come from.")
@click.option(
    "--version",
    default="",
    show_default=False,
    help="[default: the next, or the last if nothing is new]",
)
@click.option("--no-text", is_flag=True, help="Only ids, offsets and hashes, for `abbrev rebuild`.")
@click.option("--seed", type=int, help="Deals the new documents. [default: the last one, or 1]")
@click.option("--dev", type=_SHARE, metavar="SHARE", help="[default: the last share, or 0.1]")
@click.option(
    "--test",
    type=_SHARE,
    metavar="SHARE",
    help="Unless the project has a reserved test set. [default: the last share, or 0.1]",
)
@click.option("--resplit", is_flag=True, help="Split afresh: let released documents move.")
def command(project: str, folder: str, version: str, no_text: bool, **options: Any) -> None:
    """Write the gold of PROJECT to a new FOLDER, with a data card, a citation and checksums.

    The project remembers the title, authors, licence, source and seed for the next release, and
    each document's split. At a terminal, the first release asks for what is not given.
    """
    given = {name: value for name, value in options.items() if value not in (None, ())}
    cited = {name: given.pop(name) for name in _QUESTIONS if name in given}
    with Store(project) as store:
        known = citation.stored(store)
        if not known and _is_at_a_terminal():
            for name in (name for name in _QUESTIONS if name not in cited):
                answer = _ask(_QUESTIONS[name], citation.TITLE if name == "title" else "")
                cited[name] = (answer,) if name == "authors" else answer
            version = version or _ask("Version", history.next_version(store))
        with progress_bar() as progress:
            released = releasing.release(
                store,
                folder,
                replace(splits.last_splitter(store), **given),
                replace(known or Citation(), **cited),
                version=version,
                with_text=not no_text,
                beforehand=_warn,
                progress=progress,
            )
    for warning in released.warnings:
        say(f"Warning: {warning}")
    say(released)

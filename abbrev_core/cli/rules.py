"""`abbrev rules`."""

from functools import partial

import click

from abbrev_core.cli.train import train
from abbrev_core.errors import AbbrevError
from abbrev_core.extraction.rules import Rule
from abbrev_core.project.models import choices
from abbrev_core.project.store import Store

_numbers_option = partial(click.option, type=click.IntRange(min=1), multiple=True, metavar="N")


@click.command("rules")
@click.argument("project")
@_numbers_option("--delete", help="Delete rule N for good, or decline a proposed ban.")
@_numbers_option("--use", help="Restore rule N, or accept a proposed ban.")
@click.option("--ban", multiple=True, metavar="KIND", help="Stop suggesting a kind of pair.")
def command(
    project: str, delete: tuple[int, ...], use: tuple[int, ...], ban: tuple[str, ...]
) -> None:
    """List the rules of the model of PROJECT. A change to them retrains the model."""
    with Store(project) as store:
        listed = dict(enumerate(choices.listed(store), 1))
        if not (delete or use or ban):
            for number, rule in listed.items():
                click.echo(f"{number}\t{rule.state}\t{' '.join(str(rule).split())}")
            return
        if unknown := {*delete, *use} - listed.keys():
            raise AbbrevError(f"{project}: has no rule {min(unknown)}")
        choices.choose(
            store,
            use=[*(listed[n].rule for n in use), *(Rule("ban", kind) for kind in ban)],
            delete=[listed[n].rule for n in delete],
        )
        train(store, force=True)

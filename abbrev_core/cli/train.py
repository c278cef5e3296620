"""`abbrev train`."""

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.project import retrain
from abbrev_core.project.models import choices, suggestions, versions
from abbrev_core.project.store import Store


@click.command("train")
@click.argument("project")
@click.option("--force", is_flag=True, help="Use the new model even if it is clearly worse.")
def command(project: str, force: bool) -> None:
    """Retrain the model of PROJECT on its text and decisions, and refresh its suggestions."""
    with Store(project) as store:
        if notice := versions.renewal_notice(store):
            say(notice)
        train(store, force=force)


def train(store: Store, *, force: bool) -> None:
    with progress_bar() as progress:
        retrained = retrain.retrain(store, progress, even_if_worse=force)
        suggestions.refresh(store, progress=progress)
    click.echo(str(retrained))
    if not retrained.activated:
        say(
            f"Warning: model {retrained.version} is kept but not used, because it is clearly "
            "worse. To use it all the same, add --force."
        )
    elif retrained.new.details.proposed_bans:
        for kind in (r.rule.short for r in choices.listed(store) if r.state == "proposed"):
            say(
                f"Curators keep rejecting {kind}. {choices.effect_of_ban(store, kind)} "
                f'To ban them: abbrev rules PROJECT --ban "{kind}"'
            )

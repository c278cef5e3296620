"""`abbrev agreement`."""

from collections.abc import Iterator

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.json_text import encode
from abbrev_core.project.store import Store
from abbrev_core.project.team import agreement, sense_agreement
from abbrev_core.wording import counted, rate


@click.command("agreement")
@click.argument("project")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(project: str, as_json: bool) -> None:
    """Measure how far each two curators agree, on the documents that both completed."""
    with Store(project) as store:
        with progress_bar() as progress:
            report = agreement.measure(store, progress)
        if not (report.pairs or report.senses):
            say("No document has been completed by two curators.")
        click.echo(encode(report.to_json()) if as_json else "\n".join(_lines(report)))


def _lines(report: agreement.Report) -> Iterator[str]:
    for pair in report.pairs:
        names, *cells = pair.row()
        yield names
        for head, cell in zip(agreement.COLUMNS[1:], cells, strict=True):
            yield f"  {head:<21}{cell}"
        if len(pair.over_time) > 1:
            yield f"  {'F1 over time':<21}{' '.join(rate(each.f1) for each in pair.over_time)}"
        if pair.caveat:
            yield f"  {pair.caveat}"
    for senses in report.senses:
        names, *cells = senses.row()
        yield f"{names}, on senses"
        for head, cell in zip(sense_agreement.COLUMNS[1:], cells, strict=True):
            yield f"  {head:<21}{cell}"
        if senses.caveat:
            yield f"  {senses.caveat}"
    yield f"{counted(len(report.cases), 'disagreement')}, {report.open:,} of them open."

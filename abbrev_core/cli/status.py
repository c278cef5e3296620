"""`abbrev status`."""

from collections.abc import Iterator
from typing import Any

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.json_text import encode
from abbrev_core.project.documents import statistics
from abbrev_core.project.models import renewal, suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import outcome, overview, screen
from abbrev_core.project.store import Store
from abbrev_core.project.uses import finding, limit
from abbrev_core.project.uses import overview as uses_overview
from abbrev_core.wording import counted

_MOST_TO_INDEX = 3000


@click.command("status")
@click.argument("project")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(project: str, as_json: bool) -> None:
    """Say what is done, what is open, and how good the screened documents are."""
    with Store(project) as store:
        bring_up_to_date(store)
        find_uses(store)
        found, uses = outcome.gather(store), uses_overview.counts(store)
    if as_json:
        click.echo(encode({**_figures(found), "uses": uses._asdict()}))
        return
    quality = found.estimate.lines() if found.estimate else [found.why_no_estimate]
    finished = [f"{outcome.FINISHED}."] if found.overview.is_finished else []
    pairs = [*finished, *_lines(found.overview, found.done), *found.vouched, *quality]
    click.echo("\n".join([*pairs, f"Uses: {uses}."]))


def bring_up_to_date(store: Store) -> None:
    """Have the active model's suggestions and misses stored, or warn that they are not."""
    with progress_bar() as progress:
        if notice := renewal.renew(store, progress):
            say(notice)
        if store.is_writable:
            suggestions.refresh(store, progress=progress)
        elif suggestions.any_stale(store):
            say("Warning: the project is read-only, so what is open may be out of date.")


def find_uses(store: Store) -> None:
    """For a large project that is left to the window, which does it in the background."""
    curation = Curation(store)
    if 0 < len(finding.stale(curation)) <= _MOST_TO_INDEX:
        with progress_bar() as progress:
            finding.refresh(curation, progress)
        limit.renew(store)


def _figures(found: outcome.Outcome) -> dict[str, Any]:
    steps, done, estimate = found.overview, found.done, found.estimate
    return {
        "finished": found.overview.is_finished,
        "documents": {
            "total": done.documents.total(),
            **steps.progress._asdict(),
            "excluded": done.documents["excluded"],
        },
        "pairs": {
            "kept": done.kept,
            "by_sample": done.by_sample,
            "rejected": done.decisions["rejected"],
        },
        "open": {
            "sure_pairs": steps.sure,
            "doubtful_pairs": steps.doubtful,
            "likely_misses": steps.misses,
            "misses_above": steps.stop,
            "screened_documents_with_something_open": steps.unsettled,
            "ready_to_screen": steps.outlook[screen.READY],
        },
        "sample": {"size": steps.sample_size, "read": steps.sample_read},
        "spot_check": estimate.to_json() if estimate else None,
    }


def _lines(steps: overview.Overview, done: statistics.Statistics) -> Iterator[str]:
    complete, screened, to_go = steps.progress
    yield (
        f"Documents: {complete:,} read in full, {screened:,} screened, {to_go:,} to go, "
        f"{done.documents['excluded']:,} excluded."
    )
    by_sample = f" ({done.by_sample:,} accepted by sample)" if done.by_sample else ""
    yield f"Pairs: {done.kept:,} kept{by_sample}, {done.decisions['rejected']:,} rejected."
    yield (
        f"Open: {counted(steps.sure, 'sure pair')}, {counted(steps.doubtful, 'doubtful pair')}, "
        f"{counted(steps.misses, 'likely miss', 'likely misses')} above {100 * steps.stop:g}%."
    )
    yield f"Ready to screen: {counted(steps.outlook[screen.READY], 'document')}."
    if steps.unsettled:
        yield f"Something is open again in {counted(steps.unsettled, 'screened document')}."
    if steps.sample_size:
        yield f"Spot check: {steps.sample_read:,} of {steps.sample_size:,} read."

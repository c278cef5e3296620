"""`abbrev list`: each document's abbreviations, with an editor's remarks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import click

from abbrev_core.api import load_model
from abbrev_core.cli.common import (
    model_option,
    output_option,
    progress_bar,
    read_all,
    reading_options,
)
from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.definitions import extracted
from abbrev_core.extraction import Engine
from abbrev_core.formats.streams.output import refuse_replacing
from abbrev_core.listing import listing_of, writing
from abbrev_core.progress import Progress
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries, pooling
from abbrev_core.project.models import suggestions
from abbrev_core.project.store import Store, is_project
from abbrev_core.records import Document


@click.command("list")
@click.argument("files", metavar="FILE...|PROJECT", nargs=-1, required=True)
@click.option(
    "--as",
    "written_as",
    type=click.Choice(list(writing.LIST_FORMATS), case_sensitive=False),
    help="What to write. [default: by the output's extension, or text]",
)
@click.option("--remarks/--no-remarks", default=True, help="Whether to give the remarks.")
@model_option
@reading_options
@output_option
def command(
    files: tuple[str, ...],
    written_as: str | None,
    remarks: bool,
    source: str,
    out: str,
    **reading: Any,
) -> None:
    """List each document's abbreviations in alphabetical order, with what an editor would check.

    The output is text, unless its name ends in .md, .csv or .docx. A PROJECT's lists hold the
    curators' pairs and the open suggestions.
    """
    refuse_replacing(out, [*files, source])
    chosen = written_as or writing.format_of(out)

    def write(documents: Iterable[Document]) -> None:
        writing.save(map(listing_of, documents), out, chosen, remarks=remarks)

    if not (projects := [file for file in files if is_project(file)]):
        with read_all(files, **reading) as documents:
            write(extracted(Engine(load_model(source)), documents))
    elif len(files) > 1 or source != "default":
        raise AbbrevError(f"{projects[0]}: a project is listed alone, and with its own model")
    else:
        with Store(projects[0]) as store, progress_bar() as progress:
            write(_documents_of(store, progress))


def _documents_of(store: Store, progress: Progress) -> Iterator[Document]:
    if not (is_blind := store.setting("blind", False)):
        suggestions.refresh(store, progress=progress)
    with store.snapshot():
        keys = entries.listed_keys(store)
        for done, entry in enumerate(entries.load(store, keys, suggestions=not is_blind)):
            progress("Listing", done / len(keys))
            settled = gold.settle(entry.document).document
            yield replace(
                settled, pairs=(*settled.pairs, *pooling.without_outvoted(entry.open_suggestions))
            )

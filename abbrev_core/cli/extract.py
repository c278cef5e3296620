"""`abbrev extract`: the pairs that files define, as JSONL."""

from functools import partial

import click

from abbrev_core.api import load_model
from abbrev_core.cli.common import (
    jobs_option,
    model_option,
    output_option,
    read_all,
    reading_options,
)
from abbrev_core.extraction import Engine
from abbrev_core.extraction.ranking.ranker import document_batches
from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.parallel import map_in_order
from abbrev_core.records import Document


@click.command("extract")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@model_option
@jobs_option(default=1)
@reading_options
@output_option
def command(
    files: tuple[str, ...],
    source: str,
    jobs: int,
    format: str | None,
    text_column: str | None,
    out: str,
) -> None:
    """Find the abbreviations that each FILE defines."""
    # Made here in any case, so that workers find the kernels compiled.
    engine = Engine(load_model(source))
    with read_all(files, format, text_column) as documents, whole_file(out) as stream:
        batches = document_batches(documents)
        stream.writelines(map_in_order(partial(_lines, engine), batches, jobs))


def _lines(engine: Engine, batch: list[Document]) -> bytes:
    found = engine.extract_many(document.text_with_breaks for document in batch)
    return jsonl.as_lines(
        Document(d.id, d.text, d.meta, pairs=(*p,), blocks=d.blocks)
        for d, p in zip(batch, found, strict=True)
    )

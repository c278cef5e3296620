"""`abbrev extract`: the pairs that files define."""

from functools import partial
from itertools import chain
from typing import Any

import click

from abbrev_core.api import load_engine
from abbrev_core.cli.common import (
    jobs_option,
    linking_options,
    model_option,
    output_option,
    read_all,
    reading_options,
    say_report,
    write_and_warn,
)
from abbrev_core.extraction import Engine
from abbrev_core.extraction.ranking.ranker import document_batches
from abbrev_core.formats import ReadReport
from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.streams.output import packed_file, refuse_replacing
from abbrev_core.formats.write import format_of
from abbrev_core.parallel import map_in_order
from abbrev_core.records import Document
from abbrev_core.vocabularies import load_linker
from abbrev_core.vocabularies.documents import DocumentLinker


@click.command("extract")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@model_option
@click.option(
    "--lexicon",
    metavar="NAME.sqlite",
    help="A mined file, whose pairs the model then knows beside its own.",
)
@linking_options
@jobs_option(default=1)
@reading_options
@output_option
def command(
    files: tuple[str, ...],
    source: str,
    lexicon: str | None,
    link: bool,
    vocabularies: tuple[str, ...],
    jobs: int,
    out: str,
    **reading: Any,
) -> None:
    """Find the abbreviations that each FILE defines.

    The output is JSONL, unless its name ends in .csv, .tsv, .xlsx, .xml (BioC), .conll or .html.
    With .gz after that, it is gzipped.
    """
    refuse_replacing(out, [*files, source, lexicon, *vocabularies])
    written_as, report = format_of(out), ReadReport()
    linker = DocumentLinker(load_linker(link, vocabularies, report))
    say_report(report)
    # Made here in any case, so that workers find the kernels compiled.
    engine = load_engine(source, lexicon)
    with read_all(files, **reading) as documents:
        batches = document_batches(documents)
        if written_as == "jsonl":
            # Lines pass between processes much faster than documents do.
            with packed_file(out) as stream:
                stream.writelines(map_in_order(partial(_lines, engine, linker), batches, jobs))
        else:
            found = map_in_order(partial(_with_pairs, engine, linker), batches, jobs)
            write_and_warn(chain.from_iterable(found), out, written_as)
    if report.problems:
        raise click.exceptions.Exit(1)


def _with_pairs(engine: Engine, linker: DocumentLinker, batch: list[Document]) -> list[Document]:
    found = engine.extract_many(document.text_with_breaks for document in batch)
    return [
        Document(d.id, d.text, d.meta, pairs=(*linker.pairs(p),), blocks=d.blocks)
        for d, p in zip(batch, found, strict=True)
    ]


def _lines(engine: Engine, linker: DocumentLinker, batch: list[Document]) -> bytes:
    return jsonl.as_lines(_with_pairs(engine, linker, batch))

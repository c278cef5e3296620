"""`abbrev expand`: every acronym of some files, with what it stands for."""

from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from typing import Any

import click

from abbrev_core.cli.common import (
    jobs_option,
    linking_options,
    output_option,
    read_all,
    reading_options,
    say_report,
    write_and_warn,
)
from abbrev_core.expansion.choosing.methods import METHODS
from abbrev_core.extraction.ranking.ranker import document_batches
from abbrev_core.formats import ReadReport
from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.streams.output import packed_file, refuse_replacing
from abbrev_core.formats.write import format_of
from abbrev_core.parallel import map_in_order
from abbrev_core.project.glossary.libraries import Libraries
from abbrev_core.records import Document
from abbrev_core.vocabularies import load_linker
from abbrev_core.vocabularies.documents import DocumentLinker


@click.command("expand")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--library",
    "libraries",
    multiple=True,
    metavar="FILE|PROJECT",
    help="A mined file, a project, a dictionary, or documents to learn from. May be repeated.",
)
@click.option(
    "--dictionary",
    "dictionaries",
    multiple=True,
    metavar="FILE",
    help="UMLS LRABR, ADAM, or a table of short and long forms. May be repeated.",
)
@click.option(
    "--method",
    type=click.Choice(list(METHODS), case_sensitive=False),
    default="context",
    show_default=True,
    help="How to choose among an acronym's senses.",
)
@click.option(
    "--rewrite",
    "rewriting",
    is_flag=True,
    help="Write each text with its acronyms spelled out: as JSONL, or plainly to a .txt file.",
)
@linking_options
@jobs_option(default=4)
@reading_options
@output_option
def command(
    files: tuple[str, ...],
    libraries: tuple[str, ...],
    dictionaries: tuple[str, ...],
    method: str,
    rewriting: bool,
    link: bool,
    vocabularies: tuple[str, ...],
    jobs: int,
    out: str,
    **reading: Any,
) -> None:
    """Find every acronym in each FILE, and what it stands for."""
    if rewriting and (link or vocabularies):
        raise click.UsageError("--rewrite writes only texts, which cannot hold links")
    refuse_replacing(out, [*files, *libraries, *dictionaries, *vocabularies])
    plain = rewriting and out.lower().removesuffix(".gz").endswith(".txt")
    written_as, report = format_of(out), ReadReport()
    with ExitStack() as stack:
        known = stack.enter_context(
            closing(Libraries.load(libraries, dictionaries, method, report))
        )
        linker = DocumentLinker(load_linker(link, vocabularies, report), known.layers)
        say_report(report)
        if known.project:
            # One connection gives one view of a project that may be changing.
            stack.enter_context(known.project.snapshot())
            jobs = 1
        batches = document_batches(stack.enter_context(read_all(files, **reading)))
        if written_as == "jsonl":
            with packed_file(out) as stream:
                lines = partial(_lines, known, linker, rewriting, plain)
                stream.writelines(map_in_order(lines, batches, jobs))
        else:
            results = map_in_order(partial(_results, known, linker, rewriting), batches, jobs)
            write_and_warn(chain.from_iterable(results), out, written_as)
    if report.problems:
        raise click.exceptions.Exit(1)


def _results(
    known: Libraries, linker: DocumentLinker, rewriting: bool, batch: list[Document]
) -> list[Document]:
    if rewriting:
        return list(known.rewritten(batch))
    return list(map(linker.document, known.with_mentions(batch)))


def _lines(
    known: Libraries, linker: DocumentLinker, rewriting: bool, plain: bool, batch: list[Document]
) -> bytes:
    results = _results(known, linker, rewriting, batch)
    if plain:
        return "".join(f"{document.text}\n\n" for document in results).encode()
    return jsonl.as_lines(results)

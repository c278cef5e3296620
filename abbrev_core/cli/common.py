"""Options and reporting that the commands share."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click
from tqdm import tqdm

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import READERS, ReadReport, read_documents, write_documents
from abbrev_core.formats.annotations import losses
from abbrev_core.formats.streams import encodings
from abbrev_core.formats.streams.output import refuse_database
from abbrev_core.progress import Progress
from abbrev_core.project.store import is_project
from abbrev_core.records import Document

Command = TypeVar("Command", bound=Callable[..., Any])


def _safe_to_replace(context: click.Context, option: click.Parameter, out: str) -> str:
    if is_project(out):
        raise AbbrevError(f"{out}: is a project's name; the output needs a file of its own")
    refuse_database(out)
    return out


output_option = click.option(
    "-o",
    "--out",
    default="-",
    metavar="FILE",
    callback=_safe_to_replace,
    help="Where to write. [default: standard output]",
)
model_option = click.option(
    "--model",
    "source",
    default="default",
    show_default=True,
    metavar="default|hmm|PROJECT",
    help="A shipped model, a project or an exported model.",
)


def jobs_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--jobs",
        type=click.IntRange(min=1),
        default=default,
        show_default=True,
        metavar="N",
        help="The most cores to use on a large input. The output is the same.",
    )


def reading_options(command: Command) -> Command:
    """A command takes these as `**reading`, and passes them on to whatever reads."""
    format_option = click.option(
        "--format",
        type=click.Choice(list(READERS), case_sensitive=False),
        help="The input's format, where recognising it by content goes wrong.",
    )
    column_option = click.option(
        "--text-column", metavar="NAME", help="The column of a table that holds the text."
    )
    encoding_option = click.option(
        "--encoding",
        metavar="NAME",
        callback=lambda context, option, name: name and encodings.checked(name),
        help="The encoding of text files that are not Unicode, such as gbk or shift-jis.",
    )
    return format_option(column_option(encoding_option(command)))


def linking_options(command: Command) -> Command:
    link_option = click.option(
        "--link", is_flag=True, help="Suggest a concept for each long form, such as MESH:D004721."
    )
    vocabulary_option = click.option(
        "--vocabulary",
        "vocabularies",
        multiple=True,
        metavar="NAME|FILE",
        help="What to link to: mesh, hgnc, mondo, chebi, go, an OBO file, MeSH's XML, or a table "
        "of ids and names. May be repeated; the first is preferred. [default: mesh, hgnc]",
    )
    return link_option(vocabulary_option(command))


def say(message: object) -> None:
    """Print a line to standard error, clear of any progress bar."""
    tqdm.write(str(message), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Progress on standard error, if that is a terminal."""
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1.0, disable=None, leave=False, bar_format=layout, miniters=0) as bar:

        def show(stage: str, share: float | None) -> None:
            if not bar.disable:
                bar.set_description_str(stage, refresh=False)
                bar.update((share or 0.0) - bar.n)

        yield show


def say_report(report: ReadReport) -> None:
    for warning in report.remarks:
        say(f"Warning: {warning}")
    for problem in report.problems:
        say(f"Skipped: {problem}")


def write_and_warn(documents: Iterable[Document], out: str, format: str) -> None:
    """Write them, and say which of their senses and concepts the format cannot hold."""
    traits = Counter[str]()

    def counted(document: Document) -> Document:
        traits.update(losses.sense_traits(document))
        return document

    write_documents(map(counted, documents), out, format)
    for loss in losses.losses(format, traits):
        say(f"Warning: {loss}")


@contextmanager
def read_all(files: Iterable[str], **reading: Any) -> Iterator[Iterator[Document]]:
    """The documents of all files. If a record is skipped, the command ends with status 1."""
    report = ReadReport()
    with progress_bar() as progress:
        yield (
            document
            for file in files
            for document in read_documents(file, report, progress=progress, **reading)
        )
    say_report(report)
    if report.without_abstract:
        say(f"Records with a title and no abstract: {report.without_abstract:,}")
    if report.problems:
        raise click.exceptions.Exit(1)

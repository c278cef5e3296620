"""`abbrev expand`: every acronym of some files, with what it stands for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial

import click

from abbrev_core.cli.common import jobs_option, output_option, read_all, reading_options, say_report
from abbrev_core.expansion import Expander
from abbrev_core.expansion.choosing.methods import METHODS
from abbrev_core.expansion.definitions import extracted, with_suggestions
from abbrev_core.expansion.glossary.dictionary import DictionaryLayer
from abbrev_core.expansion.glossary.layers import Glossary, Layer
from abbrev_core.expansion.glossary.library import Library
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.rewriting import rewrite
from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.ranking.ranker import document_batches
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.parallel import map_in_order
from abbrev_core.project import gold
from abbrev_core.project.documents import entries as documents
from abbrev_core.project.glossary import expanding
from abbrev_core.project.glossary.dictionary_files import is_dictionary, read_dictionary
from abbrev_core.project.models import versions
from abbrev_core.project.storage.store import Store, is_project
from abbrev_core.records import Document

# How many of a project's abstracts are read to learn the senses of one short form.
_TEXTS = 400


@click.command("expand")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--library",
    "libraries",
    multiple=True,
    metavar="FILE|PROJECT",
    help="Abstracts to learn senses from, a project, or a dictionary. May be repeated.",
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
@jobs_option(default=4)
@reading_options
@output_option
def command(
    files: tuple[str, ...],
    libraries: tuple[str, ...],
    dictionaries: tuple[str, ...],
    method: str,
    rewriting: bool,
    jobs: int,
    format: str | None,
    text_column: str | None,
    out: str,
) -> None:
    """Find every acronym in each FILE, and what it stands for."""
    projects = [path for path in libraries if is_project(path)]
    if len(projects) > 1:
        raise click.UsageError("Only one library can be a project; `abbrev merge` joins several.")
    others, report = [path for path in libraries if path not in projects], ReadReport()
    with ExitStack() as stack:
        store = stack.enter_context(Store(projects[0])) if projects else None
        engine = versions.engine(store) if store else Engine(Model.shipped())
        layers = _layers(engine, others, dictionaries, report)
        say_report(report)
        found = stack.enter_context(read_all(files, format, text_column))
        if store:
            stack.enter_context(store.snapshot())
            glossary = expanding.glossary(store, _TEXTS, layers)
            make = partial(Expander, glossary, expanding.identifier(store), method)
            # One connection gives one view of a project that may be changing.
            found, jobs = _with_decisions(store, found), 1
        else:
            make = partial(_expander, layers, method)
        work = _Work(engine, make, rewriting, plain=rewriting and out.lower().endswith(".txt"))
        batches = document_batches(found)
        with whole_file(out) as stream:
            stream.writelines(map_in_order(work, batches, jobs))
    if report.problems:
        raise click.exceptions.Exit(1)


@dataclass
class _Work:
    """From a batch of documents to its output. Each process makes an expander of its own."""

    engine: Engine
    make_expander: Callable[[], Expander]
    rewriting: bool
    plain: bool

    @cached_property
    def _expander(self) -> Expander:
        return self.make_expander()

    def __call__(self, batch: list[Document]) -> bytes:
        convert = _rewritten if self.rewriting else _with_mentions
        results = (convert(self._expander, document) for document in extracted(self.engine, batch))
        if self.plain:
            return "".join(f"{document.text}\n\n" for document in results).encode()
        return jsonl.as_lines(results)


def _expander(layers: list[Layer], method: str) -> Expander:
    return Expander(Glossary([*layers, shipped_layer()]), method=method)


def _layers(
    engine: Engine, libraries: list[str], dictionaries: Iterable[str], report: ReadReport
) -> list[Layer]:
    listed = [path for path in libraries if is_dictionary(path)]
    texts = (d for path in libraries if path not in listed for d in read_documents(path, report))
    entries = (e for path in (*listed, *dictionaries) for e in read_dictionary(path, report))
    return [Library(map(_settled, extracted(engine, texts))), DictionaryLayer.of(entries)]


def _with_decisions(store: Store, found: Iterable[Document]) -> Iterator[Document]:
    """A text that the project's curators have worked on takes their decisions."""
    keys = dict(store.rows("SELECT digest, key FROM listed WHERE status != 'new'"))
    for document in found:
        key = document.status == "new" and keys.get(documents.text_hash(document.text))
        yield (
            replace(documents.load_one(store, key).document, id=document.id, meta=document.meta)
            if key
            else document
        )


def _settled(document: Document) -> Document:
    """Without the decisions that curators dispute."""
    if document.status == "new":
        return document
    suggestions = [pair for pair in document.pairs if pair.status == "suggested"]
    decided = replace(
        with_suggestions(document, ()),
        mentions=tuple(mention for mention in document.mentions if mention.status != "suggested"),
    )
    return with_suggestions(gold.settle(decided).document, suggestions)


def _with_mentions(expander: Expander, document: Document) -> Document:
    found = expander.expand(_settled(document), explain=False).mentions
    if decided := [mention for mention in document.mentions if mention.status != "suggested"]:
        places = {mention.span for mention in decided}
        rest = [mention for mention in found if mention.span not in places]
        found = tuple(sorted(decided + rest, key=lambda mention: mention.span))
    return replace(document, mentions=found)


def _rewritten(expander: Expander, document: Document) -> Document:
    document = _settled(document)
    text = rewrite(document, expander.expand(document, explain=False))
    return Document(document.id, text, document.meta)

"""`abbrev evaluate`: a model's score against gold."""

from dataclasses import replace
from itertools import chain
from typing import Any

import click

from abbrev_core.api import load_model
from abbrev_core.cli.common import (
    model_option,
    progress_bar,
    read_all,
    reading_options,
    say,
    say_report,
)
from abbrev_core.errors import AbbrevError
from abbrev_core.evaluation import Evaluation, compare, cross_validate, evaluate
from abbrev_core.evaluation.scores import CONFIDENT
from abbrev_core.extraction import Model
from abbrev_core.extraction.rules import Rules
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.streams.report import some
from abbrev_core.json_text import encode
from abbrev_core.project.systems.matching import Matcher
from abbrev_core.records import GOLD_STATUSES, Document

_FALLBACK_FOLDS = 10


@click.command("evaluate")
@click.argument("files", metavar="GOLD...", nargs=-1, required=True)
@model_option
@click.option(
    "--folds",
    type=click.IntRange(min=2),
    metavar="K",
    help="Cross-validate: for each of K parts of GOLD, retrain the model on the rest.",
)
@click.option(
    "--suggestions",
    "outputs",
    multiple=True,
    metavar="FILE",
    help="Score the pairs that a system wrote to this file, and no model. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def command(
    files: tuple[str, ...],
    source: str,
    folds: int | None,
    outputs: tuple[str, ...],
    as_json: bool,
    **reading: Any,
) -> None:
    """Score a model, or another system's file, against the pairs in GOLD, in percent.

    No document is ever scored by a model that was fitted to it, or to another text of its paper.
    """
    if outputs and (folds or source != "default"):
        raise AbbrevError("--suggestions scores a file, so it takes neither --model nor --folds")
    model = None if outputs else load_model(source)
    with read_all(files, **reading) as documents:
        gold = _complete(list(documents), ", ".join(files))
        if model is None:
            figures = _figures(_of_a_system(outputs, gold), None)
            click.echo(encode(figures) if as_json else _RATES.format(**figures))
            return
        if not folds and all(model.was_trained_on(d.text, d.meta) for d in gold):
            folds = _FALLBACK_FOLDS
            say(
                "Warning: the model was fitted to all of these documents, so this is not its own "
                f"score but a {folds}-fold cross-validation on them."
            )
        with progress_bar() as progress:
            if folds:
                result = cross_validate(_starting_point(model, gold), gold, folds, progress)
            else:
                result = evaluate(model, gold, progress)
        if result.seen:
            say(f"Warning: left out {result.seen} documents that the model was fitted to.")
        figures = _figures(result, folds)
        click.echo(encode(figures) if as_json else _TABLE.format(**figures))


def _of_a_system(files: tuple[str, ...], gold: list[Document]) -> Evaluation:
    """On the gold documents that the system was run on."""
    report, name = ReadReport(), ", ".join(files)
    numbers = {document.id: number for number, document in enumerate(gold)}
    matcher = Matcher(numbers, lambda keys: ((key, gold[key]) for key in keys), report)
    records = (r for file in files for r in read_documents(file, report, of_a_system=True))
    unknown = [*(record.id for record in matcher.strangers(records, name)), *matcher.unknown]
    if unknown:
        report.warnings.append(
            f"{name}: ids that the gold lacks: {len(unknown):,} ({some(unknown)})"
        )
    say_report(report)
    if report.problems:
        raise AbbrevError(f"{name}: has records that cannot be read, so a score would be untrue")
    parts = [
        compare(gold[key], chain(*found.placed_in(gold[key])))
        for key, found in matcher.found.items()
        if not found.is_of_a_part(gold[key])
    ]
    if not parts:
        raise AbbrevError(f"{name}: has none of the gold's documents")
    if len(parts) < len(gold):
        say(f"Warning: left out {len(gold) - len(parts)} documents that the system was not run on.")
    return Evaluation.total(parts)


def _starting_point(model: Model, gold: list[Document]) -> Model:
    """What each fold is trained from. A project's decisions cannot be taken out of its model."""
    if 2 * sum(model.learnt_from(d.text, d.meta) for d in gold) <= len(gold):
        return model
    say(
        "Warning: the model has learnt from these documents, so each fold is trained as a project "
        "is: from the shipped model, with this model's bans."
    )
    return replace(Model.shipped(model.name), rules=Rules(banned_kinds=model.rules.banned_kinds))


def _complete(documents: list[Document], files: str) -> list[Document]:
    complete = [document for document in documents if document.status == "complete"]
    scored = complete or [document for document in documents if document.finished_by != ()]
    if not any(pair.status in GOLD_STATUSES for document in scored for pair in document.pairs):
        raise AbbrevError(f"{files}: no accepted, corrected or added pairs to score against")
    if not complete:
        say("Warning: no document is marked complete; taking each to list all of its pairs.")
    if len(scored) < len(documents):
        say(f"Warning: left out {len(documents) - len(scored)} documents that are not complete.")
    return [replace(document, status="complete", reserved=False) for document in scored]


_RATES = """\
Precision  {precision:5.1f}  ({right} of {found} suggestions are right)
Recall     {recall:5.1f}  (of {gold} gold pairs in {documents} documents)
F1         {f1:5.1f}"""
_TABLE = f"""{_RATES}
Of {{confident}} suggestions with confidence {CONFIDENT} or more, {{confident_right}} are right."""


def _figures(result: Evaluation, folds: int | None) -> dict[str, float | None]:
    score = result.score
    return {
        "precision": round(score.precision, 1),
        "recall": round(score.recall, 1),
        "f1": round(score.f1, 1),
        "gold": score.gold,
        "found": score.found,
        "right": score.right,
        "documents": result.documents,
        "folds": folds,
        "confident": result.confident.found,
        "confident_right": result.confident.right,
    }

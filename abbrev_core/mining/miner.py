"""A worker's part: from texts to rows of the mined file."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.glossary.contexts import extent_of, neighbours_in, passage_at
from abbrev_core.expansion.glossary.library import long_form_mid_sentence
from abbrev_core.expansion.language.spellings import glossary_key
from abbrev_core.expansion.language.surroundings import telling_words
from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.ranking.ranker import in_batches
from abbrev_core.formats import ReadReport
from abbrev_core.mining.tasks import TASK_SIZE, Task, Text, take_deletions
from abbrev_core.mining.writer import Deletion, Mark, Rows, Writer
from abbrev_core.parallel import stop_if_unwanted
from abbrev_core.records import Pair, Span

_key_of = lru_cache(maxsize=50_000)(glossary_key)


class Outcome(NamedTuple):
    marks: list[Mark]
    report: ReadReport
    share: float


@dataclass
class Miner:
    """Each process has one, and makes its own engine."""

    out: Path
    # The name of a shipped model, or any other as bytes.
    model: str | bytes
    options: dict[str, Any]

    def __call__(self, job: Callable[["Miner"], Any]) -> Any:
        return job(self)

    @cached_property
    def _engine(self) -> Engine:
        model = self.model
        return Engine(Model.shipped(model) if isinstance(model, str) else Model.from_bytes(model))

    def mine(self, task: Task) -> Outcome:
        outcome = Outcome([], ReadReport(), task.share)
        rows, size, deletions = Rows(), 0, [*task.deletions]
        texts = self._texts(task, outcome, deletions)
        with closing(Writer(self.out)) as writer:
            for batch in in_batches(texts, lambda each: len(each.text)):
                stop_if_unwanted()
                found = self._engine.extract_many([each.text for each in batch], aligned=False)
                for text, pairs in zip(batch, found, strict=True):
                    _add_rows(rows, text, pairs)
                    size += len(text.text)
                outcome.report.pmids_without_abstract.clear()
                if size > 2 * TASK_SIZE:
                    writer.append(rows)
                    rows, size = Rows(), 0
            rows.deletions = deletions
            if rows.documents or deletions:
                writer.append(rows)
        outcome.marks.extend(task.marks.values())
        return outcome

    def _texts(self, task: Task, outcome: Outcome, deletions: list[Deletion]) -> Iterator[Text]:
        yield from task.texts
        for file in task.files:
            try:
                for document in file.documents(outcome.report, **self.options):
                    yield Text.of(document, file.key)
            except AbbrevError as error:
                outcome.marks.append(Mark(file.key, file.name, "bad", problem=str(error)))
            else:
                # An archive's members are too many to list, and its own mark covers them.
                if isinstance(file.content, Path):
                    outcome.marks.append(Mark(file.key, file.name, "done"))
            deletions += take_deletions(outcome.report, file.key)


def _add_rows(rows: Rows, document: Text, pairs: list[Pair]) -> None:
    identity, id_, year, text, file, revision = document
    rows.documents.append((identity, id_, year, len(text), file, revision))
    number = len(rows.documents)
    passages: dict[Span, int] = {}
    surest = {p.forms: p for p in sorted(pairs, key=lambda pair: pair.confidence or 0)}
    for pair in surest.values():
        short_form, extent = pair.short_form, extent_of(pair.spans)
        passage = passage_at(text, extent[0])
        if passage not in passages:
            rows.passages.append((number, telling_words(text[slice(*passage)])))
            passages[passage] = len(rows.passages)
        long_form = " ".join(long_form_mid_sentence(text, pair).split())
        rows.definitions.append(
            (
                *(number, passages[passage], _key_of(short_form), short_form, long_form),
                *(pair.confidence or 1.0, neighbours_in(text, short_form, extent)),
            )
        )

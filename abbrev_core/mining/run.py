"""A run of mining, from the inputs to the summary. It can be stopped at any moment."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from typing import Any

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction import SHIPPED, Model
from abbrev_core.formats import ReadReport
from abbrev_core.formats.streams.source import printable
from abbrev_core.mining.miner import Miner
from abbrev_core.mining.summary import summarise
from abbrev_core.mining.tasks import Planner, files_in, key_of, size_of
from abbrev_core.mining.writer import Mark, Writer
from abbrev_core.parallel import Workers, cores
from abbrev_core.progress import Progress, silent
from abbrev_core.wording import counted

# Less input is mined sooner than workers start.
_WORTH_WORKERS = 3_000_000
_STAGE = "Mining"


@dataclass(frozen=True)
class Mined:
    """What the file holds after a run."""

    documents: int
    pairs: int
    senses: int
    # Input files that an earlier run had finished.
    already_done: int

    def __str__(self) -> str:
        held = f"{counted(self.pairs, 'distinct pair')} and {counted(self.senses, 'sense')}"
        again = f"; {counted(self.already_done, 'file')} had been mined before"
        return f"{held} from {counted(self.documents, 'document')}{again * bool(self.already_done)}"


def mine(
    inputs: Sequence[str | Path],
    out: Path,
    model: Model,
    report: ReadReport,
    *,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Mined:
    """Add files, folders, archives and other mined files to `out`. Bad ones go to `report`.

    `options` are those of `read_documents`. More than one job starts processes, which
    import the main module again.
    """
    is_new = not out.exists()
    shown: tuple[str, float | None] = _STAGE, 0.0

    def show(stage: str, share: float | None) -> None:
        nonlocal shown
        shown = stage, share
        progress(stage, share)

    def show_again() -> None:
        """So that a cancel is noticed between results too."""
        progress(*shown)

    with closing(Writer(out)) as writer:
        total = 0
        for file in files_in(inputs, out):
            progress("Listing the files", None)
            total += _WORTH_WORKERS if _is_pipe(file) else size_of(file)
        count = cores(jobs) if total >= _WORTH_WORKERS else 1
        planner = Planner(total, count, writer.position_in, report, options, show_again)
        is_shipped = model.name in SHIPPED and model is Model.shipped(model.name)
        miner = Miner(out, model.name if is_shipped else model.to_bytes(), options)

        with Workers(miner, count if count > 1 else 0, waiting=show_again) as workers:
            tasks = planner.tasks(files_in(inputs, out))
            for outcome in workers.map(methodcaller("mine", task) for task in tasks):
                writer.mark(outcome.marks, model.content_id)
                report.absorb(outcome.report)
                report.problems += [mark.problem for mark in outcome.marks if mark.problem]
                show(_STAGE, min(outcome.share, 1.0))
            for number, other in enumerate(planner.mined_files):
                show("Merging", number / len(planner.mined_files))
                _merge(writer, other, report)
            if not writer.value("SELECT finished FROM status"):
                summarise(writer, workers.map, show)
        mined = _held(writer, planner.already_done, report)
        has_deletions = writer.value("SELECT 1 FROM deletions LIMIT 1")
    if not (mined.documents or has_deletions):
        if is_new:
            out.unlink()
        raise AbbrevError(report.problems.pop(0) if report.problems else "no documents to mine")
    return mined


def _is_pipe(file: Path) -> bool:
    return str(file) == "-" or file.is_fifo()


def _merge(writer: Writer, other: Path, report: ReadReport) -> None:
    try:
        if writer.merge(other):
            writer.mark([Mark(key_of(other), printable(other), "done")], "")
        else:
            report.problems.append(f"{other}: is unfinished; what it holds so far was merged")
    except AbbrevError as error:
        report.problems.append(str(error))


def _held(writer: Writer, already_done: int, report: ReadReport) -> Mined:
    if writer.value("SELECT count(DISTINCT model) FROM files WHERE model != ''") > 1:
        report.warnings.append(f"{writer.path}: its files were mined with different models")
    tables = "documents", "pairs", "senses"
    documents, pairs, senses = (writer.value(f"SELECT count(*) FROM {table}") for table in tables)
    return Mined(documents, pairs, senses, already_done)

"""Importing a system's output, and removing it. Neither touches a decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.json_text import as_json
from abbrev_core.progress import Progress, silent
from abbrev_core.project.importing import importer
from abbrev_core.project.importing.summary import ImportSummary
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.ledger import commands, entries, rules
from abbrev_core.project.ledger.pooling import OURS
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.ledger.shapes import StoredOutput, StoredPair, StoredSystem
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT, Slot
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store
from abbrev_core.project.systems.matching import Found, Matcher
from abbrev_core.records import Document
from abbrev_core.wording import counted

LONGEST_NAME = 40


@dataclass
class OutputSummary(ImportSummary):
    system: str = ""
    documents: int = 0
    # A line for each pair that is not in its text.
    unplaced: list[str] = field(default_factory=list)
    senses: int = 0
    replaced: bool = False

    @property
    def outcome(self) -> str:
        counts = {
            counted(self.added, "document") + " added": self.added,
            counted(len(self.unplaced), "pair") + " not in the text": len(self.unplaced),
            counted(self.senses, "sense"): self.senses,
            f"{len(self.report.problems):,} skipped": len(self.report.problems),
            "its earlier suggestions replaced": self.replaced,
        }
        rest = "".join(f", {what}" for what, count in counts.items() if count)
        where = f"{counted(self.pairs, 'pair')} in {counted(self.documents, 'document')}"
        return f"{where} suggested by {self.system}{rest}"

    @property
    def left_out(self) -> list[str]:
        return [*self.report.problems, *self.unplaced]


def checked_name(store: Store, name: str) -> str:
    """A known system keeps its spelling."""
    name = " ".join(name.split())
    if not (name and name.isprintable() and len(name) <= LONGEST_NAME):
        raise AbbrevError(f"A system needs a name of 1 to {LONGEST_NAME} characters, such as ab3p")
    if name.casefold() == OURS:
        raise AbbrevError(f"“{OURS}” is the name of the project's own model; choose another")
    return next((n for n in systems.names(store) if n.casefold() == name.casefold()), name)


def import_files(
    store: Store,
    paths: Sequence[str | Path],
    system: str,
    *,
    parallel: bool = False,
    progress: Progress = silent,
    **reading: Any,
) -> OutputSummary:
    """The files together are the system's output. If one cannot be read, nothing changes."""
    report = ReadReport()
    records = (
        record
        for path in paths
        for record in importer.read_file(
            path, report, of_a_system=True, progress=progress, **reading
        )
    )
    name = importer.name_of(paths[0]) if len(paths) == 1 else counted(len(paths), "file")
    return import_records(store, records, name, system, report, progress, parallel=parallel)


def import_records(
    store: Store,
    records: Iterable[Document],
    name: str,
    system: str,
    report: ReadReport,
    progress: Progress = silent,
    *,
    parallel: bool = False,
) -> OutputSummary:
    """New texts come in as documents. Those that the project has stay as they are."""
    if store.setting("blind", False):
        raise AbbrevError(f"{store.path}: is blind, so it takes no suggestions")
    system = checked_name(store, system)
    summary = OutputSummary(name, report=report, system=system)
    with import_turn(store, progress):
        found = _by_document(store, records, summary, progress, parallel)
        summary.documents, summary.first_key = len(found), next(iter(found))
        summary.replaced = system in systems.names(store)
        _replace(store, system, found, summary, progress)
        _mark(store, system, StoredSystem(is_whole=True))
    report.warnings += summary.unplaced
    return summary


def remove(store: Store, system: str, progress: Progress = silent) -> None:
    with import_turn(store, progress):
        if (system := checked_name(store, system)) not in (known := systems.names(store)):
            have = ", ".join(known) or "none"
            raise AbbrevError(f"{store.path}: no system is called {system} (it has: {have})")
        _replace(store, system, {}, OutputSummary(system), progress)
        _mark(store, system, None)


def _documents(store: Store, keys: Iterable[int]) -> Iterator[tuple[int, Document]]:
    for batch in entries.batches(keys, 500):
        yield from entries.bare_documents(store, batch).items()


def _by_document(
    store: Store,
    records: Iterable[Document],
    summary: OutputSummary,
    progress: Progress,
    parallel: bool,
) -> dict[int, Found]:
    earlier = {key for _, key in entries.earlier_texts(store)}
    keys = {i: key for i, key in store.rows("SELECT id, key FROM imported") if key not in earlier}
    matcher = Matcher(keys, partial(_documents, store), summary.report)
    new: dict[tuple[str, str], Found] = {}

    def new_texts() -> Iterator[Document]:
        for record in matcher.strangers(records, summary.name):
            if record.id in keys and not record.local_id:
                remark = "the project has other text under this id, and keeps it"
                summary.report.problems.append(summary.about(record, remark))
                continue
            new.setdefault((record.id, entries.text_hash(record.text)), Found()).add(record)
            yield Document(
                record.id, record.text, record.meta, local_id=record.local_id, blocks=record.blocks
            )

    imported = importer.import_documents(
        *(store, new_texts(), summary.name),
        parallel=parallel,
        report=summary.report,
        progress=progress,
    )
    summary.added = imported.added
    stored = store.rows("SELECT id, digest, key FROM imported") if new else []
    by_id, by_text = {row[:2]: row[2] for row in stored}, {row[1]: row[2] for row in stored}
    key_by_id = {id_: key for id_, _, key in stored}
    twins = {digest: key_by_id[id_] for digest, id_ in imported.twins}
    for name, found in new.items():
        if key := by_id.get(name) or by_text.get(name[1]):
            matcher.found[key] = found
        elif name[1] in twins:
            matcher.found.setdefault(twins[name[1]], found)
    unknown = [*matcher.unknown]
    if not matcher.found:
        such_as = f", such as {unknown[0]!r}" if unknown else ""
        raise AbbrevError(f"{summary.name}: the project has none of its documents{such_as}")
    remark = "is not in the project"
    summary.report.problems += [summary.about(Document(id_, ""), remark) for id_ in unknown]
    return matcher.found


def _replace(
    store: Store,
    system: str,
    found: Mapping[int, Found],
    summary: OutputSummary,
    progress: Progress,
) -> None:
    """In short transactions, so that review can go on. Until the last, the system has no score."""
    keys, done = sorted({*found, *systems.documents_of(store, system)}), 0
    _mark(store, system, StoredSystem(is_whole=False))
    for batch in entries.batches(keys, entries.TRANSACTION_SIZE):
        progress(f"Storing the pairs of {system}", done / len(keys))
        done += len(batch)
        values = _values(store, {key: found[key] for key in batch if key in found}, summary)
        changes = {Slot(key, PROJECT, "output", system): values.get(key) for key in batch}
        commands.note(store, changes, "import")


def _mark(store: Store, system: str, value: StoredSystem | None) -> None:
    slot = Slot(WHOLE_PROJECT, PROJECT, "system", system)
    commands.note(store, {slot: None if value is None else as_json(value)}, "import")


def _values(store: Store, found: Mapping[int, Found], summary: OutputSummary) -> dict[int, str]:
    if not found:
        return {}
    documents, warnings = entries.bare_documents(store, [*found]), summary.report.warnings
    places = {key: own.placed_in(documents[key]) for key, own in found.items()}
    texts = [documents[key].text for key, (placed, _) in places.items() for _ in placed]
    pairs = [pair for placed, _ in places.values() for pair in placed]
    aligned, values = iter(versions.engine(store).align_many(texts, pairs)), {}
    for key, (placed, unplaced) in places.items():
        output = StoredOutput(
            [StoredPair.of(next(aligned)) for _ in placed],
            [(pair.short_form, pair.long_form) for pair in unplaced],
            [*dict.fromkeys(found[key].senses)],
            found[key].is_of_a_part(documents[key]),
        )
        values[key] = as_json(output)
        summary.pairs += len({pair.forms for pair in placed})
        summary.senses += len(output.senses)
        for pair in unplaced:
            remark = f"{rules.in_words(pair)[:200]} is not in the text"
            summary.unplaced.append(summary.about(documents[key], remark))
        if output.of_other_text:
            remark = "the file has only a part of its text, so it is not scored"
            warnings.append(summary.about(documents[key], remark))
    return values

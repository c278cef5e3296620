"""Merging other project files. In any order, and however often, the result is the same."""

import time
import uuid
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project import guidelines
from abbrev_core.project.decisions import edits
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.decisions.edits import Moves, Notice, Revision
from abbrev_core.project.documents import entries
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.models import versions
from abbrev_core.project.storage import curators
from abbrev_core.project.storage.slots import PROJECT, SET, Slot
from abbrev_core.project.storage.store import SUFFIX, Store
from abbrev_core.project.team import practice
from abbrev_core.project.team.handouts import purpose_of
from abbrev_core.project.team.transfer import Transfer
from abbrev_core.wording import counted

# When a merge is undone, a removal with the number 0 hides each document that it added.
_HIDDEN = (
    "SELECT document, revision FROM decisions WHERE kind = 'removed' AND number = 0 "
    "AND value IS NOT NULL"
)


@dataclass
class Merged:
    notice: Notice
    # One line for each file.
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # What was not merged.
    problems: list[str] = field(default_factory=list)
    disputed: int = 0

    @property
    def outcome(self) -> str:
        if not self.disputed:
            return "No pair is in dispute."
        return f"Pairs are in dispute in {counted(self.disputed, 'document')}."


def merge(curation: Curation, paths: Sequence[str | Path], progress: Progress = silent) -> Merged:
    """Merge all the files as one transaction and one undo step, or none of them.

    A folder stands for the project files in it.
    """
    store = curation.store
    paths = [file for path in paths for file in _files_at(store, path)]
    label = f"Merge {Path(paths[0]).name if len(paths) == 1 else counted(len(paths), 'file')}"
    label = label.encode(errors="replace").decode()
    changes: dict[Slot, str | None] = {}
    merged, moves, arrived = Merged(Notice(label, changes)), Moves(), list[int]()
    workers: set[str] = set()
    with import_turn(store, progress), ExitStack() as stack:
        sources = [_opened(stack, store, path, progress) for path in paths]
        with store.writing():
            hidden = dict(store.rows(_HIDDEN))
            for path, source in zip(paths, sources, strict=True):
                if practice.is_practice(source) and not purpose_of(store):
                    merged.lines.append(f"{path}: practice, not merged: {practice.result(source)}")
                    continue
                transfer = _take(store, source, progress)
                workers |= _workers_in(source)
                transfer.added += (hidden.keys() & transfer.matched.values()) - set(arrived)
                arrived += transfer.added
                changes |= transfer.changes
                for slot, (before, after) in transfer.moves.items():
                    moves[slot] = moves[slot][0] if slot in moves else before, after
                _report(merged, path, transfer)
            edit = None
            if moves or arrived:
                # Enrolled last: one who is new here may be the curator of one of the files.
                curation.curator = curators.enrol(store, curation.curator)
                shown = _show(store, arrived, hidden, curation.curator.id)
                changes |= dict.fromkeys(shown)
                edits.record_merge(store, curation.curator, label, moves | shown)
                edit = store.value("SELECT max(key) FROM edits")
            known = workers & curators.names(store).keys()
            store.write_many(
                "INSERT INTO merges VALUES (?, ?, ?)", [(id_, time.time(), edit) for id_ in known]
            )
            merged.disputed = len(entries.listed_keys(store, "disputed AND NOT excluded"))
    return merged


def _files_at(store: Store, path: str | Path) -> Sequence[str | Path]:
    if not Path(path).is_dir():
        return [path]
    try:
        inside = sorted(Path(path).iterdir())
    except OSError as error:
        raise AbbrevError(f"{path}: {error.strerror}") from error
    # Hidden files are drafts, or what macOS leaves beside a file on another system's disk.
    files = [f for f in inside if f.suffix.lower() == SUFFIX and not f.name.startswith(".")]
    if not (files := [file for file in files if not store.is_file(file)]):
        raise AbbrevError(f"{path}: holds no curator's file ({SUFFIX})")
    return files


def _workers_in(source: Store) -> set[str]:
    if purpose := purpose_of(source):
        return {purpose.curator}
    return set(source.column("SELECT DISTINCT owner FROM standing WHERE kind != 'assigned'"))


def _opened(stack: ExitStack, store: Store, path: str | Path, progress: Progress) -> Store:
    progress("Checking the files", None)
    if store.is_file(path):
        raise AbbrevError(f"{path}: is the project itself")
    source = stack.enter_context(Store(path, read_only=True))
    stack.enter_context(source.snapshot())
    source.verify()
    if purpose_of(store) not in (None, purpose_of(source)):
        raise AbbrevError(
            f"{path}: is not a later batch of {store.path.name}, which is one curator's file and "
            "must not show a colleague's decisions; merge into the main project"
        )
    return source


def _take(store: Store, source: Store, progress: Progress) -> Transfer:
    transfer = Transfer(store, source, progress)
    # A removal holds in its own file only, and an assignee does not choose the test set.
    ignored = {"removed"}
    if not purpose_of(store) and purpose_of(source):
        ignored.add("reserved")
    handed_out = source.setting("handed out", 0)
    if purpose_of(store) and handed_out > store.setting("handed out", 0):
        transfer.bring_setup(guidelines.read(source), handed_out, versions.portable(source))
    keys = source.column("SELECT key FROM imported ORDER BY key")
    transfer.bring_documents(keys, source.path.name)
    if practice.is_practice(store):
        answers = source.rows("SELECT document, answer FROM answers")
        rows = [
            (transfer.matched[key], answer) for key, answer in answers if key in transfer.matched
        ]
        store.write_many("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
    transfer.bring_revisions(lambda slot: slot.kind not in ignored)
    return transfer


def _show(store: Store, keys: list[int], hidden: dict[int, int], author: str) -> Moves:
    """List the documents that came with a merge, in such a way that an undo hides them."""

    def revision(value: str | None) -> Revision:
        return Revision(0, time.time(), uuid.uuid4().hex, value, author)

    moves = Moves()
    for key in keys:
        slot = Slot(key, PROJECT, "removed")
        hiding = hidden.get(key) or edits.keep(store, slot, revision(SET), None)
        moves[slot] = hiding, edits.keep(store, slot, revision(None), hiding)
        edits.let_stand(store, slot, moves[slot][1])
    entries.refresh_summaries(store, hidden.keys() & keys)
    return moves


def _report(merged: Merged, path: str | Path, transfer: Transfer) -> None:
    decisions = list(transfer.changes.values())
    counts = (
        (len(decisions) - decisions.count(None), "decision", "new or changed"),
        (decisions.count(None), "decision", "withdrawn"),
        (len(transfer.added), "document", "added"),
    )
    news = ", ".join(f"{counted(count, noun)} {how}" for count, noun, how in counts if count)
    merged.lines.append(f"{path}: {news or 'nothing new'}")
    merged.warnings += [f"{path}: {warning}" for warning in transfer.warnings]
    merged.problems += [
        f"{path}: document {id_}: its text differs from the project's, so its decisions were "
        "not merged"
        for id_ in transfer.differing
    ]

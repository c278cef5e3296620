"""Merging other project files. In any order, and however often, the result is the same."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.importing.transfer import Transfer
from abbrev_core.project.importing.turn import import_turn
from abbrev_core.project.ledger import commands, curators, entries, slots, state
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.exchange import Receiver
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.ledger.slots import Slot
from abbrev_core.project.models import versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import SUFFIX, Store
from abbrev_core.project.team import handouts, practice
from abbrev_core.project.team.handouts import purpose_of
from abbrev_core.project.uses import overview
from abbrev_core.wording import counted

# A curator who is handed a file does not choose these for the main project.
_THE_MAIN_PROJECTS = ("reserved", "choice", "split")
_OF_ANOTHER_PROJECT = "is of another project, and was left out; to merge it, name the file itself"


@dataclass
class Merged:
    notice: Notice
    # One line for each file.
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # What was not merged.
    problems: list[str] = field(default_factory=list)
    disputed: int = 0
    disputed_links: int = 0
    disputed_uses: int = 0

    @property
    def outcome(self) -> str:
        outcome = "No pair is in dispute."
        if self.disputed:
            outcome = f"Pairs are in dispute in {counted(self.disputed, 'document')}."
        if self.disputed_uses:
            outcome += f" Curators differ on {counted(self.disputed_uses, 'sense')}."
        if self.disputed_links:
            links = counted(self.disputed_links, "link")
            outcome += f" Under Glossary > Concepts, a ruling is needed on {links}."
        return outcome


def merge(curation: Curation, paths: Sequence[str | Path], progress: Progress = silent) -> Merged:
    """Merge all the files as one transaction and one undo step, or none of them.

    A folder stands for the files of this project in it.
    """
    store, strangers = curation.store, list[Path]()
    paths = [file for path in paths for file in _files_at(store, path, strangers)]
    label = f"Merge {Path(paths[0]).name if len(paths) == 1 else counted(len(paths), 'file')}"
    label = label.encode(errors="replace").decode()
    changes: dict[Slot, str | None] = {}
    merged, workers, received = Merged(Notice(label, changes)), set[str](), 0
    merged.warnings += [f"{path}: {_OF_ANOTHER_PROJECT}" for path in strangers]
    with import_turn(store, progress), ExitStack() as stack:
        sources = [_opened(stack, store, path, progress) for path in paths]
        with store.writing():
            batch = commands.new_batch(store)
            for path, source in zip(paths, sources, strict=True):
                if practice.is_practice(source) and not purpose_of(store):
                    merged.lines.append(f"{path}: practice, not merged: {practice.result(source)}")
                    continue
                transfer = _take(store, source, batch, progress)
                workers |= _workers_in(source)
                changes |= transfer.receiver.changes
                changes |= {Slot(key, slots.PROJECT, "absent"): None for key in transfer.added}
                received += transfer.receiver.received
                _report(merged, path, transfer)
            if received:
                # Enrolled last: one who is new here may be the curator of one of the files.
                curation.curator = curators.enrol(store, curation.curator)
                commands.push(store, curation.curator, label, batch, "merge")
            known = workers & curators.names(store).keys()
            activity.note_merge(store, known, batch if received else None)
            merged.disputed = len(entries.listed_keys(store, "disputed AND NOT excluded"))
            merged.disputed_links = Links.read(store).count_disputes()
            merged.disputed_uses = overview.count_disputes(store)
    return merged


def others_beside(store: Store, paths: Sequence[Path]) -> list[Path]:
    """The further files of this project in the folder of the first of these."""
    with suppress(AbbrevError):
        return [Path(file) for file in _files_at(store, paths[0].parent, []) if file not in paths]
    return []


def _files_at(store: Store, path: str | Path, strangers: list[Path]) -> Sequence[str | Path]:
    """A folder's other projects go into `strangers`."""
    if not Path(path).is_dir():
        return [path]
    try:
        inside = sorted(Path(path).iterdir())
    except OSError as error:
        raise AbbrevError(f"{path}: {error.strerror}") from error
    # Hidden files are drafts, or what macOS leaves beside a file on another system's disk.
    files = [f for f in inside if f.suffix.lower() == SUFFIX and not f.name.startswith(".")]
    files = [file for file in files if not store.is_file(file)]
    strangers += [file for file in files if _is_another_projects(store, file)]
    if not (own := [file for file in files if file not in strangers]):
        whose = " of this project" if files else ""
        raise AbbrevError(f"{path}: holds no curator's file{whose} ({SUFFIX})")
    return own


def _is_another_projects(store: Store, path: Path) -> bool:
    """One that cannot be read is not passed over: merging it says what is wrong."""
    with suppress(AbbrevError), Store(path, read_only=True) as source:
        if maker := source.setting("handed out by"):
            return bool(maker != handouts.main_project_of(store))
        if purpose := purpose_of(source):
            return purpose.curator not in curators.names(store)
        return source.created != store.created
    return False


def _workers_in(source: Store) -> set[str]:
    if purpose := purpose_of(source):
        return {purpose.curator}
    return set[str]().union(*state.owners(source, *slots.ON_THE_TEXT).values())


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


def _take(store: Store, source: Store, batch: int, progress: Progress) -> Transfer:
    handed_out = source.setting("handed out", 0)
    is_later_batch = bool(purpose_of(store)) and handed_out > store.setting("handed out", 0)
    if is_later_batch:
        handouts.set_up(store, source, handed_out, versions.portable(source), progress)
    receiver = Receiver(store, "merge", batch, defers=is_later_batch)
    transfer = Transfer(store, receiver, progress, takes_corrections=bool(purpose_of(store)))
    ignored = _THE_MAIN_PROJECTS if purpose_of(source) and not purpose_of(store) else ()
    absent = state.owners(source, "absent")
    keys = [k for k in source.column("SELECT key FROM imported ORDER BY key") if k not in absent]
    transfer.bring_file(source, keys, lambda event: event.kind not in ignored, source.path.name)
    if practice.is_practice(store):
        answers = source.rows("SELECT id, answer FROM answers JOIN documents ON key = document")
        rows = [
            (transfer.matched[id_], answer) for id_, answer in answers if id_ in transfer.matched
        ]
        store.write_many("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
    return transfer


def _report(merged: Merged, path: str | Path, transfer: Transfer) -> None:
    changes = transfer.receiver.changes
    told_apart = (
        "removed",
        "shown",
        "senses shown",
        "guidelines",
        "former text",
        "split",
        "draw",
        "vouching",
    )
    decisions = [value for slot, value in changes.items() if slot.kind not in told_apart]
    removals = {
        slot.document for slot, value in changes.items() if slot.kind == "removed" and value
    }
    loaded = list(entries.load(transfer.store, removals, suggestions=False))
    restored = sum(slot.kind == "removed" and not value for slot, value in changes.items())
    counts = (
        (len(decisions) - decisions.count(None), "decision", "new or changed"),
        (decisions.count(None), "decision", "withdrawn"),
        (len(transfer.added), "document", "added"),
        (sum(entry.removed for entry in loaded), "document", "removed"),
        (restored, "document", "restored"),
    )
    news = [f"{counted(count, noun)} {how}" for count, noun, how in counts if count]
    if any(slot.kind == "guidelines" for slot in changes):
        news.append("the guidelines changed")
    merged.lines.append(f"{path}: {', '.join(news) or 'nothing new'}")
    merged.warnings += [f"{path}: {warning}" for warning in transfer.receiver.warnings]
    merged.warnings += [
        f"{path}: document {entry.document.id}: it is removed in this file, but a colleague has "
        "worked on it, so it stays until you remove it here"
        for entry in loaded
        if not entry.removed
    ]
    merged.problems += [
        f"{path}: document {document.id}: its text differs from the project's, so its decisions "
        "were not merged"
        for document in transfer.differing
    ]

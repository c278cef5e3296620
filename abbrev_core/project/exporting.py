"""Choosing what an export holds, and saying what it leaves out."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import WRITERS, write_documents
from abbrev_core.formats.annotations import losses
from abbrev_core.formats.fields.citation import SCREENED, USES_ONLY, review_of
from abbrev_core.formats.streams.output import refuse_replacing
from abbrev_core.formats.write import format_of
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.ledger import (
    curators,
    entries,
    events,
    exchange,
    histories,
    papers,
    slots,
    state,
)
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.store import Store, is_project
from abbrev_core.records import Document, Event
from abbrev_core.wording import counted

Include = Literal["gold", "screened", "reviewed", "all"]
INCLUDES: tuple[Include, ...] = get_args(Include)
# All finished work, be it read in full or screened.
FINISHED: Include = "screened"
_FINISHED_WORK = ("gold", FINISHED)
_BATCH = 500
# The traits that separate files keep, whatever their format.
TOLD_APART = ("test set", "screened")
# Why each leaves out a document on which nobody has worked.
_UNTOUCHED = {
    "gold": "not complete",
    "screened": "not complete or screened",
    "reviewed": "with no decision",
}


@dataclass
class ExportSummary:
    documents: int = 0
    pairs: int = 0
    # Of the documents, those that were screened and not read.
    screened: int = 0
    # Of the pairs, those that a sample accepted.
    by_sample: int = 0
    # Likewise, those that are there for their finished uses alone.
    uses_only: int = 0
    uses: int = 0
    # Decided uses of those documents that are no gold yet.
    uses_disputed: int = 0
    uses_unfinished: int = 0
    # Documents that are not written, by the reason.
    left_out: Counter[str] = field(default_factory=Counter)
    # How much there is of each thing that some format cannot hold.
    traits: Counter[str] = field(default_factory=Counter)
    # Pairs and uses that have no concept because its link is in dispute.
    disputed_links: int = 0
    format: str = "jsonl"

    @property
    def losses(self) -> list[str]:
        found = losses.losses(self.format, self.traits)
        if self.disputed_links:
            found.append(
                f"Links to concepts that are in dispute, left out: {self.disputed_links:,}"
            )
        return found

    def noting_traits(self, chosen: Iterable[Document]) -> Iterator[Document]:
        for document in chosen:
            self.traits.update(losses.traits(document))
            yield document

    @property
    def written(self) -> str:
        uses_only = self.uses_only - self._without_a_place
        kinds = {"screened, not read": self.screened, "with only their uses finished": uses_only}
        unread = "; ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count)
        documents = counted(self.documents - self._without_a_place, "document")
        held = counted(self.pairs, "pair")
        if self.by_sample:
            held += f" ({self.by_sample:,} accepted by sample)"
        if self.uses and self.holds_uses:
            held += f" and {counted(self.uses, 'use')}"
        return f"{documents} ({unread}) with {held}" if unread else f"{documents} with {held}"

    @property
    def holds_uses(self) -> bool:
        return self.format not in losses.WITHOUT_SENSES

    @property
    def _without_a_place(self) -> int:
        """Written without their uses, such documents would seem to define nothing."""
        return 0 if self.holds_uses else self.uses_only

    @property
    def is_empty(self) -> bool:
        is_table = self.format in WRITERS and WRITERS[self.format].holds_only_pairs
        return not (self.pairs + self.uses if is_table else self.documents - self._without_a_place)

    @property
    def why_empty(self) -> str:
        if self.documents > self._without_a_place:
            held = counted(self.documents, "document")
            return f"this format holds only pairs and uses, and there is none in the {held}"
        if self.reasons:
            return f"there is nothing to export (left out: {self.reasons})"
        return "there is no document to export"

    @property
    def reasons(self) -> str:
        counts = {
            **self.left_out,
            "with only their uses finished, which this format cannot hold": self._without_a_place,
        }
        uses = {
            "in dispute": self.uses_disputed,
            "that not every reader has decided": self.uses_unfinished,
        }
        reasons = [f"{count:,} {why}" for why, count in counts.items() if count]
        reasons += [f"{counted(count, 'use')} {why}" for why, count in uses.items() if count]
        return ", ".join(reasons)

    def count(self, document: Document) -> None:
        self.documents += 1
        self.uses += len(document.mentions)
        self.pairs += len(document.pairs)
        self.by_sample += sum(pair.by_sample for pair in document.pairs)
        self.screened += review_of(document) == SCREENED

    def count_uses_held_back(self, document: Document) -> None:
        senses = gold.senses_of(document)
        self.uses_disputed += senses.disputed
        self.uses_unfinished += senses.unfinished

    def __str__(self) -> str:
        line = f"{self.written}; left out: {self.reasons}" if self.reasons else self.written
        return ".\n".join([line, *self.losses])


def _chosen(entry: Entry, include: Include) -> Document | str:
    document = entry.document
    if include in _FINISHED_WORK:
        is_screened = include == "screened" and document.status != "complete"
        with_pairs = (gold.screened_of if is_screened else gold.gold_of)(document)
        return (isinstance(with_pairs, str) and gold.uses_alone(document)) or with_pairs
    if include == "reviewed":
        return document if document.status != "new" or document.reviews else "with no decision"
    if not entry.pooled:
        return document
    pairs = sorted((*document.pairs, *entry.open_suggestions), key=lambda pair: pair.spans)
    return replace(document, pairs=tuple(pairs))


def selected(
    store: Store,
    summary: ExportSummary,
    include: Include = FINISHED,
    curator: str | None = None,
    progress: Progress = silent,
    within: Iterable[int] | None = None,
    *,
    with_history: bool = False,
) -> Iterator[Document]:
    """The documents of an export, from one state of the project. Counts them into `summary`.

    `within` limits them to the documents with these keys. `with_history` is for our own JSONL,
    where "all" also has the removed documents, the guidelines and the settings.
    """
    if include not in INCLUDES:
        raise AbbrevError(f"include must be one of {', '.join(INCLUDES)}, not {include!r}")
    with store.snapshot():
        if curator is not None and curator not in (known := curators.names(store).values()):
            have = ", ".join(sorted(known)) or "none"
            raise AbbrevError(f"{store.path}: no curator is called {curator} (it has: {have})")
        is_whole = with_history and include == "all" and within is None
        keys, ids = _keys(store, summary, within, is_whole=is_whole), curators.ids(store)
        # Finished work is what people train and score on, so it marks the test set's twins too.
        is_finished = include in _FINISHED_WORK
        tested = set(entries.listed_keys(store, papers.OF_A_TEST_PAPER) if is_finished else ())
        touched = state.documents_with_events(store)
        if include != "all":
            summary.left_out[_UNTOUCHED[include]] += sum(key not in touched for key in keys)
            keys = [key for key in keys if key in touched]
        owner = None if curator is None else ids[curator]
        links, project_history = Links.read(store, owner), tuple[Event, ...]()
        if is_whole:
            project_history = _project_history(store, owner)
        elif with_history and within is None:
            project_history = _history_of_links(store, owner)
        for done, batch in enumerate(entries.batches(keys, _BATCH)):
            progress("Exporting", done * _BATCH / len(keys))
            past = events.histories(store, touched.intersection(batch) if with_history else ())
            for entry in entries.load(
                store, batch, suggestions=include == "all", with_misses=False
            ):
                stored = entry.document
                if curator is not None:
                    entry = replace(entry, document=gold.only_by(entry.document, curator))
                document = _chosen(entry, include)
                if isinstance(document, str):
                    summary.left_out[document] += 1
                    continue
                document = links.put_into(entry.key, document, is_settled=is_finished)
                if entry.key in tested:
                    document = replace(document, reserved=True)
                summary.count(document)
                if is_finished:
                    summary.disputed_links += links.disputes_in(entry.key, document)
                    summary.uses_only += review_of(document) == USES_ONLY
                    summary.count_uses_held_back(entry.document)
                if past[entry.key] or project_history:
                    history = _history(document, past[entry.key], include, ids, curator)
                    document = replace(document, removed=entry.removed, history=history)
                    # Joint gold has no history, and its curators' ids must be its readers' alone.
                    if history or is_whole:
                        document = replace(document, project_history=project_history)
                        project_history = ()
                yield curators.with_ids(document, stored, ids)


def _keys(
    store: Store, summary: ExportSummary, within: Iterable[int] | None, *, is_whole: bool
) -> list[int]:
    keys = entries.listed_keys(store)
    if within is not None:
        return sorted({*keys} & {*within})
    removed = {*store.column("SELECT key FROM imported WHERE removed")}
    removed -= state.owners(store, "absent").keys()
    if is_whole:
        return sorted({*keys, *removed})
    summary.left_out["removed"] += len(removed)
    return keys


def _project_history(store: Store, owner: str | None) -> tuple[Event, ...]:
    # The choices of a curator's file are not the main project's.
    left_out = (*slots.OF_THIS_FILE, *slots.OF_A_CURATOR, store.setting("assignee") and "choice")
    history = exchange.project_history(store, lambda event: event.kind not in left_out)
    return tuple(e for e in history if e.kind != "sense link" or owner in (None, e.owner))


def _history_of_links(store: Store, owner: str | None) -> tuple[Event, ...]:
    """The links of whole senses, with the names that say which spellings are one sense."""

    def is_wanted(event: Event) -> bool:
        is_link = event.kind == "sense link" and owner in (None, event.owner)
        return is_link or event.kind == "sense name"

    history = exchange.project_history(store, is_wanted)
    return tuple(history) if any(event.kind == "sense link" for event in history) else ()


def _history(
    exported: Document,
    history: Sequence[Event],
    include: Include,
    ids: Mapping[str, str],
    curator: str | None,
) -> tuple[Event, ...]:
    if curator is not None:
        history = [e for e in history if e.owner == ids[curator] or e.kind == "reserved"]
    if include == "reviewed":
        history = [event for event in history if event.kind != "output"]
    if include in ("all", "reviewed"):
        return tuple(filter(exchange.is_for_other_files, history))
    return histories.of_finished_work(exported, history, ids)


def export(
    store: Store,
    path: str | Path,
    *,
    format: str | None = None,
    include: Include = FINISHED,
    curator: str | None = None,
    within: Iterable[int] | None = None,
    progress: Progress = silent,
) -> ExportSummary:
    """Without a `format`, the file's name decides."""
    _refuse_a_projects_name(path)
    refuse_replacing(path, [store.path])
    summary = ExportSummary(format=format or format_of(path))
    with store.snapshot():
        is_ours = summary.format == "jsonl"
        chosen = selected(store, summary, include, curator, progress, within, with_history=is_ours)
        if include in _FINISHED_WORK and not summary.holds_uses:
            chosen = (document for document in chosen if review_of(document) != USES_ONLY)
        if not is_ours:
            chosen = summary.noting_traits(chosen)
        write_documents(_unless_empty(chosen, summary, path), path, summary.format)
    return summary


def export_apart(
    store: Store,
    path: str | Path,
    *,
    format: str | None = None,
    include: Include = FINISHED,
    curator: str | None = None,
    within: Iterable[int] | None = None,
    progress: Progress = silent,
) -> dict[Path, ExportSummary]:
    """As `export`, with the test set and the screened documents in files beside `path`.

    A part with nothing in it gets no file.
    """
    if str(path) == "-" or not Path(path).name:
        raise AbbrevError("Separate files need a name to be called after; give one with -o")
    path, format = Path(path), format or format_of(path)
    _refuse_a_projects_name(path)
    stem, dot, suffixes = path.name.partition(".")
    test, screened = (path.with_name(f"{stem}-{n}{dot}{suffixes}") for n in ("test", SCREENED))
    # Nobody has named these, and one that is left from an earlier export would mislead.
    if taken := next((other for other in (test, screened) if os.path.lexists(other)), None):
        raise AbbrevError(f"{taken}: exists already; remove it, or choose another name")
    written = {}
    with store.snapshot():
        listed = set(entries.listed_keys(store))
        keys = listed if within is None else listed.intersection(within)
        tested = keys.intersection(entries.listed_keys(store, papers.OF_A_TEST_PAPER))
        unread = (keys - tested) & _only_screened(store, curator)
        parts = {path: keys - tested - unread, test: tested, screened: unread}
        for target, own in parts.items():
            if not replace(preview(store, include, curator, progress, own), format=format).is_empty:
                choices: dict[str, Any] = {"include": include, "curator": curator, "within": own}
                summary = export(store, target, format=format, progress=progress, **choices)
                for trait in TOLD_APART:
                    del summary.traits[trait]
                written[target] = summary
            elif target == path and path.exists():
                raise AbbrevError(f"{path}: exists already, and this export has nothing for it")
        if not written:
            whole = replace(preview(store, include, curator, progress, within), format=format)
            raise AbbrevError(f"{path}: not written, because {whole.why_empty}")
    return written


def _refuse_a_projects_name(path: str | Path) -> None:
    if is_project(path):
        raise AbbrevError(f"{path}: is a project's name; an export needs a file of its own")


def _only_screened(store: Store, curator: str | None) -> set[int]:
    owner = curators.ids(store).get(curator) if curator else None
    screened = state.owners(store, "screened", owner=owner)
    return screened.keys() - state.owners(store, "complete", owner=owner).keys()


def _unless_empty(
    chosen: Iterable[Document], summary: ExportSummary, path: str | Path
) -> Iterator[Document]:
    """The error comes before the file takes the place of an earlier one."""
    yield from chosen
    if summary.is_empty:
        raise AbbrevError(f"{path}: not written, because {summary.why_empty}")


def preview(
    store: Store,
    include: Include,
    curator: str | None = None,
    progress: Progress = silent,
    within: Iterable[int] | None = None,
) -> ExportSummary:
    """What an export would hold. Set its `format` to see what that one would lose."""
    summary = ExportSummary()
    chosen = selected(store, summary, include, curator, progress, within)
    deque(summary.noting_traits(chosen), maxlen=0)
    return summary

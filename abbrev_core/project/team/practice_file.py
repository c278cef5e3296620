"""Making a file in which a new curator practises on documents whose gold is settled."""

import random
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import commands, curators, entries, papers, state
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.ledger.slots import SET, Slot
from abbrev_core.project.store import Store
from abbrev_core.project.team import handouts, practice
from abbrev_core.project.team.handouts import Handout, Purpose

SIZE = 20


def suitable(store: Store, curator: Curator) -> list[int]:
    """Adjudicated documents, then those that two readers agreed on. No test paper is one.

    Nor is a paper that the curator has practised on, is assigned, or has decided anything in.
    """
    readers = state.owners(store, "complete")
    known = papers.with_twins(store, state.owners(store, owner=curator.id))
    usable = f"NOT (disputed OR excluded OR {papers.OF_A_TEST_PAPER})"
    keys = [
        key
        for key in entries.listed_keys(store, usable)
        if len(readers.get(key, ())) > 1 and key not in known
    ]
    ruled = state.owners(store, "adjudication")
    return sorted(random.Random(0).sample(keys, len(keys)), key=lambda key: key not in ruled)


def make(
    store: Store,
    name: str,
    folder: str | Path,
    size: int = SIZE,
    *,
    blind: bool = False,
    progress: Progress = silent,
) -> Handout:
    """Make the file, or add to it. Its documents are never assigned to this curator afterwards."""
    places = handouts.places_for(store, [name], Path(folder), blind=blind, practice=True)
    [(curator, path)] = places.items()
    with store.writing():
        if not (chosen := suitable(store, curator)[:size]):
            raise AbbrevError(
                f"{store.path}: has nothing for {curator.name} to practise on: it takes documents "
                "that two others have completed, with no open disagreement"
            )
        curator = curators.enrol(store, curator)
        commands.note(store, {Slot(key, curator.id, "practised"): SET for key in chosen})
        practised = state.owners(store, "practised", owner=curator.id)
        keys = [key for key in entries.listed_keys(store) if key in practised]
        purpose = Purpose(curator.id, blind, True)
        number = activity.rounds(store, "practised", curator.id, SET)
        path = handouts.place_of_batch(path, number, curator, purpose)
    with handouts.writing(store, purpose, keys, path, lambda event: False, progress) as transfer:
        for entry in entries.load(store, keys, suggestions=False):
            if there := transfer.matched.get(entry.document.id):
                practice.store_answer(transfer.store, there, entry.document)
    return handouts.summary_of(transfer, curator, path, len(chosen), len(keys))

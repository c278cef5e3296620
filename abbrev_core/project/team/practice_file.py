"""Making a file in which a new curator practises on documents whose gold is settled."""

import random
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.documents import entries
from abbrev_core.project.storage import curators
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.store import Store
from abbrev_core.project.team import handouts, practice
from abbrev_core.project.team.handouts import Handout, Purpose

SIZE = 20


def suitable(store: Store, curator: Curator) -> list[int]:
    """Adjudicated documents, then those that two readers agreed on. No test document is one.

    Nor is one that the curator has practised on, is assigned, or has decided anything in.
    """
    decided = "SELECT document FROM decisions WHERE value IS NOT NULL AND"
    keys = entries.listed_keys(
        store,
        "NOT (disputed OR excluded OR reserved) "
        f"AND key IN ({decided} kind = 'complete' GROUP BY document HAVING count(*) > 1) "
        f"AND key NOT IN ({decided} owner = ?1 "
        "UNION SELECT document FROM practised WHERE curator = ?1)",
        curator.id,
    )
    ruled = set(store.column(f"{decided} kind = 'adjudication'"))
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
        store.write_many("INSERT INTO practised VALUES (?, ?)", [(curator.id, k) for k in chosen])
        practised = "key IN (SELECT document FROM practised WHERE curator = ?)"
        keys = entries.listed_keys(store, practised, curator.id)
    with handouts.writing(
        store, Purpose(curator.id, blind, True), keys, path, progress
    ) as transfer:
        for entry in entries.load(store, transfer.matched, suggestions=False):
            if entry.key not in transfer.changed_texts:
                practice.store_answer(transfer.store, transfer.matched[entry.key], entry.document)
    return handouts.summary_of(transfer, curator, len(keys), path)

"""In a practice file: comparing a new curator's reading with the team's gold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import Struct

from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.shapes import StoredPair
from abbrev_core.project.storage.values import read_stored
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication
from abbrev_core.project.team.adjudication import Case
from abbrev_core.records import Document, Remark, Review
from abbrev_core.wording import counted

YOU, GOLD = "Your reading", "Gold"


class _Answer(Struct):
    pairs: list[StoredPair]
    # The adjudicator's reasons.
    notes: tuple[Remark, ...]


@dataclass(frozen=True)
class Result:
    documents: int
    complete: int
    # Of the gold pairs of the complete documents: how many there are, and how many were found.
    gold: int
    found: int
    differences: list[Case]

    def __str__(self) -> str:
        done = f"{self.complete:,} of {counted(self.documents, 'document')} complete"
        if not self.complete:
            return done
        found = f"{self.found:,} of {counted(self.gold, 'gold pair')} found exactly"
        return f"{done}, {found}, {counted(len(self.differences), 'difference')} from the gold"


def is_practice(store: Store) -> bool:
    return bool(store.setting("practice"))


def store_answer(file: Store, key: int, document: Document) -> None:
    """`document` is the main project's, with every curator's decisions."""
    sites = gold.sites(document)
    rulings = filter(None, (site.disagreement.ruling for site in sites if site.disagreement))
    answer = _Answer(
        [StoredPair.of(pair) for site in sites for pair in site.gold],
        tuple(Remark((ruling.site,), note=ruling.note) for ruling in rulings if ruling.note),
    )
    file.write("INSERT OR REPLACE INTO answers VALUES (?, ?)", key, as_json(answer))


def _beside_the_gold(store: Store, keys: Sequence[int]) -> Iterator[Entry]:
    """The complete ones of these documents, as if the gold were a second curator."""
    for entry in entries.load(store, keys, suggestions=False):
        stored = store.value("SELECT answer FROM answers WHERE document = ?", entry.key)
        if stored and entry.document.status == "complete":
            answer: _Answer = read_stored(stored, _Answer, "the gold of a practice document")
            own = (replace(pair, curator=YOU) for pair in entry.document.pairs)
            document = replace(
                entry.document,
                pairs=(*own, *(pair.as_pair(GOLD) for pair in answer.pairs)),
                mentions=(),
                reviews=(Review(YOU, True), Review(GOLD, True, remarks=answer.notes)),
            )
            yield replace(entry, document=document)


def result(store: Store) -> Result:
    with store.snapshot():
        keys = entries.listed_keys(store, "key IN (SELECT document FROM answers)")
        read = list(_beside_the_gold(store, keys))
    kept = [(e.key, pair) for e in read for pair in gold.kept(e.document.pairs)]
    own, right = ({(key, p.spans) for key, p in kept if p.curator == who} for who in (YOU, GOLD))
    differences = [case for entry in read for case in adjudication.cases_of(entry)]
    return Result(len(keys), len(read), len(right), len(own & right), differences)


def verdict(store: Store, key: int) -> str | None:
    """A line on a document that has just been completed. None outside a practice file."""
    if not is_practice(store):
        return None
    for entry in _beside_the_gold(store, [key]):
        if not (cases := adjudication.cases_of(entry)):
            return "That document is exactly as in the gold."
        places = ", ".join(case.short_form for case in cases)
        return f"That document differs from the gold at {places}. The Team page shows how."
    return None

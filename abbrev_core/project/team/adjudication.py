"""The queue of disagreements, and ruling on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Literal, get_args

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json
from abbrev_core.project import gold, sense_votes
from abbrev_core.project.gold import Disagreement
from abbrev_core.project.ledger import entries, shapes, slots
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Adjudication, Document, Mention, Pair, overlap

Kind = Literal["missed", "rejected", "edge", "different long form", "sense"]
DISAGREEMENT_KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Case:
    key: int
    document: Document
    disagreement: Disagreement
    # The further uses of its short form in the document, on which the curators differ alike.
    repeats: tuple[Disagreement, ...] = ()

    @property
    def identity(self) -> tuple[int, str]:
        return self.key, self.disagreement.basis

    @property
    def versions(self) -> Mapping[str, tuple[Pair, ...] | Mention]:
        """What each curator has at the site."""
        return self.disagreement.pairs or self.disagreement.mentions

    @cached_property
    def kind(self) -> Kind:
        if self.disagreement.mentions:
            return "sense"
        found = self.disagreement
        decided = [(*pairs, *found.rejections[name]) for name, pairs in found.pairs.items()]
        kinds = filter(None, (difference(*two) for two in combinations(decided, 2)))
        return max(kinds, key=DISAGREEMENT_KINDS.index)

    @property
    def short_form(self) -> str:
        return self.document.text[slice(*self.disagreement.site)]

    @property
    def outdated(self) -> Adjudication | None:
        """An earlier ruling here, which lapsed when a curator's version changed."""
        found = self.disagreement
        rulings = () if found.ruling else self.document.adjudications
        earlier = (r for r in rulings if bool(r.mention) == bool(found.mentions))
        return next((ruling for ruling in earlier if overlap(ruling.site, found.site)), None)


def difference(first: Sequence[Pair], second: Sequence[Pair]) -> Kind | None:
    """How two curators' decisions at one site differ, if they do."""
    only_first, only_second = _kept_alone(first, second), _kept_alone(second, first)
    if not (only_first or only_second):
        return None
    if not (only_first and only_second):
        without = second if only_first else first
        return "rejected" if any(pair.status == "rejected" for pair in without) else "missed"
    shifted = all(any(_same_words(one, other) for other in only_second) for one in only_first)
    shifted &= all(any(_same_words(one, other) for other in only_first) for one in only_second)
    return "edge" if shifted else "different long form"


def _kept_alone(own: Sequence[Pair], others: Sequence[Pair]) -> list[Pair]:
    shared = {pair.spans for pair in gold.kept(others)}
    return [pair for pair in gold.kept(own) if pair.spans not in shared]


def _same_words(first: Pair, second: Pair) -> bool:
    return overlap(first.short_span, second.short_span) and any(
        overlap(one, other) for one in first.long_spans for other in second.long_spans
    )


def read_by_several(store: Store) -> Iterator[Entry]:
    """The documents on which two or more curators have decided, in the order of their ids."""
    shared = as_json([*activity.shared(store, "pair", "mention", "complete", "uses finished")])
    query = f"SELECT key FROM listed WHERE NOT excluded AND key {AMONG} ORDER BY id"
    keys = store.column(query, shared)
    return entries.load(store, keys, suggestions=False)


def cases_of(entry: Entry) -> list[Case]:
    alike: dict[object, list[Disagreement]] = {}
    for found in gold.settle(entry.document).disagreements:
        alike.setdefault(_likeness(found), []).append(found)
    return [Case(entry.key, entry.document, first, (*rest,)) for first, *rest in alike.values()]


def _likeness(found: Disagreement) -> object:
    if not found.mentions:
        return found.basis
    ruled = found.ruling and found.ruling.mention
    versions = ((name, use.text, sense_votes.sense(use)) for name, use in found.mentions.items())
    return frozenset(versions), ruled and sense_votes.sense(ruled)


def cases(store: Store) -> list[Case]:
    """Every disagreement, open or ruled on."""
    return [case for entry in read_by_several(store) for case in cases_of(entry)]


def rule(
    curation: Curation, case: Case, verdict: Sequence[Pair] | Mention, note: str = ""
) -> Notice:
    """Say what is gold at the site: these pairs, if any, or this reading of a mention."""
    found, store = case.disagreement, curation.store
    ruling = Adjudication(found.site, curation.curator.name, note=note.strip(), basis=found.basis)
    if isinstance(verdict, Mention):
        status = "accepted" if verdict.status == "suggested" else verdict.status
        source = None if verdict.source == sense_votes.UNMARKED else verdict.source
        use = replace(verdict, status=status, source=source)
        rulings = [
            replace(ruling, site=each.site, basis=each.basis, mention=replace(use, span=each.site))
            for each in (found, *case.repeats)
        ]
    else:
        pairs = (p if p.status in GOLD_STATUSES else replace(p, status="added") for p in verdict)
        rulings = [replace(ruling, pairs=tuple(pairs))]
    with store.writing():
        now = cases_of(entries.load_one(store, case.key))
        if case.identity not in (other.identity for other in now):
            raise AbbrevError(f"The versions of {case.short_form} have changed; look at them again")
        curation.catch_up()
        changes = {
            slots.adjudication_slot(case.key, r): shapes.adjudication_value(r) for r in rulings
        }
        return curation.apply(f"Adjudicate {case.short_form}", changes)


def reopen(curation: Curation, case: Case) -> Notice:
    rulings = filter(None, (found.ruling for found in (case.disagreement, *case.repeats)))
    curation.catch_up()
    changes = dict.fromkeys(slots.adjudication_slot(case.key, ruling) for ruling in rulings)
    return curation.apply(f"Reopen {case.short_form}", changes)

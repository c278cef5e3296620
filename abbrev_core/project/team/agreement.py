"""How far each two curators agree, over the documents that both have completed independently."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from abbrev_core.evaluation import Score
from abbrev_core.evaluation.intervals import Interval, f1_interval, f1_of
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold, sense_votes
from abbrev_core.project.ledger import curators, state
from abbrev_core.project.ledger.queries import help
from abbrev_core.project.models import independence
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, sense_agreement
from abbrev_core.project.team.adjudication import DISAGREEMENT_KINDS, Case
from abbrev_core.project.team.sense_agreement import SenseAgreement
from abbrev_core.records import Document, Pair, Span, overlap
from abbrev_core.wording import counted, rate

_MOST_PERIODS, _FEWEST_IN_A_PERIOD = 12, 10


def kappa_of(marked: Score, unmarked: int) -> float | None:
    """Cohen's kappa for "this site defines something". None where chance explains everything."""
    sites = marked.gold + marked.spurious + unmarked
    by_chance = marked.gold * marked.found + (sites - marked.gold) * (sites - marked.found)
    if by_chance == sites**2:
        return None
    return (sites * (marked.right + unmarked) - by_chance) / (sites**2 - by_chance)


class Period(NamedTuple):
    """A run of documents in the order in which their second reading ended, and when it did."""

    until: float
    documents: int
    f1: float


def periods_of(scores: Sequence[Score], times: Sequence[float]) -> list[Period]:
    order = sorted(range(len(scores)), key=times.__getitem__)
    count = min(max(len(order) // _FEWEST_IN_A_PERIOD, 1), _MOST_PERIODS)
    runs = (order[a:b] for a, b in pairwise(len(order) * n // count for n in range(count + 1)))
    return [
        Period(times[run[-1]], len(run), f1_of([scores[n] for n in run])) for run in runs if run
    ]


@dataclass(frozen=True)
class Agreement:
    curators: tuple[str, str]
    documents: int
    # None where no document was read independently.
    exact: Interval | None
    short_form: Interval | None
    kappa: float | None
    sites: int
    disagreements: Counter[str]
    over_time: list[Period]
    # The further documents, which one of the two decided with a colleague's decisions in view.
    influenced: int

    @property
    def names(self) -> str:
        return " and ".join(self.curators)

    @property
    def caveat(self) -> str:
        if not self.influenced:
            return ""
        return (
            f"{self.names}: these figures leave out {counted(self.influenced, 'document')} that "
            "one of them decided with a colleague's decisions in view."
        )

    def row(self) -> tuple[str, ...]:
        """The cells under `COLUMNS`."""
        figures = f"{self.documents:,}", _cell(self.exact), _cell(self.short_form), rate(self.kappa)
        kinds = (f"{self.disagreements[kind]:,}" for kind in DISAGREEMENT_KINDS)
        return self.names, *figures, *kinds

    def to_json(self) -> dict[str, Any]:
        return {
            "curators": list(self.curators),
            "documents": self.documents,
            "f1": self.exact and self.exact.value,
            "f1_interval": self.exact and [self.exact.low, self.exact.high],
            "short_form_f1": self.short_form and self.short_form.value,
            "short_form_f1_interval": self.short_form
            and [self.short_form.low, self.short_form.high],
            "kappa": self.kappa,
            "sites": self.sites,
            "disagreements": {kind: self.disagreements[kind] for kind in DISAGREEMENT_KINDS},
            "influenced_documents": self.influenced,
            "independent_f1": self.exact and self.exact.value,
            "over_time": [
                {
                    "until": datetime.fromtimestamp(until, UTC).isoformat(timespec="seconds"),
                    "documents": documents,
                    "f1": f1,
                }
                for until, documents, f1 in self.over_time
            ],
        }


def _cell(f1: Interval | None) -> str:
    return f"{rate(f1.value)} ({rate(f1.low)} to {rate(f1.high)})" if f1 else rate(None)


COLUMNS = (
    *("Curators", "Documents", "F1 (95% interval)", "Short-form F1", "Kappa"),
    *(kind.capitalize() for kind in DISAGREEMENT_KINDS),
)


@dataclass
class _Tally:
    exact: list[Score] = field(default_factory=list)
    short_form: list[Score] = field(default_factory=list)
    marked: Score = field(default_factory=Score)
    unmarked: int = 0
    times: list[float] = field(default_factory=list)
    influenced: int = 0
    disagreements: Counter[str] = field(default_factory=Counter)

    def add(self, document: Document, names: tuple[str, str], candidates: list[Span]) -> None:
        decided = [pair for pair in document.pairs if pair.curator in names]
        first, second = (gold.kept(p for p in decided if p.curator == name) for name in names)
        self.exact.append(Score.of({p.forms for p in first}, {p.forms for p in second}))
        self.short_form.append(
            Score.of({p.short_form for p in first}, {p.short_form for p in second})
        )
        for site in gold.by_site(decided):
            versions = [[p for p in site if p.curator == name] for name in names]
            ours, theirs = map(gold.kept, versions)
            if ours or theirs:
                self.marked += Score(int(bool(ours and theirs)), int(not ours), int(not theirs))
            if kind := adjudication.difference(*versions):
                self.disagreements[kind] += 1
        self.unmarked += sum(
            not any(_is_at(pair, span) for pair in first + second) for span in candidates
        )
        senses = [
            {m.span: sense_votes.answer(m) for m in document.mentions if m.curator == n}
            for n in names
        ]
        both = senses[0].keys() & senses[1].keys()
        self.disagreements["sense"] += sum(senses[0][span] != senses[1][span] for span in both)

    def agreement(self, names: tuple[str, str]) -> Agreement:
        return Agreement(
            names,
            len(self.exact),
            f1_interval(self.exact) if self.exact else None,
            f1_interval(self.short_form) if self.exact else None,
            kappa_of(self.marked, self.unmarked),
            self.marked.gold + self.marked.spurious + self.unmarked,
            self.disagreements,
            periods_of(self.exact, self.times),
            self.influenced,
        )


def _is_at(pair: Pair, site: Span) -> bool:
    return overlap(pair.short_span, site) or any(
        site[0] <= start and end <= site[1] for start, end in pair.long_spans
    )


@dataclass(frozen=True)
class Report:
    pairs: list[Agreement]
    cases: list[Case]
    senses: list[SenseAgreement] = field(default_factory=list)

    @property
    def open(self) -> int:
        return sum(not case.disagreement.ruling for case in self.cases)

    def to_json(self) -> dict[str, Any]:
        return {
            "pairs": [agreement.to_json() for agreement in self.pairs],
            "senses": [agreement.to_json() for agreement in self.senses],
            "open": self.open,
            "adjudicated": len(self.cases) - self.open,
        }


def measure(store: Store, progress: Progress = silent) -> Report:
    """Agreement is between the curators' own decisions: no ruling changes it."""
    with store.snapshot():
        entries = list(adjudication.read_by_several(store))
        influenced, completed_at = help.shown(store), _completion_times(store)
        saw_senses = help.saw_senses(store)
    tallies: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)
    for done, entry in enumerate(entries):
        progress("Measuring agreement", done / len(entries))
        for first, second in combinations((r for r in entry.document.reviews if r.complete), 2):
            tally = tallies[names := (first.curator, second.curator)]
            if any(help.saw_colleagues(r, entry.key, influenced) for r in (first, second)):
                tally.influenced += 1
                continue
            tally.add(entry.document, names, _candidates(entry.document.text_with_breaks))
            if not all((entry.key, name) in completed_at for name in names):
                raise MalformedValue(f"document {entry.document.id}: a completion has no history")
            tally.times.append(max(completed_at[entry.key, name] for name in names))
    return Report(
        [tallies[names].agreement(names) for names in sorted(tallies)],
        [case for entry in entries for case in adjudication.cases_of(entry)],
        sense_agreement.measure(entries, saw_senses),
    )


def _completion_times(store: Store) -> dict[tuple[int, str], float]:
    names, completions = curators.names(store), state.decisions(store, "complete")
    return {(each.slot.document, names[each.slot.owner]): each.at for each in completions}


@lru_cache(maxsize=20_000)
def _candidates(text: str) -> list[Span]:
    # The shipped model's sites, so that retraining does not move kappa.
    return [site.span for site in independence.shipped_engine().sites(text)]

"""Drawing a sample of the sure pairs, and accepting the others on its strength.

A draw is recorded, cannot be undone, and holds no place that an earlier one held. Its order follows
from the texts alone. The verdicts are the ordinary decisions that stand at its places now.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.ledger import choices, commands, entries, rules, shapes, slots, state
from abbrev_core.project.ledger.commands import Notice, Refused
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.ledger.shapes import StoredVouching
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT, Slot
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.reshaping import has_lone_bracket
from abbrev_core.project.screening import table
from abbrev_core.project.screening.sure_sample import Outcome, Spot, SureSample, as_bound
from abbrev_core.project.store import Store
from abbrev_core.wording import counted

_ASKED, _USUALLY_ASKED = "precision by sample", 0.98
# A place as every copy of the project knows it: spelling, document id and item.
_Named = tuple[str, str, str]


class SampleOffer(NamedTuple):
    sample: SureSample
    # What `draw` would record. Empty once the sample is drawn.
    to_draw: list[_Named]


def asked(store: Store) -> float:
    return float(choices.read(store, _ASKED, _USUALLY_ASKED))


def ask_for(store: Store, precision: float) -> None:
    choices.write(store, _ASKED, precision)


def offer(store: Store) -> SampleOffer | None:
    """The sample in hand, or a new one that would spare more rows. None if there is neither."""
    with store.snapshot():
        spellings = (row.spelling for row in table.rows(store, "sure", ""))
        # A form with a lone bracket is saved only after a question.
        sure = {each for each in spellings if not any(map(has_lone_bracket, each.split(" ")))}
        if not sure:
            return None
        places, taken = _Places(store, sure), set[_Named]()
        offers = []
        for named in _draws(store):
            # Two copies of a project may each have drawn from the same places.
            offers.append(SampleOffer(places.sample(n for n in named if n not in taken), []))
            taken.update(named)
        fresh = places.in_random_order(taken)
        new = places.sample(fresh)
        # It stays on offer when more is asked than it can give, so that less can be asked again.
        if new.due or replace(new, asked=_USUALLY_ASKED).due:
            offers.append(SampleOffer(new, fresh))
    live = (each for each in offers if each.sample.rest)
    return max(live, key=lambda each: (each.sample.vouches, each.sample.rows_left), default=None)


def draw(store: Store) -> None:
    """Record the sample that is on offer, unless it is drawn already."""
    with store.writing():
        if (found := offer(store)) and found.to_draw:
            value = as_json(shapes.StoredDraw(found.to_draw))
            slot = Slot(WHOLE_PROJECT, PROJECT, "draw", entries.text_hash(value))
            commands.note(store, {slot: value})


def accept_rest(curation: Curation) -> Notice:
    """Accept, as one step, what the sample vouches for at this moment."""
    store = curation.store
    with store.writing():
        if not ((found := offer(store)) and found.sample.vouches):
            raise Refused("The sample does not vouch for the other sure pairs")
        sample, rest = found.sample, set(found.sample.rest)
        changes: dict[Slot, str | None] = {}
        for entry in entries.load(store, sorted({key for key, _ in rest})):
            own = curation.slot(entry.key, "pair")
            for pair in entry.open_suggestions:
                item = slots.item_of(pair.spans)
                if (entry.key, item) in rest and not rules.fault_of_pair(entry.document, pair):
                    accepted = replace(pair, status="accepted", bulk=True, by_sample=True)
                    changes[own._replace(item=item)] = shapes.pair_value(accepted)
        record = as_json(
            StoredVouching(sample.judged, len(sample.errors), len(changes), sample.least_precision)
        )
        label = f"Accept {counted(len(changes), 'pair')} by sample"
        changes[Slot(WHOLE_PROJECT, PROJECT, "vouching", entries.text_hash(record))] = record
        return curation.apply(label, changes)


def account(store: Store) -> list[str]:
    """A sentence for each time that a sample vouched for pairs."""
    records = sorted(state.decisions(store, "vouching", documents=[0]), key=lambda each: each.at)
    return [
        f"A random sample of {counted(each.rows, 'row')} of sure pairs, with "
        f"{counted(each.wrong, 'error')}, vouched for {counted(each.accepted, 'other pair')}: "
        f"with 95% confidence, at least {as_bound(each.least_precision)} of those are right."
        for each in (shapes.read_value("vouching", record.value) for record in records)
    ]


def _draws(store: Store) -> list[list[_Named]]:
    drawn = state.decisions(store, "draw", documents=[WHOLE_PROJECT])
    return [_read_draw(each.value) for each in sorted(drawn, key=lambda each: each.at)]


@lru_cache(maxsize=2)
def _read_draw(value: str) -> list[_Named]:
    stored: shapes.StoredDraw = shapes.read_value("draw", value)
    return stored.places


class _Places:
    """What has become of every place by now."""

    def __init__(self, store: Store, sure: set[str]) -> None:
        self._store, self._asked = store, asked(store)
        self._keys: dict[str, int] = dict(store.rows("SELECT id, key FROM imported"))
        self._outcomes: dict[Spot, Outcome] = {}
        self._sure: dict[Spot, str] = {}
        flagged = set(entries.listed_keys(store, "flagged"))
        for key, item, place_state, spelling in store.rows(
            "SELECT document, item, state, spelling FROM listed_places "
            "WHERE state IN ('suggested', 'kept')"
        ):
            self._outcomes[key, item] = "right" if place_state == "kept" else "open"
            if place_state == "suggested" and spelling in sure and key not in flagged:
                self._sure[key, item] = spelling
        # The test set and removed documents leave the sample, but verdicts on them stay.
        self._set_aside = set(store.column("SELECT key FROM imported WHERE reserved OR removed"))
        decided_aside = state.owners(store, "pair", documents=self._set_aside)
        self._settle(activity.shared(store, "pair", "complete").union(decided_aside))
        # No sample may lean on what another has accepted.
        self._outcomes |= dict.fromkeys(activity.accepted_by_sample(store), "wrong")

    def _settle(self, keys: set[int]) -> None:
        """Where the table does not show what stands, ask the definition of gold."""
        for entry in entries.load(self._store, sorted(keys), suggestions=False):
            for pair in gold.kept(entry.document.pairs):
                self._outcomes[entry.key, slots.item_of(pair.spans)] = "wrong"
            for pair in gold.kept(gold.settle(entry.document).document.pairs):
                self._outcomes[entry.key, slots.item_of(pair.spans)] = "right"
            if entry.key in self._set_aside:
                for pair in entry.document.pairs:
                    spot = entry.key, slots.item_of(pair.replaces or pair.spans)
                    self._outcomes.setdefault(spot, "wrong")

    def sample(self, named: Iterable[_Named]) -> SureSample:
        """A place that is neither open nor kept counts as wrong, whatever became of it."""
        drawn: list[tuple[str, Spot, Outcome]] = []
        for spelling, id_, item in named:
            spot = self._keys.get(id_, 0), item
            if spot in self._outcomes or (spot[0] and spot[0] not in self._set_aside):
                drawn.append((spelling, spot, self._outcomes.get(spot, "wrong")))
        return SureSample.of(drawn, self._sure.keys(), self._asked)

    def in_random_order(self, taken: set[_Named]) -> list[_Named]:
        """The sure places that are not taken."""
        found = self._store.rows("SELECT key, id, digest FROM imported")
        documents = {key: (id_, digest) for key, id_, digest in found}
        fresh = []
        for (key, item), spelling in self._sure.items():
            id_, digest = documents[key]
            if (spelling, id_, item) not in taken:
                fresh.append((entries.text_hash(f"{digest} {id_} {item}"), (spelling, id_, item)))
        return [named for _, named in sorted(fresh)]

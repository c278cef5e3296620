"""Random work on real files, checked after each step against dictionaries."""

import random
from contextlib import nullcontext

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import retrain
from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.models import suggestions
from abbrev_core.project.storage.store import Store
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Remark
from tests.teamwork import AKI, E2, ICU, WIDE_AKI, key_of, project, sheet, state

PAIRS = (AKI, WIDE_AKI, ICU, E2)
IDS = ("d0", "d1")


class Model:
    """Each slot holds a value, and the tick at which it was written."""

    def __init__(self):
        self.slots, self.done, self.undone, self.tick = {}, {}, {}, 0

    def value(self, slot):
        return self.slots.get(slot, (None, 0))[0]

    def step(self, who, after, merged=False):
        if after:
            before = {slot: self.slots.get(slot, (None, 0)) for slot in after}
            self.done.setdefault(who, []).append((before, after, merged))
            self.undone[who] = []
            self.slots |= after

    def edit(self, who, changes):
        self.tick += 1
        self.step(who, {s: (v, self.tick) for s, v in changes.items() if v != self.value(s)})

    def merge(self, who, other):
        newer = {
            s: held for s, held in other.slots.items() if held[1] > self.slots.get(s, (0, 0))[1]
        }
        self.step(who, newer, merged=True)

    def undo_or_redo(self, who, undoing):
        """Whether it is allowed."""
        source, target = (self.done, self.undone) if undoing else (self.undone, self.done)
        if not source.get(who):
            return True
        before, after, merged = step = source[who].pop()
        expected, wanted = (after, before) if undoing else (before, after)
        if any(self.value(slot) != value for slot, (value, _) in expected.items()):
            return False
        self.tick += 1
        self.slots |= wanted if merged else {s: (v, self.tick) for s, (v, _) in wanted.items()}
        target[who].append(step)
        return True

    def view(self):
        return {slot: value for slot, (value, _) in self.slots.items() if value}


def view(store):
    found = {}
    for id_, document in state(store).items():
        found |= {(id_, pair.curator, pair.spans): pair.status for pair in document.pairs}
        found[id_, None, "reserved"] = document.reserved
        for review in document.reviews:
            found[id_, review.curator, "complete"] = review.complete
            found[id_, review.curator, "note"] = "".join(remark.note for remark in review.remarks)
    return {slot: value for slot, value in found.items() if value}


def edit(rng, curation, model):
    who, id_, pair = curation.curator.name, rng.choice(IDS), rng.choice(PAIRS)
    page, slot = sheet(curation, id_), (id_, who, pair.spans)
    match rng.choice(["accept", "reject", "delete", "note", "complete", "reopen", "reserve"]):
        case "accept":
            curation.accept(page, pair)
            same_short = [(id_, who, p.spans) for p in PAIRS if p.short_span == pair.short_span]
            rivals = {rival: None for rival in same_short if model.value(rival) == "accepted"}
            model.edit(who, rivals | {slot: "accepted"})
        case "reject":
            curation.reject(page, pair)
            model.edit(who, {slot: "rejected"})
        case "delete":
            curation.delete(page, pair)
            model.edit(who, {slot: None})
        case "note":
            note = rng.choice(["", "one", "two"])
            curation.remark(page, Remark(note=note))
            model.edit(who, {(id_, who, "note"): note or None})
        case "complete" if not page.open_pairs:
            curation.complete(page)
            model.edit(who, {(id_, who, "complete"): True})
        case "reopen":
            curation.reopen(page)
            model.edit(who, {(id_, who, "complete"): None})
        case "reserve" if who != "c":
            reserved = rng.random() < 0.5
            curation.set_reserved([key_of(curation.store, "d0")], reserved)
            model.edit(who, {("d0", None, "reserved"): reserved or None})


@pytest.mark.parametrize("seed", range(4))
def test_random_work(tmp_path, seed):
    rng = random.Random(seed)
    stores = {place: project(tmp_path / f"{place}.abbrev", 2) for place in ("main", "away")}
    models = {place: Model() for place in stores}
    steps = ["edit"] * 170 + ["undo"] * 70 + ["redo"] * 50 + ["merge", "reopen"] * 25 + ["retrain"]
    rng.shuffle(steps)
    for step in steps:
        who = rng.choice("ab" if step == "merge" else "abc")
        place = "away" if who == "c" else "main"
        curation, model = Curation(stores[place], who), models[place]
        if step == "edit":
            edit(rng, curation, model)
        elif step in ("undo", "redo"):
            allowed = model.undo_or_redo(who, undoing=step == "undo")
            with nullcontext() if allowed else pytest.raises(AbbrevError, match="changed since"):
                getattr(curation, step)()
        elif step == "merge":
            merge(curation, [stores["away"].path])
            model.merge(who, models["away"])
        elif step == "reopen":
            stores[place].close()
            stores[place] = Store(stores[place].path)
        else:
            retrain.retrain(stores[place])
            suggestions.refresh(stores[place])
        assert view(stores[place]) == model.view()
    for store in stores.values():
        with store:
            store.verify()

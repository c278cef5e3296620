"""Random work on real files, checked after each step against lists and dictionaries."""

import random
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import replace
from itertools import count

import pytest

from abbrev_core.project import exporting, recovery, retrain
from abbrev_core.project.importing import corrections, importer
from abbrev_core.project.ledger.commands import Refused
from abbrev_core.project.ledger.queries import screenings
from abbrev_core.project.models import suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Remark
from tests.teamwork import (
    AKI,
    E2,
    ICU,
    WIDE_AKI,
    check_indexes,
    key_of,
    pair,
    project,
    sheet,
    state,
)

PAIRS = (AKI, WIDE_AKI, ICU, E2)
IDS = ("d0", "d1")
STEPS = {
    "edit": 130,
    "undo": 50,
    "redo": 35,
    "merge": 14,
    "import her export": 4,
    "import a pair": 3,
    "reopen the file": 10,
    "correct a text": 2,
    "restore": 2,
    "round trip": 2,
    "retrain": 1,
}


class Model:
    """Each slot has a list of what was written to it: the tick, the value, the merge and who."""

    def __init__(self, clock):
        self.clock, self.written, self.reverted = clock, defaultdict(list), set()
        self.done, self.undone = defaultdict(list), defaultdict(list)

    def live(self, slot):
        return [each for each in self.written[slot] if each[2] not in self.reverted]

    def last(self, slot):
        return max(self.live(slot), key=lambda each: each[0], default=(0, None, None, None))

    def value(self, slot):
        return self.last(slot)[1]

    def write(self, who, changes):
        for slot, value in changes.items():
            if value != self.value(slot):
                self.written[slot].append((next(self.clock), value, None, who))

    def is_locked(self, changes):
        completions = {(id_, who, "complete") for id_, who, what in changes if what in FORMS}
        return any(map(self.value, completions - changes.keys()))

    def step(self, who, before, merge=None):
        changed = {slot: was for slot, was in before.items() if was != self.value(slot)}
        self.done[who].append((changed, {slot: self.value(slot) for slot in changed}, merge))
        self.undone[who] = []

    def edit(self, who, changes):
        """Whether it is allowed."""
        changes = {slot: value for slot, value in changes.items() if value != self.value(slot)}
        if self.is_locked(changes):
            return False
        if before := {slot: self.value(slot) for slot in changes}:
            self.write(who, changes)
            self.step(who, before)
        return True

    def take(self, other, who=None):
        """With `who`, as their undo step."""
        merge, before = who and next(self.clock), {}
        for slot in [*other.written]:
            known = {each[0] for each in self.live(slot)}
            if new := [each for each in other.live(slot) if each[0] not in known]:
                before[slot] = self.value(slot)
                self.written[slot] += [(tick, value, merge, by) for tick, value, _, by in new]
        if who and before:
            self.step(who, before, merge)

    def undo_or_redo(self, who, undoing):
        """Whether it is allowed."""
        source, target = (self.done, self.undone) if undoing else (self.undone, self.done)
        if not source[who]:
            return True
        before, after, merge = step = source[who].pop()
        expected, wanted = (after, before) if undoing else (before, after)
        if any(self.value(slot) != value for slot, value in expected.items()):
            return False
        if merge:
            self.reverted ^= {merge}
        else:
            self.write(who, wanted)
        target[who].append(step)
        return True

    def view(self):
        return {slot: value for slot in [*self.written] if (value := self.value(slot))}


FORMS = {each.forms for each in PAIRS}


def pairs_in(id_, document, names=None):
    owner = (names or {}).get
    return {(id_, owner(p.curator, p.curator), p.forms): p.status for p in document.pairs}


def view(store):
    """A screening shows as the pairs that it vouches for."""
    found = {}
    for id_, document in state(store).items():
        found |= pairs_in(id_, document)
        found[id_, None, "reserved"] = document.reserved
        for review in document.reviews:
            found[id_, review.curator, "complete"] = review.complete
            found[id_, review.curator, "note"] = "".join(remark.note for remark in review.remarks)
            found[id_, review.curator, "screened"] = review.screened
    return {slot: value for slot, value in found.items() if value}


def as_screened(store, id_):
    key, names = key_of(store, id_), dict(store.rows("SELECT id, name FROM curators"))
    return pairs_in(id_, screenings.as_screened(store, [key])[key], names)


def edit(rng, curation, model):
    who, id_, chosen = curation.curator.name, rng.choice(IDS), rng.choice(PAIRS)
    page, slot = sheet(curation, id_), (id_, who, chosen.forms)
    here, note = pair(chosen.short_form, chosen.long_form, page.text), rng.choice("xy")
    rivals = [(id_, who, p.forms) for p in PAIRS if p.short_form == chosen.short_form]
    rivals = {rival: None for rival in rivals if model.value(rival) == "accepted"}
    options = [
        (lambda: curation.accept(page, here), rivals | {slot: "accepted"}),
        (lambda: curation.reject(page, here), {slot: "rejected"}),
        (lambda: curation.delete(page, here), {slot: None}),
        (lambda: curation.remark(page, Remark(note=note)), {(id_, who, "note"): note}),
        (lambda: curation.reopen(page), {(id_, who, "complete"): None}),
    ]
    if not page.open_pairs and not page.review.complete:
        options.append((lambda: curation.complete(page), {(id_, who, "complete"): True}))
    if who != "c":
        on = rng.random() < 0.5
        reserving = {(id_, None, "reserved"): on or None}
        options.append((lambda: curation.set_reserved([page.key], on), reserving))
    action, changes = rng.choice(options)
    if slot in changes and changes[slot] and changes[slot] == model.value(slot):
        # Said again, it may differ in its alignment, of which the model knows nothing.
        return
    with nullcontext() if model.edit(who, changes) else pytest.raises(Refused, match="complete"):
        action()


class Work:
    """Curators a and b work in the main file, and c in a file of her own."""

    def __init__(self, folder, rng):
        self.folder, self.rng, self.numbers = folder, rng, count()
        self.stores = {name: project(folder / f"{name}.abbrev", 2) for name in ("main", "away")}
        clock = count(1)
        self.models = {name: Model(clock) for name in self.stores}
        backups.take(self.main.conn, self.main.path)

    @property
    def main(self):
        return self.stores["main"]

    def exported(self, store):
        path = self.folder / f"{next(self.numbers)}.jsonl"
        exporting.export(store, path, include="all")
        return path

    def take_step(self, step):
        rng, main = self.rng, self.models["main"]
        who = rng.choice("ab" if step == "merge" else "abc")
        place = "away" if who == "c" else "main"
        curation, model = Curation(self.stores[place], who), self.models[place]
        if step == "edit":
            edit(rng, curation, model)
        elif step in ("undo", "redo"):
            allowed = model.undo_or_redo(who, undoing=step == "undo")
            with nullcontext() if allowed else pytest.raises(Refused, match="changed since"):
                getattr(curation, step)()
        elif step == "merge":
            merge(curation, [self.stores["away"].path])
            model.take(self.models["away"], who)
        elif step == "import her export" and self.texts_agree():
            assert not importer.import_file(self.main, self.exported(self.stores["away"])).left_out
            main.take(self.models["away"])
        elif step == "import a pair":
            self.import_a_pair()
        elif step == "reopen the file":
            self.stores[place].close()
            self.stores[place] = Store(self.stores[place].path)
        elif step == "correct a text":
            # White space moves every offset, and changes no word.
            old = state(self.main)["d1"]
            corrections.correct(
                self.main, key_of(self.main, "d1"), replace(old, text=f" {old.text}")
            )
            suggestions.refresh(self.main)
        elif step == "restore":
            self.check_copy(recovery.restore(backups.available(self.main.path)[-1], self.main.path))
        elif step == "round trip":
            with Store.create(self.folder / f"{next(self.numbers)}.abbrev") as copy:
                assert not importer.import_file(copy, self.exported(self.main)).left_out
            self.check_copy(copy)
        elif step == "retrain" and not all(
            each.reserved for each in state(curation.store).values()
        ):
            retrain.retrain(self.stores[place])
            suggestions.refresh(self.stores[place])
        for name, store in self.stores.items():
            assert view(store) == self.models[name].view() | self.screened(name), step

    def texts_agree(self):
        return state(self.main)["d1"].text == state(self.stores["away"])["d1"].text

    def import_a_pair(self):
        """A new curator's, from a file without history."""
        who, bare = f"x{next(self.numbers)}", replace(state(self.main)["d0"], status="started")
        pairs = (replace(E2, status="added"),)
        document = replace(bare, pairs=pairs, reviews=(), reserved=False)
        importer.import_documents(self.main, [document], "file", curator=who)
        self.models["main"].write(who, {("d0", who, E2.forms): "added"})

    vouched = None

    def screen(self):
        screener, key = Curation(self.main, "s"), key_of(self.main, "d0")
        value = screenings.values(self.main, [key])[key]
        screener.apply("Screen", {screener.slot(key, "screened"): value})
        model = self.models["main"]
        stands = [slot for slot in model.view() if slot[0] == "d0" and slot[2] in FORMS]
        self.vouched = {slot: model.last(slot) for slot in stands}

    def screened(self, name):
        is_screened = name == "main" and self.vouched is not None
        return {("d0", "s", "screened"): True} if is_screened else {}

    def check_screening(self, store):
        """It vouches for what stood then, less what came with a merge that is now undone."""
        if self.vouched is not None:
            live = self.models["main"].live
            assert as_screened(store, "d0") == {
                slot: value
                for slot, (tick, value, _, _) in self.vouched.items()
                if tick in (each[0] for each in live(slot))
            }

    def check_copy(self, made):
        with Store(made.path) as copy:
            assert view(copy) == view(self.main)
            self.check_screening(copy)
            copy.verify()


@pytest.mark.parametrize("seed", range(4))
def test_random_work(tmp_path, seed):
    rng = random.Random(seed)
    work = Work(tmp_path, rng)
    steps = [step for step, times in STEPS.items() for _ in range(times)]
    rng.shuffle(steps)
    for number, step in enumerate(steps):
        work.take_step(step)
        if number == 100:
            work.screen()
        if number % 10 == 0:
            work.check_screening(work.main)
            check_indexes(work.main)
    for store in work.stores.values():
        with store:
            store.verify()

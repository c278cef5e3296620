"""Every edit goes through the same trials: commit, rollback, reopening, undo and redo."""

import inspect
import sqlite3

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger import indexes
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, merging
from abbrev_core.records import Mention, Remark
from tests.teamwork import (
    AKI,
    E2,
    ICU,
    WIDE_AKI,
    annotate,
    check_indexes,
    dump,
    project,
    sheet,
    span,
    state,
)

MUTATORS = {
    "accept": lambda c: c.accept(sheet(c), AKI),
    "reject": lambda c: c.reject(sheet(c), AKI),
    "add": lambda c: c.add(sheet(c), WIDE_AKI),
    "correct": lambda c: c.correct(sheet(c), AKI, WIDE_AKI),
    "delete": lambda c: c.delete(sheet(c), sheet(c).pair_at(E2.spans)),
    "complete": lambda c: c.complete(sheet(c), open_pairs="accepted"),
    "reopen": lambda c: c.reopen(sheet(c, "d1")),
    "remark": lambda c: c.remark(sheet(c), Remark(E2.spans, True, "'); <b>\0😀")),
    "exclude": lambda c: c.exclude(sheet(c), "Not English"),
    "decide_mentions": lambda c: c.decide_mentions(
        sheet(c), [Mention("BMI", span("BMI"), "body mass index", status="accepted")]
    ),
    "set_removed": lambda c: c.set_removed([1, 2], True),
    "set_reserved": lambda c: c.set_reserved([1, 2], True),
    "apply": lambda c: c.apply("Accept", c.deciding(1, ICU, "accepted", bulk=True)),
    "rule": lambda c: adjudication.rule(c, adjudication.cases(c.store)[0], [AKI], "Why"),
    "merge": lambda c: merging.merge(c, [c.store.path.with_name("other.abbrev")]).notice,
}


def test_no_mutator_is_left_out():
    methods = inspect.getmembers(Curation, inspect.isfunction)
    editing = {name for name, method in methods if method.__annotations__.get("return") is Notice}
    assert {name for name in editing if not name.startswith("_")} <= MUTATORS.keys()


@pytest.fixture
def curation(path):
    with project(path.with_name("other.abbrev"), 4) as other:
        annotate(Curation(other, "c"), "d3", ICU)
    with Store(path) as store:
        annotate(Curation(store, "a"), "d1", AKI)
        annotate(Curation(store, "b"), "d1", WIDE_AKI)
        yield Curation(store, "a")


@pytest.mark.parametrize("name", MUTATORS)
def test_an_edit_is_whole_lasting_and_reversible(curation, name, monkeypatch):
    store, mutate = curation.store, MUTATORS[name]
    before, rows = state(store), dump(store)

    def fail(*_):
        raise sqlite3.OperationalError("the last statement fails")

    with monkeypatch.context() as patch, pytest.raises(AbbrevError, match="last statement"):
        patch.setattr(indexes, "follow", fail)
        mutate(curation)
    assert dump(store) == rows

    notice = mutate(curation)
    after = state(store)
    assert notice.documents and after != before

    for undo_or_redo, expected in ((Curation.undo, before), (Curation.redo, after)):
        with Store(store.path) as reopened:
            assert state(reopened) != expected
            assert undo_or_redo(Curation(reopened, "a")).label == notice.label
        assert state(store) == expected
        check_indexes(store)
    store.verify()


def test_an_undo_is_refused_once_the_item_has_changed_and_blocks_nothing(path):
    with Store(path) as store:
        a, b = Curation(store, "a"), Curation(store, "b")
        a.set_reserved([1], True)
        b.set_reserved([1], False)
        with pytest.raises(AbbrevError, match="has changed since"):
            a.undo()
        assert a.undo().label == "Accept E2"

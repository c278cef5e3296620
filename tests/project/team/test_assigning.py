from collections import Counter
from itertools import combinations

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import guidelines
from abbrev_core.project.glossary import names
from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.team import dealing, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.records import Remark
from tests.teamwork import AKI, E2, ICU, abstracts, annotate, key_of, project, sheet, state


def test_loads_and_overlaps_are_even():
    hands = dealing.deal(range(100), Plan(("a", "b", "c", "d"), overlap=0.24))
    readers = Counter(key for hand in hands.values() for key in hand)
    assert Counter(readers.values()) == {1: 76, 2: 24}
    assert {len(hand) for hand in hands.values()} == {31}
    assert {len({*one} & {*other}) for one, other in combinations(hands.values(), 2)} == {4}


def test_the_seed_decides_the_deal_and_the_order_of_names_does_not():
    deal = dealing.deal(range(30), Plan(("a", "b")))
    assert deal == dealing.deal(range(30), Plan(("b", "a")))
    assert deal != dealing.deal(range(30), Plan(("a", "b"), seed=2))


def test_a_file_has_the_guidelines_and_only_its_curators_decisions(chief, hand_out):
    guidelines.write(chief.store, "Ours")
    annotate(chief, "d0", AKI, E2)
    names.give_name(chief, "Rename", "AKI", [AKI.long_form], "renal failure")
    own = Curation(chief.store, "a")
    own.add(sheet(own, "d1"), ICU)
    [a] = hand_out("a", pool="all")
    assert a.curator == own.curator
    assert guidelines.read(a.store) == "Ours"
    assert names.standing(a.store) == names.standing(chief.store) != {}
    held = state(a.store)
    assert len(held) == 10
    assert [(id_, p.curator) for id_, d in held.items() for p in d.pairs] == [("d1", "a")]
    assert a.store.value("SELECT count(*) FROM events WHERE document") == 1


def test_a_later_batch_extends_the_file_and_keeps_its_work(chief, hand_out):
    a, b = hand_out("a", "b", overlap=0)
    first = min(state(a.store))
    annotate(a, first, AKI)
    importer.import_documents(chief.store, abstracts(4, start=10), "more")
    _, b = hand_out("a", "b", overlap=0)
    assert b.store.path.name == "main-b-batch2.abbrev"
    assert (len(state(a.store)), len(state(b.store))) == (7, 7)
    assert not state(a.store).keys() & state(b.store).keys()
    assert state(a.store)[first].status == "complete"


def test_a_later_batch_can_be_sent_to_a_curator_who_has_the_file(chief, hand_out):
    [a] = hand_out("a", limit=4)
    first = min(state(a.store))
    annotate(a, first, AKI)
    guidelines.write(chief.store, "Revised")
    [sent] = hand_out("a", folder="later")
    merging.merge(a, [sent.store.path])
    assert len(state(a.store)) == 10
    assert state(a.store)[first].status == "complete"
    assert guidelines.read(a.store) == "Revised"


def test_a_colleagues_file_cannot_be_merged_into_a_curators(chief, hand_out):
    a, b = hand_out("a", "b", overlap=1)
    for other in (b, chief):
        with pytest.raises(AbbrevError, match="colleague"):
            merging.merge(a, [other.store.path])


def test_a_blind_file_holds_no_suggestion_and_marks_its_decisions(chief, hand_out):
    chief.set_reserved([key_of(chief.store, "d3")], True)
    [a] = hand_out("a", pool="test-set", blind=True)
    assert a.store.path.name == "main-a-blind.abbrev"
    assert a.store.value("SELECT count(*) FROM suggestions") == 0
    assert sheet(a, "d3").pairs == ()
    annotate(a, "d3", AKI)
    [document] = state(a.store).values()
    assert document.reserved and document.pairs[0].blind and document.reviews[0].blind


def test_undoing_an_assignment_frees_its_documents(chief, hand_out):
    hand_out("mistyped")
    with pytest.raises(AbbrevError, match="no unassigned document"):
        hand_out("a")
    chief.undo()
    assert len(state(hand_out("a")[0].store)) == 10
    assert len(state(hand_out("b", again=True)[0].store)) == 10


def test_a_name_is_no_path(tmp_path, hand_out):
    [a] = hand_out("../<b>Ö'</b>")
    assert a.store.path.parent == tmp_path / "out"
    assert a.curator.name == "../<b>Ö'</b>"


@pytest.mark.parametrize("team", [(), ("a", "A"), ("a", " a "), ("a", ""), ("taken",)])
def test_a_refused_assignment_records_nothing(chief, hand_out, tmp_path, team):
    project(tmp_path / "main-taken.abbrev").close()
    with pytest.raises(AbbrevError):
        hand_out(*team, folder=".")
    assert len(dealing.waiting(chief.store, Plan(()))) == 10


def test_what_one_curator_completed_goes_to_another_for_a_second_reading(chief, hand_out):
    a, b = hand_out("a", "b", overlap=0)
    read = sorted(state(a.store))[:3]
    for id_ in read:
        annotate(a, id_, AKI)
    annotate(b, min(state(b.store)), AKI)
    merging.merge(chief, [a.store.path, b.store.path])
    before = state(b.store).keys()
    hand_out("a", "b", pool="complete", completed_by="a", overlap=0)
    assert sorted(state(b.store).keys() - before) == read
    assert len(state(a.store)) == 5
    assert not any(state(b.store)[id_].pairs for id_ in read)
    assert dealing.waiting(chief.store, Plan(("c",), pool="complete", completed_by="a")) == []


def test_any_queue_or_search_can_be_assigned(chief, hand_out):
    chief.remark(sheet(chief, "d4"), Remark((), flagged=True))
    importer.import_documents(chief.store, abstracts(2, start=10), "later.ris")
    assert list(state(hand_out("a", pool="flagged")[0].store)) == ["d4"]
    assert list(state(hand_out("b", search="cohort 7")[0].store)) == ["d7"]
    assert list(state(hand_out("c", pool="later.ris")[0].store)) == ["d10", "d11"]
    for options, cause in (({"pool": "odd"}, "no queue called"), ({"completed_by": "z"}, "no cur")):
        with pytest.raises(AbbrevError, match=cause):
            hand_out("d", **options)

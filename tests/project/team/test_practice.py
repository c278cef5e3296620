import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, practice, practice_file
from abbrev_core.project.team.merging import merge
from tests.teamwork import AKI, ICU, WIDE_AKI, annotate, key_of, sheet, state


@pytest.fixture
def trainee(chief, tmp_path, closing):
    """d1 is adjudicated and d0 agreed; d2 is in dispute, d3 reserved, and d4 read once."""
    a, b = Curation(chief.store, "a"), Curation(chief.store, "b")
    for id_, second in (("d0", AKI), ("d1", WIDE_AKI), ("d2", WIDE_AKI), ("d3", AKI)):
        annotate(a, id_, AKI, ICU)
        annotate(b, id_, second, ICU)
    annotate(a, "d4", AKI)
    chief.set_reserved([key_of(chief.store, "d3")], True)
    adjudication.rule(chief, adjudication.cases(chief.store)[0], [AKI], "No adjectives")
    return Curation(closing(Store(practice_file.make(chief.store, "new", tmp_path, 1).path)))


def test_adjudicated_documents_come_first_and_show_no_decision(chief, trainee, tmp_path):
    assert [(d.id, d.pairs) for d in state(trainee.store).values()] == [("d1", ())]
    later = practice_file.make(chief.store, "new", tmp_path / "later")
    merge(trainee, [later.path])
    assert practice.result(trainee.store).documents == 2
    with pytest.raises(AbbrevError, match="nothing for new to practise on"):
        practice_file.make(chief.store, "new", tmp_path)


def test_the_differences_show_once_the_document_is_complete(chief, trainee):
    key = key_of(trainee.store, "d1")
    trainee.add(sheet(trainee, "d1"), WIDE_AKI)
    assert practice.verdict(trainee.store, key) is None
    annotate(trainee, "d1", ICU)
    assert "differs from the gold at AKI." in practice.verdict(trainee.store, key)
    result = practice.result(trainee.store)
    assert "1 of 2 gold pairs found exactly, 1 difference" in str(result)
    assert [case.kind for case in result.differences] == ["edge"]
    assert practice.verdict(chief.store, key) is None


def test_practice_is_never_merged_nor_its_documents_assigned(chief, trainee, hand_out):
    annotate(trainee, "d1", WIDE_AKI)
    before = state(chief.store)
    assert "practice, not merged" in merge(chief, [trainee.store.path]).lines[0]
    assert state(chief.store) == before
    assert "d1" not in state(hand_out("new", pool="all")[0].store)

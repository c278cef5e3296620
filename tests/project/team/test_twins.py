"""A paper is on one side: in training, in scores and among readers."""

import pytest

from abbrev_core.hashes import text_key
from abbrev_core.project import retrain
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import curators, entries
from abbrev_core.project.models import independence, report, scores, training, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import dealing
from abbrev_core.project.team.dealing import Plan
from tests.teamwork import key_of
from tests.twin_papers import from_scopus, full_text, paper, read, respelled


@pytest.fixture
def chief(tmp_path, closing):
    return Curation(closing(Store.create(tmp_path / "main.abbrev")), "chief")


def add(chief, documents):
    importer.import_documents(chief.store, [*documents], "file", curator="chief", keep_twins=True)


def test_twins_of_the_test_set_do_not_train(chief):
    add(chief, (read(form(paper(n))) for form in (respelled, from_scopus) for n in range(4)))
    chief.set_reserved([1, 2, 3], True)
    found = training.training_documents(chief.store)
    assert [document.id for document in found] == ["wos-30000003", "10.1000/abc3"]


def test_a_model_that_has_learnt_the_test_set_gets_no_score_on_it_and_gives_way(chief):
    store = chief.store
    add(chief, (read(respelled(paper(n))) for n in range(12)))
    retrain.retrain(store)
    add(chief, (read(paper(n)) for n in range(2, 40)))
    tested = entries.listed_keys(store, "id LIKE '3%'")
    chief.set_reserved(tested, True)
    assert len(independence.learnt_of(store, tested)) == 10
    assert retrain.retrain(store).activated and not independence.learnt_of(store, tested)
    scored = [each.measured for each in report.Scoreboard().board(store).listed]
    assert [each and each.total.documents for each in scored] == [38, None, 38]


def test_a_paper_is_scored_once(chief):
    add(chief, (read(form(paper(n))) for form in (from_scopus, respelled) for n in range(2)))
    assert [d.id for d in scores.gold_documents(chief.store)] == ["10.1000/abc0", "10.1000/abc1"]


def test_twins_share_their_readers_also_when_they_come_later(chief, hand_out):
    add(chief, (form(paper(n)) for form in (from_scopus, respelled) for n in range(12)))
    hand_out("a", "b", "c", overlap=0.25)
    add(chief, (full_text(paper(n)) for n in range(12)))
    assert not dealing.waiting(chief.store, Plan(("d",)))
    hand_out("a", "b", "c", "d", seed=7)
    readers = curators.names_by_document(chief.store, "assigned")
    assert all(readers[key] == readers[key + 12] == readers[key + 24] for key in range(1, 13))
    assert sorted(len(readers[key]) for key in range(1, 13)) == [1] * 9 + [2] * 3


def test_whoever_read_one_text_is_no_second_reader_of_its_twin(chief):
    add(chief, [read(paper(1)), respelled(paper(1))])
    plan = Plan(("chief", "b"), pool="new")
    assert dealing.hands_of(chief.store, plan) == {"chief": [], "b": [2]}


def test_a_second_readers_model_has_not_learnt_from_a_twin(chief, hand_out):
    add(chief, [read(paper(1)), read(paper(2))])
    version = retrain.retrain(chief.store).version
    add(chief, [twin := full_text(paper(1))])
    [second] = hand_out("b")
    assert key_of(second.store, twin.id)
    learnt = versions.load(second.store).curated_texts
    assert text_key(paper(2).text) in learnt and text_key(paper(1).text) not in learnt
    assert independence.was_trained_on_colleague(chief.store, version, twin.text)

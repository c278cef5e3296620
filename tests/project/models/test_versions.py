import shutil
from pathlib import Path

import pytest

from abbrev_core import Project
from abbrev_core.extraction import Model
from abbrev_core.project import retrain
from abbrev_core.project.models import independence, renewal, suggestions, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from tests.teamwork import AKI, E2, ICU, key_of, project, sheet

RELEASED = Path(__file__).parents[2] / "fixtures/format-1/project.abbrev"


@pytest.fixture
def store(tmp_path):
    with project(tmp_path / "p.abbrev") as opened:
        yield opened


def test_a_project_of_the_last_release_is_renewed_once_and_keeps_its_decisions(tmp_path):
    with Store(shutil.copy(RELEASED, tmp_path)) as store:
        decisions = store.rows("SELECT * FROM decisions")
        assert len(suggestions.stale(store)) == 12
        assert "gets new suggestions" in renewal.renew(store)
        assert (suggestions.stale(store), renewal.renew(store)) == ([], "")
        assert store.rows("SELECT * FROM decisions") == decisions


def test_a_read_only_project_keeps_its_suggestions_and_says_why(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path))
    path.chmod(0o444)
    with Store(path) as store:
        assert "read-only" in renewal.renew(store)
        assert store.value("SELECT count(*) FROM suggestions")


def test_another_shipped_model_makes_every_suggestion_stale(store, monkeypatch):
    assert (suggestions.stale(store), versions.renewal_notice(store)) == ([], "")
    monkeypatch.setattr(versions, "_shipped_id", lambda: 7)
    assert len(suggestions.stale(store)) == 3
    assert "new model" in versions.renewal_notice(store)


def test_the_same_training_gives_the_same_id_under_a_new_number(store):
    curation = Curation(store, "a")
    curation.add(sheet(curation), E2)
    with Project.open(store.path) as opened:
        assert (opened.train(), opened.train()) == (2, 3)
    assert versions.uid(store, 2) == versions.uid(store, 3) == versions.load(store).content_id


def test_versions_are_thinned_but_for_the_shipped_the_active_and_the_latest(store):
    model = Model.shipped("hmm")
    for _ in range(40):
        if (newest := versions.add(store, model, {})) == 4:
            versions.activate(store, 4)
    numbers = [version.number for version in versions.versions(store)]
    assert len(numbers) == versions.MOST_VERSIONS
    assert {1, 4, newest - 2, newest - 1, newest} <= set(numbers)
    assert any(10 < number < 30 for number in numbers)


def test_only_what_training_would_see_anew_counts_as_a_new_decision(store):
    first, second = Curation(store, "a"), Curation(store, "b")
    first.accept(sheet(first), AKI)
    retrain.retrain(store)
    assert independence.learnt_of(store, [1, 2]) == [1]
    first.reject(sheet(first), AKI)
    assert versions.new_decisions(store) == 1
    first.undo()
    first.accept(sheet(first, "d1"), ICU)
    first.set_reserved([key_of(store, "d1")], True)
    assert versions.new_decisions(store) == 0
    for curation in (first, second):
        curation.add(sheet(curation, "d2"), E2)
    assert versions.new_decisions(store) == 1

"""What must never pass for an independent second reading."""

from dataclasses import replace

import pytest

from abbrev_core.project import gold, retrain
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.models import suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.records import Document
from tests.teamwork import AKI, WIDE_AKI, abstracts, annotate, pair, project, sheet, state


def test_a_decision_does_not_leak_through_a_corrected_text(tmp_path):
    text = "Trial\nWe gave purple elixir (ZQ9) daily."
    with Store.create(tmp_path / "p.abbrev") as store:
        importer.import_documents(store, [Document("z", text), *abstracts(1)], "first")
        annotate(chief := Curation(store, "a"), "z", pair("ZQ9", "purple elixir", text))
        retrain.retrain(store, even_if_worse=True)
        again = importer.import_documents(store, [Document("z", f"{text} Funded.")], "corrected")
        questions.agree(store, again.questions)
        [handout] = assigning.assign(chief, Plan(("b",), pool="all"), tmp_path / "out")
        store.write("UPDATE documents SET model = 0")
        suggestions.refresh(store)
        assert not store.value("SELECT 1 FROM suggestions WHERE short_form = 'ZQ9'")
    with Store(handout.path) as theirs:
        assert sheet(Curation(theirs), "z").pairs == ()


@pytest.mark.parametrize("later_is_here", [False, True])
def test_of_one_curators_readings_in_two_files_the_later_stands(tmp_path, later_is_here):
    with project(tmp_path / "p.abbrev", 1) as store:
        [handout] = assigning.assign(chief := Curation(store, "a"), Plan(("a",)), tmp_path / "out")
        with Store(handout.path) as theirs:
            first, second = (theirs, store) if later_is_here else (store, theirs)
            annotate(Curation(first, "a"), "d0", AKI)
            annotate(Curation(second, "a"), "d0", WIDE_AKI)
        before = state(store)
        assert "in two ways" in merging.merge(chief, [handout.path]).warnings[0]
        assert not merging.merge(chief, [handout.path]).notice.changes
        assert [p.spans for p in gold.gold_of(state(store)["d0"]).pairs] == [WIDE_AKI.spans]
        chief.undo()
        assert state(store) == before


def test_the_projects_own_gold_comes_back_as_nobodys_reading(tmp_path):
    with project(tmp_path / "p.abbrev", 1) as store:
        annotate(Curation(store, "a"), "d0", AKI)
        gold = replace(abstracts(1)[0], status="complete", pairs=(replace(AKI, status="accepted"),))
        for curator, readers in ((None, ["a"]), ("b", ["a", "b"])):
            importer.import_documents(store, [gold], "release", curator=curator)
            assert [review.curator for review in state(store)["d0"].reviews] == readers

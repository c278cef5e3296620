import random
import shutil

import pytest

from abbrev_core import Project
from abbrev_core.evaluation import intervals
from abbrev_core.project import exporting
from abbrev_core.project.documents import spot_sample
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen, spot_check
from abbrev_core.project.screening.spot_check import Estimate, Finding
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, assigning, merging
from abbrev_core.project.team.dealing import Plan
from tests.project.screening.planted import decide, defining, verdicts_on
from tests.teamwork import pair

SIZE = 8


@pytest.fixture
def curation(curating):
    documents = (defining("HR", "heart rate", before=f"E2, oestradiol {n}:") for n in range(SIZE))
    found = curating(*documents)
    decide(found, verdicts_on(found, "sure"))
    screen.screen(found)
    return found


def read(curation, key, *, add=False, reject=False):
    sheet = curation.document(key)
    if reject:
        curation.reject(sheet, sheet.pairs[0])
    if add:
        curation.add(curation.document(key), pair("E2", "oestradiol", sheet.text))
    curation.complete(curation.document(key), open_pairs="accepted")


def test_the_estimate_follows_what_reading_changed_and_an_undo(curation):
    store = curation.store
    first, second, third, *_ = spot_sample.keys(store)
    assert spot_check.estimate(store) is None
    read(curation, first, add=True)
    read(curation, second, reject=True)
    read(curation, third)
    found = spot_check.estimate(store)
    assert (found.findings, found.rest) == ([(1, 0, 1), (0, 1, 0), (1, 0, 0)], SIZE - 3)
    assert found.precision.value == found.recall.value == 2 / 3
    curation.undo()
    assert spot_check.estimate(store).read == 2


def test_documents_that_the_curator_picks_are_no_sample(curation):
    store = curation.store
    keys = spot_sample.keys(store)
    for key in (keys[0], *keys[2:5]):
        read(curation, key)
    assert spot_check.estimate(store).read == 1
    curation.exclude(curation.document(keys[1]), "Not English")
    found = spot_check.estimate(store)
    assert (found.read, found.left_out) == (4, 1)


def test_screening_again_draws_the_same_sample(curation):
    before = spot_sample.keys(curation.store)
    curation.undo()
    screen.screen(curation)
    assert spot_sample.keys(curation.store) == before != sorted(before)


def test_a_later_change_to_the_unread_documents_is_reported(curation):
    first, *_, last = spot_sample.keys(curation.store)
    read(curation, first)
    curation.reject(curation.document(last), curation.document(last).pairs[0])
    assert "changed since in 1 of them" in spot_check.estimate(curation.store).lines()[-1]


def test_a_colleagues_reading_in_another_file_counts_after_a_merge(curation, tmp_path):
    first = spot_sample.keys(curation.store)[0]
    with Store(shutil.copy(curation.store.path, tmp_path / "copy.abbrev")) as copy:
        read(Curation(copy, "second"), first, add=True, reject=True)
    merging.merge(curation, [tmp_path / "copy.abbrev"])
    [case] = adjudication.cases(curation.store)
    adjudication.rule(curation, case, [])
    assert spot_check.estimate(curation.store).findings == [(0, 1, 1)]
    curation.undo()
    curation.undo()
    assert spot_check.estimate(curation.store) is None


def test_a_sample_that_was_read_before_an_export_does_not_pass_for_faultless(curation, tmp_path):
    read(curation, spot_sample.keys(curation.store)[0], add=True)
    with Project.open(curation.store.path) as project:
        project.export(tmp_path / "all.jsonl", include="all")
        undated = list(project.documents(include="all"))
    with Project.create(tmp_path / "whole.abbrev") as project:
        project.import_file(tmp_path / "all.jsonl")
    with Store(tmp_path / "whole.abbrev") as store:
        assert spot_check.estimate(store) == spot_check.estimate(curation.store)
    with Store.create(tmp_path / "new.abbrev") as store:
        importer.import_documents(store, undated, "without history")
        assert spot_check.estimate(store) is None
        keys = spot_sample.keys(store)
        assert len(keys) == SIZE - 1
        read(Curation(store, "first"), keys[0], add=True)
        assert spot_check.estimate(store).findings == [(1, 0, 1)]


@pytest.mark.parametrize("documents", [80, 1500])
@pytest.mark.parametrize(("faulty", "missed_in_those"), [(0.02, 0.5), (0.1, 0.9), (1, 0.2)])
def test_the_intervals_hold_the_truth_though_errors_cluster(
    documents, faulty, missed_in_those, monkeypatch
):
    monkeypatch.setattr(intervals, "_RESAMPLES", 400)
    chance, held = random.Random(0), 0
    population = []
    for _ in range(documents):
        pairs, share = chance.choice([0, 0, 0, 1, 1, 2, 3, 6]), chance.random() < faulty
        missed = sum(chance.random() < share * missed_in_those for _ in range(pairs))
        population.append(Finding(pairs - missed, 0, missed))
    for _ in range(200):
        chance.shuffle(population)
        recall = Estimate(population[:60], documents - 60).recall
        right, _, missed = map(sum, zip(*population[60:], strict=True))
        held += recall.low <= right / (right + missed) <= recall.high
    assert held >= 190


def test_reading_as_many_more_as_advised_gives_the_wanted_width():
    findings = [Finding(2, 0, 0)] * 9 + [Finding(1, 0, 1)]
    now = Estimate(findings * 6, 5000, wanted=0.06)
    later = Estimate(findings * (6 + now.more_to_read // 10), 5000 - now.more_to_read, wanted=0.06)
    assert 0.055 < later.recall.width <= 0.06 and not later.more_to_read


def test_a_small_project_is_told_to_read_the_rest():
    found = Estimate([Finding(2, 0, 0)] * 50 + [Finding(1, 0, 1)] * 10, 60)
    assert found.more_to_read == 60 and "reading the rest" in found.lines()[-1]


def test_the_sample_is_sized_by_the_project_and_the_wanted_width(curating):
    found = curating(*(defining("HR", "heart rate", before=f"Trial {n}:") for n in range(600)))
    decide(found, verdicts_on(found, "sure"))
    planned = spot_check.planned_size(found.store, screen.ready(found.store))
    screen.screen(found)
    sizes = [len(spot_sample.keys(found.store))]
    for width in (0.2, 0.02):
        spot_check.want_width(found.store, width)
        sizes.append(len(spot_sample.keys(found.store)))
    assert 20 < sizes[1] < sizes[0] == planned <= 300 and sizes[2] == 600


def test_a_colleagues_reading_is_named_and_so_is_the_dispute_that_holds_it_up(curation, tmp_path):
    store, plan = curation.store, Plan(("Bo",), overlap=0, pool="spot check")
    spot_sample.resize(store, 3)
    first, *_ = spot_sample.keys(store)
    id_ = entries.load_one(store, first).document.id
    [handout] = assigning.assign(curation, plan, tmp_path / "team")
    with Store(handout.path) as theirs:
        for entry in [*entries.load(theirs, entries.listed_keys(theirs))]:
            read(Curation(theirs), entry.key, reject=entry.document.id == id_)
    merging.merge(curation, [handout.path])
    [said] = spot_check.account(store)
    assert "leaves out 3 documents" in said
    assert f"curators disagree on 1 of them, beginning with document {id_}." in said
    adjudication.rule(curation, *adjudication.cases(store), [])
    assert "The sample was read by Bo, who had not screened them." in spot_check.account(store)
    assert spot_check.estimate(store).total == (2, 1, 0)


def test_a_skipped_document_is_named(curation):
    first, second, *_ = spot_sample.keys(curation.store)
    read(curation, second)
    assert f"document d{first} comes earlier" in spot_check.why_none(curation.store)
    read(curation, first)
    assert "read by first, who had also screened" in " ".join(spot_check.account(curation.store))


@pytest.mark.parametrize("how", ["merged and undone before", "imported after"])
def test_pairs_from_elsewhere_do_not_pass_for_screened(curating, tmp_path, how):
    documents = (defining("HR", "heart rate", before=f"E2, oestradiol {n}:") for n in range(SIZE))
    first = curating(*documents)
    decide(first, verdicts_on(first, "sure"))
    with Store(shutil.copy(first.store.path, tmp_path / "copy.abbrev")) as copy:
        second = Curation(copy, "second")
        for key in range(1, SIZE + 1):
            second.add(second.document(key), pair("E2", "oestradiol", second.document(key).text))
        theirs = list(exporting.selected(copy, exporting.ExportSummary(), "reviewed", "second"))
    if how == "merged and undone before":
        merging.merge(first, [copy.path])
        first.undo()
    screen.screen(first)
    if how == "imported after":
        importer.import_documents(first.store, theirs, "missed pairs")
    for key in spot_sample.keys(first.store)[:4]:
        read(first, key, add=True)
    assert spot_check.estimate(first.store).recall.value == 0.5

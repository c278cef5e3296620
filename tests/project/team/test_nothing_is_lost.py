"""Work that goes from file to file arrives whole, and the later decision stands."""

import json
import shutil

import pytest

from abbrev_core.project import exporting, gold, guidelines, recovery, retrain
from abbrev_core.project.glossary import dictionaries, names
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.safekeeping import decision_log
from abbrev_core.project.models import choices, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.team.merging import merge
from tests.teamwork import (
    AKI,
    E2,
    ICU,
    abstracts,
    annotate,
    key_of,
    project,
    reopened,
    sheet,
    state,
)


def gold_forms(store, id_="d0"):
    return [pair.short_form for pair in gold.gold_of(state(store)[id_]).pairs]


@pytest.fixture(params=["gold", "reviewed", "all"])
def two_exports(request, hand_out, tmp_path):
    """Between them, the curator has reversed two of her decisions."""
    [a] = hand_out("a")
    annotate(a, "d0", AKI, E2)
    exporting.export(a.store, tmp_path / "old.jsonl", include=request.param)
    with reopened(a):
        a.reject(sheet(a), AKI)
        a.accept(sheet(a), ICU)
    exporting.export(a.store, tmp_path / "new.jsonl", include=request.param)
    return a, tmp_path / "old.jsonl", tmp_path / "new.jsonl"


def test_of_two_exports_the_later_decisions_stand_in_either_order(chief, two_exports):
    a, old, new = two_exports
    importer.import_file(chief.store, old)
    assert gold_forms(chief.store) == ["AKI", "E2"]
    assert not importer.import_file(chief.store, new).left_out
    assert gold_forms(chief.store) == ["ICU", "E2"]
    again = importer.import_file(chief.store, old, agreed=["reading"])
    assert any("a has AKI" in line for line in again.report.warnings)
    assert gold_forms(chief.store) == ["ICU", "E2"]
    merge(chief, [a.store.path])
    assert state(chief.store)["d0"].pairs == state(a.store)["d0"].pairs


def without_history(path):
    lines = [json.loads(line) for line in path.read_bytes().splitlines()]
    path.write_text("".join(json.dumps(line | {"history": []}) + "\n" for line in lines))
    return path


def test_a_file_without_history_is_offered_pair_by_pair(chief, two_exports):
    _, old, new = two_exports
    importer.import_file(chief.store, old)
    offered = importer.import_file(chief.store, without_history(new)).left_out
    assert sorted("AKI" in line for line in offered) == [False, True]
    assert gold_forms(chief.store) == ["AKI", "E2"]
    importer.import_file(chief.store, new, agreed=["reading"])
    assert gold_forms(chief.store) == ["ICU", "E2"]


def test_a_history_that_a_script_has_left_behind_is_not_believed(chief, two_exports):
    _, old, _ = two_exports
    first, *rest = map(json.loads, old.read_bytes().splitlines())
    first["pairs"] = [pair for pair in first["pairs"] if pair["short_form"] != "E2"]
    old.write_text("".join(json.dumps(line) + "\n" for line in (first, *rest)))
    importer.import_file(chief.store, old)
    assert gold_forms(chief.store) == ["AKI"]


def test_a_projects_own_export_changes_nothing_in_it(two_exports):
    a, _, new = two_exports
    count = a.store.value("SELECT count(*) FROM events")
    summary = importer.import_file(a.store, new)
    assert (summary.outcome, summary.report.warnings) == (
        f"0 documents added, {summary.known} already in the project",
        [],
    )
    assert a.store.value("SELECT count(*) FROM events") == count


def test_a_merge_brings_removals_unless_a_colleague_has_worked_there(chief, hand_out):
    a, b = hand_out("a", "b", overlap=1)
    a.set_removed([key_of(a.store, id_) for id_ in ("d0", "d1", "d2")], True)
    annotate(b, "d2", AKI)
    merged = merge(chief, [b.store.path, a.store.path])
    assert "2 documents removed" in merged.lines[1] and "document d2" in merged.warnings[0]
    assert state(chief.store).keys() == state(a.store).keys() | {"d2"}
    chief.set_removed([key_of(chief.store, "d0")], False)
    merge(chief, [a.store.path])
    assert "d0" in state(chief.store)


def test_a_merge_brings_edited_guidelines_and_keeps_both_where_they_conflict(chief, hand_out):
    a, b = hand_out("a", "b")
    guidelines.write(a.store, "Keep plurals")
    guidelines.write(b.store, "Drop plurals")
    assert "the guidelines changed" in merge(chief, [a.store.path]).lines[0]
    assert "both sides have changed the guidelines" in merge(chief, [b.store.path]).warnings[0]
    kept = [(version.text, version.author) for version in guidelines.versions(chief.store)]
    assert kept[:2] == [("Keep plurals", "a"), ("Drop plurals", "b")]
    assert guidelines.read(chief.store) == "Keep plurals"
    assert merge(chief, [b.store.path]).warnings == []


def test_a_second_batch_has_its_own_name_and_cannot_wipe_out_the_first(chief, tmp_path):
    [first] = assigning.assign(chief, Plan(("a",), limit=4), tmp_path / "out")
    hers = shutil.copy(first.path, tmp_path / "hers.abbrev")
    backups.begin(hers)
    with Store(hers) as store:
        annotate(Curation(store), id_ := min(state(store)), AKI)
        done = state(store)[id_]
    [second] = assigning.assign(chief, Plan(("a",)), tmp_path / "out")
    assert (second.path.name, second.new, second.total) == ("main-a-batch2.abbrev", 6, 10)
    with Store(shutil.copy(second.path, hers)) as store:
        assert decision_log.ahead_of(store)
        a = Curation(store)
        assert "lacked 4 decisions" in recovery.bring_back(a)
        assert state(store)[id_] == done
        a.undo()
        assert state(store)[id_].status == "new" and not decision_log.ahead_of(store)


def type_and_choose(chief):
    guidelines.write(chief.store, "Keep plurals")
    names.give_name(chief, "Rename", "ICU", ["intensive care unit"], "critical care ward")
    screen.set_stop(chief.store, 0.3)
    chief.set_removed([key_of(chief.store, "d3")], True)


def typed_and_chosen(store):
    removed = store.column("SELECT id FROM imported WHERE removed")
    return guidelines.read(store), names.standing(store), screen.stop(store), removed, state(store)


def test_a_restore_loses_nothing_that_was_typed_imported_or_trained(chief):
    store = chief.store
    backups.take(store.conn, store.path)
    importer.import_documents(store, abstracts(3, start=20), "later")
    annotate(chief, "d0", AKI, E2)
    type_and_choose(chief)
    dictionaries.add(store, "ours", [dictionaries.DictionaryEntry("BMI", "body mass index")])
    retrain.retrain(store, even_if_worse=True)
    restored = recovery.restore(backups.available(store.path)[0], store.path)
    with Store(restored.path) as copy:
        assert typed_and_chosen(copy) == typed_and_chosen(store)
        assert versions.portable(copy) == versions.portable(store)
        assert dictionaries.loaded(copy) == [("ours", 1)]
        assert choices.in_force(copy) == choices.in_force(store)


def test_an_export_of_everything_keeps_everything(chief, tmp_path):
    annotate(chief, "d3", AKI)
    type_and_choose(chief)
    exporting.export(chief.store, tmp_path / "all.jsonl", include="all")
    with Store.create(tmp_path / "new.abbrev") as new:
        summary = importer.import_file(new, tmp_path / "all.jsonl")
        assert typed_and_chosen(new) == typed_and_chosen(chief.store)
        assert entries.load_one(new, key_of(new, "d3")).document.status == "complete"
    assert "guidelines" in summary.outcome and not summary.questions


def test_a_folders_merge_takes_only_the_files_of_this_project(chief, hand_out, tmp_path):
    [a] = hand_out("a", folder=".")
    annotate(a, "d0", AKI)
    with project(tmp_path / "unrelated.abbrev", 12) as unrelated:
        assigning.assign(Curation(unrelated, "x"), Plan(("y",)), tmp_path)
    merged = merge(chief, [tmp_path])
    assert len(merged.lines) == 1 and len(merged.warnings) == 2
    assert (len(state(chief.store)), gold_forms(chief.store)) == (10, ["AKI"])

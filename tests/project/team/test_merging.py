import shutil
import time
from itertools import permutations

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import exporting
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import commands
from abbrev_core.project.ledger.queries import history
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Document, Remark
from tests.teamwork import (
    AKI,
    E2,
    ICU,
    WIDE_AKI,
    abstracts,
    annotate,
    dump,
    key_of,
    project,
    reopened,
    sheet,
    span,
    state,
    tamper,
)


def sent(curation, name):
    return shutil.copy(curation.store.path, curation.store.path.with_name(f"{name}.abbrev"))


def kept(curation, id_="d0"):
    pairs = state(curation.store)[id_].pairs
    return {(p.curator, p.long_form) for p in pairs if p.status != "rejected"}


def test_any_order_of_old_and_new_files_gives_one_result(chief, hand_out):
    a, b = hand_out("a", "b", overlap=1)
    annotate(a, "d0", AKI, E2)
    annotate(b, "d0", AKI, E2)
    files = [sent(a, "a1"), sent(b, "b1")]
    with reopened(a):
        a.delete(sheet(a), sheet(a).pair_at(E2.spans))
        a.correct(sheet(a), sheet(a).pair_at(AKI.spans), WIDE_AKI)
    a.remark(sheet(a), Remark((), True, "Look"))
    commands.rename(a.store, a.curator, "first")
    importer.import_documents(a.store, abstracts(1, start=10), "own")
    files.append(sent(a, "a2"))
    results = []
    for number, order in enumerate(permutations(files)):
        with Store(sent(chief, f"main{number}")) as store:
            copy = Curation(store, "chief")
            for file in (*order, order[0]):
                merge(copy, [file])
            results.append(state(store))
            assert kept(copy) == {
                ("first", WIDE_AKI.long_form),
                ("b", AKI.long_form),
                ("b", E2.long_form),
            }
    assert len(results[0]) == 11
    assert all(result == results[0] for result in results)


def test_a_repeated_merge_changes_nothing_and_the_source_is_untouched(chief, hand_out):
    [a] = hand_out("a")
    annotate(a, "d0", AKI)
    file = sent(a, "a")
    content = file.read_bytes()
    assert merge(chief, [file]).lines == [f"{file}: 4 decisions new or changed"]
    before = dump(chief.store)
    assert merge(chief, [file]).lines == [f"{file}: nothing new"]
    assert dump(chief.store) == before
    assert file.read_bytes() == content


def test_a_merge_is_one_undo_step_and_can_be_made_again(chief, hand_out):
    a, b = hand_out("a", "b", overlap=1)
    annotate(a, "d0", AKI)
    merge(chief, [a.store.path])
    before = state(chief.store)
    with reopened(a):
        a.reject(sheet(a), AKI)
        a.add(sheet(a), E2)
    importer.import_documents(b.store, abstracts(1, start=10), "own")
    annotate(b, "d10", ICU)
    files = [a.store.path, b.store.path]
    merge(chief, files)
    after = state(chief.store)
    for again in (chief.redo, lambda: merge(chief, files), chief.redo):
        assert chief.undo().label == "Merge 2 files"
        assert state(chief.store) == before != after
        again()
        assert state(chief.store) == after


def test_an_undone_merge_does_not_travel_on(chief, hand_out):
    [a] = hand_out("a")
    annotate(a, "d0", AKI)
    merge(chief, [a.store.path])
    chief.undo()
    hand_out("a")
    assert kept(a) == {("a", AKI.long_form)}
    assert kept(hand_out("a", folder="new")[0]) == set()


def test_the_history_of_a_pair_comes_with_it(chief, hand_out):
    [a] = hand_out("a")
    a.add(sheet(a), E2)
    a.undo()
    merge(chief, [a.store.path])
    events = history.of_pair(chief.store, key_of(chief.store, "d0"), E2)
    assert [event.verdict for event in events][1:] == ["withdrawn"]


def test_a_clock_set_back_does_not_lose_a_later_change(chief, hand_out, monkeypatch):
    [a] = hand_out("a")
    a.accept(sheet(a), AKI)
    merge(chief, [a.store.path])
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    a.reject(sheet(a), AKI)
    merge(chief, [a.store.path])
    assert kept(chief) == set()


def test_a_change_in_a_restored_backup_outranks_earlier_ones(chief, hand_out):
    [a] = hand_out("a")
    backup = sent(a, "backup")
    for decide in (a.reject, a.accept, a.reject):
        decide(sheet(a), AKI)
    with Store(backup) as store:
        restored = Curation(store)
        restored.accept(sheet(restored), AKI)
    merge(chief, [backup, a.store.path])
    assert kept(chief) == {("a", AKI.long_form)}


def test_another_text_is_reported_and_its_decisions_stay_out(chief, tmp_path, closing):
    other = Curation(closing(Store.create(tmp_path / "other.abbrev")), "a")
    changed = Document("d0", abstracts(1)[0].text + " Changed.")
    importer.import_documents(other.store, [changed, *abstracts(1, start=1)], "other")
    annotate(other, "d0", AKI)
    annotate(other, "d1", AKI)
    [problem] = merge(chief, [other.store.path]).problems
    assert "other.abbrev: document d0: its text differs" in problem
    assert (kept(chief, "d0"), kept(chief, "d1")) == (set(), {("a", AKI.long_form)})


def test_two_curators_with_one_name_are_reported_and_kept_apart(chief, tmp_path, closing):
    annotate(chief, "d0", AKI)
    other = Curation(closing(project(tmp_path / "other.abbrev")), "chief")
    annotate(other, "d0", WIDE_AKI)
    [warning] = merge(chief, [other.store.path]).warnings
    assert "two curators are called chief" in warning
    namesake = f"chief ({other.curator.id[:6]})"
    assert kept(chief) == {("chief", AKI.long_form), (namesake, WIDE_AKI.long_form)}


def test_a_newcomer_who_merges_their_own_file_is_no_namesake(tmp_path, closing):
    team = [Curation(closing(project(tmp_path / f"{name}.abbrev")), name) for name in "ab"]
    for curation in team:
        annotate(curation, "d0", AKI)
    b = Curation(closing(Store.create(tmp_path / "new.abbrev")), "b")
    assert merge(b, [curation.store.path for curation in team]).warnings == []
    assert b.curator == team[1].curator


def test_an_assignee_does_not_reserve_for_the_project(chief, hand_out):
    [a] = hand_out("a")
    a.set_reserved([key_of(a.store, "d1")], True)
    before = state(chief.store)
    merge(chief, [a.store.path])
    assert state(chief.store) == before


def test_one_bad_file_stops_the_whole_merge(chief, hand_out, tmp_path):
    a, b = hand_out("a", "b", overlap=1)
    annotate(a, "d0", AKI)
    annotate(b, "d0", AKI)
    tamper(b.store.path, "UPDATE events SET value = '{}' WHERE kind = 'pair'")
    before = dump(chief.store)
    for bad, cause in {
        b.store.path: "document d0: a stored pair is malformed",
        tmp_path / "absent.abbrev": "no such project",
        chief.store.path: "is the project itself",
    }.items():
        with pytest.raises(AbbrevError, match=cause):
            merge(chief, [a.store.path, bad])
    assert dump(chief.store) == before


def test_a_folder_is_merged_in_one_step(chief, hand_out, tmp_path):
    for curation in hand_out("a", "b", overlap=1, folder="."):
        annotate(curation, "d0", AKI)
    (tmp_path / "._main-a.abbrev").write_text("What macOS leaves behind")
    assert merge(chief, [tmp_path]).notice.label == "Merge 2 files"
    assert kept(chief) == {("a", AKI.long_form), ("b", AKI.long_form)}
    (tmp_path / "empty").mkdir()
    with pytest.raises(AbbrevError, match="holds no curator's file"):
        merge(chief, [tmp_path / "empty"])


def test_work_on_a_text_that_was_corrected_meanwhile_is_carried_over(chief, hand_out):
    [a] = hand_out("a")
    annotate(a, "d0", AKI, ICU)
    text = abstracts(1)[0].text.replace("Severe", "Very severe").replace("care", "therapy")
    importer.import_documents(chief.store, [Document("d0", text)], "corrected")
    [warning] = merge(chief, [a.store.path]).warnings
    assert "d0: it was read before its text was corrected; 2 decisions" in warning
    assert kept(chief) == {("a", AKI.long_form)}
    assert state(chief.store)["d0"].pairs[0].short_span == span("AKI", text)

    hand_out("a")
    assert state(a.store)["d0"].text == text
    annotate(a, "d0")
    assert merge(chief, [a.store.path]).warnings == []
    assert state(chief.store) == state(a.store)


def test_an_imported_export_gives_way_to_its_curators_later_decision(chief, hand_out, tmp_path):
    [a] = hand_out("a")
    a.accept(sheet(a), AKI)
    exporting.export(a.store, tmp_path / "old.jsonl", include="reviewed")
    a.reject(sheet(a), AKI)
    importer.import_file(chief.store, tmp_path / "old.jsonl")
    merge(chief, [a.store.path])
    assert kept(chief) == set()

"""A release leaks nothing, and moves nothing without an order."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from abbrev_core.json_text import as_json
from abbrev_core.project import exporting, recovery
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import commands, entries
from abbrev_core.project.ledger.papers import with_twins
from abbrev_core.project.ledger.shapes import StoredSplit
from abbrev_core.project.ledger.slots import PROJECT, Slot
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team import agreement
from abbrev_core.project.team.merging import merge
from abbrev_core.project.team.release.rebuilding import rebuild
from abbrev_core.project.team.release.releasing import release
from abbrev_core.project.team.release.splits import Splits, Splitter, last_splitter
from abbrev_core.records import Review
from tests.teamwork import AKI, E2, ICU, annotate, run_sql, state
from tests.twin_papers import from_scopus, full_text, paper, read, respelled


@pytest.fixture
def store(tmp_path, closing):
    return closing(Store.create(tmp_path / "p.abbrev"))


def add(store, documents):
    importer.import_documents(store, [*documents], "file", curator="a")


def papers(*numbers):
    return [read(paper(n)) for n in range(*numbers)]


def screened(document):
    return replace(read(document), status="started", reviews=(Review("a", screened=True),))


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def splits(folder):
    return {r["id"]: path.stem for path in folder.glob("*.jsonl") for r in lines(path)}


def card(folder):
    return (folder / "README.md").read_text("utf-8")


def test_all_the_texts_of_a_paper_are_in_one_split(store, tmp_path):
    forms = (replace, from_scopus, respelled, full_text)
    add(store, (read(form(paper(n))) for n in range(30) for form in forms))
    release(store, tmp_path / "out", Splitter(dev=0.3, test=0.3))
    found = splits(tmp_path / "out")
    own = [{found[form(paper(n)).id] for form in forms} for n in range(30)]
    assert {*map(len, own)} == {1} and set().union(*own) == {"train", "dev", "test"}


def test_the_next_release_remembers_the_seed_and_moves_nothing(store, abbrev, tmp_path):
    add(store, papers(60))
    abbrev("release", "p.abbrev", "1", "--seed", 7, "--test", 0.3)
    add(store, [*papers(60, 90), *(read(from_scopus(paper(n))) for n in range(60))])
    abbrev("release", "p.abbrev", "2")
    assert "would move" in abbrev("release", "p.abbrev", "3", "--seed", 8).stderr
    first, second, third = (splits(tmp_path / name) for name in "123")
    assert first.items() <= second.items() and second == third
    assert all(second[from_scopus(paper(n)).id] == first[paper(n).id] for n in range(60))
    assert "seed 7 sends 10% to dev and 30% to test" in card(tmp_path / "2")
    assert "have been moved" not in card(tmp_path / "3")


def test_a_later_test_set_moves_documents_only_by_order_and_the_card_says_so(
    store, abbrev, tmp_path
):
    add(store, papers(40))
    release(store, tmp_path / "1", Splitter(dev=0, test=0))
    add(store, papers(40, 50))
    Curation(store, "a").set_reserved([1, 2, 3, 41], True)
    assert "would move 3 documents" in abbrev("release", "p.abbrev", "2").stderr
    assert [r["id"] for r in lines(tmp_path / "2/test.jsonl")] == [paper(40).id]
    assert "moves 3 documents" in abbrev("release", "p.abbrev", "3", "--resplit").stderr
    abbrev("release", "p.abbrev", "4")
    assert len(lines(tmp_path / "4/test.jsonl")) == 4
    assert "since earlier releases: 3 from train to test" in card(tmp_path / "3")
    assert card(tmp_path / "3") == card(tmp_path / "4")


def test_what_was_released_as_screened_is_never_tested_on(store, tmp_path):
    add(store, [read(paper(0)), screened(paper(1)), screened(respelled(paper(0)))])
    first = release(store, tmp_path / "1", Splitter(dev=0, test=1))
    assert first.contents.omissions == "1 screened, of a dev or test paper"
    annotate(Curation(store, "a"), paper(1).id)
    release(store, tmp_path / "2")
    assert splits(tmp_path / "2") == {paper(0).id: "test", paper(1).id: "train"}


def test_a_paper_that_an_old_release_had_on_both_sides_leaves_train(store, tmp_path):
    add(store, [read(paper(0)), read(from_scopus(paper(0)))])
    stored = {1: StoredSplit("train"), 2: StoredSplit("test")}
    commands.note(store, {Slot(key, PROJECT, "split"): as_json(s) for key, s in stored.items()})
    released = release(store, tmp_path / "out")
    assert splits(tmp_path / "out") == {"10.1000/abc0": "test"}
    assert released.contents.omissions == "1 of a paper that was released in two splits"


def test_an_upgraded_project_knows_its_twins_and_its_released_splits(tmp_path):
    fixture = Path(__file__).parents[2] / "fixtures/format-2/project.abbrev"
    path = shutil.copy(fixture, tmp_path)
    script = "DELETE FROM releases;"
    for key, document in enumerate((paper(0), respelled(paper(0)), paper(1)), 9001):
        script += (
            "INSERT INTO documents (key, id, digest, import_key, model) "
            f"VALUES ({key}, '{document.id}', '{entries.text_hash(document.text)}', 1, 0);"
            f"INSERT INTO texts VALUES ({key}, '{document.text}', '{{}}', '[]');"
        )
    for version, part in (("1.0", "train"), ("1.1", "test")):
        held = as_json({paper(0).id: [part, "", [], []]})
        script += f"INSERT INTO releases VALUES (NULL, '{version}', '2030-01-01', '{held}');"
    run_sql(path, script)
    with Store(path) as store:
        assert Splits(store).released == {9001: StoredSplit("test", ("train",))}
        assert with_twins(store, [9001]) == {9001, 9002}


def test_a_restore_keeps_twins_splits_and_the_seed(store, tmp_path):
    add(store, papers(5))
    backups.take(store.conn, store.path)
    add(store, (read(from_scopus(paper(n))) for n in range(5)))
    importer.import_documents(store, [respelled(paper(0))], "unread", keep_twins=True)
    release(store, tmp_path / "1", Splitter(5, 0.3, 0.3))
    with Store(recovery.restore(backups.available(store.path)[-1], store.path).path) as restored:
        assert state(restored) == state(store) and with_twins(restored, [1]) == {1, 6, 11}
        assert Splits(restored).released == Splits(store).released != {}
        assert last_splitter(restored) == Splitter(5, 0.3, 0.3)


@pytest.mark.parametrize("way", ["merge", "export"])
def test_splits_and_the_seed_go_into_another_project(store, tmp_path, way):
    add(store, papers(30))
    release(store, tmp_path / "1", Splitter(5, 0.3, 0.3))
    with Store.create(tmp_path / "other.abbrev") as other:
        if way == "merge":
            merge(Curation(other, "b"), [store.path])
        else:
            exporting.export(store, tmp_path / "all.jsonl", include="all")
            importer.import_file(other, tmp_path / "all.jsonl")
        assert last_splitter(other) == Splitter(5, 0.3, 0.3)
        release(other, tmp_path / "2", Splitter(6))
    assert splits(tmp_path / "1") == splits(tmp_path / "2")


def test_a_small_test_split_is_named_before_anything_is_written(store, tmp_path):
    add(store, papers(60))
    Curation(store, "a").set_reserved([1, 2], True)

    def decline(warnings):
        assert "The test split has only 2 pairs" in warnings[0]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        release(store, tmp_path / "out", beforehand=decline)
    assert not any(path.is_dir() for path in tmp_path.iterdir())


def test_an_export_can_keep_the_test_set_and_screened_documents_apart(store, abbrev, tmp_path):
    add(store, [*papers(3), read(respelled(paper(0))), screened(paper(3))])
    Curation(store, "a").set_reserved([1], True)
    assert "test set, which only a separate" in abbrev("export", "p.abbrev", "-o", "1.conll").stderr
    assert "only a separate" not in abbrev("export", "p.abbrev", "--separate", "-o", "x.csv").stderr
    ids = {
        path.name: sorted(
            row["id"] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())
        )
        for path in tmp_path.glob("x*")
    }
    assert ids == {
        "x.csv": ["30000001", "30000002"],
        "x-test.csv": ["30000000", "wos-30000000"],
        "x-screened.csv": ["30000003"],
    }
    abbrev("export", "p.abbrev", "-o", "1.jsonl")
    assert [r["id"] for r in lines(tmp_path / "1.jsonl") if r.get("reserved")] == ids["x-test.csv"]
    for output, cause in (("x.csv", "x-test.csv: exists already"), ("-", "need a name")):
        assert cause in abbrev("export", "p.abbrev", "--separate", "-o", output, status=1).stderr


def test_agreement_can_be_computed_again_from_the_curators_layers(chief, hand_out, store, tmp_path):
    first, second = hand_out("a", "b/c", overlap=1)
    for number in range(5):
        annotate(first, f"d{number}", AKI, ICU)
        annotate(second, f"d{number}", *(AKI, ICU, E2)[: 1 + number % 3])
    merge(chief, [first.store.path, second.store.path])
    release(chief.store, tmp_path / "whole")
    release(chief.store, tmp_path / "bare", with_text=False)
    assert b"kidney" not in (tmp_path / "bare/curators/1-a.jsonl").read_bytes()
    assert rebuild(tmp_path / "bare", tmp_path / "again", [chief.store.path]).documents == 5
    for name in ("curators/1-a.jsonl", "curators/2-b_c.jsonl"):
        assert (tmp_path / "again" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()
        summary = importer.import_file(store, tmp_path / "again" / name)
        assert not (summary.left_out or summary.report.warnings)
        disputed = [r["id"] for r in lines(tmp_path / "whole" / name) if not r["reading"]["split"]]
        assert disputed == ["d0", "d2", "d3"]
    [ours], [theirs] = (agreement.measure(each).pairs for each in (chief.store, store))
    assert (ours.exact, ours.kappa) == (theirs.exact, theirs.kappa) and ours.exact.value < 1
    assert len(entries.listed_keys(store)) == 5

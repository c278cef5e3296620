"""PubMed's revisions and deletions, in a mined file and in a project."""

import shutil
from itertools import permutations
from pathlib import Path

import pytest

from abbrev_core import Project
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.mining import tasks
from abbrev_core.mining.mined_file import MinedFile
from tests.formats.samples import pubmed_xml
from tests.mining.test_run import mine, rows, write

RELEASED = sorted(Path(__file__).with_name("released").iterdir())
STALE = "We studied acute kidney infection (AKI) after surgery, in a text that is far longer."
REVISED = "We saw acute kidney injury (AKI)."


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(abstract, year=2025, version=1):
    date = f"<DateRevised><Year>{year}</Year><Month>01</Month><Day>05</Day></DateRevised>"
    xml = "\n".join(pubmed_xml([("90000001", "Kidneys", abstract)]).split("\n")[1:-2])
    return xml.replace("<PMID>", f'{date}<PMID Version="{version}">')


DELETION = '<DeleteCitation><PMID Version="1">90000001</PMID></DeleteCitation>'


def file(name, *records):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>")
    return name


def long_forms():
    return sorted(long_form for (long_form,) in rows("SELECT long_form FROM pairs"))


VERSIONS = {
    "later day": (record(STALE, 2023), record(STALE + " More.", 2024), record(REVISED, 2025)),
    "higher version": (record(STALE, 2026), record(REVISED, 2025, version=2)),
}
ORDERS = [order for records in VERSIONS.values() for order in permutations(records)]


@pytest.mark.parametrize("order", ORDERS, ids=lambda _: "")
def test_the_later_revision_stands_in_any_order(order):
    files = [file(f"in/{number}.xml", each) for number, each in enumerate(order)]
    assert mine("in") == []
    assert long_forms() == ["acute kidney injury"]
    for number, inputs in enumerate((["in"], files)):
        with Project.create(f"{number}.abbrev") as project:
            assert [problem for name in inputs for problem in project.import_file(name)] == []
            assert [d.text for d in project.documents("all")] == [f"Kidneys\n{REVISED}"]


def test_of_two_revisions_of_one_day_the_later_file_stands():
    mine(file("pubmed26n1400.xml", record(REVISED)), file("pubmed26n0007.xml", record(STALE)))
    assert long_forms() == ["acute kidney injury"]


def test_a_full_text_still_replaces_its_abstract():
    paper = {"pmid": "90000001", "text": "The heart rate (HR) rose. " * 9}
    mine(write("paper.jsonl", paper), file("a.xml", record(REVISED)))
    assert long_forms() == ["heart rate"]


@pytest.mark.parametrize("task_size", [10, tasks.TASK_SIZE])
@pytest.mark.parametrize("step", [1, -1])
def test_a_deletion_holds_whenever_it_comes(monkeypatch, task_size, step):
    monkeypatch.setattr(tasks, "TASK_SIZE", task_size)
    for name in [file("a.xml", record(REVISED)), file("gone/b.xml", DELETION)][::step]:
        assert mine(name) == []
    assert (long_forms(), MinedFile("out.sqlite").documents) == ([], 0)


def test_a_deletion_in_one_shard_holds_for_the_others():
    mine(file("a.xml", record(REVISED)), out="a.sqlite")
    mine(file("b.xml", DELETION), out="b.sqlite")
    mine("a.sqlite", "b.sqlite")
    assert long_forms() == []


def test_a_later_file_brings_a_deleted_record_back():
    mine(file("pubmed26n1402.xml", record(REVISED)), file("pubmed26n1401.xml", DELETION))
    assert long_forms() == ["acute kidney injury"]


def test_a_file_of_deletions_is_reported_and_takes_nothing_from_a_project():
    file("gone/b.xml", DELETION)
    assert list(read_documents("gone", report := ReadReport())) == []
    assert "PubMed has deleted 1 record (90000001)" in report.remarks[0]
    with Project.create("p.abbrev") as project:
        project.import_file(file("a.xml", record(REVISED)))
        assert project.import_file("gone/b.xml") == []
        assert len(list(project.documents("all"))) == 1


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
@pytest.mark.parametrize("copy", ["out.sqlite", "shard.sqlite"])
def test_a_released_file_is_read_merged_and_brought_up_to_date(released, copy):
    shutil.copy(released, copy)
    assert {found.form for found in MinedFile(copy).short_forms("", "", 9)} == {"AKI", "HR"}
    assert mine(copy, file("update.xml", record(REVISED))) == []
    assert long_forms() == ["acute kidney injury", "heart rate"]

"""The Python interface, and the examples of its page in the manual."""

import doctest
import shutil
from pathlib import Path

import pytest

from abbrev_core import AbbrevError, Document, Expander, Pair, Project, read
from abbrev_core.paths import resource_path

MANUAL = Path(__file__).parents[1] / "docs/python.md"
TEXT = "Nurses tried a quiet zone kit (QZK)."


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_examples_of_the_manual():
    shutil.copy(resource_path("examples.jsonl"), ".")
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_read_raises_at_a_bad_record_or_collects_it():
    Path("in.jsonl").write_text('{"text": "One."}\n{"text": \n{"text": "Two."}\n')
    with pytest.raises(AbbrevError, match="line 2"):
        list(read("in.jsonl"))
    skipped = []
    assert [document.text for document in read("in.jsonl", skipped=skipped)] == ["One.", "Two."]
    assert len(skipped) == 1


def test_add_keeps_decisions_adds_no_text_twice_and_names_what_it_leaves_out():
    decided = Pair.at(TEXT, (31, 34), [(15, 29)], status="accepted")
    astray = Document("astray", "Short.", pairs=(decided,))
    with Project.create("p.abbrev") as project:
        assert (
            project.add(Document("a", TEXT, pairs=(decided,)), curator="Ana", complete=True) == []
        )
        left_out = project.add(["New.", " ", astray, "Half \ud83d.", "New."])
        assert [line.partition(":")[0] for line in left_out] == [f"document {n}" for n in (2, 3, 4)]
        [gold] = project.documents("gold")
        assert [(pair.forms, pair.curator) for pair in gold.pairs] == [(decided.forms, "Ana")]
        assert [document.text for document in project.documents()].count("New.") == 1


def test_an_expander_learns_from_a_project():
    with Project.create("p.abbrev") as project:
        project.add(TEXT)
    expander = Expander.load("p.abbrev")
    assert [m.expansion for m in expander.expand("Nurses liked the QZK.")] == ["quiet zone kit"]
    assert expander.expand("") == []
    expander.close()


def test_row_numbers_of_two_files_do_not_clash():
    with Project.create("p.abbrev") as project:
        for word in ("First", "Second"):
            Path("in.csv").write_text(f"id,abstract\n1,{word} text.\n")
            assert project.add(read("in.csv")) == []
        assert len(list(project.documents())) == 2

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from abbrev_core import Project
from abbrev_core.formats import write_documents
from tests.cli.running import abbrev
from tests.teamwork import AKI, ICU, abstracts


@pytest.fixture(autouse=True)
def _files(_in_own_folder):
    pairs = tuple(replace(pair, status="accepted") for pair in (AKI, ICU))
    gold = [replace(document, pairs=pairs, status="complete") for document in abstracts(3)]
    write_documents(gold, "gold.jsonl", "jsonl")
    abbrev("import p.abbrev gold.jsonl")
    Path("a.csv").write_text("id,short_form,long_form\nd0,aki,Acute Kidney Injury\nd0,X,made up\n")
    Path("b.jsonl").write_text('{"id": "d1", "pairs": []}\n')


def test_import_compare_and_remove():
    said = abbrev("import p.abbrev a.csv b.jsonl --suggestions llm").stderr
    assert "X = “made up” is not in the text" in said
    assert "1 pair in 2 documents suggested by llm, 1 pair not in the text" in said
    ours, llm = json.loads(abbrev("compare p.abbrev --json").stdout)["systems"]
    assert (ours["name"], ours["recall"]) == ("default", 1)
    assert (llm["name"], llm["precision"], llm["recall"], llm["f1"]) == ("llm", 0.5, 0.25, 0.3333)
    assert 0 <= llm["f1_interval"][0] < llm["f1"] < llm["f1_interval"][1] <= 1
    assert "llm\tnot in the text\td0\tfound: X" in abbrev("compare p.abbrev --errors").stdout
    assert abbrev("systems p.abbrev").stdout == "llm\t2 documents\n"
    assert abbrev("systems p.abbrev --remove llm").stdout == ""


def test_evaluate_scores_a_file_as_compare_does():
    result = abbrev("evaluate gold.jsonl --suggestions a.csv --suggestions b.jsonl --json")
    figures = json.loads(result.stdout)
    assert (figures["precision"], figures["recall"], figures["documents"]) == (50, 25, 2)
    assert "left out 1 documents that the system was not run on" in result.stderr


def test_faults_end_with_status_one():
    Path("c.jsonl").write_text('{"id": "d1", "pairs": []}\n{"id": "d7", "pairs": []}\n')
    assert "d7: is not in" in abbrev("import p.abbrev c.jsonl --suggestions x", status=1).stderr
    abbrev("import p.abbrev a.csv --suggestions x --complete", status=1)
    abbrev("import new.abbrev a.csv --suggestions x", status=1)
    assert not Path("new.abbrev").exists()
    assert "it has: default, x" in abbrev("compare p.abbrev --system y", status=1).stderr


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_the_manuals_files_are_read(kind):
    manual = (Path(__file__).parents[2] / "docs/systems.md").read_text("utf-8")
    sample = re.search(f"```{kind}\n(.*?)```", manual, re.S)[1]
    Path("sample").write_text(sample.replace("1001", "d0").replace("1002", "d1"))
    said = abbrev("import p.abbrev sample --suggestions x").stderr
    assert "1 pair in 2 documents suggested by x" in said


def test_in_python():
    with Project.open("p.abbrev") as project:
        assert len(project.import_file("a.csv", suggestions="llm")) == 1
        assert abbrev("systems p.abbrev").stdout == "llm\t1 document\n"
        project.remove_suggestions("llm")
    assert abbrev("systems p.abbrev").stdout == ""

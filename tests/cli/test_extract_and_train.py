"""`abbrev extract`, `train` and `evaluate`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from abbrev_core import Project
from tests.cli.running import abbrev, records
from tests.formats.samples import lines
from tests.project.models.samples import decided, project

TEXT = "🧬 The intensive care\u00a0unit (ICU)\r\nlogs cortisone (KXB)."
GOLD = {
    "text": TEXT,
    "status": "complete",
    "pairs": [
        {"short_form": "ICU", "long_form": "intensive care\u00a0unit"},
        {"short_form": "KXB", "long_form": "cortisone", "status": "added"},
    ],
}


def test_extract_writes_offsets_in_code_points():
    [record] = records(abbrev("extract -", lines({"id": "one", "text": TEXT})))
    [pair] = record["pairs"]
    assert (record["format"], record["id"], record["text"]) == (1, "one", TEXT)
    assert (pair["short_span"], pair["long_spans"]) == ([27, 30], [[6, 25]])
    assert pair["status"] == "suggested" and pair["log_probability"] < 0


@pytest.mark.parametrize(
    ("command", "found"),
    [
        ("extract many.jsonl", "long_form"),
        ("expand many.jsonl --library known.jsonl --library list.csv", "quiet zone kit"),
    ],
)
def test_jobs_change_nothing_in_the_output(command, found):
    texts = ({"id": str(n), "text": f"{TEXT} QZK, WVK {'word ' * (n % 900)}"} for n in range(2000))
    Path("many.jsonl").write_text(lines(*texts))
    Path("known.jsonl").write_text(lines({"text": "A wet vine kernel (WVK)."}))
    Path("list.csv").write_text("short form,long form\nQZK,quiet zone kit\n")
    alone = abbrev(f"{command} --jobs 1").stdout
    assert alone.count("\n") == 2000 and alone.count(found) >= 2000
    assert abbrev(f"{command} --jobs 2").stdout == alone


@pytest.mark.parametrize("command", ["extract -", "expand -", "export work.abbrev", "fetch 1"])
def test_no_output_replaces_a_project(command):
    abbrev("import work.abbrev -", lines(GOLD))
    before = Path("work.abbrev").read_bytes()
    assert "is a project's name" in abbrev(f"{command} -o work.abbrev", TEXT, status=1).stderr
    assert Path("work.abbrev").read_bytes() == before


def test_a_trained_project_is_a_model():
    abbrev("import work.abbrev -", lines(GOLD))
    assert "too little unseen gold" in abbrev("train work.abbrev").stdout
    [record] = records(abbrev("extract - --model work.abbrev", "Hair cortisone (KXB) rose."))
    assert [pair["long_form"] for pair in record["pairs"]] == ["cortisone"]


def test_evaluate_counts_and_never_scores_what_was_trained_on():
    figures = json.loads(abbrev("evaluate - --json", lines(GOLD)).stdout)
    assert (figures["precision"], figures["recall"], figures["f1"]) == (100, 50, 66.7)
    abbrev("import work.abbrev -", lines(GOLD))
    abbrev("train work.abbrev")
    again = abbrev("evaluate - --json --model work.abbrev", lines(GOLD))
    assert json.loads(again.stdout)["recall"] == 50
    assert "cross-validation" in again.stderr


def test_a_missing_model_is_named():
    assert abbrev("extract - --model nowhere", TEXT, status=1).stderr.startswith("Error: nowhere: ")


def test_folds_start_from_the_model_that_is_named(tmp_path):
    def recall(*model):
        line = ["evaluate", str(gold), "--folds", "2", "--json", *model]
        return records(abbrev(line))[0]["recall"]

    gold, path = tmp_path / "gold.jsonl", tmp_path / "p.abbrev"
    project(path, decided("cortisone", "KXB", "added"), decided("urea", "QZW", "added")).close()
    abbrev(["train", str(path)])
    pairs = ("cortisone", "KXB"), ("urea", "QZW")
    documents = (replace(decided(*p, "added", "Low {} ({})."), status="complete") for p in pairs)
    with project(tmp_path / "gold.abbrev", *documents), Project.open(tmp_path / "gold.abbrev") as p:
        p.export(gold)
    assert (recall(), recall("--model", str(path))) == (0, 100)

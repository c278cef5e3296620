"""Mining: what the file holds, and that it holds the same however the run was cut up."""

import gzip
import io
import json
import sqlite3
import subprocess
import sys
import tarfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from abbrev_core import AbbrevError, Extractor
from abbrev_core.errors import Cancelled
from abbrev_core.extraction import Model
from abbrev_core.formats import ReadReport
from abbrev_core.mining import run, tasks
from abbrev_core.mining.mined_file import MinedFile
from tests.formats.samples import lines

MEANINGS = ("quiet zone", "Quiet  zone", "quiet-zone", "quartz zeolite")


def record(number, text=None):
    text = text or f"Study {number}\nWe saw the {MEANINGS[number % 4]} (QZ) on ward {number}."
    return {"pmid": str(1000 + number), "year": 2000 + number % 20, "text": text}


def write(path, *records):
    Path(path).write_text(lines(*records))
    return path


def mine(*inputs, out="out.sqlite", **options):
    report = ReadReport()
    run.mine(inputs, Path(out), Model.shipped(), report, **{"jobs": 1, **options})
    return report.problems


def rows(query, path="out.sqlite"):
    with closing(sqlite3.connect(path)) as conn:
        return conn.execute(query).fetchall()


def summary(path="out.sqlite"):
    senses = "SELECT name, documents, first_year, last_year, examples, spellings FROM senses"
    return rows("SELECT * FROM pairs", path), rows(senses, path)


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def whole():
    mine(write("all.jsonl", *map(record, range(40))), out="whole.sqlite")
    return summary("whole.sqlite")


def test_pairs_senses_years_and_examples():
    twice = record(30, "A quiet zone (QZ) and two quiet zones (QZs), as each quiet zone (QZ) is.")
    mine(write("in.jsonl", *map(record, range(5)), twice, record(6, "Nothing is defined.")))
    assert sorted(rows("SELECT short_form, long_form, documents FROM pairs")) == [
        ("QZ", "quartz zeolite", 1),
        ("QZ", "quiet zone", 4),
        ("QZ", "quiet-zone", 1),
        ("QZs", "quiet zones", 1),
    ]
    first, second = rows("SELECT name, documents, first_year, last_year, examples FROM senses")
    assert first[:4] == ("quiet zone", 5, 2000, 2010)
    assert sorted(json.loads(first[4])) == ["1000", "1001", "1002", "1004", "1030"]
    assert second == ("quartz zeolite", 1, 2003, 2003, '["1003"]')
    assert MinedFile("out.sqlite").documents == 7


def test_the_counts_are_those_of_extract(shared):
    mine(gold := shared / "data/gold/medstract.jsonl")
    texts = {json.loads(line)["text"] for line in gold.read_text("utf-8").splitlines()}
    found = Extractor.load().extract_many(texts)
    assert {
        (short, long.casefold()): count
        for short, long, count in rows("SELECT short_form, long_form, documents FROM pairs")
    } == Counter(forms for pairs in found for forms in {pair.forms for pair in pairs})


def test_a_file_or_a_pmid_that_comes_again_is_counted_once(whole):
    title_only = record(3, "The quick zebra (QZ)")
    mine(write("early.jsonl", title_only), "all.jsonl", "all.jsonl")
    mine("all.jsonl", write("copy.jsonl", *map(record, range(10, 20)), title_only))
    assert summary() == whole


def test_row_numbers_are_no_pmids():
    for name, meaning in (("a", "quiet zone"), ("b", "quartz zeolite")):
        mine(write(f"{name}.jsonl", {"id": "1234", "text": f"We saw the {meaning} (QZ)."}))
    assert rows("SELECT count(*) FROM pairs") == [(2,)]


def test_overlapping_shards_merge_in_any_order(whole):
    Path("shards").mkdir()
    mine(write("a.jsonl", *map(record, range(25))), out="shards/a.sqlite")
    mine(write("b.jsonl", *map(record, range(15, 40))), out="shards/b.sqlite")
    assert mine("shards/b.sqlite", "shards/a.sqlite") == []
    assert mine("shards", "a.jsonl", out="shards/a.sqlite") == []
    assert summary() == summary("shards/a.sqlite") == whole


@pytest.mark.parametrize("task_size", [500, tasks.TASK_SIZE])
def test_bad_files_are_named_and_leave_nothing_behind(whole, monkeypatch, task_size):
    monkeypatch.setattr(tasks, "TASK_SIZE", task_size)
    others = (record(n, f"The wet vine kernel (WVK) {n} {'x' * 9000}") for n in range(100, 150))
    cut = gzip.compress(lines(*others).encode())[:-20]
    Path("cut.jsonl.gz").write_bytes(cut)
    with tarfile.open("package.tar.gz", "w:gz") as archive:
        for name, data in (("cut.jsonl.gz", cut), ("good.jsonl", Path("all.jsonl").read_bytes())):
            (member := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(member, io.BytesIO(data))
    problems = mine("cut.jsonl.gz", "missing.xml", "package.tar.gz")
    assert sorted(problem.partition(":")[0] for problem in problems) == [
        "cut.jsonl.gz",
        "missing.xml",
        "package.tar.gz/cut.jsonl.gz",
    ]
    assert summary() == whole


def test_a_stopped_run_goes_on_where_it_was(whole, monkeypatch):
    monkeypatch.setattr(tasks, "TASK_SIZE", 1000)

    def stop(stage, share):
        if stage == "Mining" and rows("SELECT count(*) FROM documents")[0][0] > 15:
            raise Cancelled

    with pytest.raises(Cancelled):
        mine("all.jsonl", progress=stop)
    with pytest.raises(AbbrevError, match="unfinished"):
        MinedFile("out.sqlite").checked()
    mine("all.jsonl")
    assert summary() == whole
    # Nothing was mined a second time and then dropped.
    assert rows("SELECT max(key) FROM documents") == [(40,)]


def test_a_killed_run_on_two_cores_is_finished_by_the_next():
    filler = " Nothing more happened on that day." * 60
    write("big.jsonl", *(record(n, record(n)["text"] + filler) for n in range(2400)))
    command = "from abbrev_core.cli import main; main()"
    arguments = "mine", "big.jsonl", "-o", "out.sqlite", "--jobs", "2"
    with subprocess.Popen([sys.executable, "-c", command, *arguments]) as process:
        out = Path("out.sqlite")
        while process.poll() is None and not (out.exists() and out.stat().st_size > 120_000):
            time.sleep(0.005)
        process.kill()
    mine("big.jsonl")
    assert rows("SELECT name, documents FROM senses") == [
        ("quiet zone", 1800),
        ("quartz zeolite", 600),
    ]


def test_no_other_file_is_written_to():
    before = Path(write("in.jsonl", record(1))).read_bytes()
    with pytest.raises(AbbrevError, match="is not a mined file"):
        mine("in.jsonl", out="in.jsonl")
    assert Path("in.jsonl").read_bytes() == before
    with pytest.raises(AbbrevError, match=r"missing\.xml"):
        mine("missing.xml")
    assert not Path("out.sqlite").exists()


def test_a_mined_file_as_the_lexicon_raises_the_confidence_in_its_pairs():
    mine(write("in.jsonl", *(record(n, f"The wet vine kernel (WVK) {n}.") for n in range(9))))
    assert MinedFile("out.sqlite").known_pairs({"WVK", "QZ"}) == [("WVK", "wet vine kernel", 9)]
    text = "We saw the white wet vine kernel (WVK)."
    plain, informed = (
        Extractor.load(lexicon=lexicon).extract(text)[0] for lexicon in (None, "out.sqlite")
    )
    assert informed.long_form == "wet vine kernel"
    assert informed.confidence > plain.confidence

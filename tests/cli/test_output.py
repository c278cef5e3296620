"""Where a command's output goes: never over an input, and in the format that its name says."""

import gzip
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from abbrev_core.formats import read_documents, write_documents
from abbrev_core.formats.streams.output import whole_file
from tests.cli.running import abbrev
from tests.formats.samples import ANNOTATED, TEXTS

COMMAND = [sys.executable, "-c", "from abbrev_core.cli import main; main()"]
ROOT = str(Path(__file__).parents[2])
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX's devices and locks")


@pytest.fixture
def gold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ROOT)
    Path("in").mkdir()
    write_documents([replace(ANNOTATED, status="complete")], "in/gold.jsonl")
    return Path("in/gold.jsonl")


@pytest.mark.parametrize(
    "line",
    [
        "extract in/gold.jsonl -o in/gold.jsonl",
        "extract in/gold.jsonl -o in/../in/gold.jsonl",
        "extract in/gold.jsonl -o link.jsonl",
        "extract in -o in/gold.jsonl",
        "fetch in/gold.jsonl -o link.jsonl",
    ],
)
def test_an_output_never_replaces_an_input(gold, line):
    before = gold.read_bytes()
    os.link(gold, "link.jsonl")
    assert "is also an input" in abbrev(line, status=1).stderr
    assert gold.read_bytes() == before


@pytest.mark.parametrize("out", ["mined.sqlite", "project.bak", "mined.sqlite-journal"])
@pytest.mark.parametrize("line", ["extract in", "expand in", "list in", "export p.abbrev"])
def test_nor_a_mined_file_or_a_project_under_any_name(gold, line, out):
    mined = shutil.copy(Path(ROOT, "tests/mining/released/format-1.sqlite"), "mined.sqlite")
    for name in ("p.abbrev", "project.bak"):
        shutil.copy(Path(ROOT, "tests/fixtures/format-2/project.abbrev"), name)
    before = [Path(name).read_bytes() for name in (mined, "project.bak")]
    assert "project" in abbrev(f"{line} -o {out}", status=1).stderr
    assert [Path(name).read_bytes() for name in (mined, "project.bak")] == before


def test_nor_one_that_the_shell_has_opened(gold):
    before = gold.read_bytes()
    with gold.open("rb") as stream:
        done = subprocess.run(
            [*COMMAND, "extract", "-", "-o", gold], stdin=stream, capture_output=True
        )
    assert (done.returncode, gold.read_bytes()) == (1, before)
    assert b"is also an input" in done.stderr


def test_an_export_with_nothing_in_it_replaces_nothing(gold):
    Path("a.txt").write_text("Nothing is defined here.")
    abbrev("import a.abbrev a.txt")
    before = gold.read_bytes()
    said = abbrev("export a.abbrev -o in/gold.jsonl", status=1).stderr
    assert "nothing to export (left out: 1 not complete or screened)" in said
    abbrev("export a.abbrev --include all --format csv -o in/gold.jsonl", status=1)
    assert gold.read_bytes() == before
    abbrev("export a.abbrev", status=1)
    abbrev("export a.abbrev -o new.jsonl", status=1)
    assert not Path("new.jsonl").exists()


@pytest.mark.parametrize("command", ["export a.abbrev", "extract in/gold.jsonl"])
def test_the_name_gives_the_format(gold, command):
    abbrev("import a.abbrev in/gold.jsonl")
    starts = {
        "a.XLSX": b"PK",
        "a.csv": b"\xef\xbb\xbfid,",
        "a.tsv": b"\xef\xbb\xbfid\t",
        "a.xml": b"<?xml",
        "a.conll": b"-DOCSTART-",
        "a.html": b"<!DOCTYPE html",
        "a.jsonl": b'{"format"',
        "a": b'{"format"',
    }
    for name, start in starts.items():
        abbrev(f"{command} -o {name}")
        assert Path(name).read_bytes().startswith(start)
    abbrev(f"{command} -o a.jsonl.gz")
    assert gzip.decompress(Path("a.jsonl.gz").read_bytes()) == Path("a.jsonl").read_bytes()
    assert ".parquet files are not written" in abbrev(f"{command} -o a.parquet", status=1).stderr


def test_the_option_comes_before_the_name(gold):
    abbrev("import a.abbrev in/gold.jsonl")
    abbrev("export a.abbrev --format jsonl -o a.csv")
    assert [document.text for document in read_documents("a.csv")] == TEXTS[:1]


KILLED = """
import os, sys
from abbrev_core.formats.streams import output
with output.whole_file("a.jsonl"), output.whole_folder("brat"):
    os._exit(9)
"""


@on_posix
def test_the_next_write_removes_a_dead_draft_and_leaves_a_live_one(gold):
    subprocess.run([sys.executable, "-c", KILLED])
    assert len([*Path().glob(".*.part")]) == 2
    with whole_file("first") as stream:
        write_documents([ANNOTATED], "second")
        stream.write(b"whole")
    assert sorted(map(str, Path().iterdir())) == ["first", "in", "second"]
    assert Path("first").read_bytes() == b"whole"


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
@pytest.mark.parametrize("target", ["named", "redirected", "closed pipe"])
def test_a_workbook_that_cannot_be_written_gives_no_traceback(gold, target):
    abbrev("import a.abbrev in/gold.jsonl")
    reading, writing = os.pipe()
    os.close(reading)
    line = [*COMMAND, "export", "a.abbrev", "--format", "xlsx"]
    with Path("/dev/full").open("wb") as full, os.fdopen(writing, "wb") as pipe:
        line += ["-o", full.name] * (target == "named")
        done = subprocess.run(
            line,
            stdout=pipe if target == "closed pipe" else full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 1
    assert (
        done.stderr.count("\n") == done.stderr.count("No space left") == (target != "closed pipe")
    )


def test_a_pipe_in_a_windows_code_page_takes_any_name(gold, monkeypatch):
    for name in ("Łucja", "second"):
        abbrev(f"import a.abbrev in/gold.jsonl --curator {name}")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Łucja" in subprocess.check_output([*COMMAND, "agreement", "a.abbrev"]).decode()

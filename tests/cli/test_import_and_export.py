"""`abbrev import`, `export` and `fetch`: what they print, and their exit status."""

import json
from pathlib import Path

import pytest

from abbrev_core.formats import WRITERS, write_documents
from tests.cli.running import abbrev
from tests.formats import samples
from tests.formats.samples import ABSTRACTS, ANNOTATED, CITATIONS, PMIDS, TEXTS, saved


def texts(result):
    return [json.loads(line)["text"] for line in result.stdout.splitlines()]


def everything():
    return abbrev("export work.abbrev --include all")


def test_import_makes_the_project_and_export_says_what_it_leaves_out():
    write_documents([ANNOTATED], "gold.xml", "bioc-xml")
    made = abbrev("import work.abbrev gold.xml --curator first --complete")
    assert (made.stdout, made.stderr) == ("", "gold.xml: 1 document added, 1 annotated pair\n")
    more = abbrev("import work.abbrev -", CITATIONS["medline"])
    assert more.stderr == "standard input: 1 document added, 1 already in the project\n"
    gold = abbrev("export work.abbrev")
    assert texts(gold) == TEXTS[:1]
    assert gold.stderr == "Exported 1 document with 1 pair; left out: 1 not complete or screened.\n"
    for format in WRITERS:
        abbrev(f"export work.abbrev --format {format} -o {format}")
        assert any(file.stat().st_size for file in (Path(format), *Path(format).glob("*")))


@pytest.mark.parametrize("command", ["import work.abbrev", "extract"])
def test_a_bad_record_is_named_and_sets_the_status(tmp_path, command):
    saved(tmp_path, CITATIONS["jsonl"].replace("\n", '\n{"text": 5}\n', 1), "a.jsonl")
    result = abbrev(f"{command} a.jsonl", status=1)
    assert "Skipped: a.jsonl: line 2: 'text' is not a string\n" in result.stderr
    assert texts(result if command == "extract" else everything()) == TEXTS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read: No such file"),
        (b"", "is empty"),
        (bytes(range(256)), "is a binary file"),
        (CITATIONS["pubmed-xml"].replace("</PubmedArticleSet>", "</Oops>"), "line 14: malformed"),
        (CITATIONS["pubmed-xml"][:-30], "is truncated"),
    ],
    ids=["missing", "empty", "binary", "malformed", "truncated"],
)
def test_a_bad_file_is_one_line_and_changes_nothing(tmp_path, content, cause):
    if content is not None:
        saved(tmp_path, content, "bad.xml")
    abbrev("import work.abbrev bad.xml", status=1)
    assert not list(tmp_path.glob("work.*"))
    abbrev("import work.abbrev -", "Some words.")
    before = everything().stdout
    for command in ("import work.abbrev", "extract -o out.jsonl"):
        [line] = abbrev(f"{command} bad.xml", status=1).stderr.splitlines()
        assert line.startswith(f"Error: bad.xml: {cause}")
    assert everything().stdout == before
    assert not Path("out.jsonl").exists()


def test_the_files_after_a_bad_one_still_come_in(tmp_path):
    saved(tmp_path, CITATIONS["ris"], "good.ris")
    abbrev("import work.abbrev gone.ris good.ris", status=1)
    assert texts(everything()) == TEXTS


def test_a_file_given_as_the_project_is_left_alone(tmp_path):
    path = saved(tmp_path, CITATIONS["ris"], "a.ris")
    assert "a.ris" in abbrev("import a.ris a.ris", status=1).stderr
    assert path.read_bytes() == CITATIONS["ris"].encode()


def test_an_unclear_column_names_the_flag(tmp_path):
    saved(
        tmp_path,
        "A,B\n" + samples.each('"{abstract}",We read this one twice and then once more\n'),
        "a.csv",
    )
    assert "--text-column: A, B" in abbrev("import work.abbrev a.csv", status=1).stderr
    abbrev("import work.abbrev a.csv --text-column a")
    assert texts(everything()) == list(ABSTRACTS)


def test_fetch_writes_jsonl_and_names_what_is_missing(server, tmp_path):
    saved(tmp_path, f"PMID\r\n{PMIDS[1]}\r\n5\r\n".encode("utf-16"), "pmids.txt")
    result = abbrev(f"fetch {PMIDS[0]} pmids.txt", status=1)
    assert texts(result) == TEXTS
    assert result.stderr == "Skipped: PubMed: PMID 5: no such record\nDocuments fetched: 2\n"


def test_fetch_fills_in_the_abstracts_that_a_project_lacks(server):
    abbrev("fetch --query heat --limit 1 --into work.abbrev --api-key key")
    titles = abbrev("import work.abbrev -", "PMID,Title\n" + samples.each("{pmid},{title}\n"))
    assert "abbrev fetch --missing --into work.abbrev" in titles.stderr
    assert "1 given their abstract" in abbrev("fetch --missing --into work.abbrev").stderr
    assert server.requests[-1]["id"] == PMIDS[1]
    assert texts(everything()) == TEXTS

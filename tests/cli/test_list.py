import csv

import pytest

from abbrev_core.formats import read_documents
from tests.cli.running import abbrev

TEXT = "Cold mice\nThe heat shock protein (HSP) rose on MRI. Brown fat (BF) fell, and BF is rare."
ROWS = [
    ["BF", "Brown fat", ""],
    ["HSP", "heat shock protein", "never used again"],
    ["MRI", "", "never defined"],
]


@pytest.fixture(autouse=True)
def _paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT)


def test_a_file_and_its_project_give_the_same_text():
    abbrev("import work.abbrev a.txt")
    listed = abbrev("list a.txt").stdout
    assert listed.splitlines()[1:] == ["\t".join(row).rstrip() for row in ROWS]
    assert abbrev("list work.abbrev").stdout == listed


def test_the_outputs_name_chooses_its_format(tmp_path):
    for name in ("out.md", "out.CSV", "out.docx"):
        abbrev(f"list a.txt -o {name}")
    assert "| MRI |  | never defined |" in (tmp_path / "out.md").read_text()
    table = csv.DictReader((tmp_path / "out.CSV").read_text("utf-8-sig").splitlines())
    assert [[row["short_form"], row["long_form"], row["remarks"]] for row in table] == ROWS
    [word] = read_documents(tmp_path / "out.docx")
    assert word.text.splitlines()[2:] == [
        *("\t".join(row).rstrip() for row in ROWS[:2]),
        "Never defined: MRI",
    ]


def test_a_list_without_remarks_has_only_rows_with_a_meaning(tmp_path):
    listed = abbrev("list a.txt --as markdown --no-remarks").stdout
    assert listed.endswith("| BF | Brown fat |\n| HSP | heat shock protein |\n")
    abbrev("list a.txt -o out.docx --no-remarks")
    [word] = read_documents(tmp_path / "out.docx")
    assert word.text.splitlines()[2:] == ["BF\tBrown fat", "HSP\theat shock protein"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt -o a.txt", "is also an input"),
        ("a.txt -o out.pdf", "cannot be saved as .pdf"),
        ("a.txt work.abbrev", "a project is listed alone"),
    ],
)
def test_refusals(tmp_path, arguments, cause):
    assert cause in abbrev(f"list {arguments}", status=1).stderr
    assert (tmp_path / "a.txt").read_text() == TEXT

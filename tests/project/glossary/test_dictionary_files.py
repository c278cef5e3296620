"""Which columns and rows of a table are a dictionary's entries."""

from itertools import permutations

import pytest

from abbrev_core.formats import ReadReport
from abbrev_core.project.glossary.dictionary_files import read_dictionary


@pytest.fixture
def read(tmp_path):
    def entries(text, report=None):
        (path := tmp_path / "list.csv").write_text(text)
        return [(e.short_form, e.long_form, e.concept_id) for e in read_dictionary(path, report)]

    return entries


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_description_is_not_the_long_form_where_there_is_a_full_form(read, order):
    rows = [("Abbreviation", "Description", "Full form"), ("QZ", "Where nurses rest", "quiet zone")]
    text = "".join(",".join(row[at] for at in order) + "\n" for row in rows)
    assert read(text) == [("QZ", "quiet zone", None)]


@pytest.mark.parametrize("header", ["", "Abbreviation,Description\n", "#short,long\n"])
@pytest.mark.parametrize("short_form", ["#NOF", "# NOF", "#"])
def test_a_short_form_may_begin_with_a_hash(read, header, short_form):
    text = f"# Our list, of 2020\n{header}{short_form},broken hip\n# Wards\nQZ,quiet zone\n"
    assert read(text) == [(short_form, "broken hip", None), ("QZ", "quiet zone", None)]


@pytest.mark.parametrize(
    ("heading", "cell", "id"),
    [
        ("mesh_id", "D900001", "MESH:D900001"),
        ("MeSH", "mesh:C900001", "MESH:C900001"),
        ("CUI", "C9000001", "UMLS:C9000001"),
        ("HGNC ID", "5", "HGNC:5"),
        ("Concept", "LAB:7", "LAB:7"),
        ("mesh_id", "n/a", None),
        ("id", "7", None),
    ],
)
def test_a_column_of_ids(read, heading, cell, id):
    report = ReadReport()
    assert read(f"SF,LF,{heading}\nQZ,quiet zone,{cell}\n", report) == [("QZ", "quiet zone", id)]
    assert not report.warnings


def test_an_id_that_cannot_be_used_is_not_dropped_in_silence(read):
    report = ReadReport()
    assert read("SF,LF,mesh\nQZ,quiet zone,D1|D2\n", report) == [("QZ", "quiet zone", None)]
    assert "the column mesh is passed over" in report.warnings[0]


def test_adam_has_comments(shared):
    entries = list(read_dictionary(shared / "data/dictionaries/adam_first_400_lines.txt"))
    assert len(entries) > 400 and not any(e.short_form.startswith("# ") for e in entries)

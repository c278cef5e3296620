"""`--link` and `--vocabulary`, and the ids in a dictionary."""

import doctest
from pathlib import Path

import pytest

from abbrev_core import Concept, Expander, Extractor
from tests.cli.running import abbrev, records

MANUAL = Path(__file__).parents[2] / "docs/concepts.md"
TEXT = "Nitric oxide (NO) leaves the endoplasmic reticulum (ER). NO synthase (NOS) needs the QZK."
OWN = "id,name\nLAB:1,nitric oxide synthase\nLAB:2,quiet zone kit\n"


def ids(line, kind, key):
    [record] = records(abbrev(line, TEXT))
    assert not any(item.get("concept", {}).get("chosen") for item in record[kind])
    return {item[key]: item["concept"]["id"] for item in record[kind] if "concept" in item}


def test_extract_links_to_mesh():
    assert ids("extract -", "pairs", "short_form") == {}
    assert ids("extract - --link", "pairs", "short_form") == {
        "NO": "MESH:D009569",
        "ER": "MESH:D004721",
        "NOS": "MESH:D019001",
    }


def test_a_users_own_vocabulary_takes_the_place_of_the_built_in_ones():
    Path("own.csv").write_text(OWN)
    Path("list.csv").write_text("QZK,quiet zone kit\n")
    assert ids("extract - --vocabulary own.csv", "pairs", "short_form") == {"NOS": "LAB:1"}
    line = "expand - --link --vocabulary own.csv --dictionary list.csv"
    assert ids(line, "mentions", "text") == {"NOS": "LAB:1", "QZK": "LAB:2"}


def test_a_dictionarys_ids_are_concepts():
    Path("list.csv").write_text("id,acronym,meaning,mesh_id\n1,QZK,quiet zone kit,D900001\n")
    assert ids("expand - --dictionary list.csv", "mentions", "text") == {"QZK": "MESH:D900001"}


@pytest.mark.parametrize("name", ["mseh", "out.jsonl", "bad.obo"])
def test_an_unreadable_vocabulary_changes_nothing(name):
    Path("out.jsonl").write_text("earlier")
    Path("bad.obo").write_text("[Term]\nname: no id\n")
    result = abbrev(f"extract - --link --vocabulary {name} -o out.jsonl", TEXT, status=1)
    assert name in result.stderr and Path("out.jsonl").read_text() == "earlier"


def test_a_format_that_cannot_hold_links_says_so():
    Path("own.csv").write_text(OWN)
    line = "extract - --vocabulary own.csv -o out."
    assert "Links to concepts, left out: 1" in abbrev(f"{line}conll", TEXT).stderr
    assert abbrev(f"{line}tsv", TEXT).stderr == ""
    assert "\tLAB:1\t" in Path("out.tsv").read_text("utf-8")


def test_the_example_of_the_manual():
    assert doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8") == (0, 3)


def test_from_python():
    Path("own.csv").write_text(OWN)
    concept = Concept("LAB:1", "nitric oxide synthase", chosen=False)
    assert Extractor.load(vocabulary="own.csv").extract(TEXT)[-1].concept == concept
    mentions = Expander.load(link=True, vocabulary=[Path("own.csv")]).expand(TEXT)
    assert [m.concept for m in mentions if m.concept] == [concept]

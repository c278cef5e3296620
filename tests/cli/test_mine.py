"""`abbrev mine`, and its file as a library."""

from pathlib import Path

import pytest

from tests.cli.running import abbrev, records
from tests.formats.samples import lines

TEXTS = (
    *(f"Quiet zone (QZ) rules cut {what} on the ward at night." for what in ("noise", "alarms")),
    *(f"The quartz zeolite (QZ) crystal held {what}." for what in ("silica", "ions", "minerals")),
)


@pytest.fixture
def mined():
    Path("texts.jsonl").write_text(lines(*({"text": text} for text in TEXTS)))
    return abbrev("mine texts.jsonl -o mined.sqlite")


def test_it_says_what_the_file_holds_and_what_it_skipped(mined):
    assert "2 distinct pairs and 2 senses from 5 documents" in mined.stderr
    again = abbrev("mine texts.jsonl nothing.xml -o mined.sqlite", status=1).stderr
    assert "Skipped: nothing.xml" in again
    assert "from 5 documents; 1 file had been mined before" in again


@pytest.mark.parametrize(
    ("text", "sense"),
    [("The QZ cut noise at night.", "quiet zone"), ("The QZ crystal had ions.", "quartz zeolite")],
)
def test_context_chooses_among_its_senses_as_with_the_texts(mined, text, sense):
    [by_file], [by_texts] = (
        records(abbrev(f"expand - --library {name}", text))[0]["mentions"]
        for name in ("mined.sqlite", "texts.jsonl")
    )
    assert by_file == by_texts
    assert by_file["expansion"] == sense


@pytest.mark.parametrize("out", ["texts.jsonl", "mined.sqlite"])
def test_expand_replaces_neither_its_input_nor_its_library(mined, out):
    before = Path(out).read_bytes()
    refused = abbrev(f"expand texts.jsonl --library mined.sqlite -o {out}", status=1)
    assert ("is a mined file" if out == "mined.sqlite" else "is also an input") in refused.stderr
    assert Path(out).read_bytes() == before


def test_a_damaged_file_is_named(mined):
    Path("cut.sqlite").write_bytes(Path("mined.sqlite").read_bytes()[:9000])
    assert (
        "cut.sqlite: is damaged"
        in abbrev("expand - --library cut.sqlite", "A QZ.", status=1).stderr
    )
    assert "cut.sqlite: is damaged" in abbrev("mine cut.sqlite -o mined.sqlite", status=1).stderr

"""`abbrev expand`, with libraries and dictionaries."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import abbrev, records
from tests.formats.samples import lines

QUESTION = "Nurses liked the QZK."
DICTIONARIES = {
    "lrabr": "E0000001|QZK|acronym|E0000002|quiet zone kit|\n",
    "adam": "# A note\nQZK\tQZK:3\tquiet zone kit:3:0.9\t0.9\t3\n",
    "bare": "QZK\tquiet zone kit\nWVK\twet vine kernel\n",
    "swapped": "quiet zone kit,QZK\nwet vine kernel,WVK\n",
    "titled": "\ufeffOur list\r\n\r\nMeaning;Note;ABBREVIATION\r\nquiet zone kit;new;QZK\r\n",
}


def expansions(options=""):
    [record] = records(abbrev(f"expand - {options}", QUESTION))
    return [(m["text"], m["span"], m["expansion"], m["source"]) for m in record["mentions"]]


def test_an_unknown_acronym_has_no_expansion():
    assert expansions() == [("QZK", [17, 20], None, None)]


@pytest.mark.parametrize("library", ["texts.jsonl", "work.abbrev"])
def test_a_library_gives_senses(library):
    Path("texts.jsonl").write_text(lines({"text": "Nurses tried a quiet zone kit (QZK)."}))
    abbrev("import work.abbrev texts.jsonl")
    assert expansions(f"--library {library}") == [("QZK", [17, 20], "quiet zone kit", "global")]


@pytest.mark.parametrize("kind", DICTIONARIES)
def test_each_kind_of_dictionary(kind):
    Path("list").write_bytes(DICTIONARIES[kind].encode())
    assert expansions("--dictionary list") == [("QZK", [17, 20], "quiet zone kit", "global")]


def test_a_file_that_is_no_dictionary_is_named():
    Path("list").write_text("one\ntwo\n")
    assert "list: has 1 column" in abbrev("expand - --dictionary list", QUESTION, status=1).stderr


def test_rewrite_to_plain_text():
    abbrev("expand - --rewrite -o out.txt", "Obese adults had a high BMI.")
    assert Path("out.txt").read_text() == "Obese adults had a high body mass index.\n\n"


def test_identification_on_sentences_that_it_was_not_trained_on(shared):
    gold = shared / "data/acronyms.jsonl"
    abbrev(["expand", str(gold), "-o", "out.jsonl"])
    scorer = [sys.executable, shared / "tools/score.py", "acronyms", gold, "out.jsonl"]
    assert json.loads(subprocess.check_output(scorer))["f1"] >= 94.5

"""The real exports of the reference data, against the counts and phrases of their manifest."""

import csv
import gzip
import json
import re

import pytest

from abbrev_core.formats import ReadReport, read_documents
from tests.conftest import SHARED

FOLDER = SHARED / "data/formats"
FOLDERS = (FOLDER, SHARED / "data/exports")


def manifest():
    if not FOLDER.is_dir():
        return [{"path": "MANIFEST.tsv"}]
    found = []
    for folder in FOLDERS:
        with (folder / "MANIFEST.tsv").open(encoding="utf-8") as lines:
            rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
            found += [row | {"file": folder / row["path"]} for row in rows if row["records"]]
    return found


def answers():
    file = SHARED / "data/small_exports/answers.jsonl"
    lines = file.read_text("utf-8").splitlines() if file.exists() else ['{"file": "answers"}']
    return list(map(json.loads, lines))


def collapsed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("row", manifest(), ids=lambda row: row["path"])
def test_counts_ids_and_phrases(shared, row):
    report = ReadReport()
    documents = list(read_documents(row["file"], report))
    assert len(documents) == int(row["records"])
    assert report.problems == []
    if row.get("records_with_abstract"):
        # The manifest leaves out one record, whose only abstract is an OtherAbstract.
        expected = int(row["records_with_abstract"]) + ("OtherAbstract not" in row["quirk"])
        assert len(documents) - report.without_abstract == expected
    assert any(collapsed(row["probe"]) in collapsed(document.text) for document in documents)
    # One of the full texts is about HTML.
    abstracts = [document for document in documents if not document.blocks]
    assert not [d.id for d in abstracts if re.search(r"</?(i|p|su[bp]|jats:\w+)>|&amp;", d.text)]
    if row.get("first_id"):
        assert row["first_id"] in (documents[0].id, *documents[0].meta.values())


@pytest.mark.parametrize("row", manifest(), ids=lambda row: row["path"])
def test_neither_gzip_nor_the_name_matters(shared, row, tmp_path):
    original = row["file"]
    if original.suffix == ".gz":
        (tmp_path / "export").write_bytes(gzip.decompress(original.read_bytes()))
    else:
        (tmp_path / "export").write_bytes(gzip.compress(original.read_bytes(), 1))
    found, expected = (
        [collapsed(document.text) for document in read_documents(path)]
        for path in (tmp_path / "export", original)
    )
    assert found == expected


@pytest.mark.parametrize("answer", answers(), ids=lambda answer: answer["file"])
def test_the_small_exports_give_their_answers(shared, answer):
    documents = list(read_documents(shared / "data/small_exports" / answer["file"]))
    text = "\n".join(document.text for document in documents)
    assert len(documents) == answer["records"]
    forms = [form for pair in answer["pairs"] or () for form in pair]
    assert [phrase for phrase in (*answer["must_contain"], *forms) if phrase not in text] == []
    assert [phrase for phrase in answer["must_not_contain"] if phrase in text] == []


def test_medstract_gives_the_gold_pairs(shared):
    def pairs(path):
        return sorted(
            (document.id, pair.short_form, pair.long_form, len(pair.long_spans), pair.status)
            for document in read_documents(path)
            for pair in document.pairs
        )

    found = pairs(FOLDER / "bioc_xml/medstract_gold.xml")
    assert len(found) == 159
    assert found == pairs(shared / "data/gold/medstract.jsonl")


def test_annotations_of_other_things_are_counted(shared):
    report = ReadReport()
    documents = list(read_documents(FOLDER / "brat/PMID-10429004.txt", report))
    assert (documents[0].pairs, report.other_annotations) == ((), 46)

"""What comes back after a stay in another tool, which keeps only what it knows."""

import json
from dataclasses import replace

import pytest

from abbrev_core.formats import write_documents
from tests.formats.samples import ANNOTATED, HARD, PLAIN, forms, lines, read

STATUSES = ("suggested", "suggested", "accepted", "suggested")
MIXED = replace(
    HARD, pairs=tuple(replace(p, status=s) for p, s in zip(HARD.pairs, STATUSES, strict=True))
)


def in_doccano(folder, *documents):
    write_documents(documents, folder / "out", "doccano")
    records = [json.loads(line) for line in (folder / "out").read_bytes().splitlines()]
    for record in records:
        kept = ("id", "from_id", "to_id", "type")
        record["relations"] = [{key: link[key] for key in kept} for link in record["relations"]]
    return [record | {"id": number, "Comments": []} for number, record in enumerate(records)]


def accepted(folder, record):
    [document], _ = read(folder, lines(record))
    return [pair.short_form for pair in document.pairs if pair.status == "accepted"]


def test_every_record_for_doccano_has_the_same_keys_as_strings(tmp_path):
    first, *others = in_doccano(tmp_path, PLAIN, ANNOTATED, MIXED)
    for record in others:
        assert {k: type(v) for k, v in record.items()} == {k: type(v) for k, v in first.items()}
    assert (first["pmid"], others[0]["year"]) == ("", "2021")


def test_a_suggestion_is_accepted_in_doccano_only_by_changing_its_type(tmp_path):
    [record] = in_doccano(tmp_path, MIXED)
    assert accepted(tmp_path, record) == ["HSP"]
    record["relations"][-1]["type"] = "ABBR"
    assert accepted(tmp_path, record) == ["HSP", "E2"]


def test_suggestions_stay_so_in_a_doccano_project_without_relations(tmp_path):
    [record] = in_doccano(tmp_path, MIXED)
    assert accepted(tmp_path, record | {"relations": []}) == ["HSP"]


def test_a_file_that_an_earlier_version_sent_through_doccano_gets_a_warning(tmp_path):
    [record] = in_doccano(tmp_path, ANNOTATED)
    del record["abbrev_suggested"]
    assert "doccano has unmarked" in read(tmp_path, lines(record))[1].warnings[0]


@pytest.mark.parametrize("field", ["label", "ner"])
def test_json_min_of_label_studio(tmp_path, field):
    text = "Big cat (BC) ran from the small dog."
    spans = [
        {"start": start, "end": end, "text": text[start:end], "labels": [label]}
        for start, end, label in ((0, 7, "LF"), (9, 11, "SF"), (26, 35, "LF"))
    ]
    task = {"text": text, "abbrev_id": "a", "id": 4, "annotator": 1, "annotation_id": 9}
    [document], report = read(tmp_path, json.dumps([task | {field: spans}]))
    assert (document.id, forms(document)) == ("a", [("BC", "Big cat")])
    assert document.finished_by == ()
    assert "joined to no short form: 1" in report.warnings[0]


def test_forms_in_a_list_are_not_paired_by_their_nearness(tmp_path):
    [record] = in_doccano(tmp_path, HARD)
    assert accepted(tmp_path, record | {"relations": []}) == ["HSP", "E2"]

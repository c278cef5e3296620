import json
from dataclasses import replace

import pytest

from abbrev_core.project import exporting
from abbrev_core.project.concepts import deciding
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.records import NO_CONCEPT, Document, Mention
from tests.linking import FAILURE, INJURY, UNIT, exported, link, subject
from tests.teamwork import AKI, ICU, TEXT, annotate, dump, span

FORMATS = {"jsonl": "out.jsonl", "bioc": "out.xml", "brat": "out"}


@pytest.fixture
def fresh(tmp_path):
    with Store.create(tmp_path / "fresh.abbrev") as store:
        yield store


def export(curation, tmp_path, format="jsonl", **options):
    path = tmp_path / FORMATS[format]
    exporting.export(curation.store, path, format="brat" if format == "brat" else None, **options)
    return path


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("include", ["gold", "all"])
def test_a_round_trip_keeps_every_link(ann, fresh, tmp_path, format, include):
    link(ann, INJURY)
    link(ann, NO_CONCEPT, within="d1")
    link(ann, UNIT, "intensive care unit")
    path = export(ann, tmp_path, format, include=include)
    assert importer.import_file(fresh, path, complete=True).links
    assert exported(fresh) == [INJURY, NO_CONCEPT]
    assert exported(fresh, "ICU") == [UNIT, UNIT]
    fresh.verify()
    for store in (fresh, ann.store):
        before = dump(store)
        assert not importer.import_file(store, path).questions
        assert dump(store) == before


@pytest.mark.parametrize("include", exporting.INCLUDES)
def test_jsonl_keeps_whose_link_it_is_and_that_it_is_the_senses(ann, fresh, tmp_path, include):
    link(Curation(ann.store, "Bob"), INJURY)
    importer.import_file(fresh, export(ann, tmp_path, include=include))
    assert [vote.curator for vote in subject(fresh).link.votes] == ["Bob"]
    link(Curation(fresh, "Bob"), FAILURE)
    assert exported(fresh) == [FAILURE, FAILURE]


def test_joint_gold_keeps_its_concepts(ann, fresh, tmp_path):
    for id_ in ("d0", "d1"):
        annotate(Curation(ann.store, "Bob"), id_, AKI, ICU)
    link(ann, INJURY)
    importer.import_file(fresh, export(ann, tmp_path))
    assert exported(fresh) == [INJURY, INJURY]


@pytest.mark.parametrize("format", ["jsonl", "bioc"])
def test_a_dispute_is_still_one_after_a_round_trip(ann, fresh, tmp_path, format):
    bob = Curation(ann.store, "Bob")
    annotate(bob, "d0", AKI, ICU)
    link(ann, INJURY)
    link(bob, FAILURE)
    importer.import_file(fresh, export(ann, tmp_path, format, include="reviewed"), complete=True)
    assert Links.read(fresh).count_disputes() == 1
    assert exported(fresh, include="reviewed")[:2] == [INJURY, FAILURE]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("now", [FAILURE, None], ids=["changed", "withdrawn"])
def test_an_old_export_does_not_bring_a_link_back(ann, tmp_path, format, now):
    link(ann, INJURY)
    path = export(ann, tmp_path, format)
    link(ann, now) if now else deciding.withdraw(ann, subject(ann.store))
    summary = importer.import_file(ann.store, path)
    assert exported(ann.store) == [now, now]
    assert (summary.outdated, len(summary.questions)) == ((2, 0) if format == "jsonl" else (0, 2))


def test_a_concept_changed_in_another_tool_is_taken_on_request(ann, tmp_path):
    link(ann, INJURY)
    path = export(ann, tmp_path, "bioc")
    path.write_text(path.read_text().replace(INJURY.id, FAILURE.id, 1))
    importer.import_file(ann.store, path, agreed=["reading"])
    assert [concept.id for concept in exported(ann.store)] == [FAILURE.id, INJURY.id]


def test_a_concept_that_a_script_changed_is_not_lost_to_the_history(ann, fresh, tmp_path):
    link(ann, INJURY)
    path = export(ann, tmp_path)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    records[1]["pairs"][0]["concept"] = {"id": None, "name": "", "chosen": True}
    path.write_text("\n".join(map(json.dumps, records)))
    importer.import_file(fresh, path)
    assert exported(fresh) == [INJURY, NO_CONCEPT]


@pytest.mark.parametrize("chosen", [False, True])
def test_only_a_chosen_concept_is_a_decision(fresh, chosen):
    concept = replace(INJURY, chosen=chosen)
    use = Mention("BMI", span("BMI"), "body mass index", status="accepted", concept=concept)
    pairs = (replace(AKI, status="accepted", concept=concept),)
    importer.import_documents(fresh, [Document("d", TEXT, {}, "complete", pairs, (use,))], "file")
    for short_form in ("AKI", "BMI"):
        assert exported(fresh, short_form, "all") == [INJURY if chosen else None]


def test_a_use_with_a_concept_and_no_sense_keeps_it(fresh):
    use = Mention("BMI", span("BMI"), status="accepted", concept=UNIT)
    importer.import_documents(fresh, [Document("d", TEXT, mentions=(use,))], "file")
    assert exported(fresh, "BMI", "reviewed") == [UNIT]


@pytest.mark.parametrize("include", ["gold", "all"])
def test_one_curators_export_has_no_colleagues_link(ann, fresh, tmp_path, include):
    link(Curation(ann.store, "Bob"), INJURY)
    link(ann, UNIT, "intensive care unit")
    importer.import_file(fresh, export(ann, tmp_path, include=include, curator="Ann"))
    assert (exported(fresh), exported(fresh, "ICU")) == ([None, None], [UNIT, UNIT])

import csv
from dataclasses import replace

import pytest

from abbrev_core.project import exporting, recovery
from abbrev_core.project.concepts import deciding
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.glossary import dictionaries, linking, names
from abbrev_core.project.glossary import exporting as glossary
from abbrev_core.project.glossary.link_table import LinkTable
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.records import NO_CONCEPT, Document, Mention
from abbrev_core.vocabularies import Linker
from tests.linking import FAILURE, INJURY, UNIT, exported, link, sense, subject
from tests.teamwork import (
    AKI,
    TEXT,
    WIDE_AKI,
    abstracts,
    annotate,
    check_indexes,
    pair,
    project,
    reopened,
    sheet,
)


def add(curation, id_, short_form, long_form):
    """A complete document with one pair, and one use of it."""
    text = f"In {id_}, {long_form} ({short_form}) rose. {short_form} fell."
    start = text.rindex(short_form)
    use = Mention(short_form, (start, start + len(short_form)), long_form, status="accepted")
    pairs = (pair(short_form, long_form, text, status="accepted"),)
    document = Document(id_, text, status="complete", pairs=pairs, mentions=(use,))
    importer.import_documents(curation.store, [document], id_, curator=curation.curator.name)


def test_a_sense_is_linked_once_and_later_pairs_and_uses_follow(ann):
    assert exported(ann.store) == [None, None]
    link(ann, INJURY)
    add(ann, "later", "AKIs", "Acute Kidney-Injuries")
    add(ann, "other", "AKI", "aurora kinase inhibitor")
    assert exported(ann.store, "AKIs") == [INJURY, INJURY]
    assert exported(ann.store) == [INJURY, INJURY, None, None]
    assert exported(ann.store, "ICU") == [None, None]


def test_words_that_the_curator_has_not_seen_get_no_concept(ann):
    add(ann, "one", "RAS", "renal artery stenosis")
    link(ann, FAILURE, "renal artery stenosis")
    add(ann, "two", "RAS", "retinal artery stenosis")
    assert exported(ann.store, "RAS") == [FAILURE, FAILURE, None, None]
    assert not subject(ann.store, "retinal artery stenosis").link.votes


def test_a_place_can_differ_and_each_step_is_undone(ann):
    link(ann, INJURY)
    link(ann, FAILURE, within="d1")
    link(ann, NO_CONCEPT)
    assert exported(ann.store) == [NO_CONCEPT, FAILURE]
    for before in ([INJURY, FAILURE], [INJURY, INJURY], [None, None]):
        ann.undo()
        assert exported(ann.store) == before
    ann.redo()
    assert exported(ann.store) == [INJURY, INJURY]
    deciding.withdraw(ann, subject(ann.store))
    assert exported(ann.store) == [None, None]
    check_indexes(ann.store)


def test_a_places_link_outlasts_a_moved_edge_and_a_corrected_text(ann):
    link(ann, FAILURE, within="d1")
    with reopened(ann, "d1"):
        ann.correct(sheet(ann, "d1"), sheet(ann, "d1").pair_at(AKI.spans), WIDE_AKI)
    assert exported(ann.store) == [None, FAILURE]
    corrected = replace(abstracts(2)[1], text=f"Erratum. {TEXT} Cohort 1.")
    questions.agree(ann.store, importer.import_documents(ann.store, [corrected], "x").questions)
    assert exported(ann.store, include="reviewed") == [None, FAILURE]


def test_a_places_link_lapses_when_the_place_gets_another_meaning(ann):
    link(ann, FAILURE, within="d1")
    with reopened(ann, "d1"):
        ann.correct(sheet(ann, "d1"), sheet(ann, "d1").pair_at(AKI.spans), pair("AKI", "weight"))
    assert exported(ann.store) == [None, None]


def test_a_link_follows_a_renaming_and_a_merge(ann):
    link(ann, INJURY)
    names.give_name(ann, "Rename", "AKI", ["acute kidney injury"], "kidney trouble")
    add(ann, "named", "AKI", "kidney trouble")
    add(ann, "renal", "AKI", "acute renal insult")
    assert exported(ann.store) == [INJURY] * 4 + [None] * 2
    names.give_name(ann, "Merge", "AKI", ["acute renal insult"], "kidney trouble")
    assert exported(ann.store) == [INJURY] * 6
    ann.undo()
    assert exported(ann.store) == [INJURY] * 4 + [None] * 2


def test_merged_senses_with_two_concepts_have_none_until_one_is_chosen(ann):
    add(ann, "renal", "AKI", "acute renal insult")
    link(ann, INJURY)
    link(ann, FAILURE, "acute renal insult")
    names.give_name(ann, "Merge", "AKI", ["acute renal insult"], "acute kidney injury")
    assert exported(ann.store) == [None] * 4
    assert link(ann, INJURY).label == "Link AKI"
    assert exported(ann.store) == [INJURY] * 4


def test_two_senses_with_one_concept_are_found(ann):
    add(ann, "renal", "AKI", "acute renal insult")
    both = [sense(ann.store, name) for name in ("acute kidney injury", "acute renal insult")]
    for concept, expected in ((NO_CONCEPT, None), (INJURY, both[0])):
        link(ann, concept)
        link(ann, concept, "acute renal insult")
        assert LinkTable.read(ann.store).twin(both[1]) == expected


@pytest.mark.parametrize("within", [None, "d0"], ids=["a sense", "a place"])
def test_a_merge_brings_a_dispute_whose_ruling_lapses_with_a_new_version(ann, tmp_path, within):
    link(ann, INJURY, within=within)
    with project(tmp_path / "bob.abbrev") as theirs:
        link(Curation(theirs, "Bob"), FAILURE, within=within)
    assert "a ruling is needed on 1 link." in merging.merge(ann, [theirs.path]).outcome
    assert exported(ann.store)[0] is None
    assert exported(ann.store, curator="Ann")[0] == INJURY
    assert "in dispute, left out" in str(exporting.export(ann.store, tmp_path / "out.csv"))

    assert link(Curation(ann.store, "Cy"), FAILURE, within=within).label.startswith("Rule")
    assert exported(ann.store)[0] == FAILURE
    with Store(theirs.path) as theirs:
        link(Curation(theirs, "Bob"), UNIT, within=within)
    merging.merge(ann, [theirs.path])
    assert exported(ann.store)[0] is None
    ann.undo()
    assert exported(ann.store)[0] == FAILURE
    ann.store.verify()


@pytest.mark.parametrize("blind", [False, True])
def test_links_of_senses_are_handed_out_unless_the_file_is_blind(ann, tmp_path, blind):
    link(ann, INJURY)
    link(ann, FAILURE, within="d0")
    [handout] = assigning.assign(ann, Plan(("Bob",), blind=blind), tmp_path / "out")
    with Store(handout.path) as theirs:
        bob = Curation(theirs)
        annotate(bob, "d2", AKI)
        assert exported(theirs) == [None if blind else INJURY]
        assert not Links.read(theirs).documents
        link(bob, FAILURE)
        assert link(bob, UNIT).label == "Link AKI"
    assert merging.merge(ann, [handout.path]).disputed_links == 1


def test_a_restore_has_the_links_made_since_the_backup(ann):
    backups.take(ann.store.conn, ann.store.path)
    link(ann, INJURY)
    link(ann, NO_CONCEPT, within="d1")
    found = recovery.restore(backups.available(ann.store.path)[-1], ann.store.path)
    with Store(found.path) as copy:
        assert exported(copy) == [INJURY, NO_CONCEPT]


def test_the_glossary_exports_ids_and_a_dictionarys_are_only_suggested(ann, tmp_path):
    (tmp_path / "lab.csv").write_text("short,long,mesh_id\nICU,intensive care unit,D007362\n")
    dictionaries.load(ann.store, tmp_path / "lab.csv")
    link(ann, INJURY)
    glossary.export(ann.store, tmp_path / "g.csv", jsonl=False, scope="decided")
    rows = csv.DictReader((tmp_path / "g.csv").read_text("utf-8-sig").splitlines())
    assert [(r["short_form"], r["concept_id"], r["concept_status"]) for r in rows] == [
        ("AKI", INJURY.id, "chosen"),
        ("ICU", UNIT.id, "suggested"),
    ]
    offer = linking.suggestion(
        ann.store, Linker([]), sense(ann.store, "intensive care unit"), Links.read(ann.store)
    )
    assert offer.concept.id == UNIT.id
    assert exported(ann.store, "ICU") == [None, None]

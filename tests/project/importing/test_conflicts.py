"""Files that come again: other readings, renamed curators and removed documents."""

from dataclasses import replace

from click.testing import CliRunner

from abbrev_core.cli import main
from abbrev_core.formats import write_documents
from abbrev_core.project import exporting, gold
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.ledger import commands, curators
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication
from tests.teamwork import (
    AKI,
    ICU,
    WIDE_AKI,
    abstracts,
    annotate,
    dump,
    key_of,
    pair,
    reopened,
    sheet,
    state,
)


def with_pairs(*pairs):
    accepted = tuple(replace(each, status="accepted") for each in pairs)
    return replace(abstracts(1)[0], pairs=accepted, status="complete")


def bring(store, *pairs, curator="a"):
    return importer.import_documents(store, [with_pairs(*pairs)], "file", curator=curator)


def gold_forms(store):
    return [each.long_form for each in gold.gold_of(state(store)["d0"]).pairs]


def test_another_reading_is_reported_and_replaces_the_first_only_if_agreed(store):
    bring(store, WIDE_AKI, ICU)
    [question] = bring(store, AKI, ICU).questions
    assert question.line == (
        "file: document d0: a has AKI = “Severe acute kidney injury” in the project, "
        "and AKI = “acute kidney injury” here"
    )
    assert gold_forms(store) == [WIDE_AKI.long_form, ICU.long_form]
    assert questions.agree(store, [question], "a") == "1 reading replaced"
    assert gold_forms(store) == [AKI.long_form, ICU.long_form]
    assert len(bring(store, WIDE_AKI, ICU).questions) == 1
    assert gold_forms(store) == [AKI.long_form, ICU.long_form]
    Curation(store, "a").undo()
    assert gold_forms(store) == [WIDE_AKI.long_form, ICU.long_form]


def test_a_second_reading_on_purpose_or_by_another_curator_is_no_conflict(store):
    bring(store, AKI)
    assert not bring(store, AKI, WIDE_AKI).questions
    assert len(gold_forms(store)) == 2
    assert not bring(store, WIDE_AKI, curator="b").questions


def test_an_offer_lapses_when_the_curator_decides_meanwhile(store):
    bring(store, WIDE_AKI)
    asked, a = bring(store, AKI).questions, Curation(store, "a")
    with reopened(a):
        a.reject(sheet(a), WIDE_AKI)
    assert "1 left" in questions.agree(store, asked, "a")
    assert gold_forms(store) == []


def test_a_pair_that_the_file_no_longer_has_is_offered(store):
    bring(store, AKI, ICU)
    [question] = bring(store, AKI).questions
    assert "has ICU = “intensive care unit” in the project, and nothing here" in question.line
    assert len(gold_forms(store)) == 2
    questions.agree(store, [question], "a")
    assert gold_forms(store) == [AKI.long_form]


def test_an_export_without_ids_from_before_a_renaming_makes_no_second_curator(store):
    bring(store, AKI)
    exported = list(state(store).values())
    commands.rename(store, curators.named(store, "a"), "anna")
    before = dump(store)
    importer.import_documents(store, exported, "old", curator="anna")
    assert dump(store) == before


def test_ids_outlast_a_swap_of_names_and_hold_in_another_project(store, tmp_path):
    bring(store, AKI)
    exporting.export(store, tmp_path / "old.jsonl", include="reviewed")
    commands.rename(store, curators.named(store, "a"), "anna")
    exporting.export(store, tmp_path / "new.jsonl", include="reviewed")
    bring(store, WIDE_AKI, curator="a")
    assert not importer.import_file(store, tmp_path / "old.jsonl").questions
    with Store.create(tmp_path / "other.abbrev") as other:
        bring(other, AKI)
        for name in ("old.jsonl", "new.jsonl"):
            importer.import_file(other, tmp_path / name)
        assert list(curators.ids(other)) == ["a"]


def test_joint_gold_that_comes_back_is_no_third_reading(store, tmp_path):
    bring(store, AKI)
    bring(store, WIDE_AKI, curator="b")
    adjudication.rule(Curation(store, "chief"), adjudication.cases(store)[0], [AKI])
    exporting.export(store, tmp_path / "gold.jsonl")
    before = dump(store)
    importer.import_file(store, tmp_path / "gold.jsonl", curator="anyone")
    for insider in ("chief", "b"):
        assert not bring(store, AKI, curator=insider).questions
    assert dump(store) == before
    bring(store, AKI, curator="c")
    assert gold.completers(state(store)["d0"]) == ["a", "b", "c"]


def test_a_removed_document_stays_removed_until_that_is_agreed(store):
    importer.import_documents(store, abstracts(2), "file")
    Curation(store).set_removed([key_of(store, "d0")], True)
    summary = importer.import_documents(store, abstracts(2), "file")
    assert "1 of them removed and left so" in summary.outcome and not summary.left_out
    assert list(state(store)) == ["d1"]
    [offer] = questions.offers(summary.questions)
    assert questions.agree(store, offer.questions) == "1 document restored"
    assert len(state(store)) == 2


def test_the_command_names_its_flag_and_fails_until_it_is_given(store, tmp_path):
    importer.import_documents(store, abstracts(1), "file")
    annotate(Curation(store, "a"), "d0", WIDE_AKI)
    write_documents([with_pairs(pair("AKI", "kidney injury"))], tmp_path / "new.jsonl")
    command = ["import", str(store.path), str(tmp_path / "new.jsonl"), "--curator", "a"]
    refused = CliRunner().invoke(main, command)
    assert refused.exit_code == 1 and "again with --replace" in refused.stderr
    assert CliRunner().invoke(main, [*command, "--replace"]).exit_code == 0
    assert gold_forms(store) == ["kidney injury"]

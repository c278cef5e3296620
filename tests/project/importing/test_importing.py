"""Importing into a project: duplicates, owners, completion, and a file whole or not at all."""

from dataclasses import replace

import pytest

from abbrev_core.errors import AbbrevError, Cancelled
from abbrev_core.formats import write_documents
from abbrev_core.project import exporting
from abbrev_core.project.importing import extracting, importer
from abbrev_core.project.store import Store
from abbrev_core.records import Document
from tests.formats import samples
from tests.formats.samples import ANNOTATED, CITATIONS, PMIDS, TEXTS, TITLES, forms, lines, saved
from tests.teamwork import abstracts, dump

ONLY_TITLES = "PMID,Title\n" + samples.each("{pmid},{title}\n")


def bring(store, content, name="file", **options):
    path = saved(store.path.parent, content, name)
    return importer.import_file(store, path, **{"curator": "first", **options})


def held(store):
    return list(exporting.selected(store, exporting.ExportSummary(), "all"))


def test_documents_arrive_with_suggestions(store):
    assert str(bring(store, CITATIONS["ris"])) == "file: 2 documents added"
    assert [(d.id, d.status, d.pairs[0].short_form, d.pairs[0].status) for d in held(store)] == [
        (PMIDS[0], "new", "HSP", "suggested"),
        (PMIDS[1], "new", "AKI", "suggested"),
    ]


def test_importing_again_adds_nothing_in_any_format(store):
    annotated = lines({"text": TEXTS[0], "label": [[24, 42, "LF"], [44, 47, "SF"]]})
    assert bring(store, annotated).pairs == 1
    bring(store, CITATIONS["ris"])
    before = dump(store)
    for content in (annotated, *CITATIONS.values()):
        summary = bring(store, content)
        assert (summary.added, summary.pairs, summary.report.problems) == (0, 0, [])
        assert summary.known
    assert dump(store) == before


def test_a_record_that_a_file_repeats_comes_in_once(store):
    summary = bring(store, CITATIONS["medline"] * 2)
    assert (summary.added, summary.known) == (2, 2)


def test_other_text_for_a_decided_document_is_reported_and_replaces_nothing(store):
    importer.import_documents(store, [ANNOTATED], "first")
    summary = bring(store, CITATIONS["ris"].replace("rose", "fell"))
    assert summary.added == 1
    assert summary.left_out == [
        f"file: document {PMIDS[0]}: the project has decisions on another text, and keeps it"
    ]
    assert held(store)[0].text == TEXTS[0]


def test_equal_keys_of_different_files_are_different_records(store):
    for _ in range(2):
        for text in TEXTS:
            assert not bring(store, f'id,text\n1,"{text}"\n', "a.csv").report.problems
    assert [d.text for d in held(store)] == TEXTS


def test_a_record_number_is_no_pmid(store):
    bring(store, f'id,text\n{PMIDS[0]},"Some other words."\n', "a.csv")
    summary = bring(store, CITATIONS["medline"])
    assert (summary.added, summary.report.problems) == (2, [])


def test_a_title_is_given_its_abstract_unless_it_is_annotated(store):
    summary = bring(store, ONLY_TITLES)
    assert summary.outcome == "2 documents added, 2 without an abstract"
    assert importer.pmids_without_abstract(store) == PMIDS
    bring(store, lines({"pmid": PMIDS[1], "text": TITLES[1], "status": "complete"}))
    summary = bring(store, CITATIONS["pubmed-xml"])
    assert (summary.extended, len(summary.left_out)) == (1, 1)
    assert [d.text for d in held(store)] == [TEXTS[0], TITLES[1]]
    assert forms(held(store)[0]) == [("HSP", "Heat shock protein")]
    assert bring(store, ONLY_TITLES).known == 2


def test_pairs_keep_their_owners_and_suggestions_stay_suggestions(store):
    [pair] = ANNOTATED.pairs
    given = [pair, replace(pair, curator="second"), replace(pair, status="suggested")]
    found = [Document(str(n), f"{TEXTS[0]} {n}", pairs=(each,)) for n, each in enumerate(given)]
    importer.import_documents(store, found, "file", curator="first")
    assert [(d.status, d.pairs[0].status, d.pairs[0].curator) for d in held(store)] == [
        ("started", "accepted", "first"),
        ("started", "accepted", "second"),
        ("new", "suggested", None),
    ]


@pytest.mark.parametrize(("complete", "status"), [(False, "started"), (True, "complete")])
def test_the_user_says_whether_another_tools_file_is_complete(store, tmp_path, complete, status):
    write_documents([ANNOTATED], tmp_path / "gold.xml", "bioc-xml")
    importer.import_file(store, tmp_path / "gold.xml", complete=complete)
    assert [d.status for d in held(store)] == [status]


def test_a_document_that_has_lost_an_annotation_is_not_marked_complete(store):
    spans = [[24, 42, "LF"], [44, 47, "SF"], [900, 903, "SF"]]
    assert bring(store, lines({"text": TEXTS[0], "label": spans}), complete=True).report.problems
    assert [d.status for d in held(store)] == ["started"]


def test_an_old_export_does_not_undo_a_later_decision(store):
    rejected = replace(ANNOTATED, pairs=(replace(ANNOTATED.pairs[0], status="rejected"),))
    importer.import_documents(store, [rejected], "now", curator="first")
    assert importer.import_documents(store, [ANNOTATED], "then", curator="first").questions
    assert held(store)[0].pairs[0].status == "rejected"


@pytest.mark.parametrize("failure", [AbbrevError("is truncated"), Cancelled(), KeyboardInterrupt()])
def test_an_import_that_fails_late_leaves_nothing(store, monkeypatch, failure):
    def found():
        yield ANNOTATED
        yield from abstracts(40)
        assert store.value("SELECT count(*) FROM documents") > 2
        assert len(held(store)) == 2
        raise failure

    monkeypatch.setattr(importer, "_FIRST_BATCH", 3)
    monkeypatch.setattr(importer, "_LARGEST_BATCH", 3)
    bring(store, ONLY_TITLES)
    before = dump(store), held(store)
    with pytest.raises(type(failure)):
        importer.import_documents(store, found(), "file", curator="first")
    assert (dump(store), held(store)) == before
    assert not store.rows("SELECT rowid FROM search WHERE search MATCH 'cohort'")


def test_worker_processes_change_nothing(store, tmp_path, monkeypatch):
    def found():
        yield from abstracts(4)
        [extraction] = extractions
        for start in extraction._started:
            start.result()
        yield from abstracts(8, 4)

    extractions, start = [], extracting.Extraction._start
    monkeypatch.setattr(
        extracting.Extraction, "_start", lambda a: (extractions.append(a), start(a))
    )
    monkeypatch.setattr(extracting, "TEXTS_BEFORE_HELP", 0)
    monkeypatch.setattr(importer, "_FIRST_BATCH", 2)
    monkeypatch.setattr(importer, "_LARGEST_BATCH", 2)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    importer.import_documents(store, found(), "file", parallel=True)
    with Store.create(tmp_path / "alone.abbrev") as alone:
        importer.import_documents(alone, abstracts(12), "file")
        assert held(store) == held(alone)

"""What an export holds, and what it says of the rest."""

from dataclasses import replace

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import read_documents
from abbrev_core.project import exporting
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.records import Adjudication, Document, Mention, Remark, Review
from tests.formats.samples import HARD
from tests.teamwork import AKI, E2, ICU, TEXT, WIDE_AKI, span


def by(curator, pair, status="accepted", **fields):
    return replace(pair, curator=curator, status=status, **fields)


DOCUMENTS = [
    Document(
        "complete",
        TEXT,
        {"year": 2021, "batch": ["a", 1]},
        pairs=(
            by("first", WIDE_AKI, "corrected", replaces=AKI.spans),
            by("first", ICU, "rejected", bulk=True),
            by("first", E2, "added", blind=True),
        ),
        mentions=(Mention("BMI", span("BMI"), "body mass", "global", None, "accepted", "first"),),
        reviews=(Review("first", True, remarks=(Remark(E2.spans, True, "Sure?"),)),),
        reserved=True,
    ),
    Document(
        "started",
        TEXT,
        pairs=(by("first", AKI), by("second", WIDE_AKI, "added")),
        reviews=(Review("second", excluded="off topic"),),
        adjudications=(Adjudication((0, 31), "third", (by(None, AKI),), note="Short.", basis="a"),),
    ),
    Document("new", TEXT),
    replace(HARD, id="hard", status="complete"),
]


@pytest.fixture
def store(tmp_path):
    with Store.create(tmp_path / "work.abbrev") as store:
        importer.import_documents(store, DOCUMENTS, "documents", curator="second")
        yield store


def exported(store, **options):
    path = store.path.with_name("out.jsonl")
    summary = exporting.export(store, path, **options)
    return {
        d.id: [(p.short_form, p.status) for p in d.pairs] for d in read_documents(path)
    }, summary


def test_gold_is_the_standing_pairs_of_complete_documents(store):
    found, summary = exported(store)
    assert list(found) == ["complete", "hard"]
    assert found["complete"] == [("AKI", "corrected"), ("E2", "added")]
    assert summary.written == "2 documents with 6 pairs and 1 use"
    assert summary.left_out.total() == 2


def test_reviewed_has_rejections_and_all_has_suggestions(store):
    found, summary = exported(store, include="reviewed")
    assert ("ICU", "rejected") in found["complete"]
    assert (list(found), summary.reasons) == (["complete", "started", "hard"], "1 with no decision")
    found, summary = exported(store, include="all")
    assert ("ICU", "suggested") in found["new"]
    assert summary.reasons == ""


def test_one_curators_decisions(store):
    found, _ = exported(store, include="reviewed", curator="first")
    assert (list(found), found["started"]) == (["complete", "started"], [("AKI", "accepted")])
    with pytest.raises(AbbrevError, match="no curator is called fourth"):
        exported(store, curator="fourth")


def test_everything_survives_export_import_and_export(store, tmp_path):
    exporting.export(store, tmp_path / "first.jsonl", include="all")
    with Store.create(tmp_path / "copy.abbrev") as copy:
        importer.import_file(copy, tmp_path / "first.jsonl", curator="fourth")
        exporting.export(copy, tmp_path / "second.jsonl", include="all")
    assert (tmp_path / "second.jsonl").read_bytes() == (tmp_path / "first.jsonl").read_bytes()
    for found, given in zip(read_documents(tmp_path / "second.jsonl"), DOCUMENTS[:2], strict=False):
        for name in ("meta", "mentions", "reviews", "reserved"):
            assert getattr(found, name) == getattr(given, name)
        assert len(found.adjudications) == len(given.adjudications)


@pytest.mark.parametrize(
    ("format", "lost"),
    [("jsonl", []), ("brat", []), ("prodigy", ["fragments"]), ("conll", ["fragments", "overlap"])],
)
def test_the_preview_says_what_the_export_then_says(store, tmp_path, format, lost):
    foreseen = replace(exporting.preview(store, exporting.FINISHED), format=format)
    assert str(foreseen) == str(exporting.export(store, tmp_path / "out", format=format))
    assert [word for word in ("fragments", "overlap") if word in str(foreseen)] == lost


def test_an_export_never_replaces_a_project(store):
    with pytest.raises(AbbrevError, match="is a project's name"):
        exporting.export(store, store.path)


SCREENED = [
    Document("read", TEXT, pairs=(by("first", AKI),), reviews=(Review("first", True),)),
    Document(
        "screened",
        TEXT,
        pairs=(by("first", AKI), by("first", ICU, "rejected")),
        reviews=(Review("first", screened=True),),
    ),
    Document("bare", "Nothing is defined here.", reviews=(Review("first", screened=True),)),
    Document("started", TEXT, pairs=(by("first", AKI),)),
    Document("new", TEXT),
]


@pytest.fixture
def screened(tmp_path):
    with Store.create(tmp_path / "screened.abbrev") as store:
        importer.import_documents(store, SCREENED, "documents")
        yield store


@pytest.mark.parametrize("curator", [None, "first"])
def test_screened_is_gold_and_the_screened_documents_with_their_decided_pairs(screened, curator):
    found, summary = exported(screened, include="screened", curator=curator)
    assert found == {"read": [("AKI", "accepted")], "screened": [("AKI", "accepted")], "bare": []}
    assert str(summary) == (
        "3 documents (2 screened, not read) with 2 pairs; left out: 2 not complete or screened"
    )
    assert exported(screened, curator=curator)[0] == found
    assert list(exported(screened, include="gold")[0]) == ["read"]


@pytest.mark.parametrize(
    "format", ["jsonl", "bioc-xml", "bioc-json", "brat", "doccano", "prodigy", "label-studio"]
)
def test_a_screened_document_never_comes_back_as_complete(screened, tmp_path, format):
    exporting.export(screened, tmp_path / "out", format=format, include="screened")
    with Store.create(tmp_path / "copy.abbrev") as copy:
        importer.import_file(copy, tmp_path / "out", complete=True)
        found = {d.id: d.status for d in exporting.selected(copy, exporting.ExportSummary(), "all")}
    assert [name for name in ("read", "screened", "bare") if found[name] == "complete"] == ["read"]


def test_the_other_formats_mark_screened_documents_or_say_that_they_cannot(screened, tmp_path):
    summaries = {
        name: exporting.export(screened, tmp_path / f"a.{name}", include="screened")
        for name in ("csv", "html", "conll")
    }
    rows = (tmp_path / "a.csv").read_text("utf-8").splitlines()
    assert [row.split(",")[-8] for row in rows] == ["review", "complete", "screened"]
    assert (tmp_path / "a.html").read_text("utf-8").count("screened, not read") == 2
    assert "CoNLL cannot tell from complete ones: 2" in str(summaries["conll"])


def test_an_export_of_some_documents(screened):
    found, summary = exported(screened, include="screened", within=[5, 2, 99])
    assert (list(found), summary.reasons) == (["screened"], "1 not complete or screened")


def test_an_export_never_replaces_the_log_of_its_project(store):
    with pytest.raises(AbbrevError, match=r"is also an input|is a project's"):
        exporting.export(store, f"{store.path}-wal")

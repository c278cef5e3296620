import json

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project.glossary import catalogue, exporting
from abbrev_core.project.importing import importer
from abbrev_core.project.store import Store
from abbrev_core.records import Document
from tests.teamwork import pair

ATM = "Gene mutated in ataxia-telangiectasia"


def decided(text, short_form, *long_forms):
    """One curator for each long form."""
    pairs = (
        pair(short_form, words, text, status="added", curator=f"c{number}")
        for number, words in enumerate(long_forms)
    )
    return Document(text, text, pairs=tuple(pairs))


@pytest.fixture
def store(tmp_path):
    documents = [
        decided(f"{ATM} (ATM) acts early.", "ATM", ATM),
        *(Document(n, f"In {n} we saw ataxia-telangiectasia (ATM).") for n in ("mice", "rats")),
        decided("Two quiet zones (QZs) opened.", "QZs", "quiet zones"),
        decided("A quiet-zone (QZ) opened.", "QZ", "quiet-zone"),
        Document("open", "One quiet zone (QZ) closed."),
        decided(
            "A big wet vine kernel (WVK) fell.", "WVK", "wet vine kernel", "big wet vine kernel"
        ),
    ]
    with Store.create(tmp_path / "p.abbrev") as store:
        importer.import_documents(store, documents, "texts")
        yield store


def exported(store, scope):
    exporting.export(store, path := store.path.with_name("out.jsonl"), jsonl=True, scope=scope)
    rows = map(json.loads, path.read_text().splitlines())
    return [(row["short_form"], row["long_form"], row["decided"]) for row in rows]


@pytest.mark.parametrize("scope", ["decided", "project"])
def test_only_the_very_words_of_an_undisputed_decision_are_marked_decided(store, scope):
    rows = exported(store, scope)
    wanted = [("ATM", ATM, 1), ("QZ", "quiet-zone", 1), ("QZs", "quiet zones", 1)]
    assert sorted(row for row in rows if row[2]) == wanted
    assert (("QZ", "quiet zone", 0) in rows) == (scope == "project")


def test_a_decided_sense_keeps_the_name_that_the_curator_gave_it(store):
    [headword] = [h for h in catalogue.headwords(store, every_layer=False) if h.form == "ATM"]
    assert [m.name for m in catalogue.meanings_of(store, headword) if m.decided] == [
        "gene mutated in ataxia-telangiectasia"
    ]


def test_an_empty_glossary_replaces_no_file(tmp_path):
    (earlier := tmp_path / "earlier.csv").write_text("kept")
    with Store.create(tmp_path / "p.abbrev") as store, pytest.raises(AbbrevError, match="no pair"):
        exporting.export(store, earlier, jsonl=False, scope="decided")
    assert earlier.read_text() == "kept"

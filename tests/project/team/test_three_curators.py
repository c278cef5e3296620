"""Three curators' work by the commands, from assignment to a rebuilt text-free release."""

import json
from dataclasses import replace

from abbrev_core.formats import write_documents
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication
from tests.formats import samples
from tests.teamwork import AKI, E2, ICU, WIDE_AKI, abstracts, annotate, sheet, state

HABITS = {"ana": (AKI, ICU, E2), "ben": (WIDE_AKI, ICU, E2), "cy": (AKI, ICU)}
CITATION = ("--title", "Kidneys", "--author", "Doe, Jo", "--licence", "CC0-1.0", "--source", "Ours")


def work(folder):
    for path in folder.glob("*.abbrev"):
        with Store(path) as store:
            curation = Curation(store)
            for id_, document in state(store).items():
                if id_ in samples.PMIDS:
                    curation.complete(sheet(curation, id_), open_pairs="accepted")
                elif document.status != "complete":
                    annotate(curation, id_, *HABITS[curation.curator.name])


def data(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.jsonl")}


def test_from_assignment_to_a_rebuilt_release(abbrev, tmp_path, server):
    texts = abstracts(16)
    write_documents(texts, tmp_path / "own.jsonl")
    abbrev("import", "study.abbrev", "own.jsonl")
    abbrev("fetch", *samples.PMIDS, "--into", "study.abbrev")
    abbrev("assign", "study.abbrev", *HABITS, "--overlap", 0.5, "-o", "team")
    work(tmp_path / "team")
    abbrev("merge", "study.abbrev", "team")
    second = abbrev("assign", "study.abbrev", "ben", "cy", "--completed-by", "ana", "-o", "team")
    assert sum(int(line.split(", ")[1].split()[0]) for line in second.stdout.splitlines()) == 3
    work(tmp_path / "team")
    assert "in dispute" in abbrev("merge", "study.abbrev", "team").stderr

    report = json.loads(abbrev("agreement", "study.abbrev", "--json").stdout)
    assert [pair["influenced_documents"] for pair in report["pairs"]] == [0, 0, 0]
    assert sum(pair["documents"] for pair in report["pairs"]) == 12
    with Store("study.abbrev") as store:
        for case in adjudication.cases(store):
            ruled = AKI if case.short_form == "AKI" else E2
            adjudication.rule(Curation(store, "chief"), case, [ruled])

    assert "18 documents" in abbrev("release", "study.abbrev", "full", *CITATION).stderr
    assert "version 1.0" in abbrev("release", "study.abbrev", "bare", "--no-text").stderr
    card = (tmp_path / "bare" / "README.md").read_text("utf-8")
    assert "Doe, Jo" in card and "Documents completed by two or more curators: 12." in card
    for words in (b"Cohort", b"oestradiol", b"intensive care", b"Heat shock"):
        assert words not in b"".join(data(tmp_path / "bare").values())

    abbrev("rebuild", "bare", "rebuilt", "own.jsonl", "--pubmed")
    assert sorted(server.requests[-1]["id"].split(",")) == sorted(samples.PMIDS)
    assert data(tmp_path / "rebuilt") == data(tmp_path / "full")
    rebuilt, full = ((tmp_path / f / "README.md").read_text("utf-8") for f in ("rebuilt", "full"))
    note = "## Rebuilt\n\nRebuilt 18 documents: every text matches its hash.\n\n"
    assert rebuilt.replace(note, "") == full != rebuilt

    write_documents(
        [replace(texts[0], text=texts[0].text + "!"), *texts[2:]], tmp_path / "new.jsonl"
    )
    said = abbrev("rebuild", "bare", "partly", "new.jsonl", "--pubmed", status=1).stderr
    assert "d0: its text has changed" in said and "d1: its text was not found" in said
    assert "Rebuilt 16 of 18 documents" in said
    assert "Rebuilt 2 of 18" in abbrev("rebuild", "bare", "fetched", status=1).stderr

"""Senses and concepts, out to every format and back from those that are read."""

import csv
from collections import Counter
from dataclasses import replace

import lxml.html
import pytest
from bioc import biocxml

from abbrev_core import Project
from abbrev_core.formats import WRITERS, ReadReport, read_documents, write_documents
from abbrev_core.formats.annotations import losses
from abbrev_core.formats.annotations.annotators import unnamed_if_alone
from abbrev_core.records import Candidate, Concept, Document, Mention, Review
from tests.formats.samples import pair_in, read, saved

TEXT = "😀 Stress\nThe endoplasmic reticulum (ER) and heart rate (HR): MS, MS, PCR, USA, XQ, CT."
ER = Concept("MESH:D004721", "Endoplasmic Reticulum", chosen=True)
HR = Concept("MESH:D006339", "Heart Rate")
MS = Concept("MESH:D009103", "Multiple <b>Sclerosis</b>", chosen=True)
BOTH_WAYS = ["jsonl", "bioc-xml", "bioc-json", "brat"]


def use(word, expansion=None, last=False, **fields):
    start = TEXT.rindex(word) if last else TEXT.index(word)
    return Mention(word, (start, start + len(word)), expansion, **fields)


PAIRS = (
    replace(pair_in(TEXT, "ER", "endoplasmic reticulum"), curator="Ann Lee", concept=ER),
    replace(pair_in(TEXT, "HR", "heart rate"), curator="Ann Lee", concept=HR),
)
USES = (
    use("MS", "multiple sclerosis", status="accepted", curator="Ann Lee", concept=MS, bulk=True),
    use("MS", "mass spectrometry", status="corrected", curator="Bo", source="curator"),
    use("MS", "multiple sclerosis", last=True, source="global", confidence=0.75, concept=MS),
    use("PCR", "=a chain reaction", status="added", curator="Bo", concept=Concept("17", "PCR")),
    use("USA", status="rejected", curator="Ann Lee"),
    use("XQ", status="accepted", curator="Ann Lee"),
    use("CT"),
)
DOCUMENT = Document("d", TEXT, status="started", pairs=PAIRS, mentions=USES)


def written(folder, format, document=DOCUMENT):
    write_documents([document], folder / format, format)
    return folder / format


@pytest.mark.parametrize("format", BOTH_WAYS)
def test_they_come_back_with_their_states_and_curators(tmp_path, format):
    [found] = read_documents(written(tmp_path, format), report := ReadReport())
    assert (found.pairs, found.mentions) == (PAIRS, USES)
    assert found.finished_by != ()
    assert (report.remarks, report.problems) == ([], [])


@pytest.mark.parametrize("format", BOTH_WAYS[1:])
def test_each_curator_keeps_a_concept_of_their_own(tmp_path, format):
    pairs = (PAIRS[0], replace(PAIRS[0], curator="Bo", concept=MS))
    [found] = read_documents(written(tmp_path, format, replace(DOCUMENT, pairs=pairs)))
    assert (found.pairs, found.finished_by) == (pairs, ())
    [as_own] = unnamed_if_alone(iter([found]))
    assert as_own.pairs == (replace(PAIRS[0], curator=None, concept=None),)


@pytest.mark.parametrize("format", BOTH_WAYS[1:])
@pytest.mark.parametrize(("curator", "owner"), [(None, "Ann Lee"), ("Cy", "Cy")])
def test_whose_they_are_in_a_project(tmp_path, format, curator, owner):
    finished = replace(DOCUMENT, status="complete", reviews=(Review("Ann Lee", complete=True),))
    with Project.create(tmp_path / "p.abbrev") as project:
        project.import_file(written(tmp_path, format, finished), curator=curator, complete=True)
        project.export(tmp_path / "all.jsonl", include="reviewed")
    [found] = read_documents(tmp_path / "all.jsonl")
    assert [(p.short_form, p.curator) for p in found.pairs] == [("ER", owner), ("HR", owner)]
    assert [review.curator for review in found.reviews if review.complete] == [owner]
    decided = {(u.span, u.expansion, u.status, u.curator) for u in USES if u.curator}
    assert {(u.span, u.expansion, u.status, u.curator) for u in found.mentions} == decided


def test_work_in_brat(tmp_path):
    folder = written(tmp_path, "brat")
    lines = (folder / "d.ann").read_text("utf-8")
    assert "N1\tReference T2 MESH:D004721\tEndoplasmic Reticulum\n" in lines
    assert "\nMESH\t<URL>:" in (folder / "tools.conf").read_text()
    start = TEXT.index("Stress")
    added = f"T90\tLF {start} {start + 6}\tStress\nT91\tSF 0 1\t😀\nR9\tABBR Arg1:T91 Arg2:T90\n"
    edited = lines.replace("SuggestedUse", "AcronymUse").replace("A1\tSuggestedConcept T4\n", "")
    (folder / "d.ann").write_text(edited + added, "utf-8")
    [found] = read_documents(folder)
    assert [pair.curator for pair in found.pairs] == [None] * 3
    assert found.pairs[2].concept == replace(HR, chosen=True)
    assert found.mentions[2] == replace(USES[2], status="accepted")


@pytest.mark.parametrize(
    ("normalised", "concept", "warned"),
    [
        (["T1 MESH:D1\tHeart Rate"], Concept("MESH:D1", "Heart Rate", True), False),
        (["T1 MESH:D1", "T2 MESH:D1"], Concept("MESH:D1", "MESH:D1", True), False),
        (["T1 MESH:D1", "T2 MESH:D2"], None, True),
        (["T1 MESH:D1", "T1 MESH:D2"], None, True),
    ],
)
def test_normalisations_that_others_made(tmp_path, normalised, concept, warned):
    lines = ["T1\tLF 0 10\tHeart rate", "T2\tSF 12 14\tHR"]
    lines += [f"N{n}\tReference {line}" for n, line in enumerate(normalised)]
    saved(tmp_path, "\n".join(lines), "a.ann")
    [document], report = read(tmp_path, "Heart rate (HR) rose.", "a.txt")
    assert (document.pairs[0].concept, bool(report.warnings)) == (concept, warned)


def test_a_use_that_cannot_be_read_is_named(tmp_path):
    path = written(tmp_path, "bioc-xml")
    path.write_bytes(path.read_bytes().replace(b">corrected<", b">perhaps<"))
    [found] = read_documents(path, report := ReadReport())
    assert (len(found.mentions), found.finished_by) == (len(USES) - 1, ())
    assert "the use of 'MS'" in report.problems[0]


def test_the_bioc_package_finds_them(tmp_path):
    with written(tmp_path, "bioc-xml").open(encoding="utf-8") as stream:
        [document] = biocxml.load(stream).documents
    infons = {each.id: each.infons for each in document.passages[1].annotations}
    assert infons["SF0"]["identifier"] == ER.id
    assert (infons["U0"]["type"], infons["U0"]["expansion"]) == ("AcronymUse", "multiple sclerosis")


def test_a_table_has_a_row_for_each(tmp_path):
    with written(tmp_path, "csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    columns = ("kind", "short_form", "long_form", "curator", "concept_id", "concept_status")
    assert [tuple(row[name] for name in columns) for row in rows[1:3]] == [
        ("pair", "HR", "heart rate", "Ann Lee", HR.id, "suggested"),
        ("use", "MS", "multiple sclerosis", "Ann Lee", MS.id, "chosen"),
    ]
    assert [row["status"] for row in rows[2:]] == [each.status for each in USES]


def test_the_page_shows_them_as_text(tmp_path):
    page = lxml.html.parse(written(tmp_path, "html")).getroot()
    assert [mark.text for mark in page.find_class("use")[1:]] == ["MS", "MS", "PCR", "XQ", "CT"]
    rows = [[cell.text_content() for cell in row] for row in page.iter("tr")]
    assert rows[2][-1] == "Heart Rate MESH:D006339, suggested"
    assert rows[4] == ["MS", "multiple sclerosis", "1", "accepted", "Ann Lee", f"{MS.name} {MS.id}"]
    assert ["USA", "no acronym", "1", "rejected", "Ann Lee", ""] in rows


@pytest.mark.parametrize("format", WRITERS)
def test_a_format_holds_them_or_says_that_it_cannot(tmp_path, format):
    unsure = use("CT", candidates=(Candidate("computed tomography", 0.4),))
    document = replace(DOCUMENT, mentions=(*USES[:-1], unsure))
    said = " ".join(losses.losses(format, Counter(losses.traits(document))))
    holds = format not in ("conll", "doccano", "prodigy", "label-studio")
    assert ("senses, left out: 7" not in said) == ("concepts, left out: 5" not in said) == holds
    assert ("possible meanings" in said) == (holds and format != "jsonl")
    if format not in ("brat", "xlsx"):
        content = written(tmp_path, format, document).read_text("utf-8")
        assert ("mass spectrometry" in content) == (ER.id in content) == holds

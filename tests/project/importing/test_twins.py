from dataclasses import replace

import pytest

from abbrev_core.formats import ReadReport
from abbrev_core.project import exporting
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import papers
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Document
from tests.teamwork import key_of, state
from tests.twin_papers import NOTICE, from_scopus, full_text, paper, read, respelled


def add(store, *documents, **options):
    return importer.import_documents(store, documents, "file", **options)


def twins(store):
    """The ids of each paper that has several texts."""
    ids, found = dict(store.rows("SELECT key, id FROM documents")), {}
    for key, own in papers.of_twins(store).items():
        found.setdefault(own, set()).add(ids[key])
    return sorted(map(sorted, found.values()))


def test_one_search_from_two_databases_gives_each_paper_once(store, tmp_path):
    medline = scopus = ""
    for document in map(paper, range(200)):
        (title, body), doi = document.text.split("\n"), document.meta["doi"]
        medline += f"PMID- {document.id}\nTI  - {title}\nAB  - {body}\nAID - {doi} [doi]\n\n"
        scopus += f"TY  - JOUR\nTI  - {title}\nAB  - {body}{NOTICE}\nDO  - {doi}\nER  - \n\n"
    for name, content in (("pubmed.nbib", medline), ("scopus.ris", scopus)):
        (tmp_path / name).write_text(content, "utf-8")
        summary = importer.import_file(store, tmp_path / name)
    assert (
        summary.outcome == "0 documents added, 200 not added because the project has the same paper"
    )
    assert len(state(store)) == 200 and not summary.left_out
    assert importer.import_file(store, tmp_path / "scopus.ris", keep_twins=True).added == 200
    assert len(twins(store)) == 200


def test_twins_within_one_file_and_under_one_id(store):
    same_id = replace(paper(1), text=paper(1).text + NOTICE)
    summary = add(store, paper(1), respelled(paper(1)), same_id, paper(2))
    assert (summary.added, len(summary.twins), summary.left_out) == (2, 2, [])
    assert state(store)[paper(1).id].text == paper(1).text


def test_a_full_text_stands_beside_its_abstract(store):
    summary = add(store, paper(1), full_text(paper(1)))
    assert summary.outcome == "2 documents added, 1 of them beside another text of the same paper"
    assert twins(store) == [["30000001", "pdf-30000001"]]


def test_a_bare_title_takes_its_abstract_from_another_database(store):
    title = replace(paper(1), text=paper(1).text.partition("\n")[0])
    add(store, title)
    assert add(store, from_scopus(paper(1))).extended == 1
    assert state(store)[title.id].text == from_scopus(paper(1)).text
    assert not add(store, respelled(paper(1)), Document("x", title.text, title.meta)).added


def test_a_systems_pairs_on_a_twin_go_to_the_paper_that_is_there(store):
    add(store, paper(1))
    summary = outputs.import_records(store, [read(respelled(paper(1)))], "f", "x", ReadReport())
    assert (summary.added, summary.documents, summary.pairs, summary.left_out) == (0, 1, 1, [])


def test_a_removed_twin_does_not_stand_in_the_way(store):
    add(store, paper(1))
    Curation(store, "a").set_removed([1], True)
    assert add(store, from_scopus(paper(1))).added == 1


@pytest.mark.parametrize("same_id", [False, True])
def test_a_twin_with_decisions_keeps_them(store, same_id):
    twin = read(from_scopus(paper(1)), "b")
    add(store, read(paper(1), "a"), replace(twin, id=paper(1).id) if same_id else twin)
    assert [d.pairs[0].curator for d in state(store).values()] == ["a", "b"]
    assert len(twins(store)) == 1


@pytest.mark.parametrize("way", ["merge", "export"])
def test_twins_come_whole_from_another_project(store, tmp_path, way):
    add(store, paper(1), paper(2))
    with Store.create(tmp_path / "other.abbrev") as other:
        same_id = replace(paper(2), text=paper(2).text + NOTICE)
        add(
            other,
            read(from_scopus(paper(1))),
            read(respelled(paper(1))),
            read(same_id),
            curator="b",
        )
        exporting.export(other, tmp_path / "other.jsonl")
    for _ in range(2):
        if way == "merge":
            assert not merge(Curation(store, "a"), [tmp_path / "other.abbrev"]).problems
        else:
            assert not importer.import_file(store, tmp_path / "other.jsonl").left_out
        assert sorted(len(d.pairs) for d in state(store).values()) == [0, 0, 1, 1, 1]
        assert sorted(map(len, twins(store))) == [2, 3]


def test_a_corrected_text_keeps_its_twins_and_finds_new_ones(store):
    add(store, Document("x", "Something else"), paper(1), full_text(paper(1)))
    add(store, replace(paper(1), text=paper(1).text.replace("adults", "children")))
    assert twins(store) == [["30000001", "pdf-30000001"]]
    add(store, Document("x", "Something else\n" + paper(5).text.split("\n")[1]))
    [(_, twin)] = add(store, Document("y", paper(5).text.split("\n")[1])).twins
    assert twin == "x"
    assert papers.with_twins(store, [key_of(store, "x")]) == {key_of(store, "x")}

from dataclasses import replace

import pytest

from abbrev_core.evaluation import evaluate
from abbrev_core.evaluation.validation import held_out_models
from abbrev_core.extraction import Model, train
from abbrev_core.formats import read_documents
from abbrev_core.records import Document
from abbrev_core.twins import finder
from abbrev_core.twins.finder import papers_of
from abbrev_core.twins.likeness import Wording, likeness, without_notice
from tests.twin_papers import NOTICE, from_scopus, full_text, paper, read, respelled

CITED, BARE = paper(1), paper(1, cited=False)
TITLE, BODY = BARE.text.split("\n")
OTHER_BODY = paper(2).text.split("\n")[1]


def text(words, **meta):
    return Document("other", words, meta)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (CITED, from_scopus(CITED), "copy"),
        (BARE, from_scopus(BARE), "copy"),
        (from_scopus(BARE), respelled(BARE), "copy"),
        (BARE, text(BODY), "copy"),
        (BARE, text(f"{TITLE}\n{BODY} This trial is registered as NCT01234567."), "copy"),
        (BARE, text(f"{TITLE}\n{BODY.replace('adults', 'adlts')}"), "copy"),
        (CITED, text(f"Ein anderer Titel\n{BODY}", doi=CITED.meta["doi"]), "copy"),
        (BARE, full_text(BARE), "relative"),
        (BARE, text(f"{BARE.text} {OTHER_BODY[-300:]}"), "relative"),
        (CITED, text(OTHER_BODY, pmid=CITED.id), "relative"),
        (CITED, text(CITED.text, pmid="31234567"), "relative"),
        (text("Reply\nNo abstract available"), text("Reply\nNo abstract available"), "relative"),
        # A title, a supplement's DOI or a template is all that these share.
        (BARE, text(f"{TITLE}\n{OTHER_BODY}"), None),
        (BARE, text(TITLE), None),
        (CITED, text(paper(2).text, doi=CITED.meta["doi"]), None),
        (BARE, text(f"Safety of linalool\n{BODY}"), None),
        (BARE, text(BARE.text.replace("21 adults", "48 adults")), None),
        (text(f"Report 1\n{BODY}"), text(f"Report 11\n{BODY}"), None),
        (text(f"{BODY} Zinc, zinc and zinc."), text(f"{BODY} Iron, iron and iron."), None),
    ],
)
def test_what_is_one_paper(first, second, expected):
    for one, other in ((first, second), (second, first)):
        assert likeness(Wording(one), Wording(other)) == expected
        assert len(set(papers_of([one, other]))) == (1 if expected else 2)


@pytest.mark.parametrize(
    "notice",
    [
        NOTICE,
        " Copyright © 2019 John Wiley & Sons, Ltd.",
        " (C) 2004 Elsevier Inc. All rights reserved.",
        " (PsycINFO Database Record (c) 2016 APA, all rights reserved)",
        "\n©RSNA, 2011.",
    ],
)
def test_copyright_lines(notice):
    assert without_notice(BARE.text + notice) == BARE.text


def test_a_sentence_about_copyright_is_no_notice():
    words = f"{BARE.text} Copyright law (CL) was then revised."
    assert without_notice(words) == words


def test_a_template_does_not_make_the_work_quadratic(monkeypatch):
    compared = []
    monkeypatch.setattr(finder, "likeness", lambda *two: compared.append(two))
    papers_of([text(f"Annual report\n{BODY} Cases: {n}.", doi="10.1000/s1") for n in range(500)])
    assert 0 < len(compared) < 100


def test_real_abstracts_are_found_again_in_another_spelling_and_others_stay_apart(shared):
    found = list(read_documents(shared / "data/gold/ab3p.jsonl"))[:400]
    found = [Document(f"a{n}", d.text) for n, d in enumerate(found) if len(d.text) > 400]
    twins = [replace(d, text=d.text.replace("-", " ").upper() + NOTICE) for d in found]
    papers = papers_of(found + twins)
    assert papers[: len(found)] == papers[len(found) :] and len(set(papers)) == len(found)


def test_twins_share_a_fold():
    gold = [read(form(paper(n))) for n in range(6) for form in (replace, from_scopus, respelled)]
    for model, held_out in held_out_models(Model.shipped("hmm"), gold, 2):
        assert len(held_out) == 9 and evaluate(model, held_out).seen == 0


def test_a_model_is_not_scored_on_twins_of_what_it_learnt():
    trained = train(Model.shipped("hmm"), [read(paper(n)) for n in range(3)])
    gold = [read(form(paper(n))) for n in range(5) for form in (from_scopus, respelled)]
    result = evaluate(Model.from_bytes(trained.to_bytes()), gold)
    assert (result.seen, result.documents) == (6, 4)


def test_no_twin_of_a_test_document_trains():
    reserved = replace(read(CITED), reserved=True)
    model = train(Model.shipped("hmm"), [reserved, read(respelled(CITED)), read(paper(2))])
    assert model.learnt_from(paper(2).text) and not model.learnt_from(respelled(CITED).text)


def test_long_texts_that_differ_only_past_the_compared_part_are_both_kept():
    opening = "Title\n" + " ".join(f"word{chr(97 + n % 26)} number {n}." for n in range(5000))
    first, second = (Wording(Document(end, f"{opening} {end}")) for end in ("Rats", "Mice too"))
    assert likeness(first, second) == "relative"

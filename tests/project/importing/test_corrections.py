"""A corrected text comes in, and decisions move to it where their words are unchanged."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrev_core.project import gold
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.ledger import entries, events, shapes, slots
from abbrev_core.project.ledger.slots import Slot
from abbrev_core.project.ledger.text_change import TextChange
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Block, Document, Mention, Remark, Review
from tests.teamwork import AKI, E2, ICU, TEXT, WIDE_AKI, annotate, key_of, sheet, span, state

CORRECTED = "Background. " + TEXT.replace("intensive care", "intensive therapy")


def bring(store, text, **fields):
    return importer.import_documents(store, [Document("d0", text, **fields)], "file")


@pytest.fixture
def a(store):
    bring(store, TEXT)
    return Curation(store, "a")


def test_where_nothing_is_decided_it_replaces_the_text_and_the_old_one_cannot_return(store, a):
    assert bring(store, CORRECTED).outcome == "0 documents added, 1 given a corrected text"
    assert sheet(a).pairs[0].short_span == span("AKI", CORRECTED)
    assert store.column("SELECT rowid FROM search WHERE search MATCH 'therapy'") == [sheet(a).key]
    assert "has since replaced" in bring(store, TEXT).left_out[0]
    assert sheet(a).text == CORRECTED


def test_what_is_no_correction_is_not_taken_unasked(store, a):
    for text in ("Some quite different words. " * 6, TEXT[:40]):
        assert [question.kind for question in bring(store, text).questions] == ["text"]
    twice = [Document("d0", TEXT), Document("d0", CORRECTED)]
    assert "an earlier record" in importer.import_documents(store, twice, "file").left_out[0]
    assert sheet(a).text == TEXT


def test_decisions_on_unchanged_words_are_carried_over_and_the_old_version_is_kept(store, a):
    a.decide_mentions(sheet(a), [Mention("BMI", span("BMI"), "body mass index", status="added")])
    a.remark(sheet(a), Remark(AKI.spans, note="Sure"))
    annotate(a, "d0", AKI, ICU, E2)
    before = state(store)["d0"]
    asked = bring(store, CORRECTED).questions
    assert state(store)["d0"] == before
    assert questions.agree(store, asked) == (
        "1 text replaced, 4 decisions carried over, 1 decision on changed words left with the old "
        "version, 1 document to be completed again"
    )
    [now] = state(store).values()
    assert (now.status, [CORRECTED[slice(*p.short_span)] for p in now.pairs]) == (
        "started",
        ["AKI", "E2"],
    )
    assert now.mentions[0].span == span("BMI", CORRECTED)
    assert sheet(a).remark(now.pairs[0].spans).note == "Sure"
    old = entries.load_one(store, key_of(store, "d0 (earlier text 1)"))
    assert old.removed and replace(old.document, id="d0", meta={}) == before
    store.verify()
    while a.undo():
        pass
    assert state(store)["d0"].status == "new"


def test_a_change_of_white_space_keeps_completion_and_rulings(store, a, tmp_path):
    annotate(a, "d0", AKI)
    annotate(Curation(store, "b"), "d0", WIDE_AKI)
    adjudication.rule(a, adjudication.cases(store)[0], [AKI])
    text = TEXT.replace(" ", "  ")
    questions.agree(store, bring(store, text).questions)
    [kept] = gold.gold_of(state(store)["d0"]).pairs
    assert text[slice(*kept.long_spans[0])] == kept.long_form == "acute  kidney  injury"
    with Store.create(tmp_path / "copy.abbrev") as copy:
        merge(Curation(copy), [store.path])
        assert state(copy) == state(store)


def test_a_paper_replaces_its_abstract_unless_that_has_decisions(store):
    meta, whole = {"pmid": "d0"}, "\n".join(["Title", *[TEXT] * 3])
    paper = {"meta": meta, "blocks": (Block((0, 5), "title"),)}
    bring(store, f"Title\n{TEXT}", meta=meta)
    a = Curation(store, "a")
    a.accept(sheet(a), sheet(a).pairs[0])
    assert (bring(store, whole, **paper).renamed, bring(store, whole, **paper).known) == (1, 1)
    a.undo()
    assert bring(store, whole, **paper).corrected == 1
    assert sheet(a).document.blocks and bring(store, f"Title\n{TEXT}", meta=meta).known == 1


@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.text("ab (\n", max_size=9))
def test_a_moved_pair_has_the_same_words(start, length, inserted):
    text = TEXT[:start] + inserted + TEXT[start + length :]
    change = TextChange(Document("d0", TEXT), text, lambda _, pair: pair)
    slot = Slot(1, "a", "pair", slots.item_of(ICU.spans))
    [moved] = change.moved([events.new(slot, shapes.pair_value(ICU), "a")])
    assert moved or (start <= ICU.short_span[1] and start + length >= ICU.long_spans[0][0] - 1)
    if moved:
        assert [text[a:b].split() for a, b in slots.spans_of(moved.item)] == [
            ["ICU"],
            ICU.long_form.split(),
        ]


def test_a_completed_title_is_not_taken_for_its_abstract_in_the_same_file(store):
    bring(store, "Title")
    records = [Document("d0", "Title", status="complete"), Document("d0", f"Title\n{TEXT}")]
    assert len(importer.import_documents(store, records, "file").questions) == 1
    assert state(store)["d0"].text == "Title"


@pytest.mark.parametrize("decided", [False, True])
def test_each_curators_record_of_the_corrected_text_comes_in(store, a, decided):
    if decided:
        a.accept(sheet(a), AKI)
    records = [Document("d0", CORRECTED, reviews=(Review(name, True),)) for name in "bc"]
    if asked := importer.import_documents(store, records, "file").questions:
        questions.agree(store, asked)
    assert (len(asked), gold.completers(state(store)["d0"])) == (2 * decided, ["b", "c"])

"""What retraining promises to learn."""

from dataclasses import replace

import pytest

from abbrev_core.extraction import Engine, Model, train
from abbrev_core.extraction.alignment import operations as op
from abbrev_core.extraction.training.retrain import Choices, Training
from abbrev_core.records import Document, Pair


def decided(long, short, status, text="We measured {} ({}) twice.", **fields):
    text = text.format(long, short)
    start, at = text.index(long), text.rindex(short)
    pair = Pair.at(text, (at, at + len(short)), [(start, start + len(long))], status=status)
    return Document(text, text, status="started", pairs=(pair,), **fields)


def retrained(*documents, base="default"):
    # Through its file, as a project keeps it.
    return Engine(Model.from_bytes(train(Model.shipped(base), documents).to_bytes()))


def found(engine, text):
    return [(pair.short_form, pair.long_form) for pair in engine.extract(text)]


@pytest.mark.parametrize("base", ["default", "hmm"])
def test_an_added_pair_that_cannot_align_is_suggested_elsewhere(base):
    text = "Serum Cortisone [KXB] fell, but KXB (cortisone) in hair rose; urea (KXB) did not."
    assert found(Engine(Model.shipped(base)), text) == []
    engine = retrained(decided("cortisone", "KXB", "added"), base=base)
    assert found(engine, text) == [("KXB", "Cortisone"), ("KXB", "cortisone")]


def test_a_rejected_pair_goes_unless_it_was_also_accepted():
    rejection, text = decided("heart rate", "HR", "rejected"), "Their heart rate (HR) rose."
    assert found(retrained(rejection), text) == []
    assert found(retrained(rejection), "The hazard ratio (HR) was 2.") == [("HR", "hazard ratio")]
    acceptance = decided("heart rate", "HR", "accepted", "A low {} ({}) was common.")
    assert found(retrained(rejection, acceptance), text) == [("HR", "heart rate")]


def test_three_pairs_teach_a_substitution():
    known = {
        "ARF": "acute kidney failure",
        "CRD": "chronic kidney disease",
        "RBF": "kidney blood flow",
    }
    engine = retrained(*(decided(long, short, "added") for short, long in known.items()))
    text = "All had a kidney function test (RFT)."
    [pair] = engine.extract(text)
    [step] = (step for step in pair.alignment if step.op == "learned")
    assert pair.long_form == "kidney function test"
    assert (step.state, text[slice(*step.short)], text[slice(*step.long)]) == ("M", "R", "kidney")


def test_the_parameters_move_with_the_gold():
    gold = [decided(f"{word} blue tall river", "SR", "added") for word in ("slow", "soft", "sad")]
    before, after = (
        train(Model.shipped(), [Document("", "Nothing here."), *documents]).counts.probabilities()
        for documents in ([], gold)
    )
    assert after[0][op.M, op.IG] > before[0][op.M, op.IG]
    assert after[1][op.IG, op.SKIP_WORD] > before[1][op.IG, op.SKIP_WORD]


def test_a_ban_is_only_proposed_and_spares_other_kinds():
    lower = {
        "dpi": "days post inoculation",
        "wt": "wild type",
        "bp": "base pairs",
        "cfu": "colony forming units",
        "bpm": "beats per minute",
        "ppm": "parts per million",
    }
    text = "We counted plaque forming units (pfu) by light microscopy (LM)."
    assert len(found(Engine(Model.shipped()), text)) == 2
    documents = [decided(long, short, "rejected") for short, long in lower.items()]
    training = Training(Model.shipped(), documents)
    assert training.proposed_bans() == {"all-lower-case short forms": 6}
    assert training.model.rules.banned_kinds == ()
    choices = Choices(("all-lower-case short forms",))
    engine = Engine(train(Model.shipped(), documents, choices=choices))
    assert found(engine, text) == [("LM", "light microscopy")]
    assert "lower-case" in engine.sites(text)[0].reason


def test_only_a_complete_document_says_what_is_absent_and_a_test_set_says_nothing():
    reserved = decided("cortisone", "KXB", "added", reserved=True)
    unread = Document("unread", "Their heart rate (HR) rose.")
    model = train(Model.shipped(), [reserved, unread])
    assert (model.rules.known, model.adjustment) == ((), {})
    assert not model.was_fitted_to(reserved.text)
    assert train(Model.shipped(), [replace(unread, status="complete")]).adjustment["constant"] < 0

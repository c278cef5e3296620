"""What retraining promises to learn."""

from dataclasses import replace
from itertools import product

import pytest

from abbrev_core.evaluation import evaluate, not_trained_on
from abbrev_core.extraction import Engine, Model, train
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.training.retrain import Choices, Training
from abbrev_core.formats import read_documents
from abbrev_core.records import Document, Pair, Review
from tests.extraction.training.curators import as_decided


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
    assert not model.was_trained_on(reserved.text)
    screened = replace(unread, status="started", reviews=(Review("a", screened=True),))
    assert len(train(Model.shipped(), [screened]).examples) == 0
    assert train(Model.shipped(), [replace(unread, status="complete")]).adjustment["constant"] < 0


def nested(words, inner, last):
    """As in "left ventricular (LV) hypertrophy (LVH)", corrected to leave the bracket out."""
    text = f"We studied {words} ({inner}) {last} ({(short := inner + last[0].upper())}) here."
    short, *long = ((text.index(w), text.index(w) + len(w)) for w in (short, words, last))
    return Document(text, text, pairs=(Pair.at(text, short, long, status="corrected"),))


def test_a_corrected_edge_holds_for_a_twin_and_five_set_a_convention():
    lvh = nested("left ventricular", "LV", "hypertrophy")
    text = "Some had right ventricular (RV) hypertrophy (RVH)."
    assert found(Engine(Model.shipped()), text)[1] == ("RVH", "right ventricular (RV) hypertrophy")
    assert found(retrained(lvh), text)[1] == ("RVH", "right ventricular hypertrophy")
    engine = retrained(
        lvh,
        nested("blood pressure", "BP", "monitoring"),
        nested("heart rate", "HR", "variability"),
        nested("bone marrow", "BM", "transplantation"),
        nested("growth hormone", "GH", "deficiency"),
    )
    text = "Some had pulmonary artery (PA) stenosis (PAS)."
    assert found(engine, text)[1] == ("PAS", "pulmonary artery stenosis")


def test_curators_can_overrule_a_doubt():
    text = "It was read by a {} ({}, Boston, MA) in May."
    kinds = product(("flow", "plate", "gamma", "mass"), ("reader", "counter", "imager", "tester"))
    names = [*map(" ".join, kinds)]
    short_forms = ["".join(word[0] for word in name.split()).upper() for name in names]
    documents = [
        replace(decided(long, short, "added", text), status="complete")
        for long, short in zip(names, short_forms, strict=True)
    ]
    unseen = text.format("laser scanner", "LS")
    assert found(Engine(Model.shipped()), unseen) == []
    assert found(retrained(*documents), unseen) == [("LS", "laser scanner")]


def test_a_twin_gives_way_to_what_curators_accepted():
    text = "Some had severe {} ({})."
    engine = retrained(
        decided("severe left atrial dilation", "LAD", "corrected", "Some had {} ({})."),
        decided("right atrial dilation", "RAD", "accepted", text),
    )
    assert found(engine, text.format("right atrial dilation", "RAD"))[0][1].startswith("right")


def test_a_dismissed_miss_does_not_block_its_pair_elsewhere():
    document = decided("heart rate", "HR", "rejected", "We saw {} in May; the {} team left.")
    dismissed = replace(document, pairs=(replace(document.pairs[0], confidence=0.02),))
    assert found(retrained(dismissed), "Their heart rate (HR) rose.") == [("HR", "heart rate")]


def test_function_words_are_learnt_from_text_in_another_language():
    text = (
        "Le comité {} a examiné le rapport de la commission sur la santé des enfants, et il "
        "demande aux membres de la région de publier les résultats des enquêtes."
    )
    english = "The board {0} read the report of the panel on child health, and it asks us. " * 2
    french, none = (
        train(Model.shipped(), [Document(str(n), t.format(n)) for n in range(8)]).own_lexicon
        for t in (text, english)
    )
    assert {"de", "la", "des", "les"} <= set(french.function_words)
    assert none.function_words == ()


def test_retraining_a_loaded_model_keeps_what_it_learnt_unless_curators_disagree():
    theirs = [decided("cortisone", "KXB", "added"), decided("heart rate", "HR", "rejected")]
    loaded = Model.from_bytes(train(Model.shipped(), theirs).to_bytes())
    text = "Both cortisone (KXB) and heart rate (HR) rose."
    model = train(loaded, [decided("blood pressure", "BP", "accepted")])
    assert found(Engine(model), text) == [("KXB", "cortisone")]
    assert len(model.examples) == 3
    model = train(loaded, [decided("heart rate", "HR", "accepted", "A low {} ({}).")])
    assert len(found(Engine(model), text)) == 2


@pytest.fixture(scope="module")
def unseen_corpus():
    return {}


@pytest.mark.parametrize("habit", ["only rejects", "decides half", "screens", "reads"])
def test_no_way_of_deciding_makes_the_model_worse(shared, unseen_corpus, habit):
    gold = list(read_documents(shared / "data/gold/bioadi.jsonl"))
    pool, test = gold[::2], gold[1::2]
    if not unseen_corpus:
        base = not_trained_on(gold)
        unseen_corpus.update(base=base, f1=evaluate(base, test).score.f1)
    base = unseen_corpus["base"]
    documents = pool if habit == "reads" else as_decided(pool, Engine(base), habit)
    gain = evaluate(train(base, documents), test).score.f1 - unseen_corpus["f1"]
    assert gain > (0.5 if habit == "reads" else -0.5)

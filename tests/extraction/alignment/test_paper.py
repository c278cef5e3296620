"""The examples of Movshovitz-Attias and Cohen (2012), on the model that follows it."""

import pytest

from abbrev_core import Extractor, Pair
from abbrev_core.extraction import Engine, Model


@pytest.fixture(scope="module")
def hmm():
    return Extractor.load("hmm")


def found(extractor, text):
    return [(pair.short_form, pair.long_form) for pair in extractor.extract(text)]


def steps(text, pair):
    return [(s.state, text[slice(*s.short)], text[slice(*s.long)]) for s in pair.alignment]


def test_table_2(hmm):
    text = "Sera were studied by indirect mixed anti-globulin reaction test (MAR)"
    [pair] = hmm.extract(text)
    assert pair.long_form == "mixed anti-globulin reaction test"
    assert steps(text, pair) == [
        *(("LG", "", piece) for piece in ("by", " ", "indirect", " ")),
        ("M", "M", "mixed"),
        ("M", "", " "),
        ("M", "A", "anti"),
        ("M", "", "-"),
        ("IG", "", "globulin"),
        ("M", "", " "),
        ("M", "R", "reaction"),
        ("M", "", " "),
        ("IG", "", "test"),
    ]
    assert pair.log_probability < 0 < pair.confidence <= 1


def test_figure_1(hmm):
    text = "ligands for the corticotrophin-releasing factor binding protein (CRF-BP)"
    [pair] = hmm.extract(text)
    assert pair.long_form == "corticotrophin-releasing factor binding protein"
    told = [step for step in steps(text, pair) if (step[1] + step[2]).strip(" -")]
    assert told == [
        *(("LG", "", word) for word in ("ligands", "for", "the")),
        ("M", "C", "corticotrophin"),
        ("M", "R", "releasing"),
        ("M", "F", "factor"),
        ("M", "B", "binding"),
        ("M", "P", "protein"),
    ]


@pytest.mark.parametrize(
    ("short", "long", "operation"),
    [
        ("AMS", "Associated Medical Services", "match_word"),
        ("PS", "postsynaptic", "match_tail"),
        ("EDI-2", "Eating Disorders Inventory", "drop_digit"),
        ("NaB", "sodium butyrate", "element"),
        ("MTIC", "5-(3-N-methyltriazen-1-yl)imidazole-4-carboxamide", "match_tail"),
        ("EBNA-1", "Epstein-Barr virus (EBV) nuclear antigen 1", "skip_word"),
        ("3-D", "three-dimensional", "number_name"),
        ("A&E", "accident and emergency", "ampersand"),
        (
            "R.E.A.L.",
            "Revised European-American Classification of Lymphoid Neoplasms",
            "drop_mark",
        ),
    ],
)
def test_table_1(hmm, short, long, operation):
    pair = hmm.extract(f"On {long} ({short}) now.")[-1]
    assert (pair.short_form, pair.long_form) == (short, long)
    assert operation in {step.op for step in pair.alignment}


def test_a_synonym_has_no_alignment_but_stays_a_pair():
    text = "oestradiol (E2), or cortisone (KXB)"
    pair = Engine(Model.shipped("hmm")).align(text, Pair.at(text, (31, 34), [(20, 29)]))
    assert (pair.forms, pair.alignment, pair.log_probability) == (("KXB", "cortisone"), (), None)


def test_either_order_and_text_after_a_semicolon(hmm):
    text = "We saw MRI (magnetic resonance imaging) and fetal calf serum (FCS; Acme, Spain)."
    assert found(hmm, text) == [("MRI", "magnetic resonance imaging"), ("FCS", "fetal calf serum")]


def test_both_patterns_of_coordination(hmm):
    text = "anti-sperm (ASA), anti-phospholipid (APA), and antizonal (AZA) antibodies"
    assert [long for _, long in found(hmm, text)] == [
        f"{kind} antibodies" for kind in ("anti-sperm", "anti-phospholipid", "antizonal")
    ]
    _, second = hmm.extract("Epithelial-mesenchymal transition (EMT) and interaction (EMI)")
    assert second.long_spans == ((0, 22), (44, 55))


@pytest.mark.parametrize(
    "text",
    [
        "Nine mice (n = 10) and a pump (heart) were seen (P < 0.05).",
        "We (a) asked and (b) bled them.",
        "a very large and old dog park near the hill (AH)",
        "brain natriuretic peptide [BNP]",
    ],
)
def test_what_the_paper_and_its_filters_leave_out(hmm, text):
    assert found(hmm, text) == []

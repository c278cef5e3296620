import copy
import pickle
from dataclasses import FrozenInstanceError, asdict, astuple, replace

import pytest

from abbrev_core.extraction import Engine, Model
from abbrev_core.json_text import decode, encode
from abbrev_core.records import BLOCK_BREAK, Step, overlap

HSP = "Cells made heat shock protein (HSP) at once."


@pytest.fixture(scope="module")
def engine():
    return Engine(Model.shipped())


@pytest.mark.parametrize(
    "use",
    [
        astuple,
        asdict,
        replace,
        hash,
        repr,
        copy.deepcopy,
        lambda p: decode(encode(p)),
        lambda pair: pair,
        lambda pair: pickle.loads(pickle.dumps(pair)),
    ],
)
def test_a_pair_whose_steps_are_unread_is_a_plain_record(engine, use):
    [read], [unread] = engine.extract_many([HSP, HSP])
    plain = replace(read, alignment=tuple(Step(*astuple(step)) for step in read.alignment))
    assert len(plain.alignment) == 7
    assert use(unread) == use(plain)
    with pytest.raises(FrozenInstanceError):
        unread.alignment = ()


def test_pairs_without_alignments_are_otherwise_the_same(engine):
    [[bare]], [pair] = engine.extract_many([HSP], aligned=False), engine.extract(HSP)
    assert bare == replace(pair, alignment=(), log_probability=None)


@pytest.mark.parametrize("name", ["default", "hmm"])
@pytest.mark.parametrize(
    "text",
    [
        "Heat|Shock protein (HSP) rose.",
        "heat shock protein|(HSP) rose.",
        "HSP|(heat shock protein) rose.",
        "heat shock protein (HSP|) rose.",
        "systolic (SBP) and|diastolic (DBP)|blood pressure",
        "heat shock protein,|termed HSP, rose.",
    ],
)
def test_nothing_crosses_a_block(name, text):
    engine, text = Engine(Model.shipped(name)), text.replace("|", BLOCK_BREAK)
    sites, short = (
        engine.sites(text),
        (at := text.index("SP" if "SP" in text else "BP") - 1, at + 3),
    )
    pairs = [*engine.readings(text, short), *(pair for site in sites for pair in site.readings)]
    spans = [*(s.span for s in sites), *((min(p.spans)[0], max(p.spans)[1]) for p in pairs)]
    assert not [span for span in spans if BLOCK_BREAK in text[slice(*span)]]


def test_the_sites_of_a_stretch_are_those_of_the_whole_text(engine):
    entries = "".join(
        f"X{n}\tthe thing of number {n} in this list{BLOCK_BREAK}" for n in range(150)
    )
    text = f"Title\n{f'{HSP} Urea (KXZ) fell (n = 3). ' * 90}{BLOCK_BREAK}Abbreviations\n{entries}"
    whole = engine.sites(text)
    for within in ((0, 200), (3500, 3700), (len(text) - 200, len(text))):
        wanted = [site for site in whole if overlap(site.span, within)]
        assert any(site.taken for site in wanted)
        assert engine.sites(text, within) == wanted


def test_likely_misses_are_the_untaken_sites_that_have_some_chance(engine):
    text = f"{HSP} Rats got phenytoin (DPH) daily (n = 3) and a placebo control (QPC)."
    [analysis] = engine.analyse_many([text])
    untaken = [site for site in engine.sites(text) if not site.taken and site.probability >= 0.002]
    assert untaken
    assert [(s.span, s.probability, s.readings[0].spans) for s in analysis.misses] == [
        (s.span, s.probability, s.readings[0].spans) for s in untaken
    ]


def test_a_nested_bracket_is_offered_both_ways(engine):
    *_, site = engine.sites("All had left ventricular (LV) hypertrophy (LVH).")
    best, *others = (pair.long_form for pair in site.readings)
    assert best == "left ventricular (LV) hypertrophy"
    assert "left ventricular hypertrophy" in others


def test_no_reading_holds_its_own_short_form(engine):
    text = "The HSP family has heat shock proteins. Each HSP protein (HSP) is small."
    readings = engine.readings(text, (58, 61))
    assert "heat shock proteins" in [pair.long_form for pair in readings]
    assert not [pair for pair in readings if "HSP" in pair.long_form]


def test_a_library_raises_the_confidence_of_its_pairs(engine):
    text, asked = "Rats got zolpraxamine (DZQ) daily.", []

    def library(short_forms):
        asked.append(short_forms)
        return [("DZQ", "zolpraxamine", 50)]

    [alone], [helped] = engine.sites(text), Engine(engine.model, library).sites(text)
    assert "DZQ" in asked[-1]
    assert helped.readings[0].confidence > 2 * alone.readings[0].confidence


@pytest.mark.parametrize(
    "text",
    [
        "Heat shock protein, or HSP, rose.",
        "HSP stands for heat shock protein.",
        "Abbreviations\nHSP\theat shock protein",
        "Both left and right coronary artery (LCA and RCA) narrowed.",
        "Cells made gamma-interferon (IFN-gamma) at once.",
    ],
)
def test_every_layout_has_tracks(engine, text):
    pairs = engine.extract(text)
    assert pairs
    for pair in pairs:
        assert "".join(text[slice(*step.short)] for step in pair.alignment) == pair.short_form


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("It binds initiation factor eIF3 in yeast.", ("eIF3", "initiation factor")),
        ("We noted the mean length (ml) of each.", ("ml", "mean length")),
    ],
)
def test_a_doubted_site_is_a_likely_miss(engine, text, forms):
    [analysis] = engine.analyse_many([text])
    assert not analysis.pairs
    assert [site.readings[0].forms for site in analysis.misses] == [forms]
